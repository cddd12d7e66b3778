"""Deciding whether one reply is right."""

import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from .._assignment import Assignment
from .._case import Case, Wrong
from .._errors import GraderFault, where_raised
from .._limited import limited
from .._result import Status
from .._suite import StoredCase, StoredFunction
from .._values.codec import NotPlain, decode, decode_untrusted, levels
from .._values.compare import Difference, difference, unordered_difference
from .._values.display import Trail, show_briefly
from .._values.shapes import Misshapen, describe, normalise
from .._worker import barriers, versions
from .._worker.messages import Raised, Reply

_MAX_MESSAGE = 600


class Verdict(NamedTuple):
    """Why a reply is not right."""

    status: Status
    message: str
    trail: Trail = ()  # Leads to the first difference.


@dataclass(frozen=True)
class Judge:
    assignment: Assignment
    function: StoredFunction

    def verdict(self, case: StoredCase, reply: Reply) -> Verdict | None:
        function = self.function
        if reply.aside.forbidden:
            return Verdict("error", "uses something forbidden")
        if reply.raised:
            if case.answer or function.raises not in reply.raised.types:
                return self._raised(case, reply.raised)
        elif not case.answer:
            return Verdict("wrong", f"returned, but should have raised {function.raises}")
        elif reply.answer is None:
            wanted = describe(function.shape)
            return Verdict("wrong", f"returned {reply.not_plain}, expected {wanted}")
        elif wrong := self.fault_in(case, reply.answer):
            message = wrong.message[:_MAX_MESSAGE].encode(errors="backslashreplace").decode()
            if function.in_place is not None and message.startswith("returned"):
                name = function.parameters[function.in_place]
                message = message.replace("returned", f"after the call, {name} holds", 1)
            return Verdict("wrong", message, wrong.trail)
        if function.keeps_arguments:
            for index, name in enumerate(function.parameters):
                if index in reply.aside.arguments and index != function.in_place:
                    return Verdict(
                        "wrong", f"changed its argument {name}, which it must leave alone"
                    )
        return None

    def fault_in(self, case: StoredCase, answer: str) -> Difference | None:
        if answer == case.answer:  # The model passed its own judge when the suite was built.
            return None
        try:
            return self.fault_in_value(case, self.shaped(decode_untrusted(answer)))
        except NotPlain as error:
            return Difference(f"returned {error}, expected {describe(self.function.shape)}")
        except Misshapen as error:
            return Difference(str(error), error.trail)

    def fault_in_value(self, case: StoredCase, answer: Any) -> Difference | None:
        broken = self.broken_rule(case, answer)
        if self.function.judge and not self.function.one_answer:
            return broken
        found = self._difference(case, answer)
        return found._replace(message=broken.message) if found and broken else found

    def broken_rule(self, case: StoredCase, answer: Any) -> Difference | None:
        if not (judge := self.function.judge):
            return None
        try:
            with limited(self.assignment, f"the judge {judge}"), _printable_ints(case):
                rule = getattr(self.assignment.module("judges"), judge)
                returned = rule(self.opened(case), answer)
        except Wrong as wrong:
            return Difference(str(wrong))
        except GraderFault:
            raise
        except Exception as error:
            # Python cannot print such a number, index by it, or make it a float or an int.
            if isinstance(error, ValueError | OverflowError | MemoryError) and (
                number := _outlandish(answer, [decode(case.args), decode(case.answer or "0")])
            ):
                return Difference(f"returned {number}")
            place = where_raised(error, self.assignment.folder)
            raise GraderFault(f"{place}, judging {show_briefly(answer)}") from error
        if returned is not None:
            raise GraderFault(
                f"judges.py: {judge} returned {returned!r:.60}, but a judge returns nothing, "
                "and raises Wrong to refuse an answer"
            )
        return None

    def _difference(self, case: StoredCase, answer: Any) -> Difference | None:
        function, expected = self.function, self.shaped(decode(case.answer))
        if function.any_order and {type(expected), type(answer)} <= {list, tuple, set, frozenset}:
            return unordered_difference(expected, answer, function.tolerance)
        return difference(expected, answer, function.tolerance)

    def shaped(self, value: object) -> Any:
        return normalise(value, self.function.shape, any_order=self.function.any_order)

    def shaped_or_none(self, answer: str | None) -> Any:
        try:
            return self.shaped(decode_untrusted(answer or "null"))
        except (NotPlain, Misshapen):
            return None

    def opened(self, case: StoredCase) -> Case:
        answer = self.shaped(decode(case.answer)) if case.answer else None
        return Case(tuple(decode(case.args)), answer, decode(case.facts))

    def _raised(self, case: StoredCase, raised: Raised) -> Verdict:
        if raised.barrier:
            return Verdict("error", barriers.explain(raised))
        if raised.asked_for_input:
            return Verdict("error", "asks for input; everything it needs is in its arguments")
        if "MemoryError" in raised.types:
            return Verdict("memory", "ran out of memory")
        if "NotImplementedError" in raised.types and not raised.message:
            return Verdict("error", "is not written yet: it raised NotImplementedError")
        if "SystemExit" in raised.types:
            return Verdict("error", "ended the program instead of returning an answer")
        if "RecursionError" in raised.types and "maximum recursion" in raised.message:
            return Verdict("error", "raised RecursionError: the recursion does not end")
        if "NameError" in raised.types and raised.name in versions.PYTHON_2_NAMES:
            return Verdict("error", f"raised {raised}{versions.PYTHON_2}")
        instead = "" if case.answer else f", but should have raised {self.function.raises}"
        return Verdict("error", f"raised {raised}{instead}")


def _outlandish(answer: object, known: object) -> str:
    """Describe a number in `answer` that is far beyond any in the case, if there is one."""

    def numbers(value: object) -> list[Any]:
        return [part for level in levels(value) for part in level if type(part) in (int, float)]

    def bits(number: Any) -> float:
        if type(number) is int:
            return number.bit_length()
        return math.frexp(number)[1] if math.isfinite(number) else math.inf

    most = max(32, 2 * max(map(bits, numbers(known)), default=0))
    largest = max(numbers(answer), key=bits, default=0)
    if bits(largest) <= most:
        return ""
    if type(largest) is float:
        return f"{largest}, which is out of all range here"
    return f"a number of about {bits(largest) * math.log10(2):,.0f} digits, which is far too large"


@contextmanager
def _printable_ints(case: StoredCase) -> Iterator[None]:
    """Let a judge's message show numbers as long as those of the case itself."""
    usual = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(usual and max(usual, 3 * (len(case.args) + len(case.answer))))
    try:
        yield
    finally:
        sys.set_int_max_str_digits(usual)
