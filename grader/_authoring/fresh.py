"""Cases that no suite holds, for trying code that has passed all the stored ones."""

import contextlib
import dataclasses
from collections.abc import Iterator, Mapping
from itertools import islice
from random import Random
from typing import Any

from hypothesis.errors import HypothesisException

from grader._model.suite import StoredCase, StoredCheck
from grader._support.errors import GraderFault, InputError

from .answering import Answerer
from .declarations import Check
from .exploring import explore, seed_for
from .hypothesis_internals import current_choices

# A suite's two seeds are the author's to choose, and nobody chooses this one.
_SEED = 2**31 - 1
_MAX_SEEDS, _MAX_CHARACTERS = 20, 2_000_000  # Of `generate`, and of all that it gives.


def fresh_cases(answerer: Answerer, stored: StoredCheck, count: int) -> list[StoredCase]:
    """Draw up to `count` more from a check's strategy, the same ones each time."""
    check = declared_check(answerer, stored)
    known = {case.args for case in stored.cases}
    found: list[StoredCase] = []

    def visit(given: Any) -> None:
        if (args := answerer.encoded_args(stored.id, given)) not in known:
            known.add(args)
            case = StoredCase(args, "", choices=current_choices())
            found.append(answerer.answered(stored.id, case))

    if check.draws is not None:
        with contextlib.suppress(HypothesisException, InputError):  # The model may refuse one.
            explore(dataclasses.replace(check, count=count), seed_for(stored.id, _SEED), visit)
    return found


def generated_cases(answerer: Answerer, stored: StoredCheck, count: int) -> list[StoredCase]:
    """Make up to `count` more with a check's `generate`, from further seeds."""
    if not (generate := declared_check(answerer, stored).generate):
        return []
    known = {case.args for case in stored.cases}
    found: list[StoredCase] = []

    def inputs() -> Iterator[Any]:
        for seed in range(_SEED, _SEED - _MAX_SEEDS, -1):
            made = generate(Random(seed_for(stored.id, seed)))
            yield from made.values() if isinstance(made, Mapping) else made

    room = _MAX_CHARACTERS
    with contextlib.suppress(Exception):  # It need only work on the suite's own seeds.
        for given in islice(inputs(), count):
            args = answerer.encoded_args(stored.id, given)
            if (room := room - len(args)) < 0:
                break
            if args not in known:
                known.add(args)
                found.append(answerer.answered(stored.id, StoredCase(args, "")))
    return found


def declared_check(answerer: Answerer, stored: StoredCheck) -> Check:
    if not (check := answerer.check_of(stored.id)):
        raise GraderFault("checks.py no longer declares it")
    return check
