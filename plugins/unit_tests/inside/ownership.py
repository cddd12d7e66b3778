"""Telling what belongs to the tests, and what to the tools that run them."""

import os
import sys
from pathlib import Path
from traceback import walk_stack
from types import FunctionType

TOOLS = (
    "_pytest",
    "pytest",
    "pluggy",
    "hypothesis",
    "inspect",
    "pprint",
    "reprlib",
    "abc",
    "copy",
)
_OURS = __name__.rpartition(".")[0]
PATCHERS = ("unittest.mock", "pkgutil", "_pytest.monkeypatch")

_tests_folder = ""


def set_tests_folder(folder: Path) -> None:
    global _tests_folder
    _tests_folder = f"{folder}{os.sep}"


def is_tests_file(file: object) -> bool:
    return str(file).startswith(_tests_folder)


def is_tests_module(name: str) -> bool:
    return name in sys.modules and is_tests_file(vars(sys.modules[name]).get("__file__"))


def is_mock(value: object) -> bool:
    mock = sys.modules.get("unittest.mock")
    return bool(mock) and issubclass(type(value), mock.NonCallableMock)  # type: ignore[union-attr]


def is_of_the_tests(value: object) -> bool:
    if type(value) is FunctionType:
        return is_tests_file(value.__code__.co_filename) or is_mock(vars(value).get("mock"))
    kind = value if issubclass(type(value), type) else type(value)
    return is_mock(value) or is_tests_module(kind.__module__)


def caller() -> str:
    """Name the module that has called into ours."""
    names = (str(frame.f_globals.get("__name__")) for frame, _ in walk_stack(sys._getframe(1)))
    return next((name for name in names if not name.startswith((_OURS, "contextlib"))), "")


def is_from_tools(name: str) -> bool:
    """pytest and Hypothesis look for their own marks on everything that a test's file holds."""
    is_mark = name.startswith(("_", "pytest", "is_hypothesis")) and name != "__name__"
    return is_mark and caller().partition(".")[0] in TOOLS and caller() not in PATCHERS


def line_in_tests() -> tuple[str, int]:
    frames = walk_stack(sys._getframe())
    places = ((frame.f_code.co_filename, line) for frame, line in frames)
    return next((place for place in places if is_tests_file(place[0])), ("", 0))
