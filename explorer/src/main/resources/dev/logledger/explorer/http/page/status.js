// What holds on every view: the database's name, and a warning if many of its lines were rejected.
import { go } from "./address.js";
import { ask } from "./api.js";
import { button, counted } from "./dom.js";
import { warning } from "./messages.js";
import { panel } from "./panel.js";
import { offerTimes } from "./time-menu.js";
import { toView } from "./toolbar.js";

export const status = panel("status", "", async (signal) => {
  // If the server fails, the view below says so.
  const answer = await ask("status", {}, signal).catch(() => null);
  if (!answer) return null;
  document.title = `${answer.database} · logledger`;
  document.getElementById("database").textContent = `${answer.database} · ${counted(answer.lines, "line")}`;
  offerTimes(answer.lastSecond);
  return answer.rejectWarning && warning(answer.rejectWarning, " ", button({ class: "lead", onclick: () => go(toView("quality")) }, "See the rejects"));
});

status.node.replaceChildren();
document.getElementById("notices").append(status.node);
