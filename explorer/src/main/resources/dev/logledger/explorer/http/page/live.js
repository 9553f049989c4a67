// Live mode. It asks only whether the database has changed, which costs little at any size.
import { assign, current, go } from "./address.js";
import { ask } from "./api.js";
import { warning } from "./messages.js";

const INTERVAL_MS = 500;
const SLIDE_INTERVAL_MS = 10_000;

const toggle = document.getElementById("live");
const trouble = warning();
const isOn = () => current().has("live");

// A time such as 15m or today moves with the clock, so its rows change even if nothing is loaded.
const isSliding = () => [...current().getAll("since"), ...current().getAll("until")].some((moment) => !/^\d{4}-/.test(moment));

export const showLive = () => (toggle.ariaPressed = String(isOn()));

// Resolves once the present revision is known. Whatever is shown after that cannot have missed a change.
export async function watch(onChange) {
  let known = await ask("revision").then((answer) => answer.revision, () => null);
  let refreshedAt = performance.now();
  async function look() {
    try {
      const isActive = isOn() && !document.hidden;
      const { revision } = isActive ? await ask("revision", { live: true }) : { revision: known };
      const hasSlid = isActive && isSliding() && performance.now() - refreshedAt > SLIDE_INTERVAL_MS;
      if (revision !== known || hasSlid) {
        refreshedAt = performance.now();
        onChange();
      }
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
