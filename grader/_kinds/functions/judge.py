"""Judging a call: its answer, what it raises, and what becomes of its arguments."""

import json
from dataclasses import dataclass
from typing import Any

from grader._grading.judge import Judge, Verdict
from grader._model.suite import StoredCase, StoredFunction
from grader._model.values.codec import TABLE, decode
from grader._model.values.compare import Difference, difference, unordered_difference
from grader._model.values.shapes import normalise
from grader._runtime.protocol import Observation
from grader._support.translation import tr


@dataclass(frozen=True)
class FunctionJudge(Judge):
    function: StoredFunction

    def verdict_on_call(self, case: StoredCase, seen: Observation) -> Verdict | None:
        function, must_raise = self.function, not case.answer
        if must_raise and not seen.error:
            return Verdict("wrong", "raises")
        name, has_message, message = self.raised_in(case).partition(": ")
        has_raised = must_raise and seen.error and name in seen.error.types
        if has_raised and seen.error and has_message:
            has_raised = seen.error.message == message
        if not has_raised and (verdict := super().verdict_on_call(case, seen)):
            return verdict
        for index in range(function.arity) if function.keeps_arguments else ():
            if index in seen.arguments and index != function.in_place:
                return Verdict("wrong", "arguments", argument=index)
        return None

    def raised_in(self, case: StoredCase) -> str:
        return case.raised or str(self.function.raises)

    def fault_in(self, case: StoredCase, answer: str) -> Difference | None:
        found = super().fault_in(case, answer)
        return found if found or answer == case.answer else self.misused_nodes(case, answer)

    def fault_in_value(self, case: StoredCase, answer: Any) -> Difference | None:
        if self.function.judge and not self.function.one_answer:
            return self.broken_rule(case, answer)
        found = self._difference(case, answer)
        if found and (broken := self.broken_rule(case, answer)):
            return Difference(broken.message, found.trail)
        return found

    def shaped(self, value: object) -> Any:
        return normalise(value, self.function.shape, any_order=self.function.any_order)

    def misused_nodes(self, case: StoredCase, answer: str) -> Difference | None:
        reuses = self.function.reuses_nodes
        misuse = "" if reuses is None else _misuse(case.args, case.answer, answer, reuses)
        return Difference(misuse) if misuse else None

    def _difference(self, case: StoredCase, answer: Any) -> Difference | None:
        function, expected = self.function, self.shaped(decode(case.answer, self.given))
        if function.any_order and {type(expected), type(answer)} <= {list, tuple, set, frozenset}:
            return unordered_difference(expected, answer, function.tolerance)
        return difference(expected, answer, function.tolerance)


def _misuse(args: str, expected: str, got: str, reuses: bool) -> str:
    """Say how an answer fails to be made of the given nodes or, if it must not be, is."""
    given, model, student = map(_table, (args, expected, got))
    if not all(row[2:] == [None] or (row[2:] and row[2] in range(len(given))) for row in student):
        return tr("returned something that is not plain data")
    if not reuses:
        shared = next((row for row in student if row[2] is not None), None)
        return (
            tr("the answer holds a {shared} that was given, and must be a copy", shared=shared[0])
            if shared
            else ""
        )
    made, needed = ([row[0] for row in rows if row[2] is None] for rows in (student, model))
    if len(made) > len(needed):
        return tr(
            "the answer holds a new {made}, and must be made of those that were given", made=made[0]
        )
    by_origin = {row[2]: row[1] for row in model}
    for kind, fields, origin in (row for row in student if row[2] is not None):
        for name, old in given[origin][1].items():
            is_value = old is not None and '{"o":' not in json.dumps(old, separators=(",", ":"))
            if is_value and by_origin.get(origin, {}).get(name) == old != fields.get(name):
                return tr(
                    "changed the {name} of a {kind}, and must move the nodes themselves",
                    name=name,
                    kind=kind,
                )
    return ""


def _table(text: str) -> list[Any]:
    return list(json.loads(text)["g"][0]) if text.startswith(TABLE) else []
