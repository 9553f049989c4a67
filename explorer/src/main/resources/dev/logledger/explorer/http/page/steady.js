// Replaces what is shown without moving the reader: the scroll position, the focus and unfolded tables stay.
const STOPS = "button, summary, a, input";

export function replaceSteadily(parent, ...children) {
  const { scrollY } = window;
  const focused = [...parent.querySelectorAll(STOPS)].indexOf(document.activeElement);
  const unfolded = [...parent.querySelectorAll("[data-table]:has(details[open])")].map((article) => article.dataset.table);
  parent.replaceChildren(...children.flat().filter(Boolean));
  unfolded.forEach((id) => parent.querySelector(`[data-table="${id}"] details`)?.setAttribute("open", ""));
  parent.querySelectorAll(STOPS)[focused]?.focus({ preventScroll: true });
  scrollTo({ top: scrollY });
  // A chart gets its size in a microtask, and until then the page may be too short to scroll that far.
  queueMicrotask(() => scrollTo({ top: scrollY }));
}
