"""Asking a model that is a class."""

import inspect
import random
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from msgspec.structs import replace

from grader._authoring.answering import refuse, require_public
from grader._authoring.declarations import Class
from grader._kinds.classes.judge import ScriptJudge
from grader._model.script import NEW, action_of, starts_itself
from grader._model.suite import StoredCase, StoredCheck, StoredClass, StoredTask
from grader._model.values.codec import decode, encode
from grader._model.values.compare import Difference
from grader._model.values.display import show_answer
from grader._model.values.objects import Thrown
from grader._model.values.shapes import ANY, Shape, from_examples
from grader._support.errors import InputError

from . import scripts
from .python import CONSTANTS, PythonAnswerer, PythonAuthoring, docstring_of, idle_setup, stub

_USUAL_STATES, _USUAL_SCRIPT = 8, 1_500  # How many, from scripts of up to how many characters.
_MAX_WATCHED = 8_000  # Characters of a script after each of whose steps the model is looked at.
_TINY_STEPS, _TINY_FROM_EACH = 5, 20  # At most, and about how many scripts those make.


@dataclass(frozen=True)
class ClassAnswerer(PythonAnswerer):
    function: Class
    # What the model has shown so far: the names that are read, and why steps were dropped.
    properties: set[str] = field(default_factory=set)
    dropped: dict[str, str] = field(default_factory=dict)

    @property
    def parameters(self) -> tuple[str, ...]:
        return ("steps",)

    def verify(self) -> None:
        declared = self.function
        self.verify_model()
        if not isinstance(declared.model, type):
            refuse(self.assignment, declared.name, "it is not a class; declare it with Function")
        require_public(self.assignment, declared.name, "invariant", declared.invariant)

    def encoded_args(self, key: str, given: Any, converted: set[type] | None = None) -> str:
        try:
            return super().encoded_args(key, scripts.checked(given), converted)
        except scripts.BadScript as error:
            refuse(self.assignment, key, str(error))

    def answer(self, key: str, args: str) -> str:
        return f"[{','.join(self._run(key, args).results)}]"

    def answered(self, key: str, case: StoredCase) -> StoredCase:
        """A step that fails may leave half its effects, so run again until none does."""
        args = case.args
        random.seed(0)
        while (ran := self._run(key, args)).dropped:
            (steps,) = decode(args, self.given)
            for number, error in ran.dropped.items():
                if isinstance(error, InputError):
                    raise error
                if (method := action_of(steps[number][0]).method) not in self.dropped:
                    self.dropped[method] = scripts.why_dropped(error, self.assignment.folder)
            kept = [step for number, step in enumerate(steps) if number not in ran.dropped]
            args = encode([kept], given=self.given)
        return replace(case, args=args, answer=f"[{','.join(ran.results)}]")

    def described(self, checks: Sequence[StoredCheck]) -> StoredTask:
        declared = self.function
        cases = [case for check in checks for case in check.cases]
        results = self.results_by_method(cases)
        found = {n: inspect.getattr_static(declared.model, n, None) for n in (NEW, *results)}
        members = {name: getattr(member, "fget", member) for name, member in found.items()}
        return self.stored(
            cases,
            starter=self._stub(members),
            shape=Shape("list", (ANY,)),
            methods={
                name: self.annotated(members[name], "return") or from_examples(values)
                for name, values in results.items()
            },
            properties=tuple(sorted(self.properties)),
            step_raises=tuple(each.__name__ for each in scripts.raises_of(declared)),
            invariant=declared.invariant.__name__ if declared.invariant else "",
            looks_at=scripts.looks_at(declared),
            messages=declared.messages,
            usual_state=self.usual_state(checks),
        )

    def usual_state(self, checks: Sequence[StoredCheck]) -> str:
        public = [case for check in checks if not check.hidden for case in check.public]
        public = [case for case in public if len(case.args) <= _USUAL_SCRIPT] or public
        states = {state for case in public[-_USUAL_STATES:] for state in self.states(case)}
        longest = sorted(states, key=lambda state: (len(state), state))[-_USUAL_STATES:]
        return f"[{','.join(longest)}]"

    def faults_of_model(self, judge: ScriptJudge, case: StoredCase) -> Iterable[Difference | None]:
        return (judge.broken_invariant(case, state) for state in self.states(case))

    def methods_in(self, cases: Iterable[StoredCase]) -> tuple[str, ...]:
        names = {step[0] for case in cases for step in decode(case.args)[0]}
        return tuple(sorted({action_of(name).method for name in names} - {NEW}))

    def tiny_inputs(self, check: StoredCheck, count: int) -> Iterator[str]:
        """Take a few steps of stored scripts, and every choice among those.

        So the first that fails has no step to spare, even in a kit, which has no model to ask.
        """
        dice, stored = random.Random(0), [decode(c.args, self.given)[0] for c in check.public]
        for _ in range(count // _TINY_FROM_EACH + 1):
            steps = dice.choice(stored)
            start = steps[:1] if starts_itself(steps) else []
            rest = steps[len(start) :][: 3 * _TINY_STEPS]
            numbers = sorted(dice.sample(range(len(rest)), min(len(rest), _TINY_STEPS)))
            for size in range(1, len(numbers) + 1):
                for chosen in combinations(numbers, size):
                    yield encode([start + [rest[number] for number in chosen]], given=self.given)

    def learnt(self) -> tuple[set[str], dict[str, str]]:
        return self.properties, self.dropped

    def learn(self, learnt: tuple[set[str], dict[str, str]]) -> None:
        self.properties.update(learnt[0])
        self.dropped.update(learnt[1] | self.dropped)

    def call(self, args: str) -> str:
        script = show_answer(decode(args, self.given)[0])
        return f"the script {script}".replace("\n", "; ")[:300]

    def _run(self, key: str, args: str, *, watch: bool = False) -> scripts.Ran:
        with self.asking(key, args):
            (steps,) = decode(args, self.given, lambda oracle: self.callable_for(key, oracle))
            try:
                return scripts.run(self.function, steps, self.given, self.properties, watch=watch)
            except scripts.BadScript as error:
                refuse(self.assignment, key, str(error))

    def states(self, case: StoredCase) -> list[str]:
        """List what the invariant would see of the model, after each step of a short script."""
        if not self.function.invariant or len(case.args) > _MAX_WATCHED:
            return []
        return self.watched(case.args)

    def watched(self, args: str) -> list[str]:
        return self._run(self.function.name, args, watch=True).states

    def results_by_method(self, cases: Iterable[StoredCase]) -> dict[str, list[Any]]:
        results: dict[str, list[Any]] = {}
        for case in cases:
            pairs = zip(decode(case.args)[0], decode(case.answer, self.given), strict=True)
            for step, result in pairs:
                action = action_of(step[0])
                shown = results.setdefault(action.method, [])
                if not action.kept_as and type(result) is not Thrown:
                    shown.append(result)
        for method in sorted(self.dropped.keys() - results.keys()):
            problem = f"every step {method!r} is dropped ({self.dropped[method]})"
            refuse(self.assignment, self.function.name, f"{problem}; mend the step or the model")
        return results

    def _stub(self, members: dict[str, Any]) -> str:
        model, stubs = self.function.model, []
        for name, member in members.items():
            if inspect.isfunction(member):
                header = f"def {name}({', '.join(inspect.signature(member).parameters)}):"
                decorator = "@property\n" if name in self.properties else ""
                stubs.append(decorator + stub(header, member))
        body = "\n".join(filter(None, [docstring_of(model), *stubs])) or "pass\n"
        return f"class {model.__name__}:\n{textwrap.indent(body, '    ')}"


class ClassAuthoring(PythonAuthoring):
    def constants(self, function: StoredClass) -> dict[str, str]:
        start = idle_setup(function)
        return {f"return {answer}": start + _always(function, answer) for answer in CONSTANTS}


def _always(function: StoredClass, answer: str) -> str:
    members = (
        f"    {name} = {answer if name in function.properties else f'lambda *_: {answer}'}\n"
        for name in function.methods
        if name != NEW
    )
    return f"class {function.name}:\n    def __init__(*_): pass\n{''.join(members)}"
