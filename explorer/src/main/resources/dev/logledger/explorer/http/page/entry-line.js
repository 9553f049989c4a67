// One entry as a line of a list.
import { current, go } from "./address.js";
import { button, counted, element } from "./dom.js";

const marked = (parts) => parts.map((part, index) => (index % 2 === 1 ? element("mark", {}, part) : part));

function fold(parts) {
  const text = parts.join("");
  return text !== "" && element("details", { open: parts.length > 1 },
    element("summary", {}, counted(text.split("\n").length, "more line")), element("pre", {}, marked(parts)));
}

export function entryLine(entry) {
  const [day, clock = "no time"] = entry.time.split(" ");
  const onclick = ({ target }) => {
    const isReading = target.closest("details") || (!target.closest("button") && !getSelection().isCollapsed);
    if (!isReading) go((state) => state.set("entry", entry.id));
  };
  return element("li", { class: `line ${entry.tone}`, "data-id": entry.id, "aria-current": current().get("entry") === entry.id && "true", onclick },
    button({ class: "when", title: "Open this entry" }, element("span", { class: "day" }, `${day} `), clock),
    element("span", { class: entry.badge && `badge ${entry.tone}` }, entry.badge),
    element("span", { class: "log", title: entry.log }, entry.log),
    element("div", { class: "said" },
      element("div", { class: "first" }, marked(entry.text), " ", element("span", { class: "rest" }, marked(entry.rest))),
      fold(entry.fold)));
}

export const neighbourByKey = (line, key) => ({ ArrowDown: line?.nextElementSibling, ArrowUp: line?.previousElementSibling })[key];

export function entryList(...lines) {
  const onkeydown = (event) => {
    const next = neighbourByKey(event.target.closest("li"), event.key);
    if (!next) return;
    event.preventDefault();
    next.querySelector("button").focus();
  };
  return element("ol", { class: "lines", onkeydown }, ...lines);
}
