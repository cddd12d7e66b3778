// What the server last said, and the only way to ask it. Requests go one at a time, in order.

import { byId, showError } from "./dom.js";
import { say } from "./words.js";

export const state = { class: null, student: null, work: null, pending: 0, onChange() {} };
let queue = Promise.resolve();

function inTurn(task) {
  const done = queue.then(task);
  queue = done.catch(() => {});
  return done;
}

async function ask(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw new Error(say("noServer"));
  });
  const content = await response.json().catch(() => ({ error: response.statusText }));
  if (!response.ok) throw new Error(content.error);
  return content;
}

async function take(marks) {
  const { student } = marks;
  const isNew = student && (student.key !== state.student?.key || student.work !== state.work?.work);
  const work = isNew ? await ask(`work?student=${student.key}`) : state.work;
  Object.assign(state, marks, { work });
  state.onChange(isNew);
}

// With no key, this reads the current student again, for what other tabs and markers have done.
export function load(key) {
  return inTurn(async () => {
    try {
      await take(await ask(`marks?student=${key ?? state.student?.key ?? ""}`));
      return true;
    } catch (error) {
      showError(error.message);
      return false;
    }
  });
}

// Resolves to whether the change is on disk. `describe` is called when the change's turn comes.
export function save(describe) {
  const { key: student, work } = state.student;
  state.pending += 1;
  byId("status").textContent = say("saving");
  return inTurn(async () => {
    let saved = false;
    try {
      const body = JSON.stringify({ student, work, ...describe() });
      const headers = { "Content-Type": "application/json" };
      const marks = await ask("marks", { method: "POST", headers, body });
      saved = true;
      showError("");
      await take(marks);
    } catch (error) {
      showError(saved ? error.message : say("failed", { why: error.message }));
      await ask(`marks?student=${student}`).then(take).catch(() => {});
    }
    state.pending -= 1;
    if (!saved || !state.pending) byId("status").textContent = saved ? say("saved") : say("unsaved");
    return saved;
  });
}
