"""The speed of this machine, by which time limits are scaled."""

from functools import cache
from time import perf_counter

# What `_exercise` takes on the machine for which time limits are written: docs/performance.md.
_REFERENCE_SECONDS = 0.00050


@cache
def slowness() -> float:
    """How many times slower this machine is. It is measured once, so that limits stay put."""
    return slowness_now()


def slowness_now() -> float:
    """The best of several short runs ignores other processes, but not a core that is shared."""
    return min(20, max(0.5, min(_exercise() for _ in range(9)) / _REFERENCE_SECONDS))


def _exercise() -> float:
    def subsets(items: list[int], room: int) -> int:
        fitting = [i for i, item in enumerate(items) if item <= room]
        return 1 + sum(subsets(items[i + 1 :], room - items[i]) for i in fitting)

    start = perf_counter()
    subsets(list(range(1, 11)), 27)
    return perf_counter() - start
