// Hiding who wrote the work: in the list, in its order, in file names and in the code's comments.

import { byId } from "./dom.js";
import { state } from "./store.js";
import { say } from "./words.js";

export const hidden = () => byId("hide").checked;

export function students() {
  const all = state.class.students;
  if (!hidden()) return all;
  const shuffled = all.toSorted((one, other) => one.key.localeCompare(other.key));
  return shuffled.map((student, index) => ({ ...student, name: say("student", { number: index + 1 }) }));
}

export function fileName(file) {
  const number = state.work.files.findIndex((each) => each.file === file) + 1;
  return hidden() ? say("file", { number }) : file;
}

// Gives a function that blanks out each word of this student's names and ids.
export function mask() {
  const words = state.student.names.join(" ").match(/\p{L}{2,}\p{N}*|\p{N}{3,}/gu);
  if (!hidden() || !words) return (text) => text;
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(${words.join("|")})(?![\\p{L}\\p{N}])`, "giu");
  return (text) => text.replace(pattern, "•••");
}
