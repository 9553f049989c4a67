// Replaces what is shown without moving the reader: the scroll position, the focus and unfolded tables stay.
const CONTROLS = "button, summary, a, input";

const tableOf = (control) => control.closest("[data-table]")?.dataset.table;

// A control is known by its table, its row and its purpose, since its figure and its position change with the rows.
function identityOf(control) {
  const row = control.closest("li, tr, dl > div");
  const rowName = row?.dataset.id ?? row?.firstElementChild.textContent;
  return JSON.stringify([tableOf(control), rowName, control.id || control.title || control.ariaLabel || control.textContent]);
}

// Returns a function that finds the control's counterpart after the replacement, or else the nearest thing to it.
function counterpartFinder(parent, control) {
  const identity = identityOf(control);
  const table = tableOf(control);
  const controls = () => [...parent.querySelectorAll(CONTROLS)];
  const alike = () => controls().filter((other) => identityOf(other) === identity);
  const position = alike().indexOf(control);
  return () => alike()[position] ?? controls().find((other) => tableOf(other) === table) ?? controls()[0];
}

export function replaceKeepingPlace(parent, ...children) {
  const { scrollY } = window;
  const focused = document.activeElement;
  const findCounterpart = parent.contains(focused) ? counterpartFinder(parent, focused) : null;
  const unfolded = [...parent.querySelectorAll("[data-table]:has(details[open])")].map((article) => article.dataset.table);
  parent.replaceChildren(...children.flat().filter(Boolean));
  unfolded.forEach((id) => parent.querySelector(`[data-table="${id}"] details`)?.setAttribute("open", ""));
  if (findCounterpart) (focused.isConnected ? focused : findCounterpart())?.focus({ preventScroll: true });
  scrollTo({ top: scrollY });
  // A chart gets its size in a microtask, and until then the page may be too short to scroll that far.
  queueMicrotask(() => scrollTo({ top: scrollY }));
}
