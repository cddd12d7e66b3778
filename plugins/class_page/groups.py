"""The students who share a topic, and the example that holds for most of them."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from grader import CheckResult, Result, write_atomically

from ..reports.findings import Problem
from ..reports.listing import Line, excerpt_of, start_of_function
from .topics import Topic, exception_of, topic_of

LINES_BEFORE = 5  # More than a student gets, as a lecturer has not read this code before.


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
    return Sample(member, check, pointer.text if pointer and is_fact else check.message, excerpt)


def write_groups(folder: Path, groups: Iterable[Group]) -> None:
    """From this file, `grader review` comments on a whole group."""
    shared = [
        {"title": group.topic.title, "students": [member.student for member in group.members]}
        for group in groups
        if group.members[1:]
    ]
    write_atomically(folder / "groups.json", json.dumps({"schema": 1, "groups": shared}).encode())
