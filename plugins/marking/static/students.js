// The list of students. A save touches only the entries that it changed.

import { byId, element } from "./dom.js";
import { state } from "./store.js";
import { say } from "./words.js";

const options = new Map();
const done = new Set();

export function showStudents(reply) {
  if (reply.class) {
    options.clear();
    done.clear();
    for (const { key, name } of reply.class.students) options.set(key, element("option", { value: key, name }, name));
    byId("students").replaceChildren(...options.values());
    document.title = byId("title").textContent = reply.class.title;
  }
  for (const [key, isDone] of Object.entries(reply.done)) {
    const option = options.get(key);
    if (!option || isDone === done.has(key)) continue;
    option.textContent = isDone ? `${option.name} ✓` : option.name;
    if (isDone) done.add(key);
    else done.delete(key);
  }
  showCurrent();
  Object.assign(byId("progress"), { max: options.size || 1, value: done.size });
  byId("count").textContent = say("progress", { done: done.size, total: options.size });
  byId("finished").hidden = done.size < options.size;
}

export function showCurrent() {
  const option = options.get(state.student?.key);
  if (option && !option.selected) option.selected = true;
}

export const isInClass = (key) => options.has(key);

// The key of the student who is `step` places on, going round.
export function neighbour(step) {
  const here = options.get(state.student?.key)?.index ?? -1;
  return byId("students").options[(here + step + options.size) % options.size]?.value;
}

export function nextUnmarked() {
  for (let step = 1; step <= options.size; step += 1) {
    const key = neighbour(step);
    if (!done.has(key)) return key;
  }
}
