// Keeps the top of the page in step with the address: the views, the search, the menus and the chips.
import { assign, current, edited, go } from "./address.js";
import { download } from "./api.js";
import { showChips } from "./chips.js";
import "./filter-menu.js";
import { onSubmit } from "./menus.js";
import { warning } from "./messages.js";
import { showTime } from "./time-menu.js";

const search = document.getElementById("search");
const tabs = [...document.querySelectorAll("[data-view]")];

export const toView = (name) => (state) => assign(state, { view: name === "overview" ? "" : name, entry: "" });

export function showToolbar(view) {
  const state = current();
  for (const tab of tabs) {
    tab.href = edited(toView(tab.dataset.view));
    tab.ariaCurrent = tab.dataset.view === view ? "page" : null;
  }
  search.elements.text.value = state.get("matching") ?? state.get("containing") ?? "";
  search.elements.pattern.checked = state.has("matching");
  showTime();
  showChips();
}

for (const tab of tabs) {
  tab.addEventListener("click", (click) => {
    if (click.ctrlKey || click.metaKey || click.shiftKey) return;
    click.preventDefault();
    go(toView(tab.dataset.view));
  });
}

const downloadTrouble = warning();

for (const choice of document.querySelectorAll("[data-file]")) {
  choice.addEventListener("click", () => download(choice.dataset.file).then(() => downloadTrouble.remove(), (failure) => {
    downloadTrouble.textContent = `The download did not start. ${failure.message}`;
    document.getElementById("notices").append(downloadTrouble);
  }));
}

onSubmit(search, ({ text, pattern }) => go((state) => {
  assign(state, { containing: pattern ? "" : text, matching: pattern ? text : "" });
  if (text) toView("entries")(state);
}));

addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input")) return;
  event.preventDefault();
  search.elements.text.select();
});
