// Keeps the reader's place in the channel while messages come and go.
const main = document.querySelector("main");

// A reader at the end stays there, also when an error or a keyboard takes some of the room.
let atEnd = true;
let height = main.clientHeight;
const toEnd = () => (main.scrollTop = main.scrollHeight);

main.onscroll = () => {
  if (main.clientHeight === height) atEnd = main.scrollHeight - main.scrollTop - main.clientHeight < 40;
};
new ResizeObserver(() => {
  height = main.clientHeight;
  if (atEnd) toEnd();
}).observe(main);

// keepingPlace runs change(atEnd), which returns whether to take the reader to the end.
// If not, the last public message in view stays where it is.
export function keepingPlace(change) {
  const top = (id) => document.getElementById(id)?.getBoundingClientRect().top;
  const anchor = [...main.querySelectorAll("article:not(.private)")]
    .findLast((article) => article.getBoundingClientRect().top < main.getBoundingClientRect().bottom)?.id;
  const before = top(anchor);
  if (change(atEnd)) {
    atEnd = true;
    toEnd();
  } else if (top(anchor) !== undefined) {
    main.scrollTop += top(anchor) - before;
    atEnd = main.scrollHeight - main.scrollTop - main.clientHeight < 40;
  }
}
