// Suggests dimensions and fields in the inputs that take one.
import { ask } from "./api.js";
import { element } from "./dom.js";

const list = document.getElementById("names");
let hasFields = false;

export function suggestNamesIn(input) {
  input.addEventListener("focus", async () => {
    const asking = new AbortController();
    input.addEventListener("blur", () => asking.abort(), { once: true });
    const offer = ({ names }) => list.replaceChildren(...names.map((value) => element("option", { value })));
    try {
      if (list.children.length === 0) offer(await ask("names", {}, asking.signal));
      if (!hasFields) offer(await ask("names", { fields: true }, asking.signal));
      hasFields = true;
    } catch {
      // A name can be typed without suggestions, and the view says what is wrong with the server.
    }
  });
}
