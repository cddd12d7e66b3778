// The comments that this student has, and those that can be given with one key.

import { openComposer } from "./composer.js";
import { byId, element, wording } from "./dom.js";
import { forThisStudent, save, state } from "./store.js";
import { say } from "./words.js";
import { choose, chosenLine, lineAt } from "./work.js";

export const commentForKey = (pressed) => state.keys.find(([key]) => key === pressed)?.[1];

export async function reuse(comment) {
  await save({ change: "AddComment", comment, ...chosenLine()?.place });
  choose(null);
}

// A button that is replaced under the mouse loses its click, so only what has changed is drawn.
const drawn = { given: "", keys: "" };

export function showComments() {
  const given = JSON.stringify([state.shown, state.student.comments]);
  const keys = JSON.stringify(state.keys);
  if (given !== drawn.given) showGiven();
  if (keys !== drawn.keys) showKeys();
  Object.assign(drawn, { given, keys });
}

function showGiven() {
  document.querySelectorAll(".said").forEach((each) => each.remove());
  for (const given of state.student.comments.toReversed()) {
    const line = lineAt(given.file, given.line);
    const onclick = forThisStudent(() => openComposer(lineAt(given.file, given.line), given));
    const content = wording({ ...given.comment, text: given.shown });
    const said = given.marker
      ? element("p", { className: "said" }, ...content, element("small", {}, given.marker))
      : element("button", { className: "said", title: say("revise"), onclick }, ...content);
    if (line) line.after(said);
    else byId("comments").prepend(said);
  }
}

function showKeys() {
  const button = ([key, comment]) =>
    element(
      "button",
      { className: "reuse", onclick: forThisStudent(() => reuse(comment)), onmousedown: (event) => event.preventDefault() },
      element("kbd", {}, key),
      ...wording(comment),
    );
  byId("reusable").replaceChildren(...state.keys.map(button));
}
