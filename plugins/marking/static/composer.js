// The form in which a comment is written, picked from the earlier ones, or changed.

import { byId, element, inBox, numberIn, showError, wording } from "./dom.js";
import { focusMarks } from "./marks.js";
import { forThisStudent, save, state } from "./store.js";
import { say } from "./words.js";
import { choose, lineAt } from "./work.js";

let form = null;

function filledIn(made) {
  const { text, points, item } = controls(made);
  return JSON.stringify([text, points, item].map(({ value }) => value.trim()));
}

export const hasDraft = () => Boolean(form && filledIn(form) !== form.original);

export function closeComposer() {
  form?.remove();
  form = null;
}

// `line` is a line of the code, or null. `old` is the marker's own comment, if one is to be changed.
export function openComposer(line, old = null) {
  if (old || form?.old) requireNoDraft();
  if (!hasDraft()) {
    closeComposer();
    form = build(old);
  }
  putAt(line);
  form.text.focus();
  form.scrollIntoView({ block: "nearest" });
}

function putAt(line) {
  form.place = line?.place ?? {};
  if (line) line.after(form);
  else byId("comments").before(form);
}

// Lets `redraw` replace the code around the form. In new work, its line means nothing.
export function keepComposer(isSameWork, redraw) {
  const focused = form?.contains(document.activeElement) && document.activeElement;
  redraw();
  if (form) putAt(isSameWork ? lineAt(form.place.file, form.place.line) : null);
  if (focused) focused.focus();
}

export function requireNoDraft() {
  if (!hasDraft()) return;
  form.text.focus();
  throw new Error(say("draft"));
}

function build(old) {
  const made = byId("composer").content.firstElementChild.cloneNode(true);
  const { text, points, scope, cancel, discard, item } = controls(made);
  const option = (value, label) => element("option", { value }, label);
  text.value = old?.comment.text ?? "";
  if (old?.comment.points) points.value = (old.comment.points < 0 ? "" : "+") + inBox(Math.abs(old.comment.points));
  item.append(...state.class.items.map(([name]) => option(name, say("fromItem", { item: name }))));
  if (old?.comment.item) item.value = old.comment.item;
  made.querySelector(".points").hidden = !item.length;
  Object.assign(made, { old, original: filledIn(made) });
  if (old?.others) scope.append(option("unchosen", say("choose")));
  scope.append(option("", say("forStudent")));
  if (old?.others) scope.append(option("all", say("everywhere", { size: old.others + 1 })));
  for (const [value, title, size] of old ? [] : state.student.groups) {
    scope.append(option(value, say("forGroup", { size, title })));
  }
  scope.hidden = scope.length < 2;
  discard.hidden = !old;
  discard.onclick = forThisStudent(() => submit(null));
  cancel.onclick = forThisStudent(leave);
  text.oninput = () => suggest(made);
  made.onsubmit = (event) => {
    event.preventDefault();
    forThisStudent(submitTyped)();
  };
  suggest(made);
  return made;
}

function controls(made) {
  return Object.fromEntries([...made.elements].map((control) => [control.name, control]));
}

function suggest(made) {
  const words = made.text.value.toLowerCase().split(/\s+/);
  const fitting = [...state.comments.values()]
    .filter(({ comment }) => !made.old && words.every((word) => comment.text.toLowerCase().includes(word)))
    .toSorted((one, other) => other.uses - one.uses);
  const button = ({ comment }) =>
    element("button", { type: "button", className: "reuse", tabIndex: -1, comment, onclick: forThisStudent(() => submit(comment)) }, ...wording(comment));
  made.querySelector(".suggestions").replaceChildren(...fitting.slice(0, 6).map(button));
}

// What a key does in the form, or nothing if it is only typed there.
export function composerAction({ key, shiftKey }) {
  const suggestions = [...form.querySelectorAll(".reuse")];
  const chosen = form.querySelector(".reuse.chosen");
  const control = document.activeElement;
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (key === "Escape") return leave;
  if (step && control === form.text && suggestions.length) {
    return () => {
      chosen?.classList.remove("chosen");
      suggestions[suggestions.indexOf(chosen) + step]?.classList.add("chosen");
    };
  }
  if (key !== "Enter" || shiftKey) return null;
  if (control === form.cancel) return leave;
  if (control === form.discard) return () => submit(null);
  return chosen ? () => submit(chosen.comment) : submitTyped;
}

function leave() {
  closeComposer();
  choose(null);
  showError("");
  focusMarks();
}

async function submitTyped() {
  if (!form) return; // It was clicked twice.
  const { text, points, item, scope } = controls(form);
  const old = form.old?.comment;
  const typed = numberIn(points);
  if (Number.isNaN(typed)) throw new Error(say("badPoints"));
  const change = points.value.trim().startsWith("+") ? typed : -Math.abs(typed);
  const kept = old && !old.points ? old.item : "";
  const comment = { text: text.value.trim(), item: change ? item.value : kept, points: change };
  if (scope.value === "unchosen" && (comment.points !== old.points || comment.item !== old.item)) {
    scope.focus();
    throw new Error(say("chooseScope"));
  }
  await submit(comment);
}

async function submit(comment) {
  if (!form) return;
  const scope = form.scope.value;
  const change = form.old
    ? { change: "Revise", row: form.old.row, comment, everywhere: scope === "all" }
    : { change: "AddComment", comment, ...form.place, group: scope };
  await save(change);
  leave();
}
