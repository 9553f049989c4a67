// The menu that adds a filter by hand.
import { add, go } from "./address.js";
import { element } from "./dom.js";
import { onSubmit } from "./menus.js";
import { suggestNamesIn } from "./names.js";

// These dimensions have an option of their own, which takes more than one exact value.
const OWN_OPTIONS = {
  status: ["status", "is in the class, as 5xx"],
  severity: ["severity", "is at least"],
  path: ["path", "matches a glob, as /api/*"],
  file: ["file", "matches a glob, as access*"],
  ip: ["ip", "is in a block, as 10.0.0.0/8"],
};

const form = document.querySelector("#filter form");
const { dimension, test } = form.elements;

function offerTests() {
  const name = dimension.value.trim();
  const tests = [["where", "is"], ["exclude", "is not"], ...(Object.hasOwn(OWN_OPTIONS, name) ? [OWN_OPTIONS[name]] : [])];
  test.replaceChildren(...tests.map(([value, label]) => element("option", { value, selected: value === test.value }, label)));
}

onSubmit(form, (given) => {
  const isPair = given.test === "where" || given.test === "exclude";
  go((state) => add(state, given.test, isPair ? `${given.dimension.trim()}=${given.value}` : given.value));
  form.reset();
  offerTests();
});
dimension.addEventListener("input", offerTests);
suggestNamesIn(dimension);
offerTests();
