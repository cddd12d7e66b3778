// An item with a rubric. Its box holds the focus and shows the level, but takes no typing.

import { element, shown } from "./dom.js";
import { forThisStudent, save, state } from "./store.js";
import { say } from "./words.js";

const ownOf = (box) => state.student.marks.find(({ item }) => item === box.name).own;

export function levelButtons(box) {
  const button = ({ name, points, description }, index) => {
    const made = element(
      "button",
      { className: "level", value: name, tabIndex: index < 9 ? -1 : 0 },
      index < 9 && element("kbd", {}, String(index + 1)),
      element("span", {}, element("strong", {}, name), " ", element("small", {}, description)),
      element("span", { className: "tag" }, shown(points)),
    );
    made.onmousedown = (event) => event.preventDefault();
    // A second click takes the level back, unless it is part of a double click.
    made.onclick = ({ detail }) => detail < 2 && forThisStudent(() => give(box, ownOf(box) === name ? "" : name))();
    return made;
  };
  return box.levels.map(button);
}

export function showLevel(box, { own, level }) {
  box.value = typeof own === "number" ? shown(own) : (own ?? "");
  for (const button of box.closest(".item").querySelectorAll(".level")) {
    button.ariaPressed = button.value === (level || own);
  }
}

// What a key does in such a box, or nothing if it is not about levels.
export function levelAction(box, key) {
  if (key === "Backspace" || key === "Delete") return () => give(box, "");
  if (!/^[\d.,]$/.test(key)) return null;
  const level = box.levels[Number(key) - 1];
  const most = Math.min(box.levels.length, 9);
  return () => (level ? give(box, level.name) : Promise.reject(new Error(say("badLevel", { item: box.name, most }))));
}

async function give(box, level) {
  box.focus({ preventScroll: true });
  await save({ change: "SetMark", item: box.name, points: null, level, was: ownOf(box) });
}
