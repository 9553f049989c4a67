// The changes that a click on a value or a chart makes to the chosen rows.
import { add, assign, go } from "./address.js";

export const split = (pair) => [pair.slice(0, pair.indexOf("=")), pair.slice(pair.indexOf("=") + 1)];

// Values of one name mean "or", so the earlier ones must go, or there would be more rows than were counted.
function narrow(state, pairs) {
  const names = pairs.map((pair) => split(pair)[0]);
  state.getAll("where").filter((pair) => names.includes(split(pair)[0])).forEach((pair) => state.delete("where", pair));
  pairs.forEach((pair) => add(state, "where", pair));
}

export const keep = (pair) => go((state) => narrow(state, [pair]));

export const leaveOut = (pairs) => go((state) => pairs.forEach((pair) => add(state, "exclude", pair)));

// A lead comes with a figure from the server, and chooses just the rows that the figure counts.
export function follow(lead, view) {
  go((state) => {
    narrow(state, [...lead.scope, ...lead.values]);
    if (lead.pageViews) state.set("page-views", "true");
    if (lead.since) assign(state, { since: lead.since, until: lead.until });
    if (view) state.set("view", view);
  });
}

// The first and the last bar may reach past the chosen time, whose ends therefore stay.
export function zoom({ start, end, isFromFirst }) {
  go((state) => {
    if (!isFromFirst || !state.has("since")) state.set("since", start);
    if (end) state.set("until", end);
  });
}
