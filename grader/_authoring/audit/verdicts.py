"""Testing an assignment's checks, by grading programs whose verdicts are known."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace as with_fields
from fractions import Fraction
from typing import NamedTuple, get_args

from grader._assignments.handout import starters
from grader._authoring.catalogue import (
    Entry,
    Folder,
    entries,
    function_names,
    in_any_language,
    model_entry,
    program_entry,
    submission_of,
)
from grader._authoring.privacy import import_problems
from grader._authoring.syntax import read_source
from grader._feedback.diagnosis import ENGINE_RULES
from grader._model.result import CheckResult, Result
from grader._model.suite import StoredCheck, StoredFunction, Suite, public_part

from .margins import Grade, at_true_speed, with_more_time

MARGIN = 3
CONSTANT_SHARE = Fraction(1, 10)
_EDGE_CASES = 3  # The most inputs that a check of an edge case has.
_CONSTANTS = ("None", "0", "True", "False", "[]")

_OUTPUTS = ("0", "1", "-1", "YES", "NO")


class AuditLine(NamedTuple):
    subject: str
    text: str
    problem: bool = False
    skipped: bool = False


class Audit:
    def __init__(
        self, suite: Suite, grade: Grade, only: Sequence[str] = (), *, margins: bool = False
    ) -> None:
        suite = with_fields(suite, assignment=in_any_language(suite.assignment))
        suite = at_true_speed(suite) if margins else suite
        self._suite, self._graded, self._margins = suite, grade, margins
        self._functions = suite.chosen(only)
        self._public = with_fields(suite, stored=public_part(suite.stored))

    def findings(self, *, without: Collection[Folder] = ()) -> Iterator[AuditLine]:
        assignment = self._suite.assignment
        for problem in import_problems(assignment):
            yield AuditLine("public files", problem, problem=True)
        names = function_names(self._suite)
        folders = {
            folder: entries(assignment, folder, names, is_program=self._suite.stored.is_program)
            for folder in get_args(Folder)
        }
        for function in self._functions:
            name = function.name
            own = {
                folder: [e for e in found if name in e.functions and folder not in without]
                for folder, found in folders.items()
            }
            yield AuditLine(name, "")
            file = function.program.model
            model = (
                program_entry(assignment.folder / file) if file else model_entry(assignment, names)
            )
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
        submission = submission_of(self._suite.assignment, entry)
        return self._graded(suite or self._suite, submission, [name])

    def _written(self, source: str, name: str, suffix: str = ".py") -> Result:
        path = self._suite.assignment.folder / f"starter{suffix}"
        return self._grade(Entry(path, "", (), source, self._suite.stored.is_program), name)

    def _right(self, entry: Entry, name: str) -> AuditLine:
        result = self._grade(entry, name)
        if failed := _failed(result):
            return AuditLine(entry.name, f"is right, but fails {_account(result, failed[0])}", True)
        return self._within_margin(entry, result.checks, "full marks")

    def _within_margin(
        self, entry: Entry, checks: Sequence[CheckResult], verdict: str
    ) -> AuditLine:
        if not self._margins or not checks:
            return AuditLine(entry.name, verdict)
        tightest = min(checks, key=_margin)
        text = f"{_margin(tightest):.1f} times within the limit of {tightest.id}"
        if _margin(tightest) < MARGIN:
            return AuditLine(entry.name, f"is only {text}; allow it more seconds", True)
        return AuditLine(entry.name, f"{verdict}, {text}")

    def _starters(self, function: StoredFunction) -> Iterator[AuditLine]:
        assignment = self._suite.assignment
        if (file := assignment.folder / "starter.py").is_file():
            read_source(assignment, file)  # Refuses one that does not parse.
        for suffix, source in starters(self._suite).items():
            result, subject = self._written(source, function.name, suffix), f"starter{suffix}"
            if result.score != 0:
                yield AuditLine(subject, f"earns {result.score} points, and must earn none", True)
            elif result.checks[0].status == "missing":
                yield AuditLine(subject, f"{result.checks[0].message}; declare it", True)
            else:
                yield AuditLine(subject, "no marks")

    def _constants(self, function: StoredFunction) -> AuditLine:
        has_points = any(
            key.startswith(f"{function.name}.") for key in self._suite.assignment.settings.points
        )
        points, best = self._suite.points, Fraction()
        total = sum((points[check.id] for check in function.checks), Fraction())
        # A check of one edge case has one answer, and its default share is not the author's doing.
        edges = {c.id for c in function.checks if _is_edge_case(c)} if not has_points else set()
        edges = edges if len(edges) < len(function.checks) else set()
        answers = *_CONSTANTS, *(function.parameters if function.kind == "function" else ())
        verb, answers = ("print", _OUTPUTS) if function.kind == "program" else ("return", answers)
        for answer in answers:
            checks = self._written(_constant(function, answer), function.name).checks
            passed = [c.id for c in checks if c.status == "passed" and c.id not in edges]
            share = sum((points[check] for check in passed), Fraction()) / (total or 1)
            if share > CONSTANT_SHARE:
                text = f"`{verb} {answer}` earns {float(share):.0%}, from {', '.join(passed)}"
                return AuditLine("constants", f"{text}; add inputs with other answers", True)
            best = max(best, share)
        return AuditLine(
            "constants", f"at most {float(best):.0%}" + ", edge cases aside" * bool(edges)
        )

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

    def _mistake(self, entry: Entry, function: StoredFunction) -> AuditLine:
        name = function.name
        is_public = any(each.name == name for each in self._public.stored.functions)
        result = self._grade(entry, name, self._public) if is_public else None
        if not result or not (failed := _failed(result)):
            if failed := _failed(self._grade(entry, name)):
                return AuditLine(
                    entry.name, f"is caught by {failed[0].id}, but by no public case; add one", True
                )
            return AuditLine(
                entry.name, "is not caught; add a check with an input that it fails", True
            )
        if result.flags or failed[0].status == "missing":
            return AuditLine(entry.name, f"fails {_account(result, failed[0])}", True)
        caught = "caught by " + ", ".join(check.id.partition(".")[2] for check in failed)
        diagnoses = [check.diagnosis for check in failed if check.diagnosis]
        for diagnosis in diagnoses:
            if diagnosis.hint != entry.hint and diagnosis.id not in ENGINE_RULES:
                return AuditLine(
                    entry.name, f"gets the hint of {diagnosis.id}; {_TELL_APART}", True
                )
        if diagnoses:
            ruled = diagnoses[0].hint != entry.hint
            return AuditLine(entry.name, caught + f" (as {diagnoses[0].id})" * ruled)
        own = next((m.fingerprint for m in function.mistakes if m.id == entry.path.stem), None)
        if twins := [
            m.id for m in function.mistakes if m.fingerprint == own and m.hint != entry.hint
        ]:
            return AuditLine(entry.name, f"answers like {', '.join(twins)}; {_TELL_APART}", True)
        return AuditLine(entry.name, f"{caught} (no small case shows it, so its hint is not given)")


_TELL_APART = "add a small input on which they differ, or give both one hint"


def _is_edge_case(check: StoredCheck) -> bool:
    is_plain = check.kind == "correctness" and not (check.fresh or check.runs)
    return is_plain and len({case.args for case in check.public}) <= _EDGE_CASES


def _constant(function: StoredFunction, answer: str) -> str:
    if function.kind == "program":
        return f"print({answer!r})\n"
    if function.kind == "function":
        return f"def {function.name}({', '.join(function.parameters)}):\n    return {answer}\n"
    members = (
        f"    {name} = {answer if name in function.properties else f'lambda *_: {answer}'}\n"
        for name in function.methods
        if name != "__init__"
    )
    return f"class {function.name}:\n    def __init__(*_): pass\n{''.join(members)}"


def _failed(result: Result) -> list[CheckResult]:
    return [check for check in result.checks if check.status not in ("passed", "skipped")]


def _account(result: Result, check: CheckResult) -> str:
    call = f" [{check.counterexample.call[:200]}]" if check.counterexample else ""
    return "; ".join([f"{check.id}: {check.message}{call}", *result.flags])


def _margin(check: CheckResult) -> float:
    return (check.cpu_limit or 0) / max(check.cpu_seconds or 0, 0.0001)
