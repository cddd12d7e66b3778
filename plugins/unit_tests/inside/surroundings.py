"""What a test changes around the student's code: streams, patches and seeds. They are passed on."""

import builtins
import random
import sys
from collections.abc import Iterator, Mapping
from operator import is_
from typing import Any

from .ownership import is_of_the_tests

Patch = tuple[str, str, object]  # A module, or `module:Class`; a name in it; and its value.


class Surroundings:
    def __init__(self, watched: list[str], given: list[str]) -> None:
        """`watched` names the standard modules that the student's code imports."""
        self._modules, self._given = ["builtins", *watched, *given], given
        self._streams = sys.stdin, sys.stdout, sys.stderr, [*sys.argv]
        self._owners: dict[str, Mapping[str, Any]] = {}
        self._first: dict[str, dict[str, Any]] = {}
        self._latest: dict[str, dict[str, Any]] = {}
        self._patches: dict[str, list[Patch]] = {}
        self._sent: tuple[bool, list[Patch]] = False, []
        self._seeds: list[tuple[Any, ...]] = []
        self._frames = 0
        if "random" in watched:
            self._follow_seeds()

    def _follow_seeds(self) -> None:
        plain_seed = random.seed

        def seed(a: Any = None, version: int = 2) -> None:
            plain_seed(a, version)
            self._seeds[:] = [(a, version)]

        random.seed = seed

    def changes(self) -> Iterator[tuple[str, tuple[Any, ...]]]:
        """Yield the requests that bring the worker up to date."""
        stdin, stdout, stderr, argv = self._streams
        listens, patches = sys.stdout is not stdout or sys.stderr is not stderr, self._patched()
        if sys.stdin is not stdin:
            patches.append(("sys", "stdin", sys.stdin))
            if not is_of_the_tests(builtins.input):
                patches.append(("builtins", "input", _input))
        if sys.argv != argv:
            patches.append(("sys", "argv", sys.argv))
        if (listens, [*map(_key, patches)]) != (self._sent[0], [*map(_key, self._sent[1])]):
            self._sent = listens, patches
            yield "surround", (listens, tuple(patches))
        if self._frames != sys.getrecursionlimit():
            self._frames = sys.getrecursionlimit()
            yield "limit_recursion", (self._frames,)
        if self._seeds:
            yield "seed", self._seeds.pop()

    def _patched(self) -> list[Patch]:
        for name in self._modules:
            if name not in self._owners and name in sys.modules:
                self._add(name)
        for path, names in self._owners.items():
            latest = self._latest[path]
            if len(names) != len(latest) or not all(map(is_, names.values(), latest.values())):
                self._latest[path] = dict(names)
                self._patches[path] = [*self._patches_in(path)]
        return [patch for patches in self._patches.values() for patch in patches]

    def _add(self, module: str) -> None:
        owners: dict[str, Any] = {module: sys.modules[module]}
        for name, kind in vars(sys.modules[module]).items() if module in self._given else ():
            if issubclass(type(kind), type) and kind.__module__ == module:
                owners[f"{module}:{name}"] = kind
        for path, owner in owners.items():
            self._owners[path], self._first[path], self._latest[path] = (
                vars(owner),
                dict(vars(owner)),
                {},
            )

    def _patches_in(self, path: str) -> Iterator[Patch]:
        """In a given module, a test may also set a constant."""
        first, is_given = self._first[path], path.partition(":")[0] in self._given
        ignored = ("__", "std", "last_") if path == "sys" else ("__",)
        for name, value in self._latest[path].items():
            is_set = is_given and name in first and value is not first[name]
            if (is_set or is_of_the_tests(value)) and not name.startswith(ignored):
                yield path, name, value


def _key(patch: Patch) -> object:
    return *patch[:2], id(patch[2])


def _input(prompt: object = "") -> str:
    return input(prompt)
