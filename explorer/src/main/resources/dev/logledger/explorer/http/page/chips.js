// Shows each filter as a chip that removes it.
import { chosenRows, clearRows, go } from "./address.js";
import { button, element, printable, signButton } from "./dom.js";
import { split } from "./filters.js";

const OF_THE_TIME_MENU = ["since", "until", "tz"];
const PHRASES = { "is_request=1": "requests", "is_request=0": "application entries" };

function wordsOf(name, value) {
  if (name === "page-views") return ["only", "page views"];
  if (name === "where" && Object.hasOwn(PHRASES, value)) return ["only", PHRASES[value]];
  if (["where", "exclude", "field"].includes(name)) {
    const [dimension, wanted] = split(value);
    return [`${dimension} ${name === "exclude" ? "≠" : "="}`, wanted || "(none)"];
  }
  return [name === "severity" ? "severity ≥" : name, value];
}

function chip([name, value]) {
  const [label, shown] = wordsOf(name, value).map(printable);
  return element("li", { class: name.startsWith("exclude") ? "chip negative" : "chip" },
    element("span", { title: shown }, `${label} `, element("b", {}, shown)),
    signButton("×", `Remove the filter ${label} ${shown}`, () => go((state) => state.delete(name, value))));
}

export function showChips() {
  const filters = [...chosenRows()].filter(([name]) => !OF_THE_TIME_MENU.includes(name));
  const clear = filters.length > 1 ? [element("li", {}, button({ class: "lead", onclick: () => go(clearRows) }, "Clear all"))] : [];
  document.getElementById("chips").replaceChildren(...filters.map(chip), ...clear);
}
