// Keeps the page in step with the channel. The player and language are in the
// address, so each tab has its own.
import { startComposer } from "./composer.js";
import { byId, el } from "./dom.js";
import { markdown } from "./markdown.js";
import { drawMessage } from "./message.js";
import { texts } from "./texts.js";

const address = new URL(location);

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
      body: JSON.stringify({ player: view.reader.username, locale: view.locale, ...fields }),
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
  const fields = modal.components.filter((part) => part.components).map((row) => row.components[0]);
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

function drawMessages() {
  const main = document.querySelector("main");
  let follow = main.scrollHeight - main.scrollTop - main.clientHeight < 40;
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
      follow ||= message.invoker.id === view.reader.id;
    } else if (drawn.get(message.id) !== source) {
      replace(byId("message-" + message.id), drawMessage(message, view));
    }
    drawn.set(message.id, source);
    previous = byId("message-" + message.id);
  }
  byId("empty").hidden = messages.length > 0;
  if (follow) main.scrollTop = main.scrollHeight;
}

// drawOnce adds what never changes, when the channel first arrives.
function drawOnce() {
  byId("players").append(...view.users.filter((user) => !user.bot).map((user) => el("label", {},
    el("input", {
      type: "radio", name: "player", value: user.username, checked: user.id === view.reader.id,
      onchange: () => choose("player", user.username),
    }),
    el("span", {}, user.username))));
  byId("examples").append(...(view.examples ?? []).map((text) =>
    el("button", { className: "style-2", onclick: () => send("command", { text }) }, text)));
}

function watch() {
  view.locale = Object.hasOwn(texts, address.searchParams.get("language"))
    ? address.searchParams.get("language")
    : navigator.language.startsWith("ko") ? "ko" : "en-US";
  view.texts = texts[view.locale];
  document.documentElement.lang = byId("language").value = view.locale;
  for (const element of document.querySelectorAll("[data-text]")) element.textContent = view.texts[element.dataset.text];
  for (const element of document.querySelectorAll("[data-label]")) element.ariaLabel = view.texts[element.dataset.label];
  byId("command").placeholder = view.texts.command;

  stream?.close();
  stream = new EventSource("api/channel?" + address.searchParams);
  stream.onopen = () => (byId("problem").textContent = "");
  stream.onerror = () => (byId("problem").textContent = view.texts.offline);
  stream.onmessage = (event) => {
    const first = !view.reader;
    Object.assign(view, JSON.parse(event.data));
    view.commands ??= [];
    if (first) drawOnce();
    drawMessages();
    document.body.dataset.reader = view.reader.username;
  };
}

function choose(setting, value) {
  address.searchParams.set(setting, value);
  history.replaceState(null, "", address);
  if (setting === "player") view.reader = view.users.find((user) => user.username === value);
  watch();
}

byId("language").onchange = (event) => choose("language", event.target.value);
byId("modal-cancel").onclick = () => byId("modal").close();
startComposer(view, (text) => send("command", { text }));
watch();
