// A command line, with a button that copies it.
import { button, element } from "./dom.js";

export function commandLine(command) {
  const code = element("code", {}, command);
  const copy = button({ "aria-label": "Copy the command", onblur: () => (copy.textContent = "Copy") }, "Copy");
  copy.addEventListener("click", () =>
    navigator.clipboard.writeText(command).then(() => (copy.textContent = "Copied"), () => getSelection().selectAllChildren(code)));
  return element("div", { class: "command" }, code, copy);
}
