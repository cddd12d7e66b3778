"""A submitted program, as grading and feedback see it."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path

from grader import Frame, GraderFault, Submission
from grader.provisional.kinds import (
    OTHER_HASH_SEEDS,
    Assignment,
    Lookup,
    Runtime,
    StoredCase,
    languages,
    may_make_sets,
)
from grader.provisional.sandbox import Host, Stopped
from grader.provisional.support import listing, slowness
from grader.translation import tr

from .building import DoesNotCompile, Plan, build, build_trusted, plan_for
from .choosing import program_in, versions_among, with_included
from .command import host_for, shared_host
from .crashes import Crash, busy_loop_in, crash_in, file_opened
from .folders import Workspace, workspace
from .runs import input_of
from .self_test import (
    blamed,
    require_confined,
    require_working,
    self_test,
    writes_only_in_its_folder,
)
from .session import ProgramSession
from .stored import StoredProgram, allowed_languages, as_configured, time_factor
from .validators import Validator
from .working import WorkingFolders

OPENS_NO_AUTHORS_FILE = True  # Only temporary ones, and a compiler's.
_LATE_SECONDS = 0.25  # A bug that made it hang shows at once, if at all.
_CHECKING_FACTOR = 4  # How much more time a program gets that checks itself.
_MAX_SAMPLED_CHARACTERS = 100_000  # With more input, it may still be in the loop that reads it.
_NAMING_SECONDS = 1  # For turning the addresses in its samples into lines.


class ProgramRuntime(Runtime):
    def __init__(
        self,
        submission: Submission,
        assignment: Assignment,
        program: StoredProgram,
        *,
        trusted: bool = False,
    ) -> None:
        """A `trusted` program is the author's: it may be in any language, and its build is kept."""
        self._program, self._given_files = program, assignment.given_files()
        self._settings = settings = assignment.settings
        self._trusted = trusted
        self._all_hidden = all(check.hidden for check in program.checks)
        allowed = () if trusted else [each.name for each in allowed_languages(settings)]
        code, rivals = program_in(submission, assignment.name, allowed, program.starters.values())
        self._code, self.sources = with_included(code, program), code.sources
        self._notes = []
        if rivals:
            self._notes.append(
                tr("{main} was graded, and not {rivals}", main=code.main, rivals=listing(rivals))
            )
        if versions := versions_among(code):
            self._notes.append(
                tr(
                    "{files} seem versions of one file, so hand in only one",
                    files=listing(versions),
                )
            )
        self.flags = tuple(self._notes)
        self._language = as_configured(language := languages()[code.language], settings)
        factor = time_factor(language, settings, program.paces)
        self._host, self._stack = host_for(language.name, settings), ExitStack()
        self.counts, self._may_be_anyones = (
            self._host.counts,
            not trusted or bool(assignment.format),
        )
        self.pace = (1 if self.counts else self.slowness()) * settings.limits.time_scale * factor

    @classmethod
    def load(
        cls,
        submission: Submission,
        assignment: Assignment,
        functions: Sequence[StoredProgram],
        python: tuple[int, int] | None,
    ) -> "ProgramRuntime":
        return cls(submission, assignment, functions[0])

    @staticmethod
    def slowness() -> float:
        """Its handout states the limit, so a fast machine does not shorten it."""
        return max(1, slowness())

    def look_up(self, function: StoredProgram) -> Lookup:
        _ = self._folder
        suspect = file_opened(self._plan)
        return Lookup(suspect=None if suspect and self._has_files() else suspect)

    def start(self) -> ProgramSession:
        return self._session(self._host)

    def in_other_orders(self, case: StoredCase) -> Iterator[ProgramSession]:
        if self._plan.recipe.run[0] == sys.executable and may_make_sets(self.sources.values()):
            for seed in () if self.counts else OTHER_HASH_SEEDS:
                yield self._session(shared_host(self._settings.allowed_packages, hash_seed=seed))

    def notes(self) -> list[str]:
        return self._notes

    def clock(self) -> float:
        return self._host.clock()

    def confinement(self) -> tuple[str, ...]:
        held = self_test(self._host)
        if held and self._program.writes and not writes_only_in_its_folder(self._host):
            return tuple(name for name in held if name != "writing")
        return held

    def close(self) -> None:
        self._stack.close()

    def examine(self, case: StoredCase, seconds: float, *, is_late: bool) -> Crash | Frame | None:
        """Run a failing case again with any checks, to find a crash or a loop that it stays in."""
        if not self._checked or (is_late and not self._plan.recipe.checking):
            return None
        seconds = min(seconds, _LATE_SECONDS) if is_late else seconds
        plan = self._plan  # With no more memory, as the machine may have no more to give.
        command = plan.command(
            self._checked, seconds * self.pace * _CHECKING_FACTOR, self._program.output_mb
        )
        command = command._replace(checks_itself=True, stack_mb=plan.memory_mb // 4)
        given = input_of(case)
        size = sum(map(len, (given.text, *given.files.values(), *self._working.given.values())))
        if is_late and size <= _MAX_SAMPLED_CHARACTERS:
            command = command._replace(
                environment={"ALGOGRADER_SAMPLE_MS": f"{1000 * command.seconds:.0f}"},
                seconds=command.seconds + _NAMING_SECONDS * self.slowness(),
            )
        with suppress(Stopped):
            ended, _ = self._working.run(self._host, command, given)
            crash = crash_in(plan, ended.errors)
            return crash if crash.cause and crash.frames else busy_loop_in(plan, ended.errors)
        return None

    def _session(self, host: Host) -> ProgramSession:
        built = self._plan, self._folder, self._working
        return ProgramSession(host, *built, self.pace, self._validators, self._verify)

    def _has_files(self) -> bool:
        cases = (case for check in self._program.checks for case in check.cases)
        return bool(self._given_files or self._program.writes) or any(
            input_of(case).files for case in cases
        )

    @cached_property
    def _working(self) -> WorkingFolders:
        given = {name: path.read_bytes() for name, path in self._given_files.items()}
        return WorkingFolders(self._space, given, self._program.writes)

    @cached_property
    def _space(self) -> Workspace:
        return self._stack.enter_context(workspace(self._host))

    @cached_property
    def _validators(self) -> list[Validator]:
        validators = []
        for code in self._program.validators:
            require_confined(host := host_for(code.language, self._settings), code.language)
            validators.append(Validator(self._stack.enter_context(workspace(host)), code))
        return validators

    @cached_property
    def _plan(self) -> Plan:
        try:
            if self._may_be_anyones:
                require_confined(self._host, self._language.name)
            plan = plan_for(self._code, self._language, self._settings.limits.memory_mb)
        except GraderFault as fault:
            self._notes.append(str(fault))  # At home, it is the student who can install it.
            raise
        used = {*plan.places.values()}
        self.sources = {file: text for file, text in self.sources.items() if file in used}
        # Frames point only into what the student can be shown.
        return plan._replace(
            shown={f for f, t in self.sources.items() if t == self._code.sources[f]},
            slowness=self._host.slowness(),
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
            error, notes = blamed(self._host, plan, failure, is_hidden=self._all_hidden)
            self._notes += notes
            raise error from None

    @cached_property
    def _checked(self) -> Path | None:
        if not self._plan.recipe.checking:
            return self._folder
        with suppress(DoesNotCompile):  # The machine may lack the checks' libraries.
            return build(self._space, self._plan, self._space.new_folder({}), checking=True)
        return None

    def _verify(self) -> None:
        require_working(self._host, self._plan.language, self._plan.memory_mb)
