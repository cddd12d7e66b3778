"""A model in Java: its files, and running it as a student's code is run."""

import atexit
import os
from collections.abc import Sequence
from dataclasses import replace as with_fields
from pathlib import Path

from msgspec.structs import replace

from grader import GraderFault, InputError, Submission
from grader.provisional.authoring import files_in
from grader.provisional.kinds import (
    Assignment,
    Observation,
    StoredCase,
    StoredPython,
    Ungradable,
    source_text,
)

from ..homes import Home, homes_in
from ..runtime import JavaRuntime
from ..session import JavaSession
from ..sources import is_java

_running: dict[tuple[object, ...], "Model"] = {}


def model_path(assignment: Assignment) -> Path:
    file = assignment.folder / "solution.java"
    return file if file.is_file() else file.with_suffix("")


def texts_at(path: Path) -> dict[str, str]:
    """Read a file of Java, or all those in a folder."""
    paths = {path.name: path} if path.is_file() else files_in(path)
    return {
        name: source_text(each.read_bytes()) or "" for name, each in paths.items() if is_java(name)
    }


def home_of(assignment: Assignment, name: str, *, is_class: bool) -> Home | None:
    homes = homes_in(texts_at(model_path(assignment)), name, is_class=is_class)
    return max(homes, key=lambda home: any(m.has("public") for m in home.methods), default=None)


def as_submission(name: str, texts: dict[str, str], main: str = "") -> Submission:
    return Submission(name, {file: text.encode() for file, text in texts.items()}, main=main)


class Model:
    """Answers for one function or class, in one session for as long as that lasts."""

    def __init__(
        self, assignment: Assignment, function: StoredPython, texts: dict[str, str]
    ) -> None:
        self._path = model_path(assignment)
        settings = replace(assignment.settings, forbidden=())
        assignment = with_fields(assignment, settings=settings)
        self._runtime = JavaRuntime(as_submission("", texts), assignment, [function], is_model=True)
        self._session: JavaSession | None = None

    @property
    def cpu_seconds(self) -> float:
        return self._session.cpu_seconds if self._session else 0

    def observed(
        self, function: StoredPython, args: str, seconds: float, catches: Sequence[str] = ()
    ) -> Observation:
        try:
            if not (self._session and self._session.alive):
                self._session = self._runtime.start()
            options = {"catches": catches, "room": 2**28}
            (seen,) = self._session.observed(
                function, [StoredCase(args, "")], seconds, "grade", **options
            )
        except (Ungradable, GraderFault) as error:
            raise InputError(f"{self._path} cannot be run: {error}") from None
        finally:
            if self._session and self._session.is_busy:  # A watchdog has broken in.
                self._session.close()
        return seen

    def close(self) -> None:
        if self._session:
            self._session.close()
        self._runtime.close()


def model_of(assignment: Assignment, function: StoredPython) -> Model:
    """Keep it running, as shortening a failure asks it many times, through new answerers."""
    texts = texts_at(model_path(assignment))
    key = os.getpid(), assignment.folder, function.name, *texts.items()
    if key not in _running:
        _running[key] = Model(assignment, function, texts)
    return _running[key]


@atexit.register
def close_models() -> None:
    while _running:
        key, model = _running.popitem()
        if key[0] == os.getpid():
            model.close()
