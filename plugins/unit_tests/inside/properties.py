"""Hypothesis, where the tests use it: the same examples for everyone, and no clocks."""

import sys
from importlib import import_module
from itertools import count
from types import SimpleNamespace
from typing import Any

_SHRINKING_EXAMPLES = 1_000
_settings: dict[str, Any] = {}


def prepare(home: str, *, shrinks: bool) -> None:
    """A verdict is found without shrinking, which would count against the student's time."""
    hypothesis = import_module("hypothesis")
    phase = hypothesis.Phase
    _settings.update(
        database=None,
        deadline=None,
        derandomize=False,  # That seed would change with the test's text, which a kit rewrites.
        phases=[phase.explicit, phase.generate, phase.target, *[phase.shrink] * shrinks],
        print_blob=False,
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    hypothesis.settings.register_profile("algograder", **_settings)
    hypothesis.settings.load_profile("algograder")
    import_module("hypothesis.configuration").set_hypothesis_home_dir(home)
    vars(import_module("hypothesis.core"))["global_force_seed"] = 0
    engine = vars(import_module("hypothesis.internal.conjecture.engine"))
    # It reads its clock for each example, so this one stops it at the same place on any machine.
    engine["time"] = SimpleNamespace(perf_counter=count().__next__, monotonic=float)
    engine["MAX_SHRINKING_SECONDS"] = _SHRINKING_EXAMPLES
    # It mixes in constants from whatever modules are imported, so one seed would not be enough.
    providers = vars(import_module("hypothesis.internal.conjecture.providers"))
    no_constants = providers["Constants"]()
    providers["_get_local_constants"] = lambda: no_constants


def override_settings(test: Any) -> None:
    while test is not None and _settings:
        if own := vars(test).get("_hypothesis_internal_use_settings"):
            test._hypothesis_internal_use_settings = type(own)(own, **_settings)
        test = vars(test).get("__wrapped__")


def current_example() -> object:
    """Give something that is the same throughout one example, or None outside any."""
    if not _settings or not sys.modules["hypothesis"].currently_in_test_context():
        return None
    return sys.modules["hypothesis.control"].current_build_context()
