"""Putting a worker's findings on forbidden names into words."""

from collections.abc import Sequence

from grader._model.submission import PythonCode
from grader._runtime.protocol import Refusal

from .replies import Analysis, ForbiddenUse


def refusal(code: PythonCode, uses: Sequence[ForbiddenUse]) -> Refusal:
    file, line, name = uses[0]
    message = f"{code.where(file, line)} uses {name}, which this assignment forbids"
    others = f" (also {_listed(code, uses[1:])})" if uses[1:] else ""
    return Refusal("error", message + others, code.frame(file, line))


def notes(code: PythonCode, analysis: Analysis) -> list[str]:
    return [
        f"{code.where(file, line)} has {name}, which this assignment forbids; "
        "no graded function uses it, so it costs nothing"
        for file, line, name in analysis.unreached
    ]


def flags(code: PythonCode, analysis: Analysis, function: str) -> tuple[str, ...]:
    if not (places := _listed(code, analysis.doubts.get(function, ()))):
        return ()
    return (f"{function} was graded as usual, but may use something forbidden: see {places}",)


def _listed(code: PythonCode, uses: Sequence[ForbiddenUse]) -> str:
    return ", ".join(f"{name} on {code.where(file, line)}" for file, line, name in uses)
