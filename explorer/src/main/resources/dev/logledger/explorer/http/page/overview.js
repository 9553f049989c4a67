// The overview: the report's figures and charts for the chosen rows, and the reader's own rankings.
import { ask } from "./api.js";
import { commandLine } from "./command.js";
import { element } from "./dom.js";
import { nothing, warning } from "./messages.js";
import { panel } from "./panel.js";
import { rankings } from "./rankings.js";
import { table } from "./table.js";

const section = ({ id, title, tables }) => element("section", { id }, element("h2", {}, title), tables.map(table));

export function overview() {
  const heading = element("div", { class: "heading" });
  const added = rankings();
  const report = panel("report", "Counting", async (signal) => {
    const answer = await ask("overview", {}, signal).catch((failure) => {
      if (!signal.aborted) heading.replaceChildren();
      throw failure;
    });
    heading.replaceChildren(element("div", {}, element("h1", {}, answer.title), element("p", { id: "scope" }, answer.scope)), commandLine(answer.command));
    if (answer.rows === 0) return nothing(answer.warnings);
    added.suggestFor(answer);
    const [first, ...others] = answer.sections.map(section);
    return [...answer.warnings.map((text) => warning(text)), first, added.node, ...others];
  });
  const both = (action) => () => [report, added].forEach((part) => part[action]());
  return {
    node: element("div", { class: "overview" }, heading, report.node),
    readAddress: added.readAddress,
    show: both("show"),
    refresh: both("refresh"),
    stop: both("stop"),
  };
}
