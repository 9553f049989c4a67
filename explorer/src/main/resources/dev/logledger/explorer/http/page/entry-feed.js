// The list of entries. It grows at its end as the reader scrolls, and takes in what is loaded meanwhile.
import { ask } from "./api.js";
import { button, counted, element } from "./dom.js";
import { entryLine, entryList } from "./entry-line.js";
import { comesBefore } from "./entry-order.js";

// While the reader watches the newest lines, the oldest are let go past this many.
const MOST_WATCHED = 1000;

export function entryFeed(firstPage, order, signal) {
  const list = entryList();
  const end = button({ class: "more", onclick: extend }, "Show more");
  const news = button({ class: "news primary", hidden: true, onclick: showNews });
  let shown = [];
  let lastId;
  let isExtending = false;
  let hasMissed = false;
  let unseen = 0;

  const headerBottom = () => Math.max(0, document.getElementById("top").getBoundingClientRect().bottom);
  const isAtStart = () => list.getBoundingClientRect().top >= headerBottom();
  const isWatching = () => isAtStart() && !list.querySelector("[aria-current], details[open]") && !list.contains(document.activeElement);

  function restart(page) {
    shown = [];
    list.replaceChildren();
    ({ lastId } = page);
    hasMissed = false;
    append(page);
  }

  function append({ entries, hasMore }) {
    shown.push(...entries);
    list.append(...entries.map(entryLine));
    end.hidden = !hasMore;
  }

  async function extend() {
    if (isExtending) return;
    isExtending = true;
    end.textContent = "Loading…";
    const after = shown.at(-1).place;
    try {
      const page = await ask("entries", { order, after }, signal);
      if (shown.at(-1).place === after) append(page);
      end.textContent = "Show more";
    } catch (failure) {
      end.textContent = `${failure.message} Try again.`;
    }
    isExtending = false;
  }

  // Returns whether the entry is new here. A record that was still growing comes again, and replaces its line if it differs.
  function insert(entry) {
    const earlier = shown.findIndex((other) => other.line === entry.line);
    if (earlier >= 0) {
      if (JSON.stringify(shown[earlier]) !== JSON.stringify(entry)) list.children[earlier].replaceWith(entryLine(entry));
      shown[earlier] = entry;
      return false;
    }
    const next = shown.findIndex((other) => comesBefore(entry, other, order !== "oldest"));
    if (next < 0 && !end.hidden) return false;
    list.insertBefore(entryLine(entry), list.children[next] ?? null);
    shown.splice(next < 0 ? shown.length : next, 0, entry);
    return true;
  }

  function insertAroundReader(entries) {
    const anchor = [...list.children].find((line) => line.getBoundingClientRect().bottom > headerBottom());
    const top = anchor?.getBoundingClientRect().top;
    const added = entries.filter(insert);
    if (anchor?.isConnected) scrollBy(0, anchor.getBoundingClientRect().top - top);
    return added.length;
  }

  function dropOldest() {
    shown.splice(MOST_WATCHED).forEach(() => list.lastElementChild.remove());
    end.hidden = false;
  }

  async function takeNew() {
    const page = await ask("entries", { order, added: Math.max(0, lastId - 1) }, signal);
    const isFollowing = order !== "oldest" && isWatching();
    if (order === "oldest") {
      page.entries.forEach(insert);
      end.hidden &&= !page.hasMore;
    } else if (isFollowing && (page.hasMore || hasMissed)) {
      restart(await ask("entries", { order }, signal));
      return;
    } else if (isFollowing) {
      page.entries.forEach(insert);
      if (shown.length > MOST_WATCHED) dropOldest();
    } else {
      // More than a page cannot be put in without leaving a hole, so the list waits until the reader asks.
      hasMissed ||= page.hasMore;
      unseen += hasMissed ? 0 : insertAroundReader(page.entries);
      news.textContent = hasMissed ? "↑ Many new entries" : `↑ ${counted(unseen, "new entry", "new entries")}`;
      news.hidden = !hasMissed && unseen === 0;
    }
    ({ lastId } = page);
  }

  async function showNews() {
    if (hasMissed) restart(await ask("entries", { order }, signal));
    scrollTo({ top: 0 });
    dismissNews();
  }

  function dismissNews() {
    unseen = 0;
    news.hidden = true;
  }

  restart(firstPage);
  const nearEnd = new IntersectionObserver((seen) => seen.at(-1).isIntersecting && extend(), { rootMargin: "600px" });
  nearEnd.observe(end);
  signal.addEventListener("abort", () => nearEnd.disconnect());
  addEventListener("scroll", () => scrollY === 0 && !hasMissed && dismissNews(), { signal });
  return { node: element("div", { class: "feed" }, news, list, end), takeNew };
}
