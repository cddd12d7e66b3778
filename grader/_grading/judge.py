"""Deciding whether one observation is right, by comparison or by a judge of the author's."""

import math
import sys
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from grader._assignments.limits import limited
from grader._assignments.modules import given_of, module_of
from grader._model.assignment import Assignment
from grader._model.case import Case, Wrong
from grader._model.result import Status
from grader._model.suite import StoredCase, StoredTask
from grader._model.values.codec import NotPlain, decode, decode_untrusted
from grader._model.values.compare import Difference, as_returned, difference, misshapen, unexpected
from grader._model.values.display import show_briefly, type_of
from grader._model.values.objects import Given, attributes, is_object, links, parts
from grader._model.values.shapes import Misshapen, normalise
from grader._plugins.kinds import part_of
from grader._runtime.protocol import Observation
from grader._support.errors import GraderFault, where_raised
from grader._support.translation import tr

_MAX_DIGITS = 200_000  # That a judge's message can show, where the case has such numbers itself.


class Verdict(NamedTuple):
    """Which part of the contract an observation breaks."""

    status: Status
    part: Literal[
        "allowed",
        "returns",
        "raises",
        "answer",
        "arguments",
        "budget",
        "invariant",
        "quality",
        "chance",
    ]
    difference: Difference | None = None  # In the answer.
    argument: int = 0  # The one that was changed.
    credit: float | None = None  # The share of its check's points that it earns all the same.


@dataclass(frozen=True)
class Judge:
    """An answer must have its shape, and then satisfy the author's judge or equal the model's."""

    assignment: Assignment
    function: StoredTask

    @cached_property
    def given(self) -> Given:
        return given_of(self.assignment)

    def verdict(self, case: StoredCase, seen: Observation) -> Verdict | None:
        if seen.refusal:
            return Verdict(seen.refusal.status, "allowed")
        if seen.oracles.rule:
            return Verdict("wrong", "answer", Difference(seen.oracles.rule))
        if not seen.oracles.excess:
            return self.verdict_on_call(case, seen)
        over_budget = Verdict("wrong", "budget", Difference(seen.oracles.excess))
        was_cut_short = seen.error is not None
        return over_budget if was_cut_short else self.verdict_on_call(case, seen) or over_budget

    def verdict_on_call(self, case: StoredCase, seen: Observation) -> Verdict | None:
        if seen.error:
            return Verdict(seen.error.status, "returns")
        if seen.answer is None:
            return Verdict("wrong", "answer", unexpected(seen.not_plain, self.function.shape))
        found = self.fault_in(case, seen.answer)
        return Verdict("wrong", "answer", found) if found else None

    def fault_in(self, case: StoredCase, answer: str) -> Difference | None:
        if answer == case.answer:  # The model passed its own judge when the suite was built.
            return None
        try:
            value = decode_untrusted(answer, self.given)
            found = self.fault_in_value(case, self.shaped(value))
            return found and as_returned(found, value)
        except NotPlain as error:
            return unexpected(str(error), self.function.shape)
        except Misshapen as error:
            return misshapen(error)

    def fault_in_value(self, case: StoredCase, answer: Any) -> Difference | None:
        if self.function.judge:
            return self.broken_rule(case, answer)
        return difference(self.opened(case).answer, answer, tolerance=0)

    def broken_rule(self, case: StoredCase, answer: Any) -> Difference | None:
        if not (name := self.function.judge):
            return None
        opened = self.opened(case)
        known = [opened.args, opened.answer]
        return broken_rule(self.assignment, name, (opened, answer), answer, known)

    def shaped(self, value: object) -> Any:
        return normalise(value, self.function.shape)

    def shaped_or_none(self, answer: str | None) -> Any:
        try:
            return self.shaped(decode_untrusted(answer or "null", self.given))
        except (NotPlain, Misshapen):
            return None

    def opened(self, case: StoredCase) -> Case:
        answer = self.shaped(decode(case.answer, self.given)) if case.answer else None
        return Case(tuple(decode(case.args, self.given)), answer, decode(case.facts, self.given))


def judge_for(assignment: Assignment, function: StoredTask) -> Judge:
    judge: type[Judge] = part_of(function.kind, "judge")
    return judge(assignment, function)


def broken_rule(
    assignment: Assignment, judge: str, arguments: tuple[Any, ...], answer: object, known: object
) -> Difference | None:
    """`answer` is the student's part of the `arguments`, and `known` is the case's own data."""
    try:
        returned = called(assignment, judge, arguments, answer, known)
    except Wrong as wrong:
        return Difference(str(wrong))
    if returned is not None:
        raise GraderFault(
            f"judges.py: {judge} returned {returned!r:.60}, but a judge returns nothing, "
            "and raises Wrong to refuse an answer"
        )
    return None


def called(
    assignment: Assignment, judge: str, arguments: tuple[Any, ...], answer: object, known: object
) -> Any:
    """Raises Wrong, also for an answer that no author could be expected to foresee."""
    if given_of(assignment) and (cycle := _unexpected_cycle(answer, known)):
        raise Wrong(cycle)
    usual = sys.get_int_max_str_digits()
    try:
        with limited(assignment, f"the judge {judge}"):
            function = getattr(module_of(assignment, "judges"), judge)
            try:
                return function(*arguments)
            except ValueError:
                if _outlandish(answer, known) or _bits(_largest(known)) < usual:
                    raise
                sys.set_int_max_str_digits(_MAX_DIGITS)
                return function(*arguments)
    except (Wrong, GraderFault):
        raise
    except Exception as error:
        # Python cannot print such a number, index by it, or make it a float or an int.
        is_numeric = isinstance(error, ValueError | OverflowError | MemoryError)
        if cause := (is_numeric and _outlandish(answer, known)) or _unexpected_field(answer, known):
            raise Wrong(cause) from None
        place = where_raised(error, assignment.folder)
        raise GraderFault(f"{place}, judging {show_briefly(answer)}") from error
    finally:
        sys.set_int_max_str_digits(usual)


def _outlandish(answer: object, known: object) -> str:
    """Describe a number in `answer` that is far beyond any in the case, if there is one."""
    largest = _largest(answer)
    if _bits(largest) <= max(32, 2 * _bits(_largest(known))):
        return ""
    if type(largest) is float:
        return tr("returned {largest}, which is out of all range here", largest=largest)
    digits = _bits(largest) * math.log10(2)
    return tr(
        "returned a number of about {digits:,.0f} digits, which is far too large", digits=digits
    )


def _largest(value: object) -> Any:
    return max((part for part in parts(value) if type(part) in (int, float)), key=_bits, default=0)


def _bits(number: Any) -> float:
    if type(number) is int:
        return number.bit_length()
    return math.frexp(number)[1] if math.isfinite(number) else math.inf


def _unexpected_cycle(answer: object, known: object) -> str:
    """A judge that follows links would never end on a cycle that its author has not met."""
    if not (nodes := _nodes(answer)):
        return ""
    names = {name for node in nodes for name, part in attributes(node).items() if [*links(part)]}
    for followed in (*([name] for name in sorted(names)), sorted(names)):
        if _has_cycle(nodes, followed) and not _has_cycle(_nodes(known), followed):
            return tr("following {names} goes round in a circle", names=", ".join(followed))
    return ""


def _unexpected_field(answer: object, known: object) -> str:
    """Name an attribute whose kind of value is nowhere in `known`, which a judge has failed on."""
    usual: dict[tuple[str, str], set[type]] = defaultdict(set)
    for node in _nodes(known):
        for name, part in attributes(node).items():
            usual[type(node).__name__, name] |= {type(part)}
    for node in _nodes(answer):
        for (kind, name), kinds in usual.items():
            if kind == type(node).__name__ and not hasattr(node, name):
                return tr("a {kind} has no {name}", kind=kind, name=name)
            if kind == type(node).__name__ and type(part := getattr(node, name)) not in kinds:
                return tr(
                    "the {name} of a {kind} is {part} ({other})",
                    name=name,
                    kind=kind,
                    part=show_briefly(part),
                    other=type_of(part),
                )
    return ""


def _nodes(value: object) -> list[Any]:
    return [part for part in parts(value) if is_object(part)]


def _has_cycle(nodes: list[Any], names: Iterable[str]) -> bool:
    """Take away the nodes that nothing leads to, until none is left or only cycles are."""
    onward = {id(n): [id(m) for k in names for m in links(getattr(n, k, None))] for n in nodes}
    inward = dict.fromkeys(onward, 0)
    for target in (target for targets in onward.values() for target in targets):
        inward[target] += 1
    free = [node for node, count in inward.items() if not count]
    for node in free:
        for target in onward[node]:
            inward[target] -= 1
            if not inward[target]:
                free.append(target)
    return len(free) < len(nodes)
