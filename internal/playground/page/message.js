// Draws one Discord message. view.click(message, customId, values) sends a click.
import { USER_COMMAND } from "./composer.js";
import { el } from "./dom.js";
import { markdown } from "./markdown.js";

const MENU = 3;

export function drawMessage(message, view) {
  const who = message.invoker.username;
  const command = view.commands.find((c) => c.name === message.command);
  const article = el("article", { id: "message-" + message.id, tabIndex: -1 },
    el("p", { className: "origin" },
      el("strong", {}, view.users.find((u) => u.bot).username), el("span", { className: "tag" }, "APP"),
      command ? view.texts.used(who, (command.type === USER_COMMAND ? "" : "/") + view.nameOf(command)) : view.texts.clicked(who)),
    el("div", { className: "content" }, ...markdown(message.thinking ? view.texts.thinking : message.content, view)),
    ...(message.embeds ?? []).map((embed) => drawEmbed(embed, view)),
    ...(message.components ?? []).map((row) =>
      el("div", { className: "row" }, ...row.components.map((c) => (c.type === MENU ? drawMenu : drawButton)(c, message, view)))),
    message.private && el("p", { className: "small only-you" }, "👁 " + view.texts.onlyYou));
  article.classList.toggle("private", message.private);
  article.classList.toggle("pinged", (message.pinged ?? []).includes(view.reader.id));
  return article;
}

function drawEmbed(embed, view) {
  const box = el("div", { className: "embed" },
    embed.author && el("p", { className: "small" }, embed.author.name),
    embed.title && el("p", { className: "heading" }, embed.title),
    ...markdown(embed.description, view),
    ...(embed.fields ?? []).map((field) =>
      el("div", { className: field.inline ? "field inline" : "field" }, el("strong", {}, field.name), ...markdown(field.value, view))),
    embed.footer && el("p", { className: "small" }, embed.footer.text));
  if (embed.color) box.style.borderColor = "#" + embed.color.toString(16).padStart(6, "0");
  return box;
}

function drawButton(button, message, view) {
  return el("button", {
    className: "style-" + button.style,
    disabled: Boolean(button.disabled || button.url),
    onclick: () => view.click(message, button.custom_id),
  }, [button.emoji?.name, button.label].filter(Boolean).join(" "));
}

// A menu is a list that opens, not a <select>, whose arrow keys would send every option passed.
function drawMenu(menu, message, view) {
  const chosen = menu.options.find((option) => option.default);
  const details = el("details", { className: "menu", inert: Boolean(menu.disabled) },
    el("summary", {}, chosen?.label || menu.placeholder || view.texts.choose),
    ...menu.options.map((option) => el("button", {
      className: option.default ? "chosen" : "",
      onclick: () => {
        details.open = false;
        details.firstChild.focus();
        if (!option.default) view.click(message, menu.custom_id, [option.value]);
      },
    }, option.label, option.description && el("span", { className: "small" }, option.description))));
  details.onkeydown = (event) => {
    const stops = [...details.children];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") {
      details.open = false;
      stops[0].focus();
    } else if (step) {
      event.preventDefault();
      details.open = true;
      stops[stops.indexOf(document.activeElement) + step]?.focus();
    }
  };
  details.ontoggle = () => details.open && details.closest("article").scrollIntoView({ block: "nearest" });
  return details;
}
