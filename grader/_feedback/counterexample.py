"""Writing a failure out as a counterexample that can be pasted into Python."""

import keyword
import re
from collections.abc import Sequence
from typing import Any

from grader._grading.cases import Failure
from grader._grading.judge import Judge
from grader._grading.script_judge import failing_step
from grader._model import script
from grader._model.result import Counterexample
from grader._model.suite import StoredCase
from grader._model.values.codec import NOT_PLAIN, NotPlain, decode, decode_untrusted
from grader._model.values.display import Trail, show_answer, show_arguments, show_call
from grader._model.values.markers import Ref, Thrown
from grader._support.translation import tr

from .causes import with_difference
from .programs import run_shown

_MAX_EARLIER_CALLS = 30
_MAX_LINES = 300  # Of a script.


def counterexample(judge: Judge, failure: Failure, earlier: Sequence[StoredCase]) -> Counterexample:
    if judge.function.kind == "program":
        return run_shown(judge, failure)
    function, case, seen, verdict = judge.function, failure.case, failure.seen, failure.verdict
    trail = verdict.difference.trail if verdict.difference else ()
    shown = [*earlier[-_MAX_EARLIER_CALLS:], case]
    if function.kind == "class":
        step = failing_step(verdict, seen)
        calls = [_script(judge, each, step if each is case else None) for each in shown]
        is_result = step is not None and verdict.part not in ("invariant", "chance")
        expected = _result(decode(case.answer, judge.given), step, trail) if is_result else ""
        got = _got(judge, failure, step, trail) if is_result else ""
    else:
        calls = [show_call(function.name, decode(each.args, judge.given)) for each in shown]
        expected = repr(Thrown(str(function.raises)))
        if case.answer:
            expected = show_answer(decode(case.answer, judge.given), trail)
        got = _got(judge, failure, None, trail)
    example = Counterexample(
        call="\n".join(call for call, _ in calls),
        expected=expected,
        got=got,
        abridged=len(earlier) > _MAX_EARLIER_CALLS or any(abridged for _, abridged in calls),
        one_of_many=function.any_order or bool(function.judge and not function.one_answer),
        traceback=seen.error.frames if seen.error and not trail else (),
        printed=seen.printed,
        asked=seen.asked.calls,
    )
    return with_difference(example, judge, failure, in_step=function.kind == "class")


def _got(judge: Judge, failure: Failure, step: int | None, trail: Trail) -> str:
    seen = failure.seen
    if seen.answer is None and not (seen.so_far and trail):
        return seen.not_plain
    try:
        return _result(
            decode_untrusted(seen.so_far[1] if seen.so_far else seen.answer or "", judge.given),
            step,
            trail,
        )
    except (NotPlain, LookupError, TypeError):
        return tr(NOT_PLAIN)


def _result(answer: Any, step: int | None, trail: Trail) -> str:
    if step is None:
        return show_answer(answer, trail)
    return show_answer(answer[step], trail[1:]) if answer else ""


def _script(judge: Judge, case: StoredCase, last: int | None) -> tuple[str, bool]:
    """Write the steps up to `last`, one statement a line, and say whether any is left out."""
    function, (steps,) = judge.function, decode(case.args, judge.given)
    steps = steps if last is None else steps[: last + 1]
    results = decode(case.answer, judge.given) if case.answer else []
    main = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", function.name).lower()
    is_taken = main == function.name or keyword.iskeyword(main) or main in ("list", "set", "iter")
    main = f"my_{main}" if is_taken else main
    lines = [] if script.starts_itself(steps) else [f"{main} = {function.name}()"]
    abridged = len(steps) > _MAX_LINES
    for number, (name, *args) in enumerate(steps):
        if abridged and 10 <= number < len(steps) - 10:
            lines += [tr("# … {count:,} more steps", count=len(steps) - 20)] * (number == 10)
            continue
        args = [Ref(main) if type(arg) is Ref and arg.name == script.MAIN else arg for arg in args]
        before, written, cut = show_arguments(args)
        is_property = script.action_of(name).method in function.properties
        line = script.statement(function.name, main, name, written, is_property)
        if number != last and type(result := results[number] if results else None) is Thrown:
            line = f"with suppress({result.name}): {line}"  # English
        lines, abridged = [*lines, *before, line], abridged or cut
    if any(line.startswith("with suppress") for line in lines):
        lines.insert(0, "from contextlib import suppress")  # English
    return "\n".join(lines), abridged
