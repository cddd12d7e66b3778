// The student's code and failures, and the line that is chosen.

import { byId, element, shown } from "./dom.js";
import { forThisStudent, state } from "./store.js";
import { say } from "./words.js";

export const chosenLine = () => document.querySelector(".line.chosen");
const allLines = () => [...document.querySelectorAll(".line")];

export const lineAt = (file, line) =>
  allLines().find(({ place }) => place.file === file && place.line === line);

export function choose(line, block = "nearest") {
  chosenLine()?.classList.remove("chosen");
  line?.classList.add("chosen");
  line?.scrollIntoView({ block });
}

export function moveChoice(step) {
  const lines = allLines().filter((line) => line.textContent.trim() || line === chosenLine());
  choose(lines[lines.indexOf(chosenLine()) + step] ?? chosenLine());
}

export function showWork(onLine, isSameWork) {
  const { files, failures, notes } = state.work;
  const chosen = isSameWork && chosenLine()?.place;
  const piece = ([className, text]) => element("span", { className }, text);
  const listing = ({ file, title, lines, cut }) => {
    const card = element("div", { className: "card" }, element("h3", {}, title));
    lines.forEach((pieces, index) => {
      const place = { file, line: index + 1 };
      const line = element("div", { className: "line", place }, element("span", {}));
      for (const each of pieces) line.firstChild.append(piece(each));
      line.dataset.number = place.line;
      const onclick = forThisStudent(() => onLine(place));
      line.onclick = () => getSelection().isCollapsed && onclick(); // Selecting is no click.
      card.append(line);
    });
    if (cut) card.append(element("p", { className: "notice" }, say("cut")));
    return card;
  };
  const nothing = element("p", { className: "notice" }, say("noCode"));
  byId("code").replaceChildren(...(files.length ? files.map(listing) : [nothing]));
  if (chosen) lineAt(chosen.file, chosen.line)?.classList.add("chosen");
  if (!isSameWork) {
    byId("code").scrollTop = 0;
    scrollTo(0, 0);
  }

  const [score, most] = state.student.checks;
  byId("score").textContent = score === null ? say("noScore") : `${shown(score)} / ${shown(most)}`;
  byId("failures").replaceChildren(
    ...failures.map((each, index) => failure(each, failures.slice(0, index))),
    ...notes.map((note) => element("p", { className: "muted" }, note)),
  );
  if (!failures.length) byId("failures").prepend(element("p", {}, say("passed")));
}

function failure({ function: name, message, call, hint, file, line }, above) {
  const target = lineAt(file, line);
  target?.classList.add("blamed");
  const link = target && element("button", { onclick: () => choose(target, "center") }, say("line", { line }));
  return element(
    "div",
    { className: "failure" },
    element("p", {}, element("strong", {}, element("code", {}, name)), ` ${message} `, link),
    call && element("pre", {}, call),
    hint && !above.some((each) => each.hint === hint) && element("p", { className: "muted" }, hint),
  );
}
