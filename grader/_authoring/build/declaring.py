"""An assignment's checks.py, loaded so that its checks can be built one by one."""

import random
from dataclasses import replace

from grader._authoring.declarations import Check, Declared, Program
from grader._authoring.programs import answerer_for
from grader._authoring.validation import declared_functions
from grader._model.assignment import Assignment

from .cases import outline_of
from .identity import identities
from .inputs import Inputs
from .tiny_cases import wanting_tiny_cases


class Declarations:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment, self.inputs = assignment, Inputs(assignment)
        random.seed(0)
        declared = [self._listed(each) for each in declared_functions(assignment).values()]
        self.answerers = {each.name: answerer_for(assignment, each) for each in declared}
        self.outlines = tuple(map(outline_of, declared))
        self.strategies = sum(map(len, map(wanting_tiny_cases, declared, self.outlines)))

    def identities(self) -> dict[str, str]:
        """Identify each function's declaration. Give nothing if they must be built in order."""
        declared = [answerer.function for answerer in self.answerers.values()]
        if isinstance(declared[0], Program):  # Each process would compile the model again.
            return {}
        found = identities(self._assignment, declared)
        return {name: f"{identity} {self.strategies}" for name, identity in found.items()}

    def close(self) -> None:
        for answerer in self.answerers.values():
            answerer.close()

    def _listed(self, function: Declared) -> Declared:
        """Run generators now and in order, as several checks may take from one."""

        def listed(check: Check) -> Check:
            key = f"{function.name}.{check.name}"
            sweep, examples = (self.inputs.listed(key, s) for s in (check.sweep, check.examples))
            return replace(check, sweep=sweep, examples=examples)

        return replace(function, checks=[*map(listed, function.checks)])
