"""Running Hypothesis so that one seed gives the same draws in any process."""

import zlib
from collections.abc import Callable
from functools import cache
from typing import Any

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.control import current_build_context
from hypothesis.database import InMemoryExampleDatabase, choices_to_bytes
from hypothesis.internal.conjecture import providers

from .._cache import cache_folder
from .declarations import Check


class OutOfBudget(BaseException):
    """Ends `explore` from a visit. Not an Exception, so that it passes through Hypothesis."""


@cache
def prepare_hypothesis() -> None:
    set_hypothesis_home_dir(cache_folder() / "hypothesis")
    # Hypothesis mixes in constants from whatever modules are imported, and has no setting to stop
    # that. Should this private name go, stored suites still decide scores; only shrinking suffers.
    if hasattr(providers, "_get_local_constants"):
        nothing = providers.Constants()  # type: ignore[attr-defined]
        providers._get_local_constants = lambda: nothing


def seed_for(check_id: str, seed: int) -> int:
    return seed << 32 | zlib.crc32(check_id.encode())


def current_choices() -> bytes:
    """Record the draw that is being visited, for `explore` to start from."""
    # With a spare choice, as Hypothesis takes an exact record for one that it has shrunk before.
    return choices_to_bytes([*current_build_context().data.choices, 0])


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
