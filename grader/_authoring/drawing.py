"""Running Hypothesis so that one seed gives the same draws in any process."""

import zlib
from collections.abc import Callable
from functools import cache
from typing import Any

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.internal.conjecture import providers

from .._cache import cache_folder
from .declarations import Check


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


def explore(check: Check, seed: int, visit: Callable[[Any], None]) -> None:
    """Call `visit` on each draw. If it raises, Hypothesis shrinks that input and raises too."""
    assert check.draws is not None

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=check.count,
        phases=(Phase.generate, Phase.shrink),
        database=None,
        deadline=None,
        derandomize=False,
        print_blob=False,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    @hypothesis.given(check.draws)
    def run(drawn: Any) -> None:
        visit(drawn)

    run()
