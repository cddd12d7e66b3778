"""The private names of Hypothesis that a build uses, for what it has no setting for."""

from functools import cache

import hypothesis
from hypothesis.configuration import set_hypothesis_home_dir

from grader._support.errors import GraderFault
from grader._support.machine import cache_folder

try:
    from hypothesis.control import current_build_context
    from hypothesis.database import choices_to_bytes
    from hypothesis.internal.conjecture import providers
    from hypothesis.internal.conjecture.providers import PrimitiveProvider as PrimitiveProvider

    _ = providers._get_local_constants, providers.AVAILABLE_PROVIDERS
    _NO_CONSTANTS = providers.Constants()  # type: ignore[attr-defined]
except (ImportError, AttributeError, TypeError) as error:
    # Going on could draw other cases on each machine. Stored suites need none of this.
    raise GraderFault(
        f"Hypothesis {hypothesis.__version__} is not a version that cases can be drawn with "
        f"({error}); install algograder again, which brings one that is"
    ) from None


@cache
def prepare_hypothesis() -> None:
    set_hypothesis_home_dir(cache_folder() / "hypothesis")
    # It mixes in constants from whatever modules are imported, so one seed would not be enough.
    providers._get_local_constants = lambda: _NO_CONSTANTS


def add_backend(name: str, provider: type[PrimitiveProvider]) -> None:
    providers.AVAILABLE_PROVIDERS[name] = f"{provider.__module__}.{provider.__name__}"


def current_choices() -> bytes:
    """Record the draw that is being visited, for `explore` to start from."""
    # With a spare choice, as Hypothesis takes an exact record for one that it has shrunk before.
    return choices_to_bytes([*current_build_context().data.choices, 0])
