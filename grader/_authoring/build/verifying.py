"""Holding the model to its own judges, so that an author's mistake shows at the build."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import isfinite

from msgspec.structs import replace

from grader._assignments.limits import Watchdog
from grader._authoring.answering import Answerer, refuse
from grader._authoring.declarations import Check, Quality
from grader._grading.judge import Judge
from grader._grading.measures import bias_in, share_of
from grader._model.suite import StoredCase, StoredCheck
from grader._model.values.codec import decode
from grader._model.values.compare import Difference, misshapen
from grader._model.values.shapes import Misshapen
from grader._support.errors import GraderFault, InputError, where_raised


def verified(
    answerer: Answerer, judge: Judge, declared: Check, check: StoredCheck, watchdog: Watchdog
) -> StoredCheck:
    """Return the check, with its bounds if it is one of quality."""

    def each(case: StoredCase) -> StoredCase:
        watchdog.start(f"{check.id}: its judge")
        with _blaming_the_author(answerer, check.id, case):
            if isinstance(declared, Quality):
                case = replace(case, bounds=_bounds(answerer, check.id, declared, judge, case))
            if case.answer and (
                wrong := next(filter(None, _faults(answerer, judge, check, case)), None)
            ):
                problem = f"the model fails its own judge on {answerer.call(case.args)}"
                refuse(
                    answerer.assignment, check.id, f"{problem} ({wrong.message}); mend one of them"
                )
        return case

    return replace(
        check, public=tuple(map(each, check.public)), fresh=tuple(map(each, check.fresh))
    )


def _faults(
    answerer: Answerer, judge: Judge, check: StoredCheck, case: StoredCase
) -> Iterator[Difference | None]:
    yield judge.broken_rule(case, judge.shaped(decode(case.answer, judge.given)))
    yield from answerer.faults_of_model(judge, case)
    if check.kind == "quality":
        share, shortfall = share_of(judge, check, case, case.answer)
        yield shortfall if share < 1 else None
    if check.runs:
        answers = [answerer.answer(check.id, case.args) for _ in range(check.runs)]
        yield from (judge.fault_in(case, answer) for answer in sorted(set(answers)))
        yield bias_in(judge, check, case, answers)


def _bounds(
    answerer: Answerer, key: str, check: Quality, judge: Judge, case: StoredCase
) -> tuple[float, ...]:
    bounds = check.bounds(judge.opened(case))
    is_pair = isinstance(bounds, tuple | list) and len(bounds) == 2
    are_numbers = is_pair and all(isinstance(b, int | float) and isfinite(b) for b in bounds)
    if not are_numbers or bounds[0] == bounds[1]:
        problem = f"bounds gives {bounds!r:.60} for {answerer.call(case.args)}"
        refuse(answerer.assignment, key, f"{problem}; return two different, finite numbers")
    return tuple(map(float, bounds))


@contextmanager
def _blaming_the_author(answerer: Answerer, key: str, case: StoredCase) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Misshapen as error:
        problem = f"the model's {answerer.call(case.args)} {misshapen(error).message}"
        refuse(answerer.assignment, key, f"{problem}; mend it or its annotation")
    except Exception as error:
        fault = (
            error
            if isinstance(error, GraderFault)
            else where_raised(error, answerer.assignment.folder)
        )
        raise InputError(f"{fault}; mend the judge (met on {answerer.call(case.args)})") from None
