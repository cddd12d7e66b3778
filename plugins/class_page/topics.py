"""What went wrong in a problem, as a topic that students can share and a lecturer can name."""

import builtins
from collections.abc import Hashable
from typing import Literal, NamedTuple

from grader import CheckResult, Pointer, Result
from grader.translation import current_language, phrase, tr

from ..reports.findings import SHORT_CALL, Problem, has_run, is_unwritten
from ..reports.wording import verdict_of

_ENDLESS_LOOP = phrase("A loop never ends")
_ENDLESS_RECURSION = phrase("The recursion never reaches a base case")
FACTS = {
    "prints": phrase("Prints the answer instead of returning it"),
    "changes": phrase("Changes an argument that belongs to the caller"),
    "falls_off": phrase("Reaches the end of a function without a return"),
    "drops_result": phrase("Throws away what a call returns"),
    "returns_none": phrase("Returns None where an answer is due"),
    "returns": phrase("Returns a value of the wrong type"),
    "in_place": phrase("Returns the None of a method that works in place"),
    **dict.fromkeys(("endless_loop", "same_state", "long_loop"), _ENDLESS_LOOP),
    **dict.fromkeys(("same_call", "endless_recursion", "bare_recursion"), _ENDLESS_RECURSION),
}
EDITS = {
    "comparison": phrase("The wrong comparison"),
    "logic": phrase("Conditions wrongly combined"),
    "condition": phrase("The wrong condition"),
    "truth": phrase("Zero or empty taken for false"),
    "arithmetic": phrase("A slip in arithmetic"),
    "division": phrase("The wrong kind of division"),
    "brackets": phrase("Misplaced brackets"),
    "by_one": phrase("Off by one"),
    "number": phrase("The wrong number"),
    "constant": phrase("The wrong constant"),
    "value": phrase("The wrong value"),
    "name": phrase("The wrong name"),
    "scope": phrase("A variable in the wrong scope"),
    "order": phrase("Things in the wrong order"),
    "call": phrase("The wrong call"),
    "range": phrase("A range with the wrong ends"),
    "slice": phrase("A slice with the wrong ends"),
    "copy": phrase("A list shared instead of copied"),
    "assignment": phrase("The wrong kind of assignment"),
    "unused": phrase("A value that is never used"),
    "return": phrase("A wrong or missing return"),
    "ending": phrase("No return for the last case"),
    "leaving": phrase("A loop left in the wrong way"),
    "branch": phrase("The wrong kind of branch or loop"),
    "indentation": phrase("A line in the wrong block"),
    "sequence": phrase("Lines in the wrong order"),
    "needless": phrase("A line too many"),
    "undo": phrase("A choice never undone"),
    "empty": phrase("Empty input not handled"),
}


class Topic(NamedTuple):
    """`title` quotes nothing that a student wrote, as a marker may have asked not to see names."""

    kind: Literal["unwritten", "file", "hint", "fact", "edit", "verdict", "call"]
    title: str
    brief: str  # For a table's cell, beside the function's name.
    pointer: Pointer | None = None  # The one that the topic comes from.
    call: str = ""
    answer: str = ""

    @property
    def key(self) -> Hashable:
        return self.kind, self.title, self.call, self.answer

    @property
    def names_function(self) -> bool:
        return self.kind in ("edit", "verdict", "call")


def topic_of(problem: Problem, result: Result) -> Topic:
    check = problem.lead
    verdict = verdict_of(check)
    if check.diagnosis:
        title = _named(check.diagnosis.id)
        return Topic("hint", title, _lowered(title))
    if is_unwritten(check):
        title = tr("Functions that are missing or not yet written")
        return Topic("unwritten", title, tr("not written"))
    if check.status != "grader_error" and not any(map(has_run, result.checks)):
        title = tr("The file could not be run")
        return Topic("file", title, _lowered(title))
    if topic := _pointed(check):
        return topic
    example = check.counterexample
    is_measured = check.credit is not None or check.over_budget
    if not example or is_measured or check.status not in ("wrong", "error"):
        hot = next(iter(check.pointers), None)
        is_slow = (check.kind, check.status) == ("efficiency", "timeout")
        what = tr("Too slow") if is_slow else verdict
        return Topic("verdict", f"{what}: {check.function}", _lowered(what), hot)
    # Counterexamples are minimal, so one mistake tends to give one call and one answer.
    is_short = len(example.call) <= SHORT_CALL and "\n" not in example.call
    subject = example.call if is_short else check.function
    if raised := exception_of(check):
        what = tr("Raises {exception}", exception=raised)
        return Topic("call", f"{what}: {subject}", _lowered(what), call=example.call)
    title = f"{verdict}: {subject}"
    return Topic("call", title, _lowered(verdict), call=example.call, answer=example.got)


def exception_of(check: CheckResult) -> str:
    """Name the exception if it is one of Python's, as any other name is the student's own text."""
    name = check.counterexample.exception if check.counterexample else ""
    is_built_in = isinstance(getattr(builtins, name, None), type)
    return name if is_built_in and check.status == "error" else ""


def _pointed(check: CheckResult) -> Topic | None:
    """A fact comes before an edit, as it names the misconception."""
    for pointer in check.pointers:
        if pointer.id != "hot_line" and not pointer.id.startswith("edit_"):
            title = tr(FACTS[pointer.id]) if pointer.id in FACTS else _named(pointer.id)
            return Topic("fact", title, _lowered(title), pointer)
    for pointer in check.pointers:
        if pointer.id.startswith("edit_"):
            kind = pointer.id.removeprefix("edit_")
            slip = tr(EDITS[kind]) if kind in EDITS else tr("One edit from right")
            return Topic("edit", f"{slip}: {check.function}", _lowered(slip), pointer)
    return None


def _named(mistake: str) -> str:
    """An id reads as words in English. Amid another language, it is shown as the name it is."""
    if current_language().partition("-")[0] == "en":
        return mistake.replace("_", " ").capitalize()
    return tr("Known mistake: {name}", name=mistake)


def _lowered(title: str) -> str:
    return title[:1].lower() + title[1:]
