"""The source of workers for this process, and the speed of this machine."""

import os
import sys
from collections.abc import Collection, Sequence
from functools import cache
from time import perf_counter

from .packages import locate
from .spawner import Spawner
from .template import Template

# What `_exercise` takes on the machine for which time limits are written: docs/performance.md.
_REFERENCE_SECONDS = 0.00050


class Sandbox:
    """`off` names kernel guards to leave out, so that tests can show what each one stops."""

    def __init__(self, packages: Sequence[str] = (), *, off: Collection[str] = ()) -> None:
        forks = sys.platform == "linux" and os.environ.get("ALGOGRADER_WORKER") != "spawn"
        self.launcher = Template(locate(packages), off) if forks else Spawner(locate(packages))

    @property
    def broken(self) -> bool:
        return isinstance(self.launcher, Template) and self.launcher.process.poll() is not None


_shared: dict[tuple[int, tuple[str, ...]], Sandbox] = {}


def shared_sandbox(packages: tuple[str, ...] = ()) -> Sandbox:
    key = os.getpid(), packages  # A forked grader must not talk to its parent's template.
    if key not in _shared or _shared[key].broken:
        _shared[key] = Sandbox(packages)
    return _shared[key]


def dismiss_shared() -> None:
    """End this process's templates. A forked process has to, as it runs no exit handlers."""
    while _shared:
        if isinstance(launcher := _shared.popitem()[1].launcher, Template):
            launcher.dismiss()


@cache
def slowness() -> float:
    """How many times slower this machine is. The best of several short runs ignores its load."""
    return min(20, max(0.5, min(_exercise() for _ in range(9)) / _REFERENCE_SECONDS))


def _exercise() -> float:
    def subsets(items: list[int], room: int) -> int:
        fitting = [i for i, item in enumerate(items) if item <= room]
        return 1 + sum(subsets(items[i + 1 :], room - items[i]) for i in fitting)

    start = perf_counter()
    subsets(list(range(1, 11)), 27)
    return perf_counter() - start
