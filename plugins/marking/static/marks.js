// A box for each item. What is being typed is never replaced by news from the server.

import { byId, element, inBox, numberIn, showError, shown } from "./dom.js";
import { levelButtons, showLevel } from "./levels.js";
import { save, state } from "./store.js";
import { inTurn } from "./turns.js";
import { say } from "./words.js";

const boxes = () => [...byId("marks").querySelectorAll("input")];
const isEdited = (box) => !box.levels && !Object.is(numberIn(box), box.saved);
const markOf = (box) => state.student.marks.find(({ item }) => item === box.name);
const dueBoxes = () => boxes().filter((box) => markOf(box).isDue); // The others are not in the share.
let builtFor = "";

export const hasUnsavedMarks = () => boxes().some(isEdited);
export const unmarkedBox = () => dueBoxes().find((box) => markOf(box).points === null);

export function focusMarks() {
  const box = unmarkedBox() ?? dueBoxes()[0];
  // On a phone, a focused box would raise the keyboard over the code.
  if (box && !matchMedia("(pointer: coarse)").matches) box.focus({ preventScroll: true });
  else document.activeElement.blur();
}

// For the same student, the boxes are left as they are unless the course's items have changed.
export function buildMarks(isSameStudent) {
  const { marks } = state.student;
  if (!marks.length) byId("how").textContent = say("noItems");
  const form = JSON.stringify([marks.map(({ item, marker }) => [item, marker]), state.class.rubrics]);
  if (isSameStudent && form === builtFor) return;
  builtFor = form;
  const rubrics = new Map(state.class.rubrics);
  byId("howLevels").hidden = !rubrics.size;
  const row = ({ item, own, marker }) => {
    const levels = rubrics.get(item);
    const box = element("input", { name: item, levels, readOnly: Boolean(levels), saved: own, value: inBox(own) });
    Object.assign(box, { inputMode: "decimal", autocomplete: "off", ariaLabel: item });
    box.onfocus = () => levels || box.select();
    box.onblur = () => isEdited(box) && inTurn(() => box !== document.activeElement && saveMark(box));
    const name = element("span", {}, item, marker && element("small", {}, ` ${say("dealtTo", { marker })}`));
    const label = element("label", { className: "mark" }, name, box, element("output", { ariaLive: "off" }));
    return element("div", { className: "item" }, label, ...(levels ? levelButtons(box) : []));
  };
  byId("marks").replaceChildren(...marks.map(row));
}

export function showMarks() {
  const { comments, remarks, team, unconfirmed } = state.student;
  for (const box of boxes()) {
    const { item, most, points, own } = markOf(box);
    if (box.levels) {
      showLevel(box, markOf(box));
    } else if (!isEdited(box) && own !== box.saved) {
      Object.assign(box, { saved: own, value: inBox(own) });
      if (box === document.activeElement) box.select(); // Or the next digit would be added to it.
    }
    const changes = comments.filter(({ comment }) => comment.item === item);
    const change = changes.reduce((sum, { comment }) => sum + comment.points, 0);
    const byOthers = points !== null && own === null;
    const sum = change && !byOthers ? `${change > 0 ? "+" : ""}${shown(change)} = ` : "";
    const total = points ?? Math.max(most + Math.min(change, 0), 0); // Unmarked: what Enter would give.
    const text = `${sum}${shown(total)} / ${shown(most)}${points === null ? "" : " ✓"}`;
    box.placeholder = byOthers || box.levels ? "" : inBox(most);
    box.nextSibling.textContent = points === null && own !== null ? say("inDoubt") : text;
    box.nextSibling.className = points === null ? "" : "done";
  }
  const lines = [...remarks.map((why) => say("remark", { why })), ...state.class.remarks];
  byId("remarks").replaceChildren(...lines.map((line) => element("p", { className: "notice" }, line)));
  byId("confirm").hidden = !unconfirmed;
  byId("team").textContent = team;
}

// Saves the box, and moves to the next. Resolves to whether there is one.
export async function enter(box) {
  await saveMark(box);
  if (!box.value.trim()) await save({ change: "FullMarks", item: box.name });
  const following = boxes().slice(boxes().indexOf(box) + 1).find((each) => markOf(each).isDue);
  following?.focus();
  return Boolean(following);
}

export async function saveMarks() {
  for (const box of boxes()) await saveMark(box);
}

async function saveMark(box) {
  if (!box.isConnected || !isEdited(box)) return;
  const points = numberIn(box);
  try {
    if (Number.isNaN(points)) throw new Error(say("badMark", { item: box.name }));
    await save({ change: "SetMark", item: box.name, points, was: box.saved });
    box.value = inBox(markOf(box).own); // Empty, if another marker had given the same.
  } catch (error) {
    const own = markOf(box)?.own ?? null;
    if (own !== box.saved) box.value = inBox(own); // Or leaving the box would undo another tab.
    box.focus();
    box.select();
    throw error;
  } finally {
    box.saved = markOf(box)?.own ?? null;
  }
}
