"""A submission of functions or classes in Java, as grading and feedback see it."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from functools import cached_property
from typing import Any

from grader import Frame, GraderFault, Submission
from grader.provisional.kinds import (
    Assignment,
    Lookup,
    Refusal,
    Runtime,
    Settings,
    StoredCase,
    StoredClass,
    StoredFunction,
    StoredPython,
    Ungradable,
    fields_of,
    given_of,
)
from grader.provisional.sandbox import Stopped

from ..languages.loops import busy_loop
from ..programs.building import DoesNotCompile, Plan, build_trusted
from ..programs.command import host_for
from ..programs.crashes import busy_loop_in
from ..programs.folders import Workspace, workspace
from ..programs.self_test import blamed, require_confined, self_test
from ..programs.stored import as_configured
from . import NAME, forbidden
from .building import CLASSES, Built, built, built_worker, java, plan_of
from .homes import homes_in
from .literals import NOTATION
from .machines import Machines
from .names import SPECIAL_METHODS
from .outline import obscurity
from .session import JavaSession, Program
from .signatures import why_lacking, why_missing
from .sources import sources_in

OPENS_NO_AUTHORS_FILE = True
_MOST_SAMPLED, _SAMPLING_SECONDS = 100_000, 2  # Characters of a case, and time for it.


class JavaRuntime(Runtime):
    language, notation = NAME, NOTATION

    def __init__(
        self,
        submission: Submission,
        assignment: Assignment,
        functions: Sequence[StoredPython],
        *,
        is_model: bool = False,
    ) -> None:
        """A model's build is kept, and its assertions hold."""
        self._assignment, self._settings, self._is_model = assignment, assignment.settings, is_model
        self._functions = functions
        self.code = sources_in(submission, assignment, functions)
        self.sources, self.flags = self.code.own, self.code.doubts
        self.pace = self.slowness() * self._settings.limits.time_scale
        self._host, self._stack = host_for(NAME, self._settings), ExitStack()
        self._notes, self._lookups = [*self.flags], dict[str, Lookup]()

    @classmethod
    def load(
        cls,
        submission: Submission,
        assignment: Assignment,
        functions: Sequence[StoredPython],
        python: tuple[int, int] | None,
    ) -> "JavaRuntime":
        return cls(submission, assignment, functions)

    @classmethod
    def apart(
        cls, submission: Submission, functions: Sequence[StoredPython]
    ) -> list[list[StoredPython]]:
        """Python's modules mean nothing here, and one compilation is far cheaper than several."""
        return [[*functions]]

    @classmethod
    def written(cls, submission: Submission, assignment: Assignment, names: Sequence[str]) -> int:
        try:
            sources = sources_in(submission, assignment, ())
        except Ungradable:
            return 0
        return sum(any(home.is_written for home in homes_in(sources.own, name)) for name in names)

    @classmethod
    def refused_settings(
        cls, function: StoredPython, settings: Settings
    ) -> Iterator[tuple[tuple[str, ...], str]]:
        try:
            as_configured(java(), settings)
        except ValueError as error:
            yield ("compilers",), str(error)
        if obstacle := settings.languages and _obstacle(function):
            problem = f"{function.name} cannot be graded in Java, as it has {obstacle}"
            yield ("languages",), f"{problem}; leave it out of functions, or leave Java out"

    @classmethod
    def can_forbid(cls, name: str, assignment: Assignment) -> bool:
        return forbidden.is_of_library(name) or forbidden.is_given(name, assignment)

    def look_up(self, function: StoredPython) -> Lookup:
        if function.name not in self._lookups:
            self._lookups[function.name] = self._looked_up(function)
        return self._lookups[function.name]

    def start(self) -> JavaSession:
        return JavaSession(self._program, self._program.machines.take())

    def notes(self) -> list[str]:
        return self._notes

    def confinement(self) -> tuple[str, ...]:
        return self_test(self._host)

    def close(self) -> None:
        self._stack.close()

    def busy_loop(self, function: StoredPython, case: StoredCase) -> Frame | None:
        """Run a case again, and find a loop that it never leaves. Compiled code hides its lines."""
        if len(case.args) > _MOST_SAMPLED:
            return None
        plan = self._plan._replace(language=java()._replace(read_busy_loop=busy_loop))
        session = JavaSession(self._program, self._program.machines.new("-Xint"))
        with closing(session), suppress(Stopped):
            return busy_loop_in(plan, session.samples(function, case, _SAMPLING_SECONDS))
        return None

    def _looked_up(self, function: StoredPython) -> Lookup:
        home, (folder, failure, failures) = self.code.homes.get(function.name), self._built
        if not home:
            if failure:  # A slip in the syntax may have hidden it.
                self._notes.append(str(self._blamed(failure)))
            return Lookup(refusal=Refusal("missing", why_missing(self.code, function)))
        if home.file in failures:
            error = self._blamed(failures[home.file])
            return Lookup(refusal=Refusal(error.status, str(error), error.location))
        methods = home.methods if isinstance(function, StoredFunction) else ()
        fitting = [each for each in methods if len(each.parameter_types) == function.arity]
        first = (*sorted(fitting, key=obscurity), *methods, home.type)[0]
        location = self._plan.code.frame(home.file, first.line, first.name)
        if methods and not fitting:
            message = why_lacking(self.code, function, function.name)
            return Lookup(location, Refusal("missing", message, location))
        if not (bans := self._bans).entries:
            return Lookup(location)
        return forbidden.judged(bans, self.code, home, folder / CLASSES)._replace(location=location)

    @cached_property
    def _bans(self) -> forbidden.Bans:
        """The other entries are for Python, whose `list.sort` is not Java's."""
        entries = [e for e in self._settings.forbidden if self.can_forbid(e, self._assignment)]
        return forbidden.Bans(entries, self._functions)

    @cached_property
    def _space(self) -> Workspace:
        return self._stack.enter_context(workspace(self._host))

    @cached_property
    def _plan(self) -> Plan:
        try:
            if not self._is_model:
                require_confined(self._host, NAME)
            return plan_of(self.code, self._assignment)
        except GraderFault as fault:
            self._notes.append(str(fault))  # At home, it is the student who can install it.
            raise

    @cached_property
    def _built(self) -> Built:
        try:
            if self._is_model:
                return Built(build_trusted(self._space, self._plan))
            return built(self._space, self._plan, self.code, self._assignment)
        except DoesNotCompile as failure:
            raise self._blamed(failure) from None

    def _blamed(self, failure: DoesNotCompile) -> Ungradable:
        """Raises GraderFault if the compiler is to blame."""
        is_hidden = all(check.hidden for each in self._functions for check in each.checks)
        error, notes = blamed(self._host, self._plan, failure, is_hidden=is_hidden)
        self._notes += notes
        return error

    @cached_property
    def _program(self) -> Program:
        names = [*filter(forbidden.is_of_library, self._settings.forbidden)]
        folders = self._built.folder, built_worker(self._space)
        if not any(folder.is_relative_to(self._space.root) for folder in folders):
            self._stack.close()  # Both are in the cache, and a model may never be closed.
        machines = Machines(self._host, self._plan, *folders, names, asserts=self._is_model)
        self._stack.callback(machines.close)
        classes: dict[str, Any] = given_of(self._assignment).classes
        fields = {name: fields_of(kind) for name, kind in classes.items()}
        return Program(self.code, self._plan, machines, fields, self.pace)


def _obstacle(function: StoredPython) -> str:
    methods = function.methods if isinstance(function, StoredClass) else ()
    if operators := [m for m in methods if m.startswith("__") and m not in SPECIAL_METHODS]:
        return f"the step {operators[0]}"
    if function.has_oracles:
        return "oracles"
    if function.setup:
        return "a setup"
    if function.signatures.get(NAME) == ():
        return "bytes, enums, or objects of a class that given_files/ lacks in Java"
    return ""
