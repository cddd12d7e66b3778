"""Turning an author's input into a stored case, by asking the model."""

import random
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from grader._assignments.limits import STEP_SECONDS, Step, Watchdog
from grader._assignments.modules import beside_given_files, given_of, module_of
from grader._model.assignment import Assignment
from grader._model.script import action_of
from grader._model.suite import StoredCase
from grader._model.values.codec import TABLE, NotPlain, decode, encode
from grader._model.values.display import show_answer, show_call
from grader._model.values.markers import Oracle
from grader._model.values.objects import Given, fields_of, is_object, parts
from grader._support.errors import InputError, where_raised

from . import scripts
from .declarations import Class, Declared, Efficiency, Function
from .validation import is_public, parameters_of, refuse

BARE_ARGUMENT = "an input for one parameter is the argument itself: write [1], not ([1],)"
_PLAIN = (
    "use None, bools, numbers, strings, bytes, lists, tuples, sets, dicts and given.py's classes"
)
_SMALL_INPUT, _SMALL_INPUT_SECONDS = 3_000, 10  # Characters, and the least time for so few.
_MARGIN = 3  # Times a check's limit, which the model is meant to keep as students do.


@dataclass(frozen=True)
class Answerer:
    assignment: Assignment
    function: Declared
    # What a class's model has shown so far: the names that are read, and why steps were dropped.
    properties: set[str] = field(default_factory=set)
    dropped: dict[str, str] = field(default_factory=dict)

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        return parameters_of(self.function)

    @property
    def given(self) -> Given:
        return given_of(self.assignment)

    def encoded_args(self, key: str, given: Any, converted: set[type] | None = None) -> str:
        count = len(self.parameters)
        if count != 1 and not (isinstance(given, tuple | list) and len(given) == count):
            wanted = f"({', '.join(self.parameters)})"
            refuse(self.assignment, key, f"the input {given!r:.80} should be a tuple {wanted}")
        try:
            given = scripts.checked(given) if isinstance(self.function, Class) else given
            values = [given] if count == 1 else list(given)
            args = encode(values, given=self.given, converted=converted)
        except scripts.BadScript as error:
            refuse(self.assignment, key, str(error))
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
            and not is_public(self.assignment, part.function)
        ):
            return "an oracle's function must be a top-level one of judges.py, which kits hold"
        if type(part) is Oracle and not (part.budget is None or type(part.budget) is int):
            return f"an oracle's budget must be a whole number, not {part.budget!r}"
        if is_object(part) and (known := fields_of(part.__class__)):
            for name in getattr(part, "__dict__", {}).keys() - known:
                return f"no method of {type(part).__name__} sets {name}, so it would not be sent"
        return ""

    def seconds_for(self, key: str, args: str) -> float:
        """Say after how long to give the model up. On a small input, it most likely never ends."""
        limits = self.assignment.settings.limits
        check = next((c for c in self.function.checks if key.endswith(f".{c.name}")), None)
        seconds = (check.seconds if check else None) or limits.seconds
        is_small = len(args) <= _SMALL_INPUT and not isinstance(check, Efficiency)
        least = _SMALL_INPUT_SECONDS if is_small else STEP_SECONDS
        return max(least, _MARGIN * seconds * limits.time_scale)

    def timed(self, watchdog: Watchdog, key: str, args: str) -> AbstractContextManager[None]:
        """Make one call of the model a step of its own."""
        seconds = self.seconds_for(key, args)
        return watchdog.during(Step(f"{key}: the model", seconds, lambda: self.call(args)))

    def answered(self, key: str, case: StoredCase) -> StoredCase:
        function = self.function
        with self._asking(key, case.args):
            random.seed(0)  # As for students, so that a model's chance builds the same suite.
            if isinstance(function, Class):
                return self._script(function, case)
            answer = self.answer(key, case.args)
            if not function.facts:
                return replace(case, answer=answer)
            facts = function.facts(*decode(case.args, self.given))
            return replace(case, answer=answer, facts=encode(facts, lenient=True, given=self.given))

    def if_it_can(self, args: str) -> StoredCase | None:
        """Ask about arguments that are of our own making, which the model may refuse."""
        with suppress(InputError):
            return self.answered(self.function.name, StoredCase(args, ""))
        return None

    def answer(self, key: str, args: str) -> str:
        """Ask the model once. The answer is empty where it raises."""
        function, nodes = self.function, list[Any]()
        with self._asking(key, args):
            values = decode(args, self.given, lambda oracle: self._callable(key, oracle), nodes)
            if isinstance(function, Class):
                ran = scripts.run(function, values[0], self.given, self.properties)
                return f"[{','.join(ran.results)}]"
            assert isinstance(function, Function)
            try:
                answer = function.model(*values)
                if function.in_place:
                    answer = values[self.parameters.index(function.in_place)]
                rows = {id(node): row for row, node in enumerate(nodes)}
                origins = None if function.reuses_nodes is None else rows
                text = encode(answer, lenient=True, given=self.given, origins=origins)
            except Exception as error:
                if isinstance(error, NotPlain | InputError) or not isinstance(
                    error, function.raises or ()
                ):
                    raise
                text = ""
            if function.keeps_arguments:
                self._require_unchanged(key, function, args, values)
            return text

    def states(self, args: str) -> list[str]:
        """List what a class's invariant gets of the model, after each step."""
        assert isinstance(self.function, Class)
        with self._asking(self.function.name, args):
            (steps,) = decode(args, self.given, lambda oracle: self._callable("", oracle))
            return scripts.run(self.function, steps, self.given, self.properties, watch=True).states

    def _require_unchanged(
        self, key: str, function: Function, args: str, values: list[Any]
    ) -> None:
        for name, now, before in zip(
            self.parameters, values, decode(args, self.given), strict=True
        ):
            if name != function.in_place and not any(
                type(part) is Oracle for part in parts(before)
            ):
                now, before = (encode(v, lenient=True, given=self.given) for v in (now, before))
                if now != before:
                    problem = f"the model changes {name} in {self.call(args)}"
                    refuse(self.assignment, key, f"{problem}; copy it, or drop keeps_arguments")

    def _script(self, declared: Class, case: StoredCase) -> StoredCase:
        """A step that fails may leave half its effects, so run again until none does."""
        args = case.args
        while True:
            (steps,) = decode(args, self.given, lambda oracle: self._callable("", oracle))
            if not (ran := scripts.run(declared, steps, self.given, self.properties)).dropped:
                return replace(case, args=args, answer=f"[{','.join(ran.results)}]")
            for number, error in ran.dropped.items():
                if isinstance(error, InputError):
                    raise error
                if (method := action_of(steps[number][0]).method) not in self.dropped:
                    self.dropped[method] = scripts.why_dropped(error, self.assignment.folder)
            kept = [s for n, s in enumerate(decode(args, self.given)[0]) if n not in ran.dropped]
            args = encode([kept], given=self.given)

    def _callable(self, key: str, oracle: Oracle) -> Callable[..., Any]:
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
    def _asking(self, key: str, args: str) -> Iterator[None]:
        try:
            with beside_given_files(self.assignment):
                yield
        except InputError:
            raise
        except scripts.BadScript as error:
            refuse(self.assignment, key, str(error))
        except NotPlain as error:
            refuse(self.assignment, key, f"{self.call(args)} gives {error}; {_PLAIN}")
        except (Exception, SystemExit) as error:
            advice = "mend the model, leave that input out, or declare Function(raises=...)"
            if [type(value) is tuple and len(value) for value in decode(args)] == [1]:
                advice = BARE_ARGUMENT
            place = where_raised(error, self.assignment.folder)
            raise InputError(f"{place}, in {self.call(args)} for {key}; {advice}") from None

    def outside_seconds(self) -> float:
        """Say how much CPU time the latest answer took in another process."""
        return 0

    def close(self) -> None:
        """Free what running the model has taken."""

    def call(self, args: str) -> str:
        values = decode(args, self.given)
        if isinstance(self.function, Class):
            call = f"the script {show_answer(values[0])}"
        else:
            call = show_call(self.function.name, values)[0]
        return call.replace("\n", "; ")[:300]
