// The command box, and its suggestions from what the bot registered.
import { byId, el } from "./dom.js";

const USER_OPTION = 6;
export const USER_COMMAND = 2;

// A user's Apps menu opens on their name, and each of its entries runs when it is picked.
function appsMenu(typed, view) {
  const entries = view.commands.filter((c) => c.type === USER_COMMAND);
  return view.users.filter((u) => u.id !== view.reader.id)
    .flatMap((u) => entries.map((c) => ({ text: `@${u.username} ${view.nameOf(c)}`, about: view.texts.apps, runs: true })))
    .filter((s) => s.text !== typed && s.text.toLowerCase().startsWith(typed.toLowerCase()));
}

// Each suggestion is { text, about, whole }: text is what the box would then hold,
// and whole says that it adds nothing to what has been typed.
function suggest(typed, view) {
  if (typed.startsWith("@")) return appsMenu(typed, view);
  const [, name, rest] = /^\/(\S*)(?:\s+(.*))?$/.exec(typed) ?? [];
  if (name === undefined) return [];
  const names = (c) => [c.name, ...Object.values(c.name_localizations ?? {})];
  if (rest === undefined) {
    return view.commands
      .filter((c) => c.type !== USER_COMMAND && names(c).some((n) => n.startsWith(name.toLowerCase())))
      .map((c) => ({ text: `/${view.nameOf(c)} `, about: view.aboutOf(c), whole: names(c).includes(name.toLowerCase()) }));
  }
  return (view.commands.find((c) => names(c).includes(name))?.options ?? []).flatMap((option) => {
    const values = option.type === USER_OPTION
      ? view.users.filter((u) => u.id !== view.reader.id).map((u) => "@" + u.username)
      : [view.nameOf(option) + ":"];
    return values
      .filter((v) => v !== rest && v.replace("@", "").toLowerCase().startsWith(rest.replace("@", "").toLowerCase()))
      .map((v) => ({ text: `/${name} ${v}`, about: view.aboutOf(option), whole: rest === "" || v.toLowerCase() === "@" + rest.replace("@", "").toLowerCase() }));
  });
}

// startComposer wires the box up. run(text) resolves to whether the command was taken.
export function startComposer(view, run) {
  const box = byId("command");
  const list = byId("suggestions");
  let offered = [];
  let active = -1;

  function show(suggestions, index = -1) {
    [offered, active] = [suggestions, index];
    list.replaceChildren(...offered.map((s, i) =>
      el("li", { id: "suggestion-" + i, role: "option", ariaSelected: i === active, onclick: () => accept(i) },
        el("strong", {}, s.text), el("span", { className: "small" }, s.about))));
    list.hidden = offered.length === 0;
    list.children[active]?.scrollIntoView({ block: "nearest" });
    box.ariaExpanded = !list.hidden;
    box.setAttribute("aria-activedescendant", active < 0 ? "" : "suggestion-" + active);
  }

  function accept(index) {
    const { text, runs } = offered[index];
    box.value = runs ? "" : text;
    box.oninput();
    if (runs) run(text);
  }

  list.onmousedown = (event) => event.preventDefault(); // the box keeps the focus
  box.oninput = () => show(suggest(box.value, view));
  box.onblur = () => show([]);
  box.onkeydown = (event) => {
    if (offered.length === 0 || event.isComposing) return;
    if (event.key === "ArrowDown") show(offered, (active + 1) % offered.length);
    else if (event.key === "ArrowUp") show(offered, (Math.max(active, 0) + offered.length - 1) % offered.length);
    else if (event.key === "Escape") show([]);
    else if (event.key === "Tab" && !event.shiftKey) accept(Math.max(active, 0));
    else if (event.key === "Enter" && active >= 0) accept(active);
    else return;
    event.preventDefault();
  };
  byId("composer").onsubmit = async (event) => {
    event.preventDefault();
    const typed = box.value;
    if (typed.trim() === "") return;
    const begun = suggest(typed, view);
    if (begun.length > 0 && !begun.some((s) => s.whole)) {
      box.focus();
      show(begun);
      return begun[0].runs || accept(0);
    }
    box.value = "";
    show([]);
    if (!(await run(typed)) && box.value === "") box.value = typed;
  };
}
