"""The plugin that says what `grader kit` writes for students, Gradescope and Classroom 50."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from grader import KitTarget, hookimpl
from grader.translation import phrase

if TYPE_CHECKING:
    from collections.abc import Callable

    from grader import Suite

    Files = dict[str, bytes]

_SIBLINGS = __name__.rpartition(".")[0]
_REPORTERS = f"{_SIBLINGS}.reports", f"{_SIBLINGS}.ci"


@hookimpl
def grader_kit_targets() -> list[KitTarget]:
    return [
        KitTarget(
            "students",
            _lazy("for_students"),
            (*_REPORTERS, f"{_SIBLINGS}.pytest_kit"),
            phrase("Give it to students whole, with the folders that start with a dot."),
        ),
        KitTarget(
            "gradescope",
            _lazy("for_gradescope"),
            _REPORTERS,
            phrase(
                "Upload it as the autograder, and keep it private: it holds the hidden checks.\n"
                "To fit 768 MB, a submission gets at most 512; course.yaml in the zip changes that."
            ),
            private=True,
            zipped=True,
        ),
        KitTarget(
            "classroom50",
            _lazy("for_classroom50"),
            _REPORTERS,
            phrase(
                "Commit it as CLASSROOM/autograders/ASSIGNMENT/ in your classroom50 repository.\n"
                "That is public, so it holds the public cases only."
            ),
        ),
    ]


def _lazy(name: str) -> Callable[[Suite, Files], Files]:
    return lambda suite, files: getattr(import_module(".layouts", __name__), name)(suite, files)
