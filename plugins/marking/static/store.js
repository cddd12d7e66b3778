// What the server last said, and the only way to ask it. It sends only what has changed.

import { byId, showError } from "./dom.js";
import { inTurn } from "./turns.js";
import { say } from "./words.js";

// `comments` has every comment that is in use, and `onChange` gets each reply.
export const state = { seen: "", shown: "", class: null, student: null, comments: new Map(), onChange() {} };

async function ask(address, options, student = state.student?.key ?? "") {
  const query = new URLSearchParams({ student, seen: state.seen, shown: state.shown });
  const response = await fetch(`${address}?${query}`, options).catch(() => {
    throw new Error(say("noServer"));
  });
  const reply = await response.json().catch(() => ({ error: response.statusText || say("noServer") }));
  if (reply.error) throw new Error(reply.error);
  return reply;
}

function take(reply) {
  const before = state.student;
  Object.assign(state, reply);
  if (reply.class) state.comments.clear();
  for (const [comment, uses] of reply.uses) {
    if (uses) state.comments.set(JSON.stringify(comment), { comment, uses });
    else state.comments.delete(JSON.stringify(comment));
  }
  state.onChange(reply, before);
}

// With no key, this reads the current student again, for what other tabs and markers have done.
export const load = async (key) => take(await ask("marks", {}, key));

export const hideNames = async (hide) => take(await ask(`names/${hide ? "hide" : "show"}`, { method: "POST" }));

// Resolves once the change is on the disk.
export async function save(change) {
  const { key: student, work } = state.student;
  const body = JSON.stringify({ student, work, ...change });
  showStatus("saving");
  const reply = await ask("marks", { method: "POST", body }).catch(async (error) => {
    await load().catch(() => {});
    showStatus("unsaved");
    throw new Error(say("failed", { why: error.message }));
  });
  showStatus("saved");
  showError("");
  take(reply);
}

function showStatus(status) {
  state.isSaving = status === "saving";
  byId("status").textContent = say(status);
}

// Gives a handler for a click on this student's work, which must not reach the next student.
export const forThisStudent = (action) => () => {
  const { key } = state.student;
  inTurn(() => {
    if (state.student.key !== key) throw new Error(say("tooEarly"));
    return action();
  });
};
