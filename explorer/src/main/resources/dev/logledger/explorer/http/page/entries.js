// The entries of all sources in the order of time, below a chart of how many there are.
import { assign, current, go } from "./address.js";
import { ask } from "./api.js";
import { commandLine } from "./command.js";
import { button, element } from "./dom.js";
import { entryFeed } from "./entry-feed.js";
import { nothing } from "./messages.js";
import { panel } from "./panel.js";
import { table } from "./table.js";

function orderButton(order) {
  const onclick = () => go((state) => assign(state, { order: order === "oldest" ? "" : "oldest" }));
  return button({ id: "order", title: "Reverse the order", onclick }, order === "oldest" ? "↑ Oldest first" : "↓ Newest first");
}

export function entries() {
  let feed;
  let updates = Promise.resolve();
  let isUpdateWaiting = false;
  // The list says why there are no rows or no answer, so the chart need not.
  const histogram = panel("histogram", "Counting", (signal) =>
    ask("histogram", {}, signal).then((answer) => answer.rows > 0 && table(answer.table), () => null));
  const list = panel("list", "Reading the entries", async (signal) => {
    feed = null;
    const order = current().get("order");
    const page = await ask("entries", { order }, signal);
    if (page.entries.length === 0) return nothing(page.whyNone);
    feed = entryFeed(page, order, signal, list.refresh);
    return [element("div", { class: "above" }, orderButton(order), commandLine(page.command)), feed.node];
  });

  function refresh() {
    histogram.refresh();
    if (isUpdateWaiting) return;
    isUpdateWaiting = true;
    updates = updates.then(() => {
      isUpdateWaiting = false;
      return feed ? feed.takeNew() : list.refresh();
    }).catch(() => {
      // The next update asks from the same id, so nothing is lost. Live mode itself reports a server that is gone.
    });
  }

  return {
    node: element("div", { class: "entries" }, element("h1", { class: "unseen" }, "Entries"), histogram.node, list.node),
    show() {
      scrollTo({ top: 0 });
      list.show();
      histogram.show();
    },
    refresh,
    stop: () => [list, histogram].forEach((part) => part.stop()),
  };
}
