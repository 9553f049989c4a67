// The list of entries. It grows at its end as the reader scrolls, and takes in what is loaded meanwhile.
import { ask, removedAmong } from "./api.js";
import { button, counted, element } from "./dom.js";
import { entryLine, entryList } from "./entry-line.js";
import { comesBefore } from "./entry-order.js";

// While the reader watches the newest lines, the oldest are let go past this many.
const MOST_WATCHED = 1000;

// "reload" replaces this feed with a new one, or with the reason why there are no rows.
export function entryFeed(firstPage, order, signal, reload) {
  const list = entryList();
  const end = button({ class: "more", onclick: extend }, "Show more");
  const news = button({ class: "news primary", hidden: true, onclick: showNews });
  let shown = [];
  let lastId;
  let isExtending = false;
  let needsRestart = false;
  let unseen = 0;
  // This is where new entries have pushed a reader who was at the start of the list and has not scrolled since.
  let pushedTo = null;
  // The focus that returns from a closed entry does not pause the list. Moving it from line to line does.
  let isStepping = false;

  const headerBottom = () => Math.max(0, document.getElementById("top").getBoundingClientRect().bottom);
  const isAtStart = () => list.getBoundingClientRect().top >= headerBottom();
  const isWatching = () => isAtStart() && !list.querySelector("[aria-current], details[open]") && !(isStepping && list.contains(document.activeElement));

  function restart(page) {
    shown = [];
    list.replaceChildren();
    ({ lastId } = page);
    needsRestart = false;
    append(page);
  }

  function append({ entries, hasMore }) {
    shown.push(...entries);
    list.append(...entries.map(entryLine));
    end.hidden = !hasMore;
  }

  async function extend() {
    if (isExtending || shown.length === 0) return;
    isExtending = true;
    end.textContent = "Loading…";
    const after = shown.at(-1).place;
    try {
      const page = await ask("entries", { order, after }, signal);
      if (shown.at(-1)?.place === after) append(page);
      end.textContent = "Show more";
    } catch (failure) {
      end.textContent = `${failure.message} Try again.`;
    }
    isExtending = false;
  }

  // Returns whether the entry is new here. A record that was still growing comes again, and replaces its line if it differs.
  function insert(entry) {
    const earlier = shown.findIndex((other) => other.line === entry.line);
    if (earlier >= 0 && shown[earlier].time === entry.time) {
      if (JSON.stringify(shown[earlier]) !== JSON.stringify(entry)) list.children[earlier].replaceWith(entryLine(entry));
      shown[earlier] = entry;
      return false;
    }
    if (earlier >= 0) {
      // After "load --replace", the same line of a file may have another time, and so belong elsewhere in the list.
      list.children[earlier].remove();
      shown.splice(earlier, 1);
    }
    const next = shown.findIndex((other) => comesBefore(entry, other, order !== "oldest"));
    if (next < 0 && !end.hidden) return false;
    list.insertBefore(entryLine(entry), list.children[next] ?? null);
    shown.splice(next < 0 ? shown.length : next, 0, entry);
    return true;
  }

  // Scrolls by as much as the change has moved the lines in view, and returns what the change returns.
  function aroundReader(change) {
    const inView = [...list.children].map((line) => [line, line.getBoundingClientRect()]).filter(([, box]) => box.bottom > headerBottom());
    const result = change();
    const [anchor, before] = inView.find(([line]) => line.isConnected) ?? [];
    if (anchor) scrollBy(0, anchor.getBoundingClientRect().top - before.top);
    return result;
  }

  function dropOldest() {
    shown.splice(MOST_WATCHED).forEach(() => list.lastElementChild.remove());
    end.hidden = false;
  }

  function holdNew(page) {
    const wasAtStart = isAtStart() || scrollY === pushedTo;
    // More than a page cannot be put in without leaving a hole, so the list waits until the reader asks.
    needsRestart ||= page.hasMore;
    unseen += needsRestart ? 0 : aroundReader(() => page.entries.filter(insert).length);
    pushedTo = wasAtStart ? scrollY : null;
    news.textContent = needsRestart ? "↑ Many new entries" : `↑ ${counted(unseen, "new entry", "new entries")}`;
    news.hidden = !needsRestart && unseen === 0;
  }

  // Drops the entries that have left the database, or that a time such as 15m has moved past.
  async function dropDeparted({ firstSecond, hasMore }) {
    const removed = await removedAmong(shown.map((entry) => entry.id), signal);
    const hasDeparted = ({ id, place }) => removed.has(id) || (firstSecond !== "" && parseInt(place, 10) < Number(firstSecond));
    if (shown.length > 0 && !shown.some(hasDeparted)) return;
    const lines = [...list.children].filter((_, index) => hasDeparted(shown[index]));
    shown = shown.filter((entry) => !hasDeparted(entry));
    const drop = () => lines.forEach((line) => line.remove());
    if (isAtStart()) drop();
    else aroundReader(drop);
    // More than a page of rows in place of the removed ones would leave a hole in a list that starts with the oldest.
    if (shown.length === 0 || (order === "oldest" && hasMore && removed.size > 0)) reload();
  }

  async function takeNew() {
    // The last row is asked for again, since a record that was still growing may have changed under the same id.
    const beforeLastId = Math.max(0, lastId - 1);
    const page = await ask("entries", { order, added: beforeLastId }, signal);
    if (order === "oldest") {
      page.entries.forEach(insert);
      end.hidden &&= !page.hasMore;
    } else if (!isWatching()) {
      holdNew(page);
    } else if (page.hasMore || needsRestart) {
      restart(await ask("entries", { order }, signal));
      dismissNews();
      return;
    } else {
      page.entries.forEach(insert);
      if (shown.length > MOST_WATCHED) dropOldest();
    }
    ({ lastId } = page);
    await dropDeparted(page);
  }

  async function showNews() {
    if (needsRestart) restart(await ask("entries", { order }, signal));
    scrollTo({ top: 0 });
    dismissNews();
  }

  function dismissNews() {
    unseen = 0;
    pushedTo = null;
    news.hidden = true;
  }

  restart(firstPage);
  const nearEnd = new IntersectionObserver((seen) => seen.at(-1).isIntersecting && extend(), { rootMargin: "600px" });
  nearEnd.observe(end);
  signal.addEventListener("abort", () => nearEnd.disconnect());
  addEventListener("scroll", () => scrollY === 0 && !needsRestart && dismissNews(), { signal });
  addEventListener("entryclosed", () => scrollY === pushedTo && showNews(), { signal });
  list.addEventListener("focusin", ({ relatedTarget }) => (isStepping = list.contains(relatedTarget)));
  return { node: element("div", { class: "feed" }, news, list, end), takeNew };
}
