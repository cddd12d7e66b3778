"""Running Hypothesis so that one seed gives the same draws in any process."""

import zlib
from collections.abc import Callable
from typing import Any

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis.database import InMemoryExampleDatabase

from .declarations import Check


class OutOfBudget(BaseException):
    """Ends `explore` from a visit. Not an Exception, so that it passes through Hypothesis."""


def seed_for(check_id: str, seed: int) -> int:
    return seed << 32 | zlib.crc32(check_id.encode())


class _OneDraw(InMemoryExampleDatabase):
    def __init__(self, choices: bytes) -> None:
        super().__init__()
        self._choices = choices

    def fetch(self, key: bytes) -> list[bytes]:
        return [self._choices] if self._choices else []


def explore(
    check: Check,
    seed: int,
    visit: Callable[[Any], None],
    start: bytes = b"",
    backend: str = "hypothesis",
) -> None:
    """Call `visit` on each draw. If it raises, Hypothesis shrinks that input and raises too."""
    assert check.draws is not None

    @hypothesis.settings(
        backend=backend,
        max_examples=check.count,
        phases=(Phase.reuse, Phase.generate, Phase.shrink),
        database=_OneDraw(start),
        deadline=None,
        derandomize=False,
        print_blob=False,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    @hypothesis.seed(seed)
    @hypothesis.given(check.draws)
    def run(drawn: Any) -> None:
        visit(drawn)

    run()
