"""Making every source of random numbers give the same ones on every run."""

import os
import sys
import time
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import Any

_WORDS = ("random", "secrets", "uuid")


def fix_chance(sources: Iterable[str]) -> Callable[[], None] | None:
    """Return a function that starts every stream again, unless the code can have none."""
    # An allowed package may have imported it. WebAssembly has none, and has imported everything.
    is_imported = "random" in sys.modules and sys.platform != "wasi"
    if not is_imported and not any(w in text for text in sources for w in _WORDS):
        return None
    random: Any = import_module("random")
    plain_seed, entropy, drawn = random.Random.seed, random.Random(0), 0

    def urandom(size: int) -> bytes:
        nonlocal drawn
        drawn += 1
        plain_seed(entropy, drawn)
        return bytes(entropy.randbytes(size))

    def seed(self: Any, a: Any = None, version: int = 2) -> None:
        plain_seed(self, urandom(16) if a is None or _is_the_time(a) else a, version)

    def restart() -> None:
        nonlocal drawn
        drawn = 0
        plain_seed(shared, 0)
        if numpy_seed := getattr(sys.modules.get("numpy.random"), "seed", None):
            numpy_seed(0)

    # `SystemRandom` reads the second, and through it `secrets` and NumPy's generators.
    os.urandom = random._urandom = urandom
    shared = random.seed.__self__
    random.Random.seed = seed
    random.seed = shared.seed
    restart()
    return restart


def _is_the_time(seed: object) -> bool:
    """Recognise `seed(time.time())`, in seconds or in any of their usual parts."""
    now = time.time()
    return isinstance(seed, int | float) and any(
        (now - 100) * scale < seed < (now + 100) * scale for scale in (1, 1e3, 1e6, 1e9)
    )
