"""Writing a failure out as a counterexample that can be pasted into Python."""

from collections.abc import Sequence

from .._errors import GraderFault, where_raised
from .._limited import limited
from .._result import Counterexample, Figure
from .._suite import StoredCase
from .._values.codec import NotPlain, decode, decode_untrusted
from .._values.display import Trail, show_answer, show_call
from .._worker.messages import Reply
from .judge import Judge
from .trial import Failure, Trial

_MAX_EARLIER_CALLS = 30
_MAX_DRAWN_CHARACTERS = 50_000


def counterexample(trial: Trial, failure: Failure, earlier: Sequence[StoredCase]) -> Counterexample:
    function, case, reply = trial.function, failure.case, failure.reply
    shown = [*earlier[-_MAX_EARLIER_CALLS:], case]
    calls = [show_call(function.name, decode(each.args)) for each in shown]
    trail = failure.verdict.trail
    frames = map(trial.runner.frame, reply.raised.frames if reply and reply.raised else ())
    return Counterexample(
        call="\n".join(call for call, _ in calls),
        expected=show_answer(decode(case.answer), trail)
        if case.answer
        else f"raises {function.raises}",
        got=_got(reply, trail),
        abridged=len(earlier) > _MAX_EARLIER_CALLS or any(abridged for _, abridged in calls),
        one_of_many=function.any_order or bool(function.judge and not function.one_answer),
        traceback=tuple(filter(None, frames)),
        printed=reply.aside.printed if reply else "",
    )


def figure(judge: Judge, failure: Failure) -> Figure | None:
    """Ask the assignment's figures.py for a picture. Raises GraderFault if it is broken."""
    assignment, case = judge.assignment, failure.case
    if len(case.args) > _MAX_DRAWN_CHARACTERS or not (assignment.folder / "figures.py").is_file():
        return None
    answer = judge.shaped_or_none(failure.reply.answer if failure.reply else None)
    try:
        with limited(assignment, f"the figure {judge.function.name}"):
            draw = getattr(assignment.module("figures"), judge.function.name, None)
            drawn = draw(judge.opened(case), answer) if draw else None
    except GraderFault:
        raise
    except Exception as error:
        raise GraderFault(where_raised(error, assignment.folder)) from error
    if not isinstance(drawn, Figure | None):
        raise GraderFault(f"figures.py: {judge.function.name} must return a Figure or None")
    return drawn


def _got(reply: Reply | None, trail: Trail) -> str:
    if reply is None or reply.raised:
        return ""
    try:
        return reply.not_plain or show_answer(decode_untrusted(reply.answer or ""), trail)
    except NotPlain as error:
        return str(error)
