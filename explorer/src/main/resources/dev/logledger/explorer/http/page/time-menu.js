// The menu that chooses the time and its zone.
import { assign, current, go, momentOf } from "./address.js";
import { button, element } from "./dom.js";
import { closeMenus, onSubmit } from "./menus.js";

const RECENT = { "15m": "Last 15 minutes", "1h": "Last hour", "24h": "Last 24 hours", today: "Today", "7d": "Last 7 days", "30d": "Last 30 days" };
const LAST_LOGGED_SECONDS = { "Final hour logged": 3600, "Final day logged": 86_400 };

const menu = document.getElementById("time");
const form = menu.querySelector("form");

function choice(label, since, until = "") {
  const onclick = () => {
    closeMenus();
    menu.querySelector("summary").focus();
    go((state) => assign(state, { since, until }));
  };
  return button({ onclick }, label);
}

// An exact moment is shown in the chosen zone, and anything else as it was typed.
function formatMoment(moment, zone) {
  if (!/T.*(Z|[+-]\d\d:\d\d)$/.test(moment)) return moment;
  try {
    return new Date(moment).toLocaleString("sv", { timeZone: zone }).replace(/:00$/, "");
  } catch {
    return moment;
  }
}

function describe(state) {
  const zone = state.get("tz") ?? "UTC";
  const [since, until] = ["since", "until"].map((name) => formatMoment(state.get(name) ?? "", zone));
  if (!until) return `${since ? (RECENT[since] ?? `Since ${since}`) : "All time"} · ${zone}`;
  const sameDay = /^\S+ /.exec(since)?.[0] ?? "";
  return `${since ? `${since} to` : "Until"} ${until.replace(sameDay, "")} · ${zone}`;
}

export function offerTimes(lastSecond) {
  const lastLogged = lastSecond == null ? [] : Object.entries(LAST_LOGGED_SECONDS).map(([label, seconds]) => choice(label, momentOf(lastSecond + 1 - seconds)));
  menu.querySelector(".choices").replaceChildren(choice("All time", ""), ...Object.entries(RECENT).map(([since, label]) => choice(label, since)), ...lastLogged);
}

export function showTime() {
  const state = current();
  menu.querySelector("summary").textContent = describe(state);
  menu.classList.toggle("set", state.has("since") || state.has("until"));
  for (const input of form.querySelectorAll("input")) input.value = state.get(input.name) ?? "";
}

onSubmit(form, (values) => go((state) => assign(state, values)));
document.getElementById("zones").append(...["UTC", ...Intl.supportedValuesOf("timeZone")].map((value) => element("option", { value })));
offerTimes();
