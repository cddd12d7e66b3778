"""Calling a function of an assignment's judges.py, whose faults are no student's."""

import math
import sys
from typing import Any

from grader._assignments.authors_code import limited, module_of
from grader._model.assignment import Assignment
from grader._model.case import Case, Wrong
from grader._model.values.codec import levels
from grader._model.values.compare import Difference
from grader._model.values.display import show_briefly
from grader._support.errors import GraderFault, where_raised


def broken_rule(
    assignment: Assignment, judge: str, case: Case, answer: Any, digits: int
) -> Difference | None:
    """`digits` bounds the case's own numbers, which the judge's message must be able to show."""
    usual = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(usual and max(usual, 3 * digits))
    try:
        with limited(assignment, f"the judge {judge}"):
            returned = getattr(module_of(assignment, "judges"), judge)(case, answer)
    except Wrong as wrong:
        return Difference(str(wrong))
    except GraderFault:
        raise
    except Exception as error:
        # Python cannot print such a number, index by it, or make it a float or an int.
        if isinstance(error, ValueError | OverflowError | MemoryError) and (
            number := _outlandish(answer, [case.args, case.answer])
        ):
            return Difference(f"returned {number}")
        place = where_raised(error, assignment.folder)
        raise GraderFault(f"{place}, judging {show_briefly(answer)}") from error
    finally:
        sys.set_int_max_str_digits(usual)
    if returned is not None:
        raise GraderFault(
            f"judges.py: {judge} returned {returned!r:.60}, but a judge returns nothing, "
            "and raises Wrong to refuse an answer"
        )
    return None


def _outlandish(answer: object, known: object) -> str:
    """Describe a number in `answer` that is far beyond any in the case, if there is one."""
    largest = _largest(answer)
    if _bits(largest) <= max(32, 2 * _bits(_largest(known))):
        return ""
    if type(largest) is float:
        return f"{largest}, which is out of all range here"
    return f"a number of about {_bits(largest) * math.log10(2):,.0f} digits, which is far too large"


def _largest(value: object) -> Any:
    numbers = (part for level in levels(value) for part in level if type(part) in (int, float))
    return max(numbers, key=_bits, default=0)


def _bits(number: Any) -> float:
    if type(number) is int:
        return number.bit_length()
    return math.frexp(number)[1] if math.isfinite(number) else math.inf
