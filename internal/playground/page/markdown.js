// Discord's markdown, as DOM nodes. A view gives the users and the reader's locale.
import { el } from "./dom.js";

const spans = [
  [/\\([^A-Za-z0-9\s])/, (m) => m[1]],
  [/`([^`]+)`/, (m) => el("code", {}, m[1])],
  [/<@!?(\d+)>/, (m, view) => mention("@" + (view.users.find((u) => u.id === m[1])?.username ?? "unknown"), view)],
  [/<(\/[\w-]+):\d+>/, (m, view) => el("a", { className: "mention", href: "#", onclick: (event) => (event.preventDefault(), view.offer(m[1])) }, m[1])],
  [/<(https?:\/\/[^\s>]+)>/, (m) => m[1]],
  [/<t:(-?\d{1,12})(?::(\w))?>/, (m, view) => time(new Date(m[1] * 1000), m[2], view.locale)],
  [/https:\/\/discord\.com\/channels\/[\w@]+\/\d+(?:\/(\d+))?/, (m, view) => el("a", { className: "mention", href: "#message-" + (m[1] ?? "") }, view.placeName + " › 💬")],
  [/\*\*(.+?)\*\*/, (m, view) => el("strong", {}, ...inline(m[1], view))],
  [/__(.+?)__/, (m, view) => el("u", {}, ...inline(m[1], view))],
  [/~~(.+?)~~/, (m, view) => el("s", {}, ...inline(m[1], view))],
  [/\*(\S.*?)\*/, (m, view) => el("em", {}, ...inline(m[1], view))],
];

// A tap on a name opens that user's Apps menu.
const mention = (name, view) => el("span", { className: "mention", onclick: () => view.offer(name) }, name);

function inline(text, view) {
  const found = spans.map(([pattern, make]) => ({ match: pattern.exec(text), make })).filter((f) => f.match);
  if (found.length === 0) return [text];
  const { match, make } = found.reduce((a, b) => (b.match.index < a.match.index ? b : a));
  return [text.slice(0, match.index), make(match, view), ...inline(text.slice(match.index + match[0].length), view)];
}

const blocks = [
  [/^-# /, "small"],
  [/^##? /, "heading large"],
  [/^### /, "heading"],
  [/^[-*] /, "item"],
  [/^> /, "quote"],
  [/^/, "line"],
];

export function markdown(text, view) {
  // Splitting on fences leaves the code at the odd indexes.
  return (text ?? "").split(/\n?```(?:\w*\n)?([^]*?)\n?```\n?/).flatMap((part, i) => {
    if (i % 2) return [el("pre", {}, part)];
    if (part === "") return [];
    return part.split("\n").map((line) => {
      const [marker, className] = blocks.find(([pattern]) => pattern.test(line));
      return el("p", { className }, ...inline(line.replace(marker, ""), view));
    });
  });
}

function time(date, style, locale) {
  const element = el("time", { dateTime: date.toISOString(), lang: locale }, date.toLocaleString(locale));
  if (style === "R") {
    element.className = "relative";
    tick(element);
  }
  return element;
}

function tick(element) {
  const seconds = (Date.parse(element.dateTime) - Date.now()) / 1000;
  const units = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
  const [unit, size] = units.find(([, size]) => Math.abs(seconds) >= size) ?? units.at(-1);
  const text = new Intl.RelativeTimeFormat(element.lang).format(Math.round(seconds / size), unit);
  if (element.textContent !== text) element.textContent = text;
}

setInterval(() => document.querySelectorAll("time.relative").forEach(tick), 1000);
