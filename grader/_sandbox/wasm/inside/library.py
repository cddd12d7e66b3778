"""The standard library, as students know it from their own 64-bit machines."""

import functools
import itertools
import os
import pkgutil
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from types import ModuleType, SimpleNamespace
from typing import Any

# These act on being imported, need a screen, or are large and no part of any solution.
_LEFT_OUT = {"__main__", "antigravity", "this", "idlelib", "tkinter", "turtle", "turtledemo"}
_LEFT_OUT |= {"test", "ensurepip", "venv", "pydoc_data", "_pyrepl"}
_NEED_THE_REAL_SIZE = ("compression._common._streams", "gzip", "platform")


def import_all() -> None:
    """An instance has no files to import from."""
    waiting = sorted(sys.stdlib_module_names - _LEFT_OUT)
    with warnings.catch_warnings(action="ignore"):
        for name in waiting:
            with suppress(ImportError, AttributeError, LookupError, NotImplementedError, OSError):
                folders = getattr(import_module(name), "__path__", ())
                inner = {each.name for each in pkgutil.iter_modules(folders)} - _LEFT_OUT
                waiting += sorted(f"{name}.{each}" for each in inner)
    import_module("sysconfig").get_config_vars()  # It imports a module whose name varies.


def widen() -> None:
    """Students use `sys.maxsize` as infinity, and `resource` to ask for a deeper stack."""
    for name in _NEED_THE_REAL_SIZE:
        vars(sys.modules[name])["sys"] = SimpleNamespace(**vars(sys))
    sys.maxsize = 2**63 - 1
    vars(functools)["lru_cache"] = _with_real_sizes(functools.lru_cache)
    vars(itertools)["islice"] = _with_real_sizes(itertools.islice)
    resource = sys.modules["resource"] = ModuleType("resource")
    vars(resource).update(RLIMIT_STACK=3, RLIMIT_AS=9, RLIM_INFINITY=-1, error=OSError)
    vars(resource).update(setrlimit=lambda *_: None, getrlimit=lambda _: (-1, -1))


def _with_real_sizes(function: Callable[..., Any]) -> Callable[..., Any]:
    def fitted(value: object) -> object:
        return min(value, 2**31 - 1) if type(value) is int else value

    @functools.wraps(function, updated=())
    def call(*args: object, **options: object) -> Any:
        return function(*map(fitted, args), **{k: fitted(v) for k, v in options.items()})

    return call


def read_whole(size: int) -> None:
    """Let `os.read(0, os.fstat(0).st_size)` give all of a program's input, as it does a file's."""
    plain_read, plain_fstat = os.read, os.fstat

    def read(descriptor: int, most: int) -> bytes:
        content = bytearray()
        while len(content) < most and (
            part := plain_read(descriptor, min(most - len(content), 2**16))
        ):
            content += part
        return bytes(content)

    def fstat(descriptor: int) -> os.stat_result:
        about = plain_fstat(descriptor)
        return about if descriptor else os.stat_result((*about[:6], size, *about[7:]))

    os.read, os.fstat = read, fstat  # type: ignore[assignment]
