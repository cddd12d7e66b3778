"""Putting a verdict into words."""

from grader._grading.cases import Failure
from grader._grading.outcomes import TRIES, CloseCall, Outcome
from grader._model.result import Growth, Pointer
from grader._model.suite import StoredFunction

GRADER_ERROR = "the grader failed here, which is not your fault; tell your instructor"
_MAX_CHARACTERS = 600


def rule_broken(function: StoredFunction, failure: Failure) -> str:
    verdict, error = failure.verdict, failure.seen.error
    if verdict.part == "returns" and error:
        should_raise = error.is_ordinary and not failure.case.answer
        return error.reason + f", but should have raised {function.raises}" * should_raise
    if verdict.part == "raises":
        return f"returned, but should have raised {function.raises}"
    if verdict.part == "arguments":
        name = function.parameters[verdict.argument]
        return f"changed its argument {name}, which it must leave alone"
    if not verdict.difference:
        return "uses something forbidden"
    message = (
        verdict.difference.message[:_MAX_CHARACTERS].encode(errors="backslashreplace").decode()
    )
    if verdict.part == "invariant":
        return f"after the last step, {message}"
    if function.in_place is not None and message.startswith("returned"):
        name = function.parameters[function.in_place]
        return message.replace("returned", f"after the call, {name} holds", 1)
    return message


def limit_passed(function: StoredFunction, failure: Failure) -> str:
    what = {"function": "this call", "class": "this script", "program": "this input"}[function.kind]
    message, answered = f"{rule_broken(function, failure)} on {what}", failure.seen.position
    if failure.verdict.status == "memory" or function.kind == "program" or not answered:
        return message
    return f"{message}, after answering {'one other' if answered == 1 else f'{answered:,} others'}"


def kept_state(after: str, message: str) -> str:
    return (
        "state is kept between calls: this call is right on its own, "
        f"but after {after} it is not ({message})"
    )


def shared_state(message: str) -> str:
    return (
        "state is shared between objects: these steps are right on their own, "
        f"but after those on an earlier object they are not ({message})"
    )


def partial_credit(credit: float, message: str) -> str:
    return f"its answers are valid, and earn {credit:.1%} of the credit; on this input, {message}"


def grows_faster(function: str, growth: Growth, hot: Pointer) -> str:
    place = hot.frame.cell or f"line {hot.frame.line}"
    return (
        f"{function} is in time, and loses nothing, but its steps grow as {growth.curve} where "
        f"{growth.model_curve} is possible. See {place}: {hot.text}"
    )


def first_fix(blocker: Outcome) -> str:
    if blocker.status == "grader_error":
        return f'"{blocker.check.title}" could not be graded'
    return f'first fix "{blocker.check.title}"'


def close_call(check_id: str, call: CloseCall) -> str:
    return (
        f"{check_id} was a close call: it took {call.share:.0%} of its time limit, and "
        f"{'passed' if call.passed else 'failed'} on try {call.tries} of {TRIES}"
    )


def lazy_answer(message: str, kind: str) -> str:
    return f"{message} (it returned a {kind} object, which is shown as the list of its items)"
