// Moving from student to student, and what each key does.

import { showAttachments } from "./attachments.js";
import { commentForKey, reuse, showComments } from "./comments.js";
import { closeComposer, composerAction, hasDraft, keepComposer, openComposer, requireNoDraft } from "./composer.js";
import { byId, showError } from "./dom.js";
import { listen } from "./keyboard.js";
import { levelAction } from "./levels.js";
import { buildMarks, enter, focusMarks, hasUnsavedMarks, saveMarks, showMarks, unmarkedBox } from "./marks.js";
import { forThisStudent, hideNames, load, save, state } from "./store.js";
import { isInClass, neighbour, nextUnmarked, showCurrent, showStudents } from "./students.js";
import { hasKeysWaiting, inTurn } from "./turns.js";
import { say } from "./words.js";
import { choose, chosenLine, lineAt, moveChoice, showWork } from "./work.js";

function onLine({ file, line }) {
  choose(lineAt(file, line));
  openComposer(chosenLine());
}

state.onChange = (reply, before) => {
  showStudents(reply);
  byId("hide").checked = state.hidden;
  if (!reply.student) return;
  const hasMoved = before?.key !== state.student.key;
  const isSameWork = !hasMoved && before.work === state.student.work;
  if (hasMoved) closeComposer();
  if (reply.work) keepComposer(isSameWork, () => showWork(onLine, isSameWork));
  if (reply.work) showAttachments(isSameWork);
  if (hasMoved || reply.class) buildMarks(!hasMoved);
  showMarks();
  showComments();
  if (hasMoved) history.replaceState(null, "", `#${state.student.key}`);
};

// Nothing that was typed is left behind. `pick` gives a student's key once that is saved.
async function go(pick) {
  showCurrent();
  requireNoDraft();
  await saveMarks();
  showError("");
  const key = pick();
  if (!key) return document.activeElement.blur(); // One mark too many must not replace the last.
  await load(key);
  focusMarks();
}

async function toggleNames() {
  await hideNames(!state.hidden);
  if (!hasDraft()) focusMarks();
}

const ACTIONS = {
  n: () => go(nextUnmarked),
  j: () => go(() => neighbour(1)),
  k: () => go(() => neighbour(-1)),
  c: () => openComposer(chosenLine()),
  h: toggleNames,
  ArrowDown: () => moveChoice(1),
  ArrowUp: () => moveChoice(-1),
  Escape: () => choose(null),
};

// A mark has no letters, so these work while its box has the focus.
function actionFor(press) {
  const { key } = press;
  if (!state.student || document.activeElement.matches("#students")) return null;
  if (document.activeElement.closest(".composer")) return composerAction(press);
  if (ACTIONS[key]) return ACTIONS[key];
  if (/^[a-z]$/.test(key)) return () => commentForKey(key) && reuse(commentForKey(key));
  const inItem = () => document.activeElement.closest(".item")?.querySelector("input");
  if (inItem()?.levels && levelAction(inItem(), key)) return levelAction(inItem(), key);
  // A mark needs no click first, wherever the focus has been left.
  const isDigit = /^[\d.,]$/.test(key);
  const isEnter = key === "Enter" && !document.activeElement.matches("button, a");
  if (!isDigit && !isEnter) return null;
  if (!inItem()) unmarkedBox()?.focus();
  const box = inItem();
  if (!box) return () => Promise.reject(new Error(say("noBox")));
  if (isDigit) return box.levels ? levelAction(box, key) : null;
  return async () => (await enter(box)) || go(nextUnmarked);
}

byId("unmarked").onclick = () => inTurn(ACTIONS.n);
byId("following").onclick = () => inTurn(ACTIONS.j);
byId("previous").onclick = () => inTurn(ACTIONS.k);
byId("students").onchange = ({ target: { value } }) => inTurn(() => go(() => value));
byId("general").onclick = forThisStudent(ACTIONS.c);
byId("confirm").onclick = forThisStudent(() => save({ change: "Confirm" }));
byId("hide").onclick = (event) => {
  event.preventDefault(); // The box shows what the server has.
  inTurn(toggleNames);
};

listen(actionFor);
addEventListener("input", () => (byId("status").textContent = ""));
addEventListener("focus", () => inTurn(() => load().catch((error) => showError(error.message))));
addEventListener("beforeunload", (event) => {
  if (state.isSaving || hasKeysWaiting() || hasDraft() || hasUnsavedMarks()) event.preventDefault();
});

inTurn(async () => {
  await load();
  const wanted = location.hash.slice(1);
  await go(() => (isInClass(wanted) ? wanted : (nextUnmarked() ?? neighbour(1))));
});
