"""Finding which pieces a request lacks, and building them on every core."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from typing import Any

from grader._assignments.pieces import Piece, Pieces, Request
from grader._support.cores import cores
from grader._support.errors import GraderFault, InputError
from grader._support.processes import in_processes

from .builder import Builder, Unfinished
from .watching import Runaway, watched


def build(request: Request, output: Path) -> None:
    """Leave every piece that the request needs in `output`."""
    with closing(_builder(request, output)) as builder:
        cached, step = Pieces(builder.assignment), partial(_step, request, output)
        outline = cached.get(request.outline_name) or step(Builder.outline, None)
        cases = {n: cached.get(outline.cases_name(n)) for n in request.functions_in(outline)}
        if not all(cases.values()):
            step(Builder.prepare, None)  # Once, for the forks to share.
            cases = cases if outline.is_separable else dict.fromkeys(outline.keys)
        processes = cores() if outline.is_separable else 1
        checks = _checks_in(outline, [name for name, piece in cases.items() if not piece])
        answers = _each(partial(step, Builder.answer), checks, processes)
        unfinished = [
            Unfinished(outline, name, [a for a in answers if a.function == name], piece)
            for name, piece in cases.items()
            if not piece or (request.probes and not cached.get(outline.probes_name(name)))
        ]
        _each(partial(step, Builder.finish), unfinished, processes)
        cached.copy_into(output)


def _checks_in(outline: Piece, names: Sequence[str]) -> list[tuple[str, int]]:
    functions = (function for function in outline.functions if function.name in names)
    return [(each.name, index) for each in functions for index in range(len(each.checks))]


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
