"""What a kind of task does with an assignment's other files: catalogue, handout and kit."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from grader._feedback.fingerprints import PROBE_SECONDS
from grader._grading.cases import CaseRunner, Failure
from grader._model.assignment import Assignment
from grader._model.submission import Submission
from grader._model.suite import StoredCase, StoredTask, Suite
from grader._plugins.kinds import explainer_of, kind_named, part_of
from grader._plugins.registry import installed
from grader._support.errors import GraderFault, InputError

from .audit.lines import AuditLine, Grade
from .catalogue import Entry, Folder, model_entry, read_entry, runner_of, submission_of
from .starters import generated_starters, translated_starter, written_starters


@dataclass(frozen=True)
class Authoring:
    """By default, solutions are Python files, and the suite goes into a kit as it is."""

    has_mutants: ClassVar[bool] = False
    hint_form: ClassVar[str] = "a docstring"

    assignment: Assignment

    def entries(self, folder: Folder, names: Collection[str]) -> list[Entry]:
        """Read a folder of the catalogue. `names` are those of all the functions."""
        paths = sorted((self.assignment.folder / folder).glob("[!_.]*"))
        found = [entry for path in paths if (entry := self.entry(path, names))]
        for entry in found:
            if not (entry.functions or self.assignment.kinds):  # It may be for those.
                raise InputError(
                    f"{entry.path} defines none of {', '.join(names)}; define one, or start the "
                    "file's name with _ if it is a helper"
                )
            if folder == "mistakes" and not entry.hint:
                raise InputError(
                    f"{entry.path} has no hint; start the file with it, as "
                    + ("a comment" if entry.language else self.hint_form)
                )
        return found

    def entry(self, path: Path, names: Collection[str]) -> Entry | None:
        """Give nothing for a file that is no solution."""
        is_folder = bool(self.assignment.solution_modules()) and any(path.glob("**/*.py"))
        is_solution = is_folder or path.suffix == ".py"
        return read_entry(self.assignment, path, names) if is_solution else None

    def model(self, function: Any, names: Collection[str]) -> Entry:
        return model_entry(self.assignment, names)

    def submission(self, entry: Entry) -> Submission:
        return submission_of(self.assignment, entry)

    def constants(self, function: Any) -> dict[str, str]:
        """Write solutions in Python that always give one answer, by a few words on each."""
        return {}

    def starters(self, suite: Suite) -> dict[str, str]:
        """Give each by its name in a kit, or by a suffix to follow the assignment's name."""
        found = written_starters(suite) or generated_starters(suite, self._all_stubs(suite))
        return {name: translated_starter(text) for name, text in found.items()}

    def stubs(self, function: Any) -> Iterable[tuple[str, str]]:
        """Write the parts of a starter in Python, each after the module that it belongs in."""
        return ()

    def _all_stubs(self, suite: Suite) -> Iterator[tuple[str, str]]:
        for function in suite.stored.functions:
            yield from authoring_for(self.assignment, function.kind).stubs(function)

    def statement(self, suite: Suite) -> str:
        """Give the start of the handout, as Markdown."""
        tag = self.assignment.settings.language.replace("-", "_")
        for name in f"handout.{tag}.md", f"handout.{tag.partition('_')[0]}.md", "handout.md":
            if (file := self.assignment.folder / name).is_file():
                return file.read_text(encoding="utf-8-sig", errors="replace")
        return f"# {self.assignment.title}\n\n{self.usual_statement(suite)}"

    def usual_statement(self, suite: Suite) -> str:
        """Stand in for handout.md."""
        return ""

    def limits(self, suite: Suite) -> list[str]:
        """Give any lines of the handout between the statement and the points."""
        return []

    def attachments(self, suite: Suite) -> dict[str, bytes]:
        """Give any other files for students, by their names in a kit."""
        files = self.assignment.starter_files().items()
        return {name: path.read_bytes() for name, path in files if path.suffix != ".py"}

    def for_kit(self, function: Any, *, is_public: bool) -> StoredTask:
        """Leave out what a kit has no use for and, if it is public, what tells of hidden checks."""
        kept: StoredTask = function
        return kept

    def signatures(self, function: Any) -> tuple[str, ...]:
        """For a kind in another language than Python, write what students must declare."""
        raise NotImplementedError

    def packages(self, function: Any) -> Iterable[str]:
        """Name what its own code imports, which a kit must install."""
        return ()

    def can_score(self, function: Any) -> bool:
        """Say whether what `for_kit` has left can tell right from wrong."""
        return True

    def plugins(self, kind: str) -> list[str]:
        """Name the modules of the plugins that a kit needs to grade it."""
        registry, explainer = installed(), explainer_of(kind)
        return [
            *registry.providers("grader_task_kinds", kind_named(kind)),
            *(registry.providers("grader_explainers", explainer) if explainer else ()),
        ]

    # A kind with a `marker` or `files` is not in checks.py, and gives these in its place.

    def built(self) -> tuple[list[StoredTask], list[str]]:
        """Return its tasks, whole, and warnings for their author."""
        raise NotImplementedError

    def audit(self, suite: Suite, grade: Grade, *, margins: bool) -> Iterator[AuditLine]:
        raise NotImplementedError

    def missed(self, function: Any, mutant: Entry) -> str:
        """Say what shows that a mutant is wrong, though it has passed. Nothing, if nothing does."""
        return ""


def authoring_for(assignment: Assignment, kind: str, language: str = "") -> Authoring:
    authoring: type[Authoring] = part_of(kind, "authoring", language)
    return authoring(assignment)


def authoring_of(suite: Suite) -> Authoring:
    """Kinds that share an assignment share its files too, so the first speaks for all."""
    return authoring_for(suite.assignment, suite.stored.functions[0].kind)


def failure_of_mistake(runner: CaseRunner, mistake: str, case: StoredCase) -> Failure | None:
    assignment, function = runner.judge.assignment, runner.function
    authoring = authoring_for(assignment, function.kind)
    paths = (path for path in (assignment.folder / "mistakes").iterdir() if path.stem == mistake)
    if not (
        entry := next(filter(None, (authoring.entry(p, [function.name]) for p in paths)), None)
    ):
        raise GraderFault(f"mistakes/ no longer holds {mistake}")
    with runner_of(assignment, authoring.submission(entry), function) as known:
        return known.replay((), case, PROBE_SECONDS, "search")
