"""Putting a worker's findings on forbidden names into words."""

from .._result import Frame
from .._worker.messages import Finding
from .._worker.runner import Runner


def breach(runner: Runner, found: list[Finding]) -> tuple[str, Frame | None]:
    """Say why a function earns nothing, and where."""
    file, line, name = found[0]
    message = f"{runner.where(file, line)} uses {name}, which this assignment forbids"
    if others := [f"{name} on {runner.where(file, line)}" for file, line, name in found[1:]]:
        message += f" (also {', '.join(others)})"
    return message, runner.frame((file, line, ""))


def notes(runner: Runner) -> list[str]:
    return [
        f"{runner.where(file, line)} has {name}, which this assignment forbids; "
        "no graded function uses it, so it costs nothing"
        for file, line, name in runner.survey.unreached
    ]


def flags(runner: Runner, function: str) -> list[str]:
    doubts = runner.survey.doubts.get(function)
    if not doubts:
        return []
    places = ", ".join(f"{name} on {runner.where(file, line)}" for file, line, name in doubts)
    return [f"{function} was graded as usual, but may use something forbidden: see {places}"]
