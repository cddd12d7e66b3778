// The form in which a comment is written, picked from the earlier ones, or changed.

import { byId, element, inBox, numberIn, showError, wording } from "./dom.js";
import { focusMarks } from "./marks.js";
import { save, state } from "./store.js";
import { say } from "./words.js";
import { choose } from "./work.js";

let form = null;

export const hasDraft = () => Boolean(form && form.text.value.trim() !== form.original);

export function closeComposer() {
  form?.remove();
  form = null;
}

// `line` is a line of the code, or null. `old` is the marker's own comment, if one is to be changed.
export function openComposer(line, old = null) {
  if (hasDraft() && (old || form.old)) return remindOfDraft();
  if (!hasDraft()) {
    closeComposer();
    form = build(old);
  }
  form.place = line?.place ?? {};
  if (line) line.after(form);
  else byId("comments").before(form);
  form.text.focus();
  form.scrollIntoView({ block: "nearest" });
}

export function remindOfDraft() {
  showError(say("draft"));
  form.text.focus();
}

function build(old) {
  const made = byId("composer").content.firstElementChild.cloneNode(true);
  const { text, points, scope, cancel, discard, item } = controls(made);
  const option = (value, label) => element("option", { value }, label);
  Object.assign(made, { old, original: old?.comment.text ?? "" });
  text.value = made.original;
  if (old?.comment.points) points.value = (old.comment.points < 0 ? "" : "+") + inBox(Math.abs(old.comment.points));
  item.append(...state.class.items.map(([name]) => option(name, say("fromItem", { item: name }))));
  if (old?.comment.item) item.value = old.comment.item;
  made.querySelector(".points").hidden = !item.length;
  scope.append(option("", say("forStudent")));
  if (old) scope.append(option("all", say("everywhere")));
  for (const [title, size] of old ? [] : state.student.groups) {
    scope.append(option(title, say("forGroup", { size, title })));
  }
  scope.hidden = scope.length < 2;
  discard.hidden = !old;
  discard.onclick = () => submit(null);
  cancel.onclick = leave;
  text.oninput = () => suggest(made);
  made.onkeydown = onKey;
  made.onsubmit = (event) => {
    event.preventDefault();
    const typed = numberIn(points);
    if (Number.isNaN(typed)) return showError(say("badPoints"));
    const change = points.value.trim().startsWith("+") ? typed : -Math.abs(typed);
    const kept = old && !old.comment.points ? old.comment.item : "";
    submit({ text: text.value.trim(), item: change ? item.value : kept, points: change });
  };
  suggest(made);
  return made;
}

function controls(made) {
  return Object.fromEntries([...made.elements].map((control) => [control.name, control]));
}

function suggest(made) {
  const words = made.text.value.toLowerCase().split(/\s+/);
  const fitting = state.class.comments
    .filter(({ comment }) => !made.old && words.every((word) => comment.text.toLowerCase().includes(word)))
    .toSorted((one, other) => other.uses - one.uses);
  const button = ({ comment }) =>
    element("button", { type: "button", className: "reuse", tabIndex: -1, onclick: () => submit(comment) }, ...wording(comment));
  made.querySelector(".suggestions").replaceChildren(...fitting.slice(0, 6).map(button));
}

function onKey(event) {
  const suggestions = [...form.querySelectorAll(".reuse")];
  const chosen = form.querySelector(".reuse.chosen");
  const inText = event.target === form.text;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing) return;
  if (event.key === "Escape") { // English
    leave();
  } else if (step && inText && suggestions.length) {
    chosen?.classList.remove("chosen");
    suggestions[suggestions.indexOf(chosen) + step]?.classList.add("chosen");
  } else if (event.key === "Enter" && !event.shiftKey && !event.target.matches("button")) { // English
    if (chosen) chosen.click();
    else form.requestSubmit();
  } else {
    return;
  }
  event.preventDefault();
  event.stopPropagation();
}

function leave() {
  closeComposer();
  choose(null);
  showError("");
  focusMarks();
}

async function submit(comment) {
  const own = form;
  if (own.busy) return;
  own.busy = true;
  const scope = own.scope.value;
  const change = own.old
    ? { change: "Revise", row: own.old.row, comment, everywhere: Boolean(scope) } // English
    : { change: "AddComment", comment, ...own.place, group: scope };
  const saved = await save(() => change);
  own.busy = false;
  if (saved && form === own) leave();
}
