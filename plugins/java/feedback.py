"""Explaining a failure in Java's own terms."""

from collections.abc import Sequence

from msgspec.structs import replace

from grader import Counterexample, Diagnosis, Figure, Pointer
from grader.provisional.explainers import FailureContext, LineFinder, Pointed
from grader.provisional.kinds import (
    KEPT_STATE,
    Failure,
    Feedback,
    Observation,
    StoredCase,
    StoredClass,
    StoredFunction,
    StoredPython,
    decode,
)
from grader.provisional.scripts import FunctionFeedback, ScriptFeedback, action_of, failing_step
from grader.translation import phrase, tr

from .names import in_java, stored_name
from .replies import with_each_thrown
from .runtime import JavaRuntime
from .signatures import asked_for, own, wanted
from .sources import Sources
from .value_types import cannot_hold
from .writing import Writer

_STATIC_STATE = Diagnosis(
    KEPT_STATE.id,
    phrase(
        "A `static` field keeps its value from one call to the next, and all objects share it. "
        "Look for one that is never reset, or that should not be `static`."
    ),
)
_BUSY_LOOP = phrase(
    "When this was run again, it was inside this loop every time that it was looked at. Does "
    "this loop end, and any loop around it? If so, it may do too much work."
)


class _InJava(Feedback):
    function: StoredPython

    @property
    def sources(self) -> Sources:
        assert isinstance(self.runner.runtime, JavaRuntime)
        return self.runner.runtime.code

    def method_at(self, failure: Failure) -> str:
        return self.function.name

    def reworded(self, sentence: str) -> str:
        return in_java(sentence)

    def kept_state(self, earlier: int, message: str) -> tuple[str, Diagnosis]:
        return super().kept_state(earlier, message)[0], _STATIC_STATE

    def counterexample(self, failure: Failure, earlier: Sequence[StoredCase]) -> Counterexample:
        example, error = super().counterexample(failure, earlier), failure.seen.error
        is_stub = bool(error and "NotImplementedError" in error.types)
        expected, got = in_java(example.expected), in_java(example.got)
        return replace(example, expected=expected, got=got, unwritten=is_stub)

    def figure(self, failure: Failure) -> Figure | None:
        drawn = super().figure(failure)
        return drawn and replace(drawn, caption=in_java(drawn.caption))

    def message(self, failure: Failure) -> str:
        """A type that cannot hold the right answer explains a wrong one."""
        message, method = super().message(failure), self.method_at(failure)
        yours, asked = own(self.sources, self.function, method), wanted(self.function, method)
        if failure.verdict.part != "answer" or not (yours and asked):
            return message
        if not cannot_hold(yours[0].returns, asked[0].returns):
            return message
        return asked_for(message, self.function, method)


class JavaFunctionFeedback(_InJava, FunctionFeedback):
    function: StoredFunction

    def written(self, case: StoredCase, failure: Failure | None) -> tuple[str, bool]:
        return Writer(self.sources, self.function).call(decode(case.args, self.judge.given))


class JavaClassFeedback(_InJava, ScriptFeedback):
    function: StoredClass
    _earlier = 0  # Scripts that were written for this counterexample, whose variables must differ.

    def counterexample(self, failure: Failure, earlier: Sequence[StoredCase]) -> Counterexample:
        self._earlier = 0
        return super().counterexample(failure, earlier)

    def written(self, case: StoredCase, failure: Failure | None) -> tuple[str, bool]:
        (steps,), results = decode(case.args, self.judge.given), decode(case.answer or "[]")
        if failure and (last := failing_step(failure.verdict, failure.seen)) is not None:
            steps, results = steps[: last + 1], results[:last]
        self._earlier += not failure
        mark = "" if failure else str(self._earlier)
        return Writer(self.sources, self.function, mark).script(steps, results)

    def method_at(self, failure: Failure) -> str:
        steps, last = decode(failure.case.args)[0], failing_step(failure.verdict, failure.seen)
        return action_of(steps[last][0]).method if last is not None and last < len(steps) else ""

    def mark(self, case: StoredCase, seen: Observation) -> str:
        """A mistake is the same one in both languages, whatever its exception is called."""

        def renamed(number: int, names: list[str], message: str) -> str:
            name = stored_name(names[0], self.function.step_raises)
            return f"{name}: {message}" if message else name

        answer = seen.answer and with_each_thrown(seen.answer, renamed)
        return super().mark(case, replace(seen, answer=answer))


class BusyLoop(LineFinder):
    def at_failure(self, context: FailureContext, shown: Failure, *, is_alone: bool) -> Pointed:
        runtime, function = self.runner.runtime, self.runner.function
        assert isinstance(runtime, JavaRuntime) and isinstance(function, StoredPython)
        is_stopped = shown.verdict.status in ("timeout", "memory")
        frame = runtime.busy_loop(function, shown.case) if is_stopped else None
        return Pointed((Pointer("busy_loop", tr(_BUSY_LOOP), frame),)) if frame else Pointed()
