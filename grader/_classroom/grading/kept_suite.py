"""The suite beside a class's results. It is an assignment folder, so any command can replay it."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from dataclasses import replace as with_fields
from importlib.metadata import version
from pathlib import Path

import msgspec

from grader._assignments.suite_files import read_suite, write_suite
from grader._authoring.cache.staleness import is_current
from grader._model.assignment import (
    GIVEN_FILES,
    PUBLIC_FILES,
    SETTINGS_FILE,
    STARTER,
    SUITE_FILE,
    Assignment,
)
from grader._model.submission import digest_of
from grader._model.suite import StoredSuite, Suite, resolved_settings
from grader._pipeline.suites import stored_suite, suite_of
from grader._plugins.hooks import PROJECT
from grader._runtime.python.sandboxes import uses_wasm
from grader._support.errors import InputError
from grader._support.files import write_atomically


@dataclass(frozen=True)
class KeptSuite:
    folder: Path
    suite: Suite
    unsaved: StoredSuite | None  # With every function, so that settings can change later.

    def rules(self) -> str:
        """Identify all that, beside a submission, decides its verdicts and their explanations."""
        assignment, stored = self.suite.assignment, self.suite.stored
        settings = assignment.settings
        code = {
            name: text
            for name, text in self._public_files().items()
            if name.endswith(".py") or "/" in name
        }
        facts = (
            (version(PROJECT), assignment.name, stored.digest, stored.source, digest_of(code)),
            (settings.limits, sorted(settings.allowed_packages), sorted(settings.forbidden)),
            (settings.suggest_edits, settings.near_miss, settings.languages, settings.language),
            (settings.compilers, uses_wasm(settings)),
            [(check.id, check.hidden) for each in stored.functions for check in each.checks],
        )
        return hashlib.sha256(msgspec.json.encode(facts)).hexdigest()

    def has_other_settings(self) -> bool:
        """Say whether the folder was saved with other settings, or another seed."""
        with suppress(FileNotFoundError, InputError):
            settings = (self.folder / SETTINGS_FILE).read_bytes()
            seeds = read_suite(self.folder / SUITE_FILE).seeds
            return settings != resolved_settings(self.suite) or seeds != self.suite.stored.seeds
        return False

    def save(self) -> None:
        assignment = self.suite.assignment
        if self.folder.resolve() == assignment.folder:
            return
        if self.unsaved:
            write_suite(self.unsaved, self.folder / SUITE_FILE)
        files = self._public_files() | {SETTINGS_FILE: resolved_settings(self.suite)}
        earlier = with_fields(assignment, folder=self.folder).given_files()
        for name in {*PUBLIC_FILES, *files, *(f"{GIVEN_FILES}/{name}" for name in earlier)}:
            path = self.folder / name
            if name not in files:
                path.unlink(missing_ok=True)
            elif not path.exists() or path.read_bytes() != files[name]:
                write_atomically(path, files[name])

    def _public_files(self) -> dict[str, bytes]:
        if self.suite.assignment.format:
            return {}  # Its suite holds all of that.
        folder = self.suite.assignment.folder
        paths = (*(folder / name for name in PUBLIC_FILES), *folder.glob("starter.*"))
        files = {n: path.read_bytes() for n, path in self.suite.assignment.data_files().items()}
        for name, path in self.suite.assignment.starter_files().items():
            files[f"{STARTER}/{name}"] = path.read_bytes()
        return files | {path.name: path.read_bytes() for path in paths if path.is_file()}


def load_kept(assignment: Assignment, folder: Path) -> KeptSuite:
    """Prefer the kept cases: another machine or release of Hypothesis may draw others."""
    kept = None
    with suppress(FileNotFoundError, InputError):
        kept = read_suite(folder / SUITE_FILE)
    if kept and assignment.has_private_part and is_current(kept, assignment):
        return KeptSuite(folder, suite_of(assignment, kept), None)
    stored = stored_suite(assignment)
    return KeptSuite(folder, suite_of(assignment, stored), None if stored == kept else stored)
