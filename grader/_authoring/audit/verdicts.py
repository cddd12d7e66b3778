"""Testing an assignment's checks, by grading programs whose verdicts are known."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace as with_fields
from fractions import Fraction
from typing import get_args

from msgspec.structs import replace

from grader._authoring.authoring import authoring_for, authoring_of
from grader._authoring.catalogue import Entry, Folder, function_names, in_any_language
from grader._authoring.starters import handed_in
from grader._authoring.syntax import import_problems, read_source
from grader._intake.sources import language_of
from grader._model.assignment import STARTER
from grader._model.result import CheckResult, Result
from grader._model.suite import StoredCheck, StoredTask, Suite, public_part, with_more_time
from grader._plugins.kinds import other_languages, part_of
from grader._runtime.python.sandboxes import uses_wasm
from grader._support.machine import quiet_reading

from .lines import MARGIN, AuditLine, Grade, within_margin

CONSTANT_SHARE = Fraction(1, 10)
_EDGE_CASES = 3  # The most inputs that a check of an edge case has.


class Audit:
    def __init__(
        self, suite: Suite, grade: Grade, only: Sequence[str] = (), *, margins: bool = False
    ) -> None:
        self._authoring = authoring_of(suite)  # It goes by the languages that students may use.
        if not suite.assignment.format:
            suite = with_fields(suite, assignment=in_any_language(suite.assignment))
        if margins and not (suite.assignment.format or uses_wasm(suite.assignment.settings)):
            # Undo the rounding of this machine's speed, which would widen some.
            suite = with_more_time(
                suite,
                quiet_reading() / part_of(suite.stored.functions[0].kind, "runtime").slowness(),
            )
        self._suite, self._graded, self._margins = suite, grade, margins
        self._functions = suite.chosen(only)
        self._own_kinds = {suite.assignment.format, *suite.assignment.kinds}
        self._public = with_fields(suite, stored=public_part(suite.stored))

    def findings(self, *, without: Collection[Folder] = ()) -> Iterator[AuditLine]:
        assignment = self._suite.assignment
        for problem in import_problems(assignment):
            yield AuditLine("public files", problem, problem=True)
        if declared := [each for each in self._functions if each.kind not in self._own_kinds]:
            yield from self._of_declared(declared, without)
        chosen = replace(self._suite.stored, functions=tuple(self._functions))
        for kind in sorted(self._own_kinds & {each.kind for each in self._functions}):
            suite = with_fields(self._suite, stored=chosen)
            yield from authoring_for(assignment, kind).audit(
                suite, self._graded, margins=self._margins
            )

    def _of_declared(
        self, functions: Sequence[StoredTask], without: Collection[Folder]
    ) -> Iterator[AuditLine]:
        names = function_names(self._suite)
        folders = {folder: self._authoring.entries(folder, names) for folder in get_args(Folder)}
        for function in functions:
            name = function.name
            own = {
                folder: [e for e in found if name in e.functions and folder not in without]
                for folder, found in folders.items()
            }
            yield AuditLine(name, "")
            model = self._authoring.model(function, names)
            for entry in (model, *own["alternatives"]):
                yield self._right(entry, name)
            yield from self._starters(function)
            yield self._constants(function)
            for entry in own["slow"]:
                yield self._slow(entry, name)
            for entry in own["mistakes"]:
                yield self._mistake(entry, function)

    def wholly_public(self) -> list[str]:
        """Name the functions for which copying the public answers would earn full marks."""
        return [f.name for f in self._functions if not any(c.fresh or c.hidden for c in f.checks)]

    def _grade(self, entry: Entry, name: str, suite: Suite | None = None) -> Result:
        return self._graded(suite or self._suite, self._authoring.submission(entry), [name])

    def _written(self, source: str, name: str, suffix: str = ".py") -> Result:
        path = self._suite.assignment.folder / f"starter{suffix}"
        return self._grade(Entry(path, "", (), source), name)

    def _right(self, entry: Entry, name: str) -> AuditLine:
        result = self._grade(entry, name)
        if failed := _failed(result):
            return AuditLine(entry.name, f"is right, but fails {_account(result, failed[0])}", True)
        return self._within_margin(entry, result.checks, "full marks")

    def _within_margin(
        self, entry: Entry, checks: Sequence[CheckResult], verdict: str
    ) -> AuditLine:
        return within_margin(entry.name, checks if self._margins else (), verdict)

    def _starters(self, function: StoredTask) -> Iterator[AuditLine]:
        assignment = self._suite.assignment
        if (file := assignment.folder / "starter.py").is_file():
            read_source(assignment, file)  # Refuses one that does not parse.
        starters = self._authoring.starters(self._suite)
        for language in other_languages(assignment.settings, function.kind):
            own = [key for key in starters if getattr(language_of(key), "name", "") == language]
            if own:
                files = {key: starters.pop(key) for key in own}
                yield self._compiled_starter(f"{STARTER} in {language}", files, function)
        if starters and (function.modules or not all(key.startswith(".") for key in starters)):
            results = {
                STARTER: self._graded(
                    self._suite, handed_in(self._suite, starters), [function.name]
                )
            }
        else:
            results = {
                f"{STARTER}{suffix}": self._written(source, function.name, suffix)
                for suffix, source in starters.items()
            }
        yield from (_of_starter(subject, result) for subject, result in results.items())

    def _compiled_starter(
        self, subject: str, files: dict[str, str], function: StoredTask
    ) -> AuditLine:
        result = self._graded(self._suite, handed_in(self._suite, files), [function.name])
        if result.flags:
            return AuditLine(subject, f"{result.flags[0]}; mend it", True)
        return _of_starter(subject, result)

    def _constants(self, function: StoredTask) -> AuditLine:
        has_points = any(
            key.startswith(f"{function.name}.") for key in self._suite.assignment.settings.points
        )
        points, best = self._suite.points, Fraction()
        total = sum((points[check.id] for check in function.checks), Fraction())
        # A check of one edge case has one answer, and its default share is not the author's doing.
        edges = {c.id for c in function.checks if _is_edge_case(c)} if not has_points else set()
        edges = edges if len(edges) < len(function.checks) else set()
        constants = authoring_for(self._suite.assignment, function.kind).constants(function)
        for words, source in constants.items():
            checks = self._written(source, function.name).checks
            passed = [c.id for c in checks if c.status == "passed" and c.id not in edges]
            share = sum((points[check] for check in passed), Fraction()) / (total or 1)
            if share > CONSTANT_SHARE:
                text = f"`{words}` earns {float(share):.0%}, from {', '.join(passed)}"
                return AuditLine("constants", f"{text}; add inputs with other answers", True)
            best = max(best, share)
        aside = ", edge cases aside" if edges else ""
        return AuditLine("constants", f"at most {float(best):.0%}{aside}")

    def _slow(self, entry: Entry, name: str) -> AuditLine:
        result = self._grade(entry, name)
        failed = _failed(result)
        if not failed:
            return AuditLine(entry.name, "is slow, but gets full marks; use larger inputs", True)
        if failed[0].credit is not None:
            return AuditLine(entry.name, f"earns {failed[0].credit:.0%} of {failed[0].id}")
        if failed[0].kind == "efficiency" and failed[0].over_budget:
            return AuditLine(entry.name, f"over the budget of {failed[0].id}")
        if failed[0].kind != "efficiency" or failed[0].status not in ("timeout", "memory"):
            return AuditLine(entry.name, f"is right, but fails {_account(result, failed[0])}", True)
        verdict = f"too slow for {failed[0].id}"
        if self._margins:
            if not _failed(self._grade(entry, name, with_more_time(self._suite, MARGIN))):
                text = f"passes with {MARGIN} times the limit of {failed[0].id}; use larger inputs"
                return AuditLine(entry.name, text, True)
            verdict += f", and still slow with {MARGIN} times the time"
        return self._within_margin(
            entry, [c for c in result.checks if c.kind == "correctness"], verdict
        )

    def _mistake(self, entry: Entry, function: StoredTask) -> AuditLine:
        name = function.name
        is_public = any(each.name == name for each in self._public.stored.functions)
        result = self._grade(entry, name, self._public) if is_public else None
        if not result or not (failed := _failed(result)):
            if failed := _failed(self._grade(entry, name)):
                return AuditLine(
                    entry.name, f"is caught by {failed[0].id}, but by no public case; add one", True
                )
            if self._suite.assignment.kinds:  # Their own audit says whether anything catches it.
                return AuditLine(entry.name, "is not caught by these checks")
            return AuditLine(
                entry.name, "is not caught; add a check with an input that it fails", True
            )
        if result.flags or failed[0].status == "missing":
            return AuditLine(entry.name, f"fails {_account(result, failed[0])}", True)
        caught = "caught by " + ", ".join(check.id.partition(".")[2] for check in failed)
        diagnoses = [check.diagnosis for check in failed if check.diagnosis]
        others = {mistake.hint for mistake in function.mistakes} - {entry.hint}
        for diagnosis in diagnoses:
            if diagnosis.hint in others:
                return AuditLine(
                    entry.name, f"gets the hint of {diagnosis.id}; {_TELL_APART}", True
                )
        if diagnoses:
            is_own = diagnoses[0].hint == entry.hint
            return AuditLine(entry.name, caught if is_own else f"{caught} (as {diagnoses[0].id})")
        own = next((m.fingerprint for m in function.mistakes if m.id == entry.path.stem), None)
        if twins := [
            m.id for m in function.mistakes if m.fingerprint == own and m.hint != entry.hint
        ]:
            return AuditLine(entry.name, f"answers like {', '.join(twins)}; {_TELL_APART}", True)
        return AuditLine(entry.name, f"{caught} (no small case shows it, so its hint is not given)")


_TELL_APART = "add a small input on which they differ, or give both one hint"


def _of_starter(subject: str, result: Result) -> AuditLine:
    if result.score != 0:
        return AuditLine(subject, f"earns {result.score} points, and must earn none", True)
    if result.checks[0].status == "missing":
        return AuditLine(subject, f"{result.checks[0].message}; declare it", True)
    return AuditLine(subject, "no marks")


def _is_edge_case(check: StoredCheck) -> bool:
    is_plain = check.kind == "correctness" and not (check.fresh or check.runs)
    return is_plain and len({case.args for case in check.public}) <= _EDGE_CASES


def _failed(result: Result) -> list[CheckResult]:
    return [check for check in result.checks if check.status not in ("passed", "skipped")]


def _account(result: Result, check: CheckResult) -> str:
    call = f" [{check.counterexample.call[:200]}]" if check.counterexample else ""
    return "; ".join([f"{check.id}: {check.message}{call}", *result.flags])
