// Keeps the page in step with the channel. The player, place and language are in
// the address, so each tab has its own.
import { startComposer } from "./composer.js";
import { byId, el } from "./dom.js";
import { markdown } from "./markdown.js";
import { drawMessage } from "./message.js";
import { keepingPlace } from "./scroll.js";
import { texts } from "./texts.js";

const address = new URL(location);
const languages = await (await fetch("api/languages")).json();
byId("language").append(...languages.map(({ locale, name }) => el("option", { value: locale }, name)));

// nearest returns the locale on offer for a browser's language tag, if there is one.
function nearest(tag) {
  if (!tag) return undefined;
  // A language with its script, so that zh-HK finds zh-TW. Browsers call Norwegian nb or nn, and Discord calls it no.
  const base = (locale) => {
    const { language, script } = new Intl.Locale(locale).maximize();
    return `${language.replace(/^n[bn]$/, "no")}-${script}`;
  };
  const locales = ["en-US", ...languages.map(({ locale }) => locale)];
  try {
    return locales.find((locale) => locale === tag) ?? locales.find((locale) => base(locale) === base(tag));
  } catch {
    return undefined; // the address has something that is no language tag
  }
}

// view is the channel as last received, and how this tab shows it.
const view = {
  users: [],
  commands: [],
  nameOf: (command) => command.name_localizations?.[view.locale] ?? command.name,
  aboutOf: (command) => command.description_localizations?.[view.locale] ?? command.description,
  offer: (command) => {
    byId("command").value = command + " ";
    byId("command").focus();
    byId("command").oninput();
  },
  click: (message, customId, values) => send("click", { message: message.id, custom_id: customId, values }),
};

const drawn = new Map(); // by message ID: what its element was drawn from
let stream;

async function send(action, fields) {
  byId("problem").textContent = "";
  try {
    const response = await fetch("api/" + action, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ player: view.reader.username, place: view.place, locale: view.locale, ...fields }),
    });
    if (!response.ok) {
      byId("problem").textContent = await response.text();
      return false;
    }
    const modal = await response.json();
    if (modal.custom_id) openModal(modal, fields.message);
    return true;
  } catch {
    byId("problem").textContent = view.texts.offline;
    return false;
  }
}

function openModal(modal, message) {
  const dialog = byId("modal");
  if (dialog.open) return; // a double click asks for it twice
  const fields = modal.components.filter((part) => part.component).map((part) => ({ ...part.component, label: part.label }));
  const told = modal.components.flatMap((part) => markdown(part.content, view));
  const inputs = fields.map((field) => el("input", {
    value: field.value ?? "",
    placeholder: field.placeholder ?? "",
    required: field.required ?? true,
    maxLength: field.max_length ?? 4000,
    minLength: field.min_length ?? 0,
  }));
  byId("modal-title").textContent = modal.title;
  byId("modal-inputs").replaceChildren(...told, ...fields.map((field, i) => el("label", {}, field.label, inputs[i])));
  dialog.firstElementChild.onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    send("submit", { message, modal, values: inputs.map((input) => input.value) });
  };
  dialog.showModal();
}

// replace swaps an edited message in, and keeps the keyboard on the control in the same place.
function replace(old, fresh) {
  const controls = (article) => [...article.querySelectorAll(".row > button, summary")];
  const hadFocus = old.contains(document.activeElement);
  const control = controls(fresh)[controls(old).indexOf(document.activeElement)];
  old.replaceWith(fresh);
  if (hadFocus) (control && !control.disabled ? control : fresh).focus({ preventScroll: true });
}

// drawMessages returns whether one has come that the reader asked for.
function drawMessages() {
  let asked = false;
  const messages = view.messages ?? [];
  for (const id of drawn.keys()) {
    if (!messages.some((message) => message.id === id)) {
      byId("message-" + id).remove();
      drawn.delete(id);
    }
  }
  let previous;
  for (const message of messages) {
    const source = JSON.stringify([message, view.locale, view.reader.id]);
    if (!drawn.has(message.id)) {
      const article = drawMessage(message, view);
      if (previous) previous.after(article);
      else byId("messages").prepend(article);
      asked ||= message.invoker.id === view.reader.id;
    } else if (drawn.get(message.id) !== source) {
      replace(byId("message-" + message.id), drawMessage(message, view));
    }
    drawn.set(message.id, source);
    previous = byId("message-" + message.id);
  }
  byId("empty").hidden = messages.length > 0;
  return asked;
}

// drawExamples words each in the reader's language, and has it challenge somebody else.
function drawExamples() {
  const other = view.users.find((user) => user.id !== view.reader.id).username;
  const examples = (view.examples ?? []).map((example) => {
    const command = view.commands.find((c) => example.startsWith(`/${c.name} `));
    const terms = command ? [command, ...(command.options ?? [])] : [];
    return terms.reduce((text, term) => text.replace(term.name, view.nameOf(term)), example.replace("@" + view.reader.username, "@" + other));
  });
  if (byId("examples").textContent === examples.join("")) return;
  byId("examples").replaceChildren(...examples.map((text) =>
    el("button", { className: "style-2", onclick: () => send("command", { text }) }, text)));
}

// drawOnce adds what never changes, when the channel first arrives.
function drawOnce() {
  byId("players").append(...view.users.filter((user) => !user.bot).map((user) => el("label", {},
    el("input", {
      type: "radio", name: "player", value: user.username, checked: user.id === view.reader.id,
      onchange: () => choose("player", user.username),
    }),
    el("span", {}, user.username))));
}

// watch starts over with what the address says. After a change of player or
// language the reader stays where they were; in another place they start at the end.
function watch(stay) {
  view.locale = nearest(address.searchParams.get("language")) ?? nearest(navigator.language) ?? "en-US";
  view.texts = texts[view.locale] ?? texts["en-US"];
  document.documentElement.lang = byId("language").value = view.locale;
  for (const element of document.querySelectorAll("[data-text]")) element.textContent = view.texts[element.dataset.text];
  for (const element of document.querySelectorAll("[data-label]")) element.ariaLabel = view.texts[element.dataset.label];
  byId("command").placeholder = view.texts.command;

  byId("place").value = view.place = address.searchParams.get("place") === "dm" ? "dm" : "server";
  view.placeName = byId("place").selectedOptions[0].text;
  byId("welcome").textContent = view.place === "dm" ? view.texts.welcomeToDM : view.texts.welcome;

  if (stream) {
    stream.onclose = stream.onmessage = null;
    stream.close();
  }
  let fresh = true;
  stream = new WebSocket(new URL("api/channel?" + address.searchParams, location).href.replace("http", "ws"));
  stream.onopen = () => (byId("problem").textContent = "");
  stream.onclose = () => {
    const closed = stream;
    byId("problem").textContent = view.texts.offline;
    setTimeout(() => stream === closed && watch(true), 2000);
  };
  stream.onmessage = (event) => {
    const first = !view.reader;
    Object.assign(view, JSON.parse(event.data));
    view.commands ??= [];
    if (first) drawOnce();
    drawExamples();
    keepingPlace((atEnd) => {
      const asked = drawMessages();
      return fresh ? !stay : atEnd || asked;
    });
    fresh = false;
    Object.assign(document.body.dataset, { reader: view.reader.username, place: view.place });
  };
}

function choose(setting, value) {
  address.searchParams.set(setting, value);
  history.replaceState(null, "", address);
  if (setting === "player") view.reader = view.users.find((user) => user.username === value);
  watch(setting !== "place");
}

// A link to a message adds a step to the history. Going back leaves the player as they are, so the address must follow.
onpopstate = () => {
  address.hash = location.hash;
  history.replaceState(null, "", address);
};
byId("language").onchange = (event) => choose("language", event.target.value);
byId("place").onchange = (event) => choose("place", event.target.value);
// With a mouse, the next thing that a player does is type. On a phone that would bring the keyboard up.
byId("players").onpointerup = (event) => event.pointerType === "mouse" && setTimeout(() => byId("command").focus());
// The second half of a double click lands on the form that the first has opened, or beside it.
byId("modal").onmousedown = (event) => event.target.matches("input, button") || event.preventDefault();
byId("modal-cancel").onclick = () => byId("modal").close();
startComposer(view, (text) => send("command", { text }));
watch(false);
