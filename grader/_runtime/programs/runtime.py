"""A submitted program, as grading and feedback see it."""

from contextlib import AbstractContextManager, ExitStack, nullcontext, suppress
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from grader._assignments.languages import allowed_languages, time_factor
from grader._intake import names
from grader._intake.programs import language_of, program_in
from grader._model.assignment import Assignment
from grader._model.program import ProgramCode, StoredProgram, as_bytes
from grader._model.submission import Submission, Ungradable
from grader._model.suite import StoredCase, StoredFunction
from grader._model.values.codec import decode
from grader._plugins.languages import languages
from grader._runtime.protocol import Lookup
from grader._sandbox.command import run
from grader._sandbox.connection import Stopped
from grader._support.errors import GraderFault
from grader._support.speed import slowness
from grader._support.text import listing
from grader._support.translation import tr

from .building import DoesNotCompile, Plan, build, build_trusted, plan_for
from .crashes import Crash, compile_errors, crash_in
from .folders import Workspace, workspace
from .hosts import shared_host
from .self_test import require_working, self_test
from .session import ProgramSession
from .validators import Validator

_CHECKING_FACTOR = 4  # How much more time and memory a program gets that checks itself.


class ProgramRuntime:
    def __init__(
        self,
        submission: Submission,
        assignment: Assignment,
        function: StoredFunction,
        *,
        trusted: bool = False,
    ) -> None:
        """A `trusted` program is the author's: it may be in any language, and its build is kept."""
        self._program = program = function.program
        self._settings = settings = assignment.settings
        self._trusted = trusted
        self._all_hidden = all(check.hidden for check in function.checks)
        allowed = () if trusted else [each.name for each in allowed_languages(settings)]
        code, rivals = program_in(submission, assignment.name, allowed, program.starters.values())
        self._code, self.sources = _with_included(code, program), code.sources
        self._notes = [
            tr("{main} was graded, and not {rivals}", main=code.main, rivals=listing(rivals))
        ] * bool(rivals)
        self.flags = tuple(self._notes)
        factor = time_factor(languages()[code.language], settings, program)
        # Its handout states the limit, so a fast machine does not shorten it.
        self.pace = max(1, slowness()) * settings.limits.time_scale * factor
        self._host, self._stack = shared_host(settings.allowed_packages), ExitStack()

    def look_up(self, function: StoredFunction) -> Lookup:
        _ = self._folder
        return Lookup()

    def start(self) -> ProgramSession:
        built = self._plan, self._folder
        return ProgramSession(self._host, *built, self.pace, self._validators, self._verify)

    def serving(self, function: StoredFunction) -> AbstractContextManager[None]:
        return nullcontext()  # Each run is a new process anyway.

    def notes(self) -> list[str]:
        return self._notes

    def confinement(self) -> tuple[str, ...]:
        return self_test(self._host)

    def close(self) -> None:
        self._stack.close()

    def examine(self, case: StoredCase, seconds: float) -> Crash | None:
        """Run a failing case again, with the language's checks if it has any. Only for feedback."""
        if not self._checked:
            return None
        plan = self._plan._replace(memory_mb=self._plan.memory_mb * _CHECKING_FACTOR)
        command = plan.command(
            self._checked, seconds * self.pace * _CHECKING_FACTOR, self._program.output_mb
        )
        command = command._replace(checks_itself=True, stack_mb=self._plan.memory_mb)
        with suppress(Stopped):
            ended = run(self._host, command, as_bytes(*decode(case.args)))
            crash = crash_in(plan, ended.errors)
            return crash if crash.cause and crash.frames else None
        return None

    @cached_property
    def _space(self) -> Workspace:
        return self._stack.enter_context(workspace(self._host))

    @cached_property
    def _validators(self) -> list[Validator]:
        return [Validator(self._space, code) for code in self._program.validators]

    @cached_property
    def _plan(self) -> Plan:
        try:
            plan = plan_for(self._code, self._settings.limits.memory_mb)
        except GraderFault as fault:
            self._notes.append(str(fault))  # At home, it is the student who can install it.
            raise
        used = {*plan.places.values()}
        self.sources = {file: text for file, text in self.sources.items() if file in used}
        # Frames point only into what the student can be shown.
        return plan._replace(
            shown={f for f, t in self.sources.items() if t == self._code.sources[f]}
        )

    @cached_property
    def _folder(self) -> Path:
        space, plan = self._space, self._plan
        try:
            return (
                build_trusted(space, plan)
                if self._trusted
                else build(space, plan, space.new_folder({}))
            )
        except DoesNotCompile as failure:
            errors = compile_errors(plan, failure)
            if not errors[0][1]:  # As when the disk has filled since the language last worked.
                require_working.cache_clear()
        self._verify()
        # A hidden check shows no message, but these depend on no input.
        self._notes += [message for message, _ in errors[0 if self._all_hidden else 1 :]]
        raise Ungradable("error", *errors[0])

    @cached_property
    def _checked(self) -> Path | None:
        if not self._plan.recipe.checking:
            return self._folder
        with suppress(DoesNotCompile):  # The machine may lack the checks' libraries.
            return build(self._space, self._plan, self._space.new_folder({}), checking=True)
        return None

    def _verify(self) -> None:
        require_working(self._host, self._plan.language, self._plan.memory_mb)


def _with_included(code: ProgramCode, program: StoredProgram) -> ProgramCode:
    """Put the author's files beside the student's. One of them may be where the program starts."""
    included = program.included.get(code.language, program.included.get("", {}))
    folder = code.main[: code.main.rfind("/") + 1]
    added = {folder + name: text for name, text in included.items()}
    drivers = (
        file
        for file, text in added.items()
        if names.stem(file).lower().strip("_") == "main"
        and (language := language_of(file))
        and language.name == code.language
        and language.is_main(text)
    )
    return replace(code, main=next(drivers, code.main), sources=code.sources | added)
