"""Turning an author's input into a stored case, by asking the model."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from typing import Any, ClassVar, NoReturn

from msgspec.structs import replace

from grader._assignments.limits import STEP_SECONDS, Step, Watchdog
from grader._assignments.modules import beside_given_files, given_of, module_of
from grader._model.assignment import Assignment
from grader._model.suite import StoredCase, StoredCheck, StoredTask
from grader._model.values.codec import TABLE, NotPlain, decode, encode
from grader._model.values.compare import Difference
from grader._model.values.display import show_call
from grader._model.values.objects import Given, Oracle, fields_of, is_object, parts
from grader._plugins.kinds import other_languages, part_of
from grader._support.errors import InputError, where_raised

from .declarations import Check, Declaration, Efficiency

BARE_ARGUMENT = "an input for one parameter is the argument itself: write [1], not ([1],)"
_PLAIN = (
    "use None, bools, numbers, strings, bytes, lists, tuples, sets, dicts and given.py's classes"
)
_SMALL_INPUT, _SMALL_INPUT_SECONDS = 3_000, 10  # Characters, and the least time for so few.
_MARGIN = 3  # Times a check's limit, which the model is meant to keep as students do.


@dataclass(frozen=True)
class Answerer:
    """Serves one declaration. A kind of task gives at least `parameters` and `answer`."""

    # Whether the model is a process of its own, which is slow to build and to ask.
    runs_outside: ClassVar[bool] = False

    assignment: Assignment
    function: Declaration

    @property
    def parameters(self) -> tuple[str, ...]:
        raise NotImplementedError

    def answer(self, key: str, args: str) -> str:
        """Ask the model once, for the check `key`. Arguments and answer are encoded."""
        raise NotImplementedError

    def verify(self) -> None:
        """Call `refuse` if what its own kind adds to the declaration is wrong."""

    def outline(self) -> Any:
        """Give its stored form, as far as that needs no case."""
        function, stored = self.function, part_of(self.function.kind, "stored")
        judge = function.judge.__name__ if function.judge else None
        return stored(function.name, self.parameters, judge=judge)

    def described(self, checks: Sequence[StoredCheck]) -> StoredTask:
        """Add to the outline all that is stored besides the checks."""
        outline: StoredTask = self.outline()
        return outline

    @property
    def given(self) -> Given:
        return given_of(self.assignment)

    def encoded_args(self, key: str, given: Any, converted: set[type] | None = None) -> str:
        count = len(self.parameters)
        if count != 1 and not (isinstance(given, tuple | list) and len(given) == count):
            wanted = f"({', '.join(self.parameters)})"
            refuse(self.assignment, key, f"the input {given!r:.80} should be a tuple {wanted}")
        try:
            values = [given] if count == 1 else list(given)
            args = encode(values, given=self.given, converted=converted)
        except NotPlain as error:
            refuse(self.assignment, key, f"an input holds {error}, which cannot be sent; {_PLAIN}")
        for part in parts(values) if args.startswith(TABLE) else ():
            if problem := self._unsendable(part):
                refuse(self.assignment, key, problem)
        return args

    def _unsendable(self, part: Any) -> str:
        if (
            type(part) is Oracle
            and callable(part.function)
            and not _is_public(self.assignment, part.function)
        ):
            return "an oracle's function must be a top-level one of judges.py, which kits hold"
        if type(part) is Oracle and not (part.budget is None or type(part.budget) is int):
            return f"an oracle's budget must be a whole number, not {part.budget!r}"
        if is_object(part) and (known := fields_of(part.__class__)):
            for name in getattr(part, "__dict__", {}).keys() - known:
                return f"no method of {type(part).__name__} sets {name}, so it would not be sent"
        return ""

    def check_of(self, check_id: str) -> Check | None:
        return next((c for c in self.function.checks if check_id.endswith(f".{c.name}")), None)

    def seconds_for(self, key: str, args: str) -> float:
        """Say after how long to give the model up. On a small input, it most likely never ends."""
        limits = self.assignment.settings.limits
        check = self.check_of(key)
        seconds = (check.seconds if check else None) or limits.seconds
        is_small = len(args) <= _SMALL_INPUT and not isinstance(check, Efficiency)
        least = _SMALL_INPUT_SECONDS if is_small else STEP_SECONDS
        return max(least, _MARGIN * seconds * limits.time_scale)

    def timed(self, watchdog: Watchdog, key: str, args: str) -> AbstractContextManager[None]:
        """Make one call of the model a step of its own."""
        seconds = self.seconds_for(key, args)
        return watchdog.during(Step(f"{key}: the model", seconds, lambda: self.call(args)))

    def answered(self, key: str, case: StoredCase) -> StoredCase:
        with self.asking(key, case.args):
            random.seed(0)  # As for students, so that a model's chance builds the same suite.
            case = replace(case, answer=self.answer(key, case.args))
            if not (facts_of := getattr(self.function, "facts", None)):
                return case
            facts = facts_of(*decode(case.args, self.given))
            return replace(case, facts=encode(facts, lenient=True, given=self.given))

    def if_it_can(self, args: str) -> StoredCase | None:
        """Ask about arguments that are of our own making, which the model may refuse."""
        with suppress(InputError):
            return self.answered(self.function.name, StoredCase(args, ""))
        return None

    def faults_of_model(self, judge: Any, case: StoredCase) -> Iterable[Difference | None]:
        """Hold the model to whatever its kind asks besides the author's judge."""
        return ()

    def methods_in(self, cases: Iterable[StoredCase]) -> tuple[str, ...]:
        """Name the parts of it that these use. One that fails costs only the checks that do."""
        return ()

    def tiny_inputs(self, check: StoredCheck, count: int) -> Iterable[str]:
        """If its cases have steps, make about `count` short ones from a check's own."""
        return ()

    def learnt(self) -> Any:
        """Give what answering has shown of the model, for another process to `learn`."""

    def learn(self, learnt: Any) -> None:
        pass

    def outside_seconds(self) -> float:
        """Say how much CPU time the latest answer took in another process."""
        return 0

    def close(self) -> None:
        """Free what running the model has taken."""

    def call(self, args: str) -> str:
        """Write an input on one line, for the author."""
        call, _ = show_call(self.function.name, decode(args, self.given))
        return call.replace("\n", "; ")[:300]

    def callable_for(self, key: str, oracle: Oracle) -> Callable[..., Any]:
        function, calls = getattr(module_of(self.assignment, "judges"), oracle.name), 0

        def ask(*question: object) -> Any:
            nonlocal calls
            calls += 1
            if oracle.budget is not None and calls > oracle.budget:
                problem = f"the model calls {oracle.name} more than its budget of {oracle.budget:,}"
                refuse(self.assignment, key, f"{problem}; raise the budget, or mend the model")
            # Through the encoding, as for students.
            question = decode(encode(list(question), lenient=True, given=self.given), self.given)
            return decode(encode(function(oracle.secret, *question), given=self.given), self.given)

        return ask

    @contextmanager
    def asking(self, key: str, args: str) -> Iterator[None]:
        try:
            with beside_given_files(self.assignment):
                yield
        except InputError:
            raise
        except NotPlain as error:
            refuse(self.assignment, key, f"{self.call(args)} gives {error}; {_PLAIN}")
        except (Exception, SystemExit) as error:
            advice = "mend the model, leave that input out, or declare Function(raises=...)"
            if [type(value) is tuple and len(value) for value in decode(args)] == [1]:
                advice = BARE_ARGUMENT
            place = where_raised(error, self.assignment.folder)
            raise InputError(f"{place}, in {self.call(args)} for {key}; {advice}") from None


def answerer_for(assignment: Assignment, declared: Declaration) -> Answerer:
    others = other_languages(assignment.settings, declared.kind)
    language = others[0] if others and isinstance(declared.model, str) else ""
    answerer: type[Answerer] = part_of(declared.kind, "answerer", language)
    return answerer(assignment, declared)


def refuse(assignment: Assignment, key: str, problem: str) -> NoReturn:
    raise InputError(": ".join(filter(None, [str(assignment.folder / "checks.py"), key, problem])))


def require_public(assignment: Assignment, key: str, role: str, function: object) -> None:
    if function and not _is_public(assignment, function):
        problem = f"its {role} must be a top-level function of judges.py, which kits hold"
        refuse(assignment, key, f"{problem}; move it there")


def _is_public(assignment: Assignment, judge: object) -> bool:
    if not (assignment.folder / "judges.py").is_file():
        return False
    return getattr(module_of(assignment, "judges"), getattr(judge, "__name__", ""), None) is judge
