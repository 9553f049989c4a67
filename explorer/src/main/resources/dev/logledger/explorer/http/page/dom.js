// Makes elements. A string among the children always becomes text, never markup.
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name.slice("on".length), value);
    else if (value !== false && value != null) made.setAttribute(name, value === true ? "" : value);
  }
  made.append(...children.flat().filter((child) => child !== false && child != null));
  return made;
}

export const button = (attributes, ...children) => element("button", { type: "button", ...attributes }, ...children);

// A button that shows only a sign, and says the rest to a screen reader and in a tooltip.
export const signButton = (sign, label, onclick) => button({ class: "sign", title: label, "aria-label": label, onclick }, sign);

export const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

// Spells out the characters that would hide text or turn it round, as the server does.
export const printable = (text) =>
  text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
