"""Asking a model that is a method or a class in Java. A declaration gives only its name."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NoReturn

from msgspec.structs import replace

from grader import Class, Function, InputError
from grader.provisional.authoring import (
    Answerer,
    ClassAnswerer,
    as_tuple,
    looks_at,
    refuse,
    require_public,
)
from grader.provisional.kinds import (
    ANY,
    ORACLE,
    THROWN,
    Observation,
    Shape,
    StoredCase,
    StoredCheck,
    StoredTask,
    Thrown,
    decode,
    encode,
    from_examples,
)
from grader.provisional.scripts import action_of
from grader.provisional.support import suggest

from .. import NAME
from ..homes import Home
from ..outline import Member, obscurity, outline_of
from .model import Model, close_models, home_of, model_of, model_path, texts_at


@dataclass(frozen=True)
class _JavaAnswerer(Answerer):
    runs_outside = True

    function: Function | Class

    @property
    def raises(self) -> tuple[Any, ...]:
        return as_tuple(self.function.raises)

    def verify(self) -> None:
        declared, _ = self.function, self._home
        if self.assignment.settings.allows_python:
            self._refuse("a model in Java serves only Java; take python out of languages")
        if not all(isinstance(name, str) and name.isidentifier() for name in self.raises):
            self._refuse('name the exceptions of Java, as in raises="NoSuchElementException"')
        if declared.messages and not self.raises:
            self._refuse("messages compares those of exceptions; add raises=...")
        if declared.setup:
            self._refuse("a model in Java has no setup; use a static initialiser")
        for check in declared.checks:
            if getattr(check, "family", None) or getattr(check, "dead_end", None):
                self._refuse("steps are followed only in Python; remove family and dead_end")

    def outside_seconds(self) -> float:
        return self._model.cpu_seconds

    def close(self) -> None:
        close_models()

    @cached_property
    def _home(self) -> Home:
        path, is_class = model_path(self.assignment), isinstance(self.function, Class)
        if home := home_of(self.assignment, self.function.name, is_class=is_class):
            return home
        if not (texts := texts_at(path)):
            self._refuse(f"there is no Java in {path}/; put a right solution there")
        types = [each for text in texts.values() for each in outline_of(text).types]
        known = types if is_class else [m for each in types for m in each.members or () if m.name]
        advice = suggest(self.function.name, {each.name for each in known})
        self._refuse(f"{path.name} has no such {'class' if is_class else 'method'}; {advice}")

    @cached_property
    def _stored(self) -> Any:
        return self.outline()

    @cached_property
    def _model(self) -> Model:
        return model_of(self.assignment, self._stored)

    def _refuse(self, problem: str) -> NoReturn:
        refuse(self.assignment, self.function.name, problem)

    def _blame(self, key: str, args: str, seen: Observation) -> NoReturn:
        frames = seen.error.frames[-1:] if seen.error else ()
        place = "".join(f", line {frame.line} of {frame.file}" for frame in frames)
        reason = seen.error.reason if seen.error else f"returned {seen.not_plain}"
        advice = "mend the model, leave that input out, or declare raises=..."
        if seen.not_plain:
            advice = 'return plain data, or keep the object, as in "kept = method"'
        problem = f"{reason}, in {self.call(args)} for {key}; {advice}"
        raise InputError(f"{model_path(self.assignment)}{place}: {problem}")

    def _declared(self, names: Sequence[str], message: str) -> str:
        """Name an exception as it is stored, if it is one that the model may throw."""
        name = next((name for name in names if name in self.raises), "")
        return f"{name}: {message}" if name and self.function.messages else name


@dataclass(frozen=True)
class JavaFunctionAnswerer(_JavaAnswerer):
    function: Function

    @property
    def parameters(self) -> tuple[str, ...]:
        return tuple(self._method.parameter_names)

    def verify(self) -> None:
        super().verify()
        if (in_place := self.function.in_place) not in (None, *self.parameters):
            advice = suggest(str(in_place), self.parameters)
            self._refuse(f"in_place={in_place!r} is not a parameter; {advice}")

    def outline(self) -> Any:
        declared = self.function
        return replace(
            super().outline(),
            model_language=NAME,
            tolerance=declared.tolerance,
            one_answer=declared.one_answer,
            any_order=declared.any_order,
            in_place=self.parameters.index(declared.in_place) if declared.in_place else None,
            keeps_arguments=declared.keeps_arguments,
            reuses_nodes=declared.reuses_nodes,
        )

    def answer(self, key: str, args: str) -> str:
        seen = self._model.observed(self._stored, args, self.seconds_for(key, args))
        if changed := seen.arguments.keys() - {self._stored.in_place}:
            problem = f"the model changes {self.parameters[min(changed)]} in {self.call(args)}"
            refuse(self.assignment, key, f"{problem}; copy it, or drop keeps_arguments")
        if seen.error and (name := self._declared(seen.error.types, seen.error.message)):
            return encode(Thrown(name))
        return seen.answer or self._blame(key, args, seen)

    def answered(self, key: str, case: StoredCase) -> StoredCase:
        """The answer is empty where the model throws."""
        case = super().answered(key, case)
        is_thrown = case.answer.startswith(THROWN)
        return replace(case, answer="", raised=decode(case.answer).name) if is_thrown else case

    def described(self, checks: Sequence[StoredCheck]) -> StoredTask:
        cases = [case for check in checks for case in check.cases]
        answers = [decode(case.answer, self.given) for case in cases if case.answer]
        has_oracles = any(ORACLE in case.args for case in cases)
        shape = from_examples(answers)
        described: StoredTask = replace(self._stored, shape=shape, has_oracles=has_oracles)
        return described

    @property
    def _method(self) -> Member:
        return min(self._home.methods, key=obscurity)


@dataclass(frozen=True)
class JavaClassAnswerer(_JavaAnswerer, ClassAnswerer):
    function: Class

    def verify(self) -> None:
        super().verify()
        require_public(self.assignment, self.function.name, "invariant", self.function.invariant)

    def outline(self) -> Any:
        declared, invariant = self.function, self.function.invariant
        return replace(
            Answerer.outline(self),
            model_language=NAME,
            tolerance=declared.tolerance,
            shape=Shape("list", (ANY,)),
            step_raises=self.raises,
            invariant=invariant.__name__ if invariant else "",
            looks_at=looks_at(declared),
            messages=declared.messages,
        )

    def answer(self, key: str, args: str) -> str:
        return self.answered(key, StoredCase(args, "")).answer

    def answered(self, key: str, case: StoredCase) -> StoredCase:
        """Drop each step that throws what is not declared, as an `assert` does, and run again."""
        args = case.args
        while True:
            results, dropped = json.loads(self._observed(key, args).answer or ""), {}
            for number, result in enumerate(results):
                if isinstance(result, dict) and "x" in result:
                    names, _, message = result["x"].partition(": ")
                    result["x"] = self._declared(names.split(), message)
                    if not result["x"]:
                        dropped[number] = f"{names.split()[0]}: {message}".rstrip(": ")
            if not dropped:
                return replace(case, args=args, answer=json.dumps(results, separators=(",", ":")))
            (steps,) = decode(args, self.given)
            for number, why in dropped.items():
                self.dropped.setdefault(action_of(steps[number][0]).method, why)
            kept = [step for number, step in enumerate(steps) if number not in dropped]
            args = encode([kept], given=self.given)

    def described(self, checks: Sequence[StoredCheck]) -> StoredTask:
        cases = [case for check in checks for case in check.cases]
        results = self.results_by_method(cases)
        described: StoredTask = replace(
            self._stored,
            methods={name: from_examples(values) for name, values in results.items()},
            has_oracles=any(ORACLE in case.args for case in cases),
            usual_state=self.usual_state(checks),
        )
        return described

    def watched(self, args: str) -> list[str]:
        return [state for _, state in self._observed(self.function.name, args).states]

    def _observed(self, key: str, args: str) -> Observation:
        seen = self._model.observed(self._stored, args, self.seconds_for(key, args), ["Throwable"])
        return seen if seen.answer else self._blame(key, args, seen)
