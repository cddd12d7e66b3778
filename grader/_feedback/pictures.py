"""A picture of a failure: the assignment's own, or else one of the objects in it."""

from contextlib import suppress
from typing import Any

from grader._assignments.limits import limited
from grader._assignments.modules import module_of
from grader._grading.cases import Failure
from grader._grading.judge import Judge
from grader._grading.script_judge import failing_step
from grader._model.result import Figure
from grader._model.values.codec import NotPlain, decode_untrusted
from grader._model.values.display import Field, Trail
from grader._model.values.objects import is_object
from grader._support.errors import GraderFault, where_raised
from grader._support.translation import tr

_MAX_DRAWN_CHARACTERS = 50_000


def figure(judge: Judge, failure: Failure) -> Figure | None:
    """Raises GraderFault if the assignment's figures.py is broken."""
    assignment, case, name = judge.assignment, failure.case, judge.function.name
    if len(case.args) > _MAX_DRAWN_CHARACTERS:
        return None
    answer = judge.shaped_or_none(failure.seen.answer)
    try:
        with limited(assignment, f"the figure {name}"):
            has_figures = assignment.folder / "figures.py" in assignment.public_modules()
            if has_figures and (draw := getattr(module_of(assignment, "figures"), name, None)):
                drawn = draw(judge.opened(case), answer)
            else:
                drawn = _objects(judge, failure, answer) if judge.given.classes else None
    except GraderFault:
        raise
    except Exception as error:
        raise GraderFault(where_raised(error, assignment.folder)) from error
    if not isinstance(drawn, Figure | None):
        raise GraderFault(f"figures.py: {name} must return a Figure or None")
    return drawn


def _objects(judge: Judge, failure: Failure, answer: Any) -> Figure | None:
    from grader.figures import side_by_side  # Only some kits have these.
    from grader.figures._objects import objects

    verdict, seen = failure.verdict, failure.seen
    if judge.function.kind == "class":
        last = failing_step(verdict, seen)
        states = [state for step, state in seen.states if last is None or step <= last]
        titles = (tr("Before the last change"), tr("After it"))[-len(states) :]
        with suppress(NotPlain):
            values = (decode_untrusted(state, judge.given) for state in states[-2:])
            return side_by_side(*map(objects, values, titles), caption=tr("Your structure."))
        return None
    case, trail = judge.opened(failure.case), verdict.difference.trail if verdict.difference else ()
    is_only_answer = not judge.function.judge or judge.function.one_answer
    wrong = _last_object(answer, trail)
    return side_by_side(
        *(
            objects(arg, name)
            for arg, name in zip(case.args, judge.function.parameters, strict=True)
        ),
        objects(case.answer, tr("Expected") if is_only_answer else tr("A right answer")),
        objects(answer, tr("Yours"), wrong),
        caption=tr("The first difference is at the boxed node.") if wrong is not None else "",
    )


def _last_object(value: Any, trail: Trail) -> object:
    found = None
    with suppress(LookupError, TypeError, AttributeError):
        for step in trail:
            found = value if is_object(value) else found
            value = getattr(value, step.name) if type(step) is Field else value[step]
    return found
