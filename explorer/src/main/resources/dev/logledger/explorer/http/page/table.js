// Shows a table of the report, with its chart, and makes its figures lead to their rows.
import { button, element, signButton } from "./dom.js";
import { drillInto, leaveOut, split, zoom } from "./filters.js";

// The report's template has escaped all logged text in a table. The content security policy lets no other markup in.
const policy = globalThis.trustedTypes?.createPolicy("tables", { createHTML: (html) => html });

function parse(html) {
  const template = element("template");
  template.innerHTML = policy?.createHTML(html) ?? html;
  return document.adoptNode(template.content.firstElementChild);
}

function placeOf(article, { row, cell, line }) {
  const list = article.querySelectorAll("dl")[row];
  return list ? list.children[cell].querySelectorAll("dd")[line] : article.querySelector("tbody").rows[row].cells[cell];
}

// A value narrows the view that it is in. A bare figure has nothing more to show there, and opens its entries.
function addDrillDown(article, drillDown) {
  const place = placeOf(article, drillDown);
  const text = place.textContent;
  if (drillDown.values.length === 0) {
    place.replaceChildren(button({ class: "lead", title: "Show these entries", onclick: () => drillInto(drillDown, "entries") }, text));
    return;
  }
  const isPartial = drillDown.scope.length > 0 || drillDown.pageViews;
  const isOneValue = new Set(drillDown.values.map((pair) => split(pair)[0])).size === 1;
  place.replaceChildren(element("span", { class: "value" },
    button({ class: "lead", title: "Filter by this", onclick: () => drillInto(drillDown) }, text),
    isOneValue && signButton("−", `Leave out every row of ${text}${isPartial ? ", also those that this table does not count" : ""}`, () => leaveOut(drillDown.values))));
  const count = place.parentElement.querySelector(".number");
  count.replaceChildren(button({ class: "lead", title: "Show these entries", onclick: () => drillInto(drillDown, "entries") }, count.textContent));
}

// A chart needs its width, so it is drawn once the table is on the page, and freed when the table leaves it.
customElements.define("chart-keeper", class extends HTMLElement {
  connectedCallback() {
    this.charts = drawCharts(this.parentElement, zoom);
  }

  disconnectedCallback() {
    this.charts.forEach((chart) => chart.destroy());
  }
});

export function table({ html, drillDowns }) {
  const article = parse(html);
  drillDowns.forEach((drillDown) => addDrillDown(article, drillDown));
  article.querySelector(".chart")?.setAttribute("title", "Drag, or click a bar, to narrow the time");
  article.prepend(element("chart-keeper", { hidden: true }));
  return article;
}
