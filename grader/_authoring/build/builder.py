"""The steps of a build. Each gets a job, and may run in any of the build's processes."""

import hashlib
import random
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import msgspec

from grader._assignments.finding import from_folder
from grader._assignments.limits import Watchdog
from grader._assignments.suite_files import write_suite
from grader._authoring.answering import Answerer, answerer_for
from grader._authoring.authoring import authoring_for
from grader._authoring.cache.pieces import OUTLINE, Request
from grader._authoring.cache.staleness import CONTENTS, digests, languages_built_for
from grader._authoring.declarations import Check, Declaration
from grader._authoring.validation import declared_functions
from grader._model.assignment import Assignment
from grader._model.suite import StoredCase, StoredCheck, StoredSuite, StoredTask
from grader._plugins.kinds import other_languages
from grader._support.errors import InputError

from .cases import answered_check, function_of, outline_of
from .families import with_families
from .inputs import Inputs
from .probes import with_probes
from .reads import Reads
from .tiny_cases import wanting_tiny_cases, with_tiny_cases


class Answers(NamedTuple):
    """One check with its cases, and what else making them showed."""

    check: StoredCheck
    reads: set[str]
    warnings: list[str]
    learnt: object


class Plan(NamedTuple):
    checks: dict[int, int]  # For the number of each function to build, how many it has.
    in_order: bool


class Builder:
    def __init__(self, request: Request, output: Path) -> None:
        self.assignment = _as_built(from_folder(Path(request.folder)), request.languages)
        self._request, self._output = request, output
        self._reads, self._inputs = Reads(self.assignment), Inputs(self.assignment)
        # Taken first, so that an edit during the build is not taken for part of it.
        self._contents = digests(self.assignment, [CONTENTS])

    def close(self) -> None:
        for answerer in vars(self).get("_answerers", ()):
            answerer.close()

    def outline(self, _: None, watchdog: Watchdog) -> Plan:
        if self.assignment.format:
            watchdog.start("")  # Whatever it runs has limits of its own.
            whole, warnings = authoring_for(self.assignment, self.assignment.format).built()
            self._write(OUTLINE, whole, self._digest_of(*whole), warnings)
            return Plan({}, in_order=True)
        outlines = [*map(outline_of, self._answerers)]
        watchdog.start("")
        whole, warnings = self._undeclared([each.name for each in outlines])
        digest = self._digest_of(*whole) if whole else ""
        self._write(OUTLINE, [*outlines, *map(self._with_hints, whole)], digest, warnings)
        if not outlines:
            return Plan({}, in_order=True)
        declared = (check for each in self._answerers for check in each.function.checks)
        # Each process would build again a model that runs outside it.
        in_order = self._answerers[0].runs_outside or self._inputs.may_share_state(declared)
        checks = {
            number: len(each.function.checks)
            for number, each in enumerate(self._answerers)
            if in_order or self._request.wants(each.function.name)
        }
        return Plan(checks, in_order)

    def answer(self, job: tuple[int, int], watchdog: Watchdog) -> Answers:
        answerer = self._answerers[job[0]]
        random.seed(0)  # Whatever ran here before.
        check = answerer.function.checks[job[1]]
        stored = answered_check(answerer, self._inputs, check, self._request.seeds, watchdog)
        warnings = self._inputs.warnings[stored.id]
        return Answers(stored, self._reads.names(), warnings, answerer.learnt())

    def finish(self, job: tuple[int, list[Answers]], watchdog: Watchdog) -> None:
        number, answers = job
        answerer, names = self._answerers[number], [a.function.name for a in self._answerers]
        for each in answers:
            answerer.learn(each.learnt)
        warnings = [line for each in answers for line in each.warnings]
        function = function_of(answerer, [each.check for each in answers], warnings, watchdog)
        function = self._with_signatures(function)
        digest = self._digest_of(function)
        random.seed(0)
        shares = sum(len(wanting_tiny_cases(a.function, outline_of(a))) for a in self._answerers)
        function = with_tiny_cases(answerer, function, shares, watchdog)
        function = with_families(answerer, function, watchdog)

        def answer(args: str) -> StoredCase | None:
            with answerer.timed(watchdog, function.name, args):
                return answerer.if_it_can(args)

        watchdog.start("")  # Known mistakes have limits of their own.
        mistakes = authoring_for(self.assignment, function.kind).entries("mistakes", names)
        function = with_probes(self.assignment, function, mistakes, answer)
        reads = {name for each in answers for name in each.reads}
        self._write(str(number), [function], digest, warnings, reads)

    def _undeclared(self, taken: Collection[str]) -> tuple[list[StoredTask], list[str]]:
        """Build the tasks that are files of their own."""
        built = [authoring_for(self.assignment, kind).built() for kind in self.assignment.kinds]
        whole = [task for tasks, _ in built for task in tasks]
        for name, count in Counter([*taken, *(task.name for task in whole)]).items():
            if count > 1:
                raise InputError(
                    f"{self.assignment.folder}: {count} tasks are called {name}; rename one"
                )
        return whole, [line for _, lines in built for line in lines]

    def _with_signatures(self, task: StoredTask) -> StoredTask:
        signatures = {
            each: authoring_for(self.assignment, task.kind, each).signatures(task.in_language(each))
            for each in other_languages(self.assignment.settings, task.kind)
        }
        return msgspec.structs.replace(task, signatures=signatures) if signatures else task

    def _with_hints(self, task: StoredTask) -> StoredTask:
        mistakes = authoring_for(self.assignment, task.kind).entries("mistakes", [task.name])
        return with_probes(self.assignment, task, mistakes, lambda args: None) if mistakes else task

    @cached_property
    def _answerers(self) -> list[Answerer]:
        random.seed(0)
        declared = declared_functions(self.assignment).values()
        return [answerer_for(self.assignment, self._listed(each)) for each in declared]

    def _listed(self, function: Declaration) -> Declaration:
        """Run generators now and in order, as several checks may take from one."""

        def listed(check: Check) -> Check:
            key = f"{function.name}.{check.name}"
            sweep, examples = (self._inputs.listed(key, s) for s in (check.sweep, check.examples))
            return replace(check, sweep=sweep, examples=examples)

        return replace(function, checks=[*map(listed, function.checks)])

    def _digest_of(self, *functions: StoredTask) -> str:
        """Identify all that decides their scores."""
        modules = (path for path in self.assignment.public_modules() if path.stem != "figures")
        parts = *map(msgspec.json.encode, functions), *(path.read_bytes() for path in modules)
        return hashlib.sha256(b"".join(parts)).hexdigest()

    def _write(
        self,
        name: str,
        functions: Iterable[StoredTask],
        digest: str = "",
        warnings: Iterable[str] = (),
        read_elsewhere: Iterable[str] = (),
    ) -> None:
        piece = StoredSuite(
            digest=digest,
            source="",
            seeds=self._request.seeds,
            functions=tuple(functions),
            reads=digests(self.assignment, {*self._reads.names(), *read_elsewhere})
            | self._contents,
            warnings=tuple(warnings),
        )
        write_suite(piece, self._output / name)


def _as_built(assignment: Assignment, languages: tuple[str, ...]) -> Assignment:
    """An author's own code needs no protection, and gives the same cases for every sandbox."""
    if assignment.format:  # It may be anyone's.
        return assignment
    settings = msgspec.structs.replace(assignment.settings, sandbox="native")
    if languages != languages_built_for(assignment):  # A course has chosen others.
        settings = msgspec.structs.replace(settings, languages=languages)
    return replace(assignment, settings=settings)
