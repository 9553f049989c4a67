
// Draws each chart from the table below it.
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const spell = {
  COUNT: (value) => compact.format(value),
  RATE: (value) => `${Number((100 * value).toPrecision(3))}%`,
  BYTES: (value) => compact.format(value).replace("B", "G").replace("K", "k").replace(/([kMGT]?)$/, " $1B"),
};
const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();
const colours = { "4xx": "amber", "5xx": "red", Warnings: "amber", Errors: "red" };
const two = (number) => String(number).padStart(2, "0");

function tick(seconds, step) {
  const time = new Date(1000 * seconds);
  const day = time.toLocaleDateString("en", { timeZone: "UTC", month: "short", day: "numeric" });
  if (step >= 28 * 86400) return time.toISOString().slice(0, 7);
  return seconds % 86400 === 0 ? day : `${two(time.getUTCHours())}:${two(time.getUTCMinutes())}`;
}

for (const place of document.querySelectorAll(".chart")) {
  const table = place.nextElementSibling.querySelector("table");
  const headings = [...table.tHead.rows[0].cells];
  const rows = [...table.tBodies[0].rows];
  const data = headings.map((heading, column) => rows.map((row) => {
    const value = row.cells[column].dataset.value;
    return column === 0 ? Date.parse(value) / 1000 : value === "" ? null : Number(value);
  }));
  const daily = data[0][1] - data[0][0] >= 86400;
  const axis = { font: "12px Inter, system-ui, sans-serif", stroke: () => colour("soft"), grid: { stroke: () => colour("line"), width: 1 }, ticks: { show: false } };
  const size = () => ({ width: place.clientWidth, height: 200 });
  const chart = new uPlot({
    ...size(),
    tzDate: (seconds) => uPlot.tzDate(new Date(1000 * seconds), "Etc/UTC"),
    scales: { y: { range: (chart, least, most) => [0, most > 0 ? most * 1.08 : 1] } },
    axes: [
      {
        ...axis, size: 30, space: 60,
        incrs: [60, 300, 900, 1800, 3600, 10800, 21600, 43200].filter(() => !daily)
          .concat([1, 2, 7, 14, 30, 90, 365, 3650, 36500, 365000].map((days) => days * 86400)),
        values: (chart, splits, index, space, step) => splits.map((seconds) => tick(seconds, step)),
      },
      { ...axis, size: 58, values: (chart, splits) => splits.map(spell[headings[1].className]) },
    ],
    series: headings.map((heading, column) => {
      const stroke = () => colour(colours[heading.textContent] ?? "blue");
      const value = (chart, raw, series, row) => (row == null ? "" : rows[row].cells[column].textContent);
      const line = { stroke, fill: () => `${stroke()}22`, width: 1.75 };
      return { label: column === 0 ? " " : heading.textContent, value, ...(column === 0 ? {} : line) };
    }),
  }, data, place);
  addEventListener("resize", () => chart.setSize(size()));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => chart.redraw());
}
