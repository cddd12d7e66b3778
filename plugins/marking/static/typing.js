// Doing what the browser would have done with a key, for one that had to wait its turn.

import { say } from "./words.js";

export function typeLate({ key, shiftKey }) {
  const control = document.activeElement;
  const isText = typeof control.selectionStart === "number" && !control.readOnly;
  if (key === "Tab") tab(control, shiftKey ? -1 : 1);
  else if (isText) edit(control, key);
  else if (control.matches("button") && ["Enter", " "].includes(key)) control.click();
  else throw new Error(say("tooEarly"));
}

function tab(control, step) {
  const all = [...document.querySelectorAll("button, input, select, textarea")];
  const reachable = all.filter((each) => each.tabIndex >= 0 && each.offsetParent);
  reachable[reachable.indexOf(control) + step]?.focus();
}

function edit(control, key) {
  const { selectionStart: start, selectionEnd: end, value } = control;
  const before = start === end ? Math.max(start - 1, 0) : start;
  const after = start === end ? Math.min(end + 1, value.length) : end;
  const edits = {
    Backspace: ["", before, end],
    Delete: ["", start, after],
    ArrowLeft: ["", before, before],
    ArrowRight: ["", after, after],
    Enter: ["\n", start, end],
  };
  if (!edits[key] && [...key].length > 1) throw new Error(say("tooEarly"));
  control.setRangeText(...(edits[key] ?? [key, start, end]), "end");
  control.dispatchEvent(new Event("input", { bubbles: true }));
}
