// A box for each item. What is being typed is never replaced by news from the server.

import { byId, element, inBox, numberIn, showError, shown } from "./dom.js";
import { hidden, mask } from "./names.js";
import { save, state } from "./store.js";
import { say } from "./words.js";

const boxes = () => [...byId("marks").querySelectorAll("input")];
const isEdited = (box) => !Object.is(numberIn(box), box.saved);
const markOf = (box) => state.student.marks.find(({ item }) => item === box.name);

export const hasUnsavedMarks = () => boxes().some(isEdited);
export const saveMarks = async () => (await Promise.all(boxes().map(saveMark))).every(Boolean);

export function focusMarks() {
  const box = boxes().find((each) => markOf(each).points === null) ?? boxes()[0];
  // On a phone, a focused box would raise the keyboard over the code.
  if (box && matchMedia("(min-width: 52.01rem)").matches) box.focus({ preventScroll: true });
  else document.activeElement.blur();
}

export function buildMarks(onFinished) {
  const row = ({ item, most, own }) => {
    const box = element("input", { name: item, saved: own, value: inBox(own), placeholder: inBox(most) });
    Object.assign(box, { inputMode: "decimal", autocomplete: "off", ariaLabel: item });
    box.onfocus = () => box.select();
    box.onchange = () => saveMark(box);
    box.onkeydown = ({ key, repeat }) => {
      if (key === "Enter" && !repeat) enter(box, onFinished); // English
    };
    return element("label", { className: "mark" }, item, box, element("output", { ariaLive: "off" }));
  };
  byId("marks").replaceChildren(...state.student.marks.map(row));
  if (state.student.marks.length) return;
  byId("how").textContent = say("noItems");
}

export function showMarks() {
  const { comments, remarks, team, unconfirmed } = state.student;
  for (const box of boxes()) {
    const { item, most, points, own } = markOf(box);
    if (!isEdited(box) && own !== box.saved) Object.assign(box, { saved: own, value: inBox(own) });
    const changes = comments.filter(({ comment }) => comment.item === item);
    const change = changes.reduce((sum, { comment }) => sum + comment.points, 0);
    const byOthers = points !== null && own === null;
    const sum = change && !byOthers ? `${change > 0 ? "+" : ""}${shown(change)} = ` : "";
    const total = points ?? Math.max(most + change, 0); // Unmarked, it shows what Enter would give.
    const text = `${sum}${shown(total)} / ${shown(most)}${points === null ? "" : " ✓"}`;
    box.placeholder = byOthers ? "" : inBox(most);
    box.nextSibling.textContent = points === null && own !== null ? say("inDoubt") : text;
    box.nextSibling.className = points === null ? "" : "done";
  }
  const lines = [...remarks.map((why) => say("remark", { why: mask()(why) })), ...state.class.remarks];
  byId("remarks").replaceChildren(...lines.map((line) => element("p", { className: "notice" }, line)));
  byId("confirm").hidden = !unconfirmed;
  const others = hidden() ? say("forTeam") : say("alsoFor", { students: team.join(", ") });
  byId("team").textContent = team.length ? others : "";
}

async function enter(box, onFinished) {
  // Passing over an item that another marker has marked must not give it full marks.
  if (numberIn(box) === null && box.saved === null && markOf(box).points === null) {
    box.value = inBox(markOf(box).most);
  }
  const following = boxes()[boxes().indexOf(box) + 1];
  const saving = saveMark(box);
  if (following) following.focus();
  else box.blur();
  if (!(await saving)) box.focus();
  else if (!following) onFinished();
}

function saveMark(box) {
  const points = numberIn(box);
  if (box.saving?.points === points) return box.saving.done;
  if (!box.isConnected || !isEdited(box)) return true;
  if (Number.isNaN(points)) {
    showError(say("badMark", { item: box.name }));
    return false;
  }
  const change = () => ({ change: "SetMark", item: box.name, points, was: box.saved });
  const done = save(change).then((saved) => {
    if (box.saving?.points === points) box.saving = null;
    box.saved = saved ? points : (markOf(box)?.own ?? null);
    return saved;
  });
  box.saving = { points, done };
  return done;
}
