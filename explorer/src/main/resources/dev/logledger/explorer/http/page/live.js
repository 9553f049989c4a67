// Live mode. It asks only whether the database has changed, which costs little at any size.
import { assign, current, go } from "./address.js";
import { ask } from "./api.js";
import { warning } from "./messages.js";

const INTERVAL_MS = 500;

const toggle = document.getElementById("live");
const trouble = warning();
const isOn = () => current().has("live");

export const showLive = () => (toggle.ariaPressed = String(isOn()));

// Resolves once the present revision is known. Whatever is shown after that cannot have missed a change.
export async function watch(onChange) {
  let known = await ask("revision").then((answer) => answer.revision, () => null);
  async function look() {
    try {
      const { revision } = isOn() && !document.hidden ? await ask("revision") : { revision: known };
      if (revision !== known) onChange();
      known = revision;
      trouble.remove();
    } catch (failure) {
      trouble.textContent = `Live mode is waiting. ${failure.message}`;
      if (!trouble.isConnected) document.getElementById("notices").append(trouble);
    }
    setTimeout(look, INTERVAL_MS);
  }
  setTimeout(look, INTERVAL_MS);
}

toggle.addEventListener("click", () => go((state) => assign(state, { live: isOn() ? "" : "true" })));
