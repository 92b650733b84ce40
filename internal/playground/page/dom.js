// el makes an element. Strings among the children become text, never markup.
export function el(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child));
  return element;
}

export const byId = (id) => document.getElementById(id);
