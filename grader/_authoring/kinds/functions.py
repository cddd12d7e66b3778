"""Asking a model that is a function."""

import inspect
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from grader._authoring.answering import refuse
from grader._authoring.declarations import Function
from grader._kinds.functions.judge import FunctionJudge
from grader._model.suite import StoredCase, StoredCheck, StoredFunction, StoredTask
from grader._model.values.codec import THROWN, NotPlain, decode, encode
from grader._model.values.compare import Difference
from grader._model.values.objects import Oracle, parts, thrown
from grader._model.values.shapes import from_examples
from grader._support.errors import InputError, suggest

from .python import CONSTANTS, PythonAnswerer, PythonAuthoring, idle_setup, stub

_POSITIONAL = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)


@dataclass(frozen=True)
class FunctionAnswerer(PythonAnswerer):
    function: Function

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        """Name those that a call gives: the positional ones without a default."""
        parameters = inspect.signature(self.function.model).parameters.values()
        return tuple(p.name for p in parameters if p.kind in _POSITIONAL and p.default is p.empty)

    def verify(self) -> None:
        self.verify_model()
        if (in_place := self.function.in_place) not in (None, *self.parameters):
            advice = suggest(str(in_place), self.parameters)
            problem = f"in_place={in_place!r} is not a parameter; {advice}"
            refuse(self.assignment, self.function.name, problem)

    def answered(self, key: str, case: StoredCase) -> StoredCase:
        """The answer is empty where the model raises."""
        case = super().answered(key, case)
        if not case.answer.startswith(THROWN):
            return case
        return replace(case, answer="", raised=decode(case.answer).name)

    def answer(self, key: str, args: str) -> str:
        function, nodes = self.function, list[Any]()
        with self.asking(key, args):
            values = decode(args, self.given, lambda oracle: self.callable_for(key, oracle), nodes)
            try:
                answer = function.model(*values)
                if function.in_place:
                    answer = values[self.parameters.index(function.in_place)]
                rows = {id(node): row for row, node in enumerate(nodes)}
                origins = None if function.reuses_nodes is None else rows
                text = encode(answer, lenient=True, given=self.given, origins=origins)
            except Exception as error:
                declared = next((k for k in type(error).__mro__ if k in self.raises), None)
                if isinstance(error, NotPlain | InputError) or not declared:
                    raise
                text = encode(thrown(declared, error, function.messages))
            if function.keeps_arguments:
                self._require_unchanged(key, args, values)
            return text

    def described(self, checks: Sequence[StoredCheck]) -> StoredTask:
        function = self.function
        cases = [case for check in checks for case in check.cases]
        answers = (decode(case.answer, self.given) for case in cases if case.answer)
        annotated = self.annotated(function.model, function.in_place or "return")
        return self.stored(
            cases,
            starter=stub(f"def {function.name}({', '.join(self.parameters)}):", function.model),
            shape=annotated or from_examples(list(answers)),
            one_answer=function.one_answer,
            any_order=function.any_order,
            in_place=self.parameters.index(function.in_place) if function.in_place else None,
            keeps_arguments=function.keeps_arguments,
            reuses_nodes=function.reuses_nodes,
        )

    def faults_of_model(
        self, judge: FunctionJudge, case: StoredCase
    ) -> Iterable[Difference | None]:
        return [judge.misused_nodes(case, case.answer)]

    def _require_unchanged(self, key: str, args: str, values: list[Any]) -> None:
        originals = decode(args, self.given)
        for name, now, before in zip(self.parameters, values, originals, strict=True):
            if name == self.function.in_place or Oracle in map(type, parts(before)):
                continue
            now, before = (encode(v, lenient=True, given=self.given) for v in (now, before))
            if now != before:
                problem = f"the model changes {name} in {self.call(args)}"
                refuse(self.assignment, key, f"{problem}; copy it, or drop keeps_arguments")


class FunctionAuthoring(PythonAuthoring):
    def constants(self, function: StoredFunction) -> dict[str, str]:
        header = idle_setup(function) + f"def {function.name}({', '.join(function.parameters)}):"
        bodies = (f"return {answer}" for answer in (*CONSTANTS, *function.parameters))
        return {body: f"{header}\n    {body}\n" for body in bodies}
