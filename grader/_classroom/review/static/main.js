// Moving from student to student, and the keys.

import { reuseByKey, showComments } from "./comments.js";
import { closeComposer, hasDraft, openComposer, remindOfDraft } from "./composer.js";
import { byId, element, showError } from "./dom.js";
import { buildMarks, focusMarks, hasUnsavedMarks, saveMarks, showMarks } from "./marks.js";
import { students } from "./names.js";
import { load, save, state } from "./store.js";
import { say } from "./words.js";
import { choose, chosenLine, moveChoice, showWork } from "./work.js";

function onLine(line) {
  choose(line);
  openComposer(line);
}

function showClass() {
  const all = students();
  const done = all.filter((student) => student.done).length;
  const option = ({ key, name, done }) => element("option", { value: key }, done ? `${name} ✓` : name);
  document.title = byId("title").textContent = state.class.title;
  byId("students").replaceChildren(...all.map(option));
  byId("students").value = state.student?.key;
  Object.assign(byId("progress"), { max: all.length || 1, value: done });
  byId("count").textContent = say("progress", { done, total: all.length });
  byId("finished").hidden = done < all.length;
}

state.onChange = (isNew) => {
  showClass();
  if (!state.student) return;
  if (isNew) {
    closeComposer();
    showWork(onLine);
    buildMarks(() => go(nextUnmarked));
    history.replaceState(null, "", `#${state.student.key}`);
  }
  showMarks();
  showComments();
  if (isNew) focusMarks();
};

// Nothing that was typed is left behind. `pick` gets the others, from the next one round to this one.
async function go(pick) {
  if (hasDraft() || !(await saveMarks())) {
    if (hasDraft()) remindOfDraft();
    return showClass();
  }
  const all = students();
  const here = all.findIndex(({ key }) => key === state.student?.key) + 1;
  const target = pick([...all.slice(here), ...all.slice(0, here)]);
  showError("");
  if (target) await load(target.key);
  focusMarks();
}

const nextUnmarked = (others) => others.find((student) => !student.done);

byId("unmarked").onclick = () => go(nextUnmarked);
byId("following").onclick = () => go((others) => others[0]);
byId("previous").onclick = () => go((others) => others.at(-2));
byId("students").onchange = ({ target: { value } }) => go((all) => all.find(({ key }) => key === value));
byId("general").onclick = () => openComposer(chosenLine());
byId("confirm").onclick = () => save(() => ({ change: "Confirm" })); // English
byId("hide").onchange = ({ target: box }) => {
  if (hasDraft()) {
    box.checked = !box.checked;
    return remindOfDraft();
  }
  sessionStorage.hide = box.checked;
  closeComposer();
  showWork(onLine);
  state.onChange(false);
  focusMarks();
};

const BUTTONS = { n: "unmarked", j: "following", k: "previous", c: "general", h: "hide" };

// A mark has no letters, so these work while its box has the focus.
addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || !state.student) return;
  if (target.closest(".composer, select")) return; // English
  if (key === "ArrowDown" || key === "ArrowUp") moveChoice(key === "ArrowDown" ? 1 : -1);
  else if (key === "Escape") choose(null); // English
  else if (BUTTONS[key]) byId(BUTTONS[key]).click();
  else if (!/^[a-z]$/.test(key)) return;
  else if (!event.repeat) reuseByKey(key);
  event.preventDefault();
});

addEventListener("focus", () => state.student && load());
addEventListener("beforeunload", (event) => {
  if (state.pending || hasDraft() || hasUnsavedMarks()) event.preventDefault();
});

if (sessionStorage.hide) byId("hide").checked = sessionStorage.hide === "true";
if (await load()) {
  await go((all) => all.find(({ key }) => `#${key}` === location.hash) ?? nextUnmarked(all) ?? all[0]);
}
