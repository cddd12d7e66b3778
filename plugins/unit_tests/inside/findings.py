"""What a build learns from a run on the model, beside the verdicts."""

import os
import sys
import zlib
from pathlib import Path
from types import ModuleType
from typing import Any

from .ownership import is_tests_file
from .watching import Watch

_STATE = (int, float, str, list, dict, set)


class Findings:
    def __init__(self, folder: Path, request: dict[str, Any]) -> None:
        self._folder, self._request = folder, request
        self._opened: set[str] = set()
        sys.addaudithook(self._hear)

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str | os.PathLike):
            self._opened.add(os.path.abspath(arguments[0]))  # noqa: PTH100 - keeps links

    def of(self, watch: Watch) -> dict[str, Any]:
        exports = self._request["exports"]
        imported = {name: sys.modules[name] for name in exports if name in sys.modules}
        opened = (Path(file) for file in self._opened if is_tests_file(file))
        return {
            "opened": sorted(path.relative_to(self._folder).as_posix() for path in opened),
            "exports": {name: _exports(module) for name, module in imported.items()},
            "programs": sorted(watch.ran_programs),
            "asked": sorted(watch.asked),
            "characters": watch.characters,
            "longest": watch.longest,
            "comparisons": watch.comparisons,
            "given_state": self._given_state(),
        }

    def _given_state(self) -> dict[str, int]:
        """Sum up the variables of given modules and classes. Each process has its own."""
        owners: dict[str, Any] = {
            n: sys.modules[n] for n in self._request["given"] if n in sys.modules
        }
        for name, module in [*owners.items()]:
            classes = ((k, v) for k, v in vars(module).items() if type(v) is type)
            owners |= {f"{name}.{k}": kind for k, kind in classes if kind.__module__ == name}
        return {
            f"{owner}.{name}": zlib.crc32(_summary(value).encode(errors="replace"))
            for owner in owners
            for name, value in vars(owners[owner]).items()
            if type(value) in _STATE and not name.startswith("__")
        }


def _summary(value: Any) -> str:
    return repr(value if isinstance(value, int | float | str) else len(value))


def _exports(module: ModuleType) -> list[str]:
    names = vars(module)
    return [*(names.get("__all__") or (name for name in names if not name.startswith("_")))]
