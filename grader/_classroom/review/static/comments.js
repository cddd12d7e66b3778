// The comments that this student has, and those that can be given with one key.

import { openComposer } from "./composer.js";
import { byId, element, wording } from "./dom.js";
import { save, state } from "./store.js";
import { say } from "./words.js";
import { choose, chosenLine, lineAt } from "./work.js";

const KEYS = "asdfgqwert";
// A comment keeps its key while the page is open, however the list changes.
const order = [];
const identity = (comment) => JSON.stringify(comment);

function reusable() {
  const present = new Map(state.class.comments.map(({ comment }) => [identity(comment), comment]));
  for (const { comment } of state.class.comments.toSorted((one, other) => other.uses - one.uses)) {
    if (order.includes(identity(comment))) continue;
    const free = order.findIndex((each) => !present.has(each));
    order[free < 0 ? order.length : free] = identity(comment);
  }
  return order.map((each) => present.get(each));
}

function reuse(comment) {
  const place = chosenLine()?.place;
  choose(null);
  save(() => ({ change: "AddComment", comment, ...place }));
}

export function reuseByKey(key) {
  const comment = reusable()[KEYS.indexOf(key)];
  if (comment) reuse(comment);
}

export function showComments() {
  document.querySelectorAll(".said").forEach((each) => each.remove());
  for (const given of state.student.comments.toReversed()) {
    const line = lineAt(given.file, given.line);
    const own = { className: "said", title: say("revise"), onclick: () => openComposer(line, given) };
    const said = given.marker
      ? element("p", { className: "said" }, ...wording(given.comment), element("small", {}, given.marker))
      : element("button", own, ...wording(given.comment));
    if (line) line.after(said);
    else byId("comments").prepend(said);
  }
  const button = (comment, index) =>
    comment &&
    element(
      "button",
      { className: "reuse", onclick: () => reuse(comment), onmousedown: (event) => event.preventDefault() },
      KEYS[index] && element("kbd", {}, KEYS[index]),
      ...wording(comment),
    );
  byId("reusable").replaceChildren(...reusable().map(button).filter(Boolean));
}
