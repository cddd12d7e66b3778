"""Building the pieces that are asked for, on every core."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

from grader._authoring.cache.pieces import Request
from grader._support.cores import cores
from grader._support.errors import GraderFault, InputError
from grader._support.processes import in_processes

from .builder import Builder
from .watching import Runaway, watched


def build(request: Request, output: Path) -> None:
    """Share out first the checks, and then the functions."""
    with closing(_builder(request, output)):
        step = partial(_step, request, output)
        plan = step(Builder.outline, None)  # Which imports checks.py, for the forks to share.
        processes = 1 if plan.in_order else cores()
        checks = [
            (number, index) for number, count in plan.checks.items() for index in range(count)
        ]
        answers = iter(_each(partial(step, Builder.answer), checks, processes))
        functions = [(number, [*islice(answers, count)]) for number, count in plan.checks.items()]
        _each(partial(step, Builder.finish), functions, processes)


@cache
def _builder(request: Request, output: Path) -> Builder:
    """A process that was not forked makes its own."""
    return Builder(request, output)


def _step(request: Request, output: Path, method: Callable[..., Any], job: object) -> Any:
    builder = _builder(request, output)
    return watched(builder.assignment.folder, partial(method, builder, job))


def _each(task: Callable[[Any], Any], jobs: Sequence[Any], processes: int) -> list[Any]:
    """List what each job gives, or raise what the first in order raises, however they are timed."""
    if min(processes, len(jobs)) <= 1:
        return [task(job) for job in jobs]
    found: dict[int, Any] = {}
    numbered = reversed([*enumerate(jobs)])  # Authors go from small to large, and those take long.
    with closing(in_processes(partial(_on_second, task), numbered, processes)) as outcomes:
        for (number, _), outcome in outcomes:
            if isinstance(outcome, Runaway):
                raise outcome
            found[number] = outcome
    for error in (found[n] for n in sorted(found) if isinstance(found[n], Exception)):
        raise error if isinstance(error, InputError | OSError) else GraderFault(error)
    return [found[number] for number in range(len(jobs))]


def _on_second(task: Callable[[Any], Any], pair: tuple[int, Any]) -> Any:
    return task(pair[1])
