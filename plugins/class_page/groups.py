"""What went wrong, as topics that a lecturer can name, and the students who share each."""

import builtins
import json
import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from textwrap import shorten
from typing import Literal, NamedTuple

from grader import CheckResult, Diagnosis, Pointer, Result, write_atomically
from grader.translation import current_language, phrase, tr

from ..reports.findings import SHORT_CALL, Problem, has_run, is_unwritten
from ..reports.listing import Line, excerpt_of, start_of_function
from ..reports.wording import verdict_of

_ENDLESS_LOOP = phrase("A loop never ends")
_ENDLESS_RECURSION = phrase("The recursion never reaches a base case")
_WRONG_COMPARISON = phrase("The wrong comparison")
_MISSING_CONDITION, _MISSING_STEP = phrase("A missing condition"), phrase("A missing step")
_ABOUT_SPEED = ("hot_line", "dead_end", "repeated_call")  # Those are grouped by their limit.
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
    "raises": phrase("Raises an exception where an answer is due"),
    "checked_run": phrase("A bug that a run with checks finds"),
    "busy_loop": phrase("Stays in one loop until the time is up"),
    "opens_file": phrase("Opens a file instead of using standard input and output"),
}
# The grader's own hints, some of which quote the student's names.
HINTS = {
    "kept_state": phrase("Keeps state between calls"),
    "prints_the_answer": FACTS["prints"],
    "counts_from_one": phrase("Counts from one"),
    "solves_in_place": phrase("Leaves the answer in an argument"),
    "answer_in_a_global": phrase("Leaves the answer in a global variable"),
    "wrapped_in_a_class": phrase("Puts the function inside a class"),
    "prints_a_prompt": phrase("Prints a prompt"),
    "spacing": phrase("Differs only in spacing"),
    "letter_case": phrase("Differs only in capital letters"),
}
EDITS = {
    **dict.fromkeys(("comparison", "operator"), _WRONG_COMPARISON),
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
    "clause": phrase("A condition with a part too many"),
    "swap": phrase("Two parameters mixed up"),
    "argument": phrase("The wrong argument"),
    "term": phrase("A value that leaves something out"),
    "best": phrase("The best value not kept"),
    "choice": phrase("A choice never tried"),
    "start": phrase("The wrong starting value"),
    "state": HINTS["kept_state"],
    "base_case": phrase("A missing base case"),
    **dict.fromkeys(("missing_clause", "missing_test", "missing_case"), _MISSING_CONDITION),
    **dict.fromkeys(("step_before", "step_after", "step_after_block", "otherwise"), _MISSING_STEP),
}

_MAX_BRIEF = 60
GROUPS = "groups.json"
LINES_BEFORE = 5  # More than a student gets, as a lecturer has not read this code before.


class Topic(NamedTuple):
    """`title` quotes nothing that a student wrote, as a marker may have asked not to see names."""

    kind: Literal["unwritten", "file", "hint", "fact", "edit", "verdict", "call"]
    title: str
    brief: str  # For a table's cell, beside the function's name.
    pointer: Pointer | None = None  # The one that the topic comes from.
    call: str = ""
    answer: str = ""
    mistake: str = ""  # Its id, as two hints may start alike.
    general: str = ""  # What it would be called in any assignment, if it can recur.

    @property
    def key(self) -> Hashable:
        return self.kind, self.title, self.call, self.answer, self.mistake

    @property
    def names_function(self) -> bool:
        return self.kind in ("edit", "verdict", "call")


def topic_of(problem: Problem, result: Result) -> Topic:
    check = problem.lead
    verdict = verdict_of(check)
    if check.diagnosis and check.diagnosis.id != "advice":
        title = _title_of(check.diagnosis)
        brief = shorten(_lowered(title), _MAX_BRIEF, placeholder="…")
        return Topic("hint", title, brief, mistake=check.diagnosis.id, general=title)
    if is_unwritten(check):
        title = tr("Functions that are missing or not yet written")
        return Topic("unwritten", title, tr("not written"))
    if check.status != "grader_error" and not any(map(has_run, result.checks)):
        title = tr("The file could not be run")
        return Topic("file", title, _lowered(title), general=title)
    if topic := _pointed(check):
        return topic
    example = check.counterexample
    is_measured = check.credit is not None or check.over_budget
    if not example or is_measured or check.status not in ("wrong", "error"):
        hot = next(iter(check.pointers), None)
        is_slow = (check.kind, check.status) == ("efficiency", "timeout")
        what = tr("Too slow") if is_slow else verdict
        general = what if is_slow else ""
        return Topic("verdict", f"{what}: {check.function}", _lowered(what), hot, general=general)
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
        if pointer.id not in _ABOUT_SPEED and not pointer.id.startswith("edit_"):
            title = tr(FACTS[pointer.id]) if pointer.id in FACTS else _named(pointer.id)
            return Topic("fact", title, _lowered(title), pointer, general=title)
    for pointer in check.pointers:
        if pointer.id.startswith("edit_"):
            kind = pointer.id.removeprefix("edit_")
            slip = tr(EDITS[kind]) if kind in EDITS else tr("One edit from right")
            general = slip if kind in EDITS else ""
            return Topic(
                "edit", f"{slip}: {check.function}", _lowered(slip), pointer, general=general
            )
    return None


def _title_of(mistake: Diagnosis) -> str:
    """An id reads as words only in English, so elsewhere its hint's first sentence stands in."""
    if _is_english():
        return _named(mistake.id)
    if mistake.id in HINTS:
        return tr(HINTS[mistake.id])
    first = re.split(r"(?<=[.?!]) ", " ".join(mistake.hint.split()))[0]
    return first.removesuffix(".").replace("`", "") or _named(mistake.id)


def _is_english() -> bool:
    return current_language().partition("-")[0] == "en"


def _named(mistake: str) -> str:
    """Amid another language, an id is shown as the name it is."""
    if _is_english():
        return mistake.replace("_", " ").capitalize()
    return tr("Known mistake: {name}", name=mistake)


def _lowered(title: str) -> str:
    return title[:1].lower() + title[1:]


class Member(NamedTuple):
    student: str
    name: str
    link: str


class Sample(NamedTuple):
    """One member's failure, with the code behind it."""

    member: Member
    check: CheckResult
    remark: str
    excerpt: list[Line]


class _Failure(NamedTuple):
    call: str
    status: str
    outcome: str


@dataclass
class Group:
    topic: Topic
    members: list[Member] = field(default_factory=list)
    functions: Counter[str] = field(default_factory=Counter)
    _failures: Counter[_Failure] = field(default_factory=Counter)
    _calls: Counter[str] = field(default_factory=Counter)
    _samples: dict[_Failure, Sample] = field(default_factory=dict)
    _counted: set[str] = field(default_factory=set)  # The latest member's functions.

    def add(self, member: Member, problem: Problem, result: Result) -> None:
        """A student with several problems on one topic counts once, by the first."""
        if not self.members or self.members[-1] != member:
            self.members.append(member)
            self._counted = set()
            self._count(member, problem, result)
        self.functions.update(name for name in problem.functions if name not in self._counted)
        self._counted.update(problem.functions)

    @property
    def is_pattern(self) -> bool:
        """One student's failure is no pattern, unless it is a known mistake."""
        return self.topic.kind == "hint" or len(self.members) > 1

    @property
    def sample(self) -> Sample:
        return self._samples[self._commonest]

    @property
    def alike(self) -> int:
        """How many have the sample's call and outcome."""
        return self._failures[self._commonest] if self._commonest.call else 0

    @property
    def on_call(self) -> int:
        """How many have the sample's call."""
        return self._calls[self._commonest.call] if self._commonest.call else 0

    @property
    def _commonest(self) -> _Failure:
        return max(self._samples, key=lambda each: (self._calls[each.call], self._failures[each]))

    def _count(self, member: Member, problem: Problem, result: Result) -> None:
        check, example = problem.lead, problem.lead.counterexample
        raised = exception_of(check) or check.message if check.status == "error" else ""
        call, got = (example.call, example.got) if example else ("", "")
        failure = _Failure(call, check.status, raised or got)
        self._failures[failure] += 1
        self._calls[failure.call] += 1
        # To spare memory in a large class, a call that only one student fails on is seldom kept.
        is_wanted = not self._samples or self._calls[failure.call] > 1
        if self.is_pattern and is_wanted and failure not in self._samples:
            self._samples[failure] = _sample(member, problem, result)


def _sample(member: Member, problem: Problem, result: Result) -> Sample:
    check = problem.lead
    pointer = topic_of(problem, result).pointer or next(iter(check.pointers), None)
    excerpt = []
    frame = pointer.frame if pointer else check.location
    if frame and (pointer or check.status == "error"):
        excerpt = excerpt_of(result, frame, LINES_BEFORE)
    elif frame:
        excerpt = start_of_function(result, frame)
    # An edit's question is put to the student, and tells a lecturer nothing.
    is_fact = pointer and not pointer.id.startswith("edit_")
    remark = f"{check.meaning} ({check.message})" if check.meaning else check.message
    return Sample(member, check, pointer.text if pointer and is_fact else remark, excerpt)


def write_groups(folder: Path, groups: Collection[Group], flagged: Iterable[str]) -> None:
    """From this file, `grader review` comments on a whole group, and a term compares its weeks."""
    shared = [
        {"title": group.topic.title, "students": [member.student for member in group.members]}
        for group in sorted(groups, key=lambda group: -len(group.members))
        if group.members[1:]
    ]
    mistakes: dict[str, list[str]] = {}
    for group in (group for group in groups if group.topic.general):
        mistakes.setdefault(group.topic.general, []).extend(m.student for m in group.members)
    content = {"schema": 1, "groups": shared, "mistakes": mistakes, "flagged": sorted({*flagged})}
    write_atomically(folder / GROUPS, json.dumps(content).encode())
