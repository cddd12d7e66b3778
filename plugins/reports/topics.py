"""What went wrong in a problem, as a topic that students can share and a lecturer can name."""

import builtins
import re
from collections.abc import Hashable
from typing import Literal, NamedTuple

from grader import CheckResult, Pointer, Result

from .findings import SHORT_CALL, Problem, has_run, is_unwritten
from .wording import verdict_of

_ENDLESS_LOOP, _ENDLESS_RECURSION = "A loop never ends", "The recursion never reaches a base case"
FACTS = {
    "prints": "Prints the answer instead of returning it",
    "changes": "Changes an argument that belongs to the caller",
    "falls_off": "Reaches the end of a function without a return",
    "drops_result": "Throws away what a call returns",
    "returns_none": "Returns None where an answer is due",
    "in_place": "Returns the None of a method that works in place",
    **dict.fromkeys(("endless_loop", "same_state", "long_loop"), _ENDLESS_LOOP),
    **dict.fromkeys(("same_call", "endless_recursion", "bare_recursion"), _ENDLESS_RECURSION),
}
EDITS = {
    "comparison": "The wrong comparison",
    "logic": "Conditions wrongly combined",
    "condition": "The wrong condition",
    "truth": "Zero or empty taken for false",
    "arithmetic": "A slip in arithmetic",
    "division": "The wrong kind of division",
    "brackets": "Misplaced brackets",
    "by_one": "Off by one",
    "number": "The wrong number",
    "constant": "The wrong constant",
    "value": "The wrong value",
    "name": "The wrong name",
    "order": "Things in the wrong order",
    "call": "The wrong call",
    "range": "A range with the wrong ends",
    "slice": "A slice with the wrong ends",
    "copy": "A list shared instead of copied",
    "assignment": "The wrong kind of assignment",
    "unused": "A value that is never used",
    "return": "A wrong or missing return",
    "ending": "No return for the last case",
    "leaving": "A loop left in the wrong way",
    "branch": "The wrong kind of branch or loop",
    "indentation": "A line in the wrong block",
    "sequence": "Lines in the wrong order",
    "needless": "A line too many",
    "undo": "A choice never undone",
    "empty": "Empty input not handled",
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
        words = check.diagnosis.id.replace("_", " ")
        return Topic("hint", words.capitalize(), words)
    if is_unwritten(check):
        return Topic("unwritten", "Functions that are missing or not yet written", "not written")
    if check.status != "grader_error" and not any(map(has_run, result.checks)):
        return Topic("file", "The file could not be run", "the file could not be run")
    if topic := _pointed(check):
        return topic
    example = check.counterexample
    is_measured = check.credit is not None or check.over_budget
    if not example or is_measured or check.status not in ("wrong", "error"):
        hot = next(iter(check.pointers), None)
        what = "Too slow" if (check.kind, check.status) == ("efficiency", "timeout") else verdict
        return Topic("verdict", f"{what}: {check.function}", what.lower(), hot)
    # Counterexamples are minimal, so one mistake tends to give one call and one answer.
    is_short = len(example.call) <= SHORT_CALL and "\n" not in example.call
    subject = example.call if is_short else check.function
    if raised := exception_of(check):
        return Topic("call", f"Raises {raised}: {subject}", f"raises {raised}", call=example.call)
    return Topic("call", f"{verdict}: {subject}", verdict.lower(), None, example.call, example.got)


def exception_of(check: CheckResult) -> str:
    """Name the exception if it is one of Python's, as any other name is the student's own text."""
    named = re.match(r"raised (\w+)", check.message) if check.status == "error" else None
    return named[1] if named and hasattr(builtins, named[1]) else ""


def _pointed(check: CheckResult) -> Topic | None:
    """A fact comes before an edit, as it names the misconception."""
    for pointer in check.pointers:
        if pointer.id != "hot_line" and not pointer.id.startswith("edit_"):
            title = FACTS.get(pointer.id) or pointer.id.replace("_", " ").capitalize()
            return Topic("fact", title, title[0].lower() + title[1:], pointer)
    for pointer in check.pointers:
        if pointer.id.startswith("edit_"):
            slip = EDITS.get(pointer.id.removeprefix("edit_"), "One edit from right")
            return Topic("edit", f"{slip}: {check.function}", slip.lower(), pointer)
    return None
