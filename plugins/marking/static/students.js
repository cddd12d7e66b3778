// The list of students. A save touches only the entries that it changed.

import { byId, element } from "./dom.js";
import { state } from "./store.js";
import { say } from "./words.js";

const options = new Map();
const done = new Set();
let route = []; // The keys that the marker moves through: their share, or else everyone.

export function showStudents(reply) {
  if (reply.class) {
    options.clear();
    done.clear();
    for (const { key, name } of reply.class.students) options.set(key, element("option", { value: key, name }, name));
    const share = new Set(reply.class.share);
    route = [...options.keys()].filter((key) => !share.size || share.has(key));
    const rest = [...options.keys()].filter((key) => !share.has(key));
    const group = (label, keys) => element("optgroup", { label: say(label) }, ...keys.map((key) => options.get(key)));
    const isSplit = share.size && rest.length;
    byId("students").replaceChildren(...(isSplit ? [group("yourShare", route), group("theRest", rest)] : options.values()));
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
  const [count, hasShare] = [route.filter((key) => done.has(key)).length, state.class.share.length > 0];
  Object.assign(byId("progress"), { max: route.length || 1, value: count });
  byId("count").textContent = say(hasShare ? "shareProgress" : "progress", { done: count, total: route.length });
  byId("finished").hidden = hasShare || count < route.length;
  byId("shareFinished").hidden = !hasShare || count < route.length;
}

export function showCurrent() {
  const option = options.get(state.student?.key);
  if (option && !option.selected) option.selected = true;
}

export const isInClass = (key) => options.has(key);

// The key of the student who is `step` places on, going round. From elsewhere, it leads back.
export function neighbour(step) {
  const here = route.indexOf(state.student?.key);
  return route.at(here < 0 ? Math.min(step, 0) : (here + step) % route.length);
}

export function nextUnmarked() {
  const next = route.indexOf(state.student?.key) + 1;
  return [...route.slice(next), ...route.slice(0, next)].find((key) => !done.has(key));
}
