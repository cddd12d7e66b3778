"""Cases that no suite holds, for trying code that has passed all the stored ones."""

import contextlib
import dataclasses
from typing import Any

from hypothesis.errors import HypothesisException

from grader._model.suite import StoredCase, StoredCheck
from grader._support.errors import InputError

from .answering import Answerer
from .exploring import explore, seed_for

# A suite's two seeds are the author's to choose, and nobody chooses this one.
_SEED = 2**31 - 1


def fresh_cases(answerer: Answerer, stored: StoredCheck, count: int) -> list[StoredCase]:
    """Draw up to `count` more from a check's strategy, the same ones each time."""
    check = next(c for c in answerer.function.checks if stored.id.endswith(f".{c.name}"))
    known = {case.args for case in (*stored.public, *stored.fresh)}
    found: list[StoredCase] = []

    def visit(given: Any) -> None:
        if (args := answerer.encoded_args(stored.id, given)) not in known:
            known.add(args)
            found.append(answerer.answered(stored.id, StoredCase(args, "")))

    if check.draws is not None:
        with contextlib.suppress(HypothesisException, InputError):  # The model may refuse one.
            explore(dataclasses.replace(check, count=count), seed_for(stored.id, _SEED), visit)
    return found
