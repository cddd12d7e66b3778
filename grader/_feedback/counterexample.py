"""Writing a failure out as a counterexample that can be pasted into Python."""

from collections.abc import Sequence

from grader._assignments.authors_code import limited, module_of
from grader._grading.cases import Failure
from grader._grading.judge import Judge
from grader._model.result import Counterexample, Figure
from grader._model.suite import StoredCase, StoredFunction
from grader._model.values.codec import NotPlain, decode, decode_untrusted
from grader._model.values.display import Trail, show_answer, show_call
from grader._runtime.protocol import Observation
from grader._support.errors import GraderFault, where_raised

_MAX_EARLIER_CALLS = 30
_MAX_DRAWN_CHARACTERS = 50_000


def counterexample(
    function: StoredFunction, failure: Failure, earlier: Sequence[StoredCase]
) -> Counterexample:
    case, seen, difference = failure.case, failure.seen, failure.verdict.difference
    shown = [*earlier[-_MAX_EARLIER_CALLS:], case]
    calls = [show_call(function.name, decode(each.args)) for each in shown]
    trail = difference.trail if difference else ()
    return Counterexample(
        call="\n".join(call for call, _ in calls),
        expected=show_answer(decode(case.answer), trail)
        if case.answer
        else f"raises {function.raises}",
        got=_got(seen, trail),
        abridged=len(earlier) > _MAX_EARLIER_CALLS or any(abridged for _, abridged in calls),
        one_of_many=function.any_order or bool(function.judge and not function.one_answer),
        traceback=seen.error.frames if seen.error else (),
        printed=seen.printed,
    )


def figure(judge: Judge, failure: Failure) -> Figure | None:
    """Ask the assignment's figures.py for a picture. Raises GraderFault if it is broken."""
    assignment, case = judge.assignment, failure.case
    if len(case.args) > _MAX_DRAWN_CHARACTERS or not (assignment.folder / "figures.py").is_file():
        return None
    answer = judge.shaped_or_none(failure.seen.answer)
    try:
        with limited(assignment, f"the figure {judge.function.name}"):
            draw = getattr(module_of(assignment, "figures"), judge.function.name, None)
            drawn = draw(judge.opened(case), answer) if draw else None
    except GraderFault:
        raise
    except Exception as error:
        raise GraderFault(where_raised(error, assignment.folder)) from error
    if not isinstance(drawn, Figure | None):
        raise GraderFault(f"figures.py: {judge.function.name} must return a Figure or None")
    return drawn


def _got(seen: Observation, trail: Trail) -> str:
    if seen.error:
        return ""
    try:
        return seen.not_plain or show_answer(decode_untrusted(seen.answer or ""), trail)
    except NotPlain as error:
        return str(error)
