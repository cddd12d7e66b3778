"""Tiny inputs for a function that has no sweep, made from its checks' strategies."""

import dataclasses
from contextlib import suppress
from functools import partial
from time import process_time
from typing import Any

from hypothesis.errors import HypothesisException

from .._suite import StoredCase
from .._values.size import size_of
from .backends import SAMPLE, SWEEP
from .declarations import Check
from .drawing import OutOfBudget, current_choices, explore
from .oracle import Oracle

_DRAWS = {SWEEP: 1_000, SAMPLE: 400}
_MAX_CHARACTERS = 500
_MAX_SECONDS = 5  # For a strategy whose simplest values are large, or slow to answer.


def miniatures_of(oracle: Oracle, check: Check, key: str) -> tuple[StoredCase, ...]:
    """Return distinct answered cases, smallest first."""
    cases: dict[str, StoredCase] = {}
    deadline = process_time() + _MAX_SECONDS

    def visit(swept: bool, given: Any) -> None:
        if process_time() > deadline:
            raise OutOfBudget
        args = oracle.encoded_args(key, given)
        if args not in cases and len(args) <= _MAX_CHARACTERS:
            case = StoredCase(args, "", swept, choices=b"" if swept else current_choices())
            cases[args] = oracle.answered(key, case)

    for backend, count in _DRAWS.items():
        many = dataclasses.replace(check, count=count)
        with suppress(OutOfBudget, HypothesisException):  # A filter may refuse all that is small.
            explore(many, 0, partial(visit, backend == SWEEP), backend=backend)
    return tuple(sorted(cases.values(), key=lambda case: size_of(case.args)))
