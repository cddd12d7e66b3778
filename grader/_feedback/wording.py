"""Putting a verdict into words."""

from grader._grading.cases import Failure
from grader._grading.outcomes import TRIES, CloseCall, Outcome
from grader._model.result import Growth, Pointer
from grader._model.suite import StoredFunction
from grader._support.translation import phrase, tr, tr_n

GRADER_ERROR = phrase("the grader failed here, which is not your fault; tell your instructor")
_LATE = {
    "function": phrase("{reason} on this call"),
    "class": phrase("{reason} on this script"),
    "program": phrase("{reason} on this input"),
}
_MAX_CHARACTERS = 600


def rule_broken(function: StoredFunction, failure: Failure) -> str:
    verdict, error = failure.verdict, failure.seen.error
    if verdict.part == "returns" and error:
        if error.is_ordinary and not failure.case.answer:
            return tr(
                "{reason}, but should have raised {raises}",
                reason=error.reason,
                raises=function.raises,
            )
        return error.reason
    if verdict.part == "raises":
        return tr("returned, but should have raised {raises}", raises=function.raises)
    if verdict.part == "arguments":
        name = function.parameters[verdict.argument]
        return tr("changed its argument {name}, which it must leave alone", name=name)
    if not verdict.difference:
        return tr("uses something forbidden")
    message = (
        verdict.difference.message[:_MAX_CHARACTERS].encode(errors="backslashreplace").decode()
    )
    if verdict.part == "invariant":
        return tr("after the last step, {message}", message=message)
    opening = tr("returned {what}", what="")
    if function.in_place is not None and message.startswith(opening):
        name, what = function.parameters[function.in_place], message.removeprefix(opening)
        return tr("after the call, {name} holds {what}", name=name, what=what)
    return message


def limit_passed(function: StoredFunction, failure: Failure) -> str:
    message, answered = (
        tr(_LATE[function.kind], reason=rule_broken(function, failure)),
        failure.seen.position,
    )
    if failure.verdict.status == "memory" or function.kind == "program" or not answered:
        return message
    return tr_n(
        "{message}, after answering one other",
        "{message}, after answering {count:,} others",
        answered,
        message=message,
    )


def kept_state(earlier: int, message: str) -> str:
    return tr_n(
        "state is kept between calls: this call is right on its own, "
        "but after an earlier call it is not ({message})",
        "state is kept between calls: this call is right on its own, "
        "but after {count:,} earlier calls it is not ({message})",
        earlier,
        message=message,
    )


def spoilt_by_demo(place: str, message: str) -> str:
    return tr(
        "state is kept between calls: this call is right on its own, but after the file's "
        "own calls, from {place}, it is not ({message})",
        place=place,
        message=message,
    )


def shared_state(message: str) -> str:
    return tr(
        "state is shared between objects: these steps are right on their own, but after "
        "those on an earlier object they are not ({message})",
        message=message,
    )


def partial_credit(credit: float, message: str) -> str:
    return tr(
        "its answers are valid, and earn {credit:.1%} of the credit; on this input, {message}",
        credit=credit,
        message=message,
    )


def grows_faster(function: str, growth: Growth, hot: Pointer) -> str:
    place = hot.frame.cell or tr("line {number}", number=hot.frame.line)
    return tr(
        "{function} is in time, and loses nothing, but its steps grow as {curve} where "
        "{model_curve} is possible. See {place}: {text}",
        function=function,
        curve=growth.curve,
        model_curve=growth.model_curve,
        place=place,
        text=hot.text,
    )


def first_fix(blocker: Outcome) -> str:
    title = tr(blocker.check.title)
    if blocker.status == "grader_error":
        return tr('"{title}" could not be graded', title=title)
    return tr('first fix "{title}"', title=title)


def close_call(check_id: str, call: CloseCall) -> str:
    sentence = (
        phrase(
            "{check} was a close call: it took {share:.0%} of its time limit, and "
            "passed on try {tries} of {most}"
        )
        if call.passed
        else phrase(
            "{check} was a close call: it took {share:.0%} of its time limit, and "
            "failed on try {tries} of {most}"
        )
    )
    flag = tr(sentence, check=check_id, share=call.share, tries=call.tries, most=TRIES)
    if call.load == 1:
        return flag
    return tr(
        "{flag}, which got {load:.1f} times the limit as the machine was that much slower",
        flag=flag,
        load=call.load,
    )


def lazy_answer(message: str, kind: str) -> str:
    return tr(
        "{message} (it returned a {kind} object, which is shown as the list of its items)",
        message=message,
        kind=kind,
    )
