"""Explaining a script that fails: its statements, its results and its picture."""

import keyword
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from grader._feedback.feedback import KEPT_STATE, Answer, Feedback
from grader._feedback.fingerprints import hashed
from grader._grading.cases import Failure
from grader._grading.judge import Verdict
from grader._model import script
from grader._model.result import Diagnosis, Figure
from grader._model.suite import StoredCase, StoredClass
from grader._model.values.codec import NOT_PLAIN, NotPlain, decode, decode_untrusted
from grader._model.values.display import Shown, show_arguments, show_around
from grader._model.values.objects import Ref, Thrown
from grader._runtime.protocol import Observation
from grader._support.translation import phrase, tr

from .judge import failing_step
from .shortening import fewest_steps, up_to_failure

_SHARED_STATE = Diagnosis(
    KEPT_STATE.id,
    phrase(
        "Your objects share something. Look for a list or a dict that is made once, in the body "
        "of the class, as a global or as a default argument, and make it in `__init__` instead."
    ),
)
_MAX_STEPS, _AT_EACH_END = 300, 10  # That are shown whole, and of a longer script.


class ScriptFeedback(Feedback):
    late = phrase("{reason} on this script")
    function: StoredClass

    def written(self, case: StoredCase, failure: Failure | None) -> tuple[str, bool]:
        """Write one statement a line."""
        name, (steps,) = self.function.name, decode(case.args, self.judge.given)
        last = failing_step(failure.verdict, failure.seen) if failure else None
        steps = steps if last is None else steps[: last + 1]
        results = decode(case.answer, self.judge.given) if case.answer else [None] * len(steps)
        main, abridged = _variable_for(name), len(steps) > _MAX_STEPS
        left_out = range(_AT_EACH_END, len(steps) - _AT_EACH_END) if abridged else range(0)
        lines = [] if script.starts_itself(steps) else [f"{main} = {name}()"]
        for number, (step, *args) in enumerate(steps):
            if number in left_out:
                if number == left_out[0]:
                    lines.append(tr("# … {count:,} more steps", count=len(left_out)))
                continue
            args = [Ref(main) if type(a) is Ref and a.name == script.MAIN else a for a in args]
            before, written, is_cut = show_arguments(args)
            is_property = script.action_of(step).method in self.function.properties
            line = script.statement(name, main, step, written, is_property)
            if number != last and type(result := results[number]) is Thrown:
                line = f"with suppress({result.name}): {line}"
            lines += [*before, line]
            abridged |= is_cut
        if any(line.startswith("with suppress") for line in lines):
            lines.insert(0, "from contextlib import suppress")
        return "\n".join(lines), abridged

    def answers(self, failure: Failure) -> tuple[Shown, Shown]:
        """Write the results of the failing step."""
        seen, step = failure.seen, failing_step(failure.verdict, failure.seen)
        if step is None or failure.verdict.part in ("invariant", "chance"):
            return Shown(""), Shown("")

        def shown(results: Any) -> Shown:
            return show_around(results[step], failure.trail[1:]) if results else Shown("")

        expected = shown(decode(failure.case.answer, self.judge.given))
        if seen.answer is None and not (seen.so_far and failure.trail):
            return expected, Shown(seen.not_plain)
        try:
            results = seen.so_far[1] if seen.so_far else seen.answer or ""
            return expected, shown(decode_untrusted(results, self.judge.given))
        except (NotPlain, LookupError, TypeError):
            return expected, Shown(tr(NOT_PLAIN))

    def message(self, failure: Failure) -> str:
        message = super().message(failure)
        if failure.verdict.part == "invariant":
            return tr("after the last step, {message}", message=message)
        return message

    def kept_state(self, earlier: int, message: str) -> tuple[str, Diagnosis]:
        message = tr(
            "state is shared between objects: these steps are right on their own, but after "
            "those on an earlier object they are not ({message})",
            message=message,
        )
        return message, _SHARED_STATE

    def with_fewest_steps(
        self, failure: Failure, earlier: Sequence[StoredCase], seconds: float, answer: Answer | None
    ) -> tuple[Failure, Sequence[StoredCase]]:
        return fewest_steps(self.runner, failure, earlier, seconds, answer)

    def up_to_failure(self, failure: Failure) -> Failure:
        return up_to_failure(failure, self.judge.given)

    def mark_of_failure(self, verdict: Verdict, seen: Observation) -> str:
        """Results after the first wrong one say little."""
        if verdict.difference and verdict.part not in ("budget", "invariant"):
            return hashed(f"{verdict.difference.trail}{verdict.difference.message}")
        return super().mark_of_failure(verdict, seen)

    def objects(self, failure: Failure, answer: Any) -> Figure | None:
        from grader.figures import side_by_side  # Only some kits have these.
        from grader.figures._objects import objects

        last = failing_step(failure.verdict, failure.seen)
        states = [state for step, state in failure.seen.states if last is None or step <= last]
        titles = (tr("Before the last change"), tr("After it"))[-len(states) :]
        with suppress(NotPlain):
            values = (decode_untrusted(state, self.judge.given) for state in states[-2:])
            return side_by_side(*map(objects, values, titles), caption=tr("Your structure."))
        return None


def _variable_for(name: str) -> str:
    variable = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()
    is_taken = keyword.iskeyword(variable) or variable in (name, "list", "set", "iter")
    return f"my_{variable}" if is_taken else variable
