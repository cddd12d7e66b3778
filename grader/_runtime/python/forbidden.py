"""Putting a worker's findings on forbidden names into words."""

from collections.abc import Sequence

from grader._model.submission import PythonCode
from grader._runtime.protocol import Refusal
from grader._support.translation import tr

from .replies import Analysis, ForbiddenUse


def refusal(code: PythonCode, uses: Sequence[ForbiddenUse]) -> Refusal:
    file, line, name = uses[0]
    message = tr(
        "{place} uses {name}, which this assignment forbids",
        place=code.where(file, line),
        name=name,
    )
    if uses[1:]:
        message = tr("{message} (also {uses})", message=message, uses=_listed(code, uses[1:]))
    return Refusal("error", message, code.frame(file, line))


def notes(code: PythonCode, analysis: Analysis) -> list[str]:
    return [
        tr(
            "{place} has {name}, which this assignment forbids; no graded function uses it, so "
            "it costs nothing",
            place=code.where(file, line),
            name=name,
        )
        for file, line, name in analysis.unreached
    ]


def flags(code: PythonCode, analysis: Analysis, function: str) -> tuple[str, ...]:
    if not (places := _listed(code, analysis.doubts.get(function, ()))):
        return ()
    return (
        tr(
            "{function} was graded as usual, but may use something forbidden: see {places}",
            function=function,
            places=places,
        ),
    )


def _listed(code: PythonCode, uses: Sequence[ForbiddenUse]) -> str:
    return ", ".join(
        tr("{name} on {place}", name=name, place=code.where(file, line))
        for file, line, name in uses
    )
