"""Making a task of each file of tests, by running it on the model directly and in a worker."""

import ast
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import PurePosixPath

from msgspec.structs import replace

from grader import InputError, Submission
from grader.provisional.kinds import Assignment, StoredCase, StoredCheck
from grader.provisional.support import slowness

from ..lines import replaying
from ..observations import PASSED
from ..process import MESSAGE_SECONDS, Ended
from ..reports import Collected
from ..runtime import TestsRuntime
from ..stored import RESTS_ON_ORDER, StoredTests, Test, title_from
from . import problems
from .folder import is_test_file, packages_for, read_tests, sources_in, students_modules, words_in
from .stubs import stubs_of
from .trials import Trial, directly, has_failed, in_a_worker, through, tried

_MOST_ROOM, _LEAST_ROOM = 200_000_000, 4_000_000  # Characters in one reply.
_CHARACTER_SECONDS = 6e-7  # About thrice what one costs a worker.
_REPLAY_SECONDS = 1
_MOST_NAMED, _LONGEST_TITLE = 3, 120


def built_tests(assignment: Assignment, model: Submission) -> tuple[list[StoredTests], list[str]]:
    files = read_tests(assignment)
    problems.refuse_running_text(assignment, files)
    modules = students_modules(assignment, files)
    build = _Build(assignment, model, modules)
    outlines = [_outline(assignment, file, files, modules) for file in files if is_test_file(file)]
    tasks = [task for outline in outlines if (task := build.task(outline))]
    if build.refusals:
        more = len(build.refusals) - _MOST_NAMED
        rest = f". {more} more tests are refused too" if more > 0 else ""
        raise InputError(". Also, ".join(build.refusals[:_MOST_NAMED]) + rest)
    if not tasks:
        raise InputError(f"{assignment.folder / 'tests'} has no test that runs; {_NAME_THEM}")
    checks = [check for task in tasks for check in task.checks]
    is_beside_hidden = any(check.hidden for check in checks)
    if any(check.points is not None for check in checks):  # As on Gradescope, the rest weigh 0.
        tasks = [
            replace(t, checks=tuple(replace(c, points=c.points or 0) for c in t.checks))
            for t in tasks
        ]
    tasks = [replace(task, is_beside_hidden=is_beside_hidden) for task in tasks]
    used = {file: content for task in tasks for file, content in task.files.items()}
    return tasks, [*dict.fromkeys([*build.warnings, *problems.weak_calls(used)])]


_NAME_THEM = "give each a name that starts with test"


def _outline(
    assignment: Assignment, file: str, files: dict[str, bytes], modules: tuple[str, ...]
) -> StoredTests:
    name = re.sub(r"\W", "_", str(PurePosixPath(file).relative_to("tests").with_suffix("")))
    packages = packages_for(assignment, files, modules)
    own = {"modules": modules, "module": modules[0], "packages": packages, "room": _MOST_ROOM}
    return replace(StoredTests(name, file=file, files=files), **own)


class _Build:
    def __init__(self, assignment: Assignment, model: Submission, modules: Sequence[str]) -> None:
        self._assignment, self._model = assignment, model
        texts = sources_in(model.files)
        files = assignment.solution_modules() or {modules[0]: model.main}
        self._sources = {module: texts[file] for module, file in files.items()}
        self.refusals: list[str] = []
        self.warnings: list[str] = []

    def task(self, outline: StoredTests) -> StoredTests | None:
        """Give nothing for a file that has no test to grade with, or one that is refused."""
        assignment, refused = self._assignment, len(self.refusals)
        direct = tried(assignment, directly(assignment, outline, self._model))
        kept = self._passing(outline, direct)
        if not kept or len(self.refusals) > refused:
            return None
        function, keys = self._with_needs(outline, direct), [each.key for each in kept]
        with in_a_worker(assignment, function, self._model) as runtime:
            apart = tried(assignment, through(runtime, function), keys)
        self._refuse_differences(function, direct, apart, kept)
        if len(self.refusals) > refused:
            return None
        function = self._with_tests(function, kept, apart)
        with in_a_worker(assignment, function, self._model) as runtime:
            backwards = keys[1:] and tried(assignment, through(runtime, function), keys[::-1]).all
            function = replace(function, needs_order=any(map(has_failed, backwards or ())))
            function = self._with_calls(function, apart, runtime)
        if function.needs_order and len({check.hidden for check in function.checks}) > 1:
            self.refusals.append(f"{assignment.folder / function.file} {RESTS_ON_ORDER}")
        self.warnings += problems.weak_runs(
            function, direct, apart, "\n".join(self._sources.values())
        )
        self.warnings += _about_scores(function, kept, apart)
        return function

    def _passing(self, function: StoredTests, direct: Trial) -> list[Collected]:
        """A test that the model skips, or is marked as failing, is left out."""
        kept = []
        named = [
            (None, direct.importing),
            *((c, direct.tests.get(c.key)) for c in direct.collected),
        ]
        for test, ended in ((test, ended) for test, ended in named if ended):
            name = test.name if test else "importing it"
            if not has_failed(ended):
                kept += [test] if test else []
            elif ended.report.cause == "skipped" or (test and test.may_fail):
                self.warnings.append(
                    f"{function.file}: {name} is skipped, or expected to fail, and is not graded"
                )
            else:
                place = problems.place_of(self._assignment, function, ended)
                why = problems.what_happened(ended)
                self.refusals.append(
                    f"{place}: {name} fails on your own solution ({why}); mend one of them"
                )
        return kept

    def _with_needs(self, function: StoredTests, direct: Trial) -> StoredTests:
        found = direct.all[-1].report.findings
        files = {
            file: content
            for file, content in function.files.items()
            if file in found.opened or (file.endswith(".py") and not is_test_file(file))
        }
        words = words_in(files)
        exports = {m: tuple(n for n in names if n in words) for m, names in found.exports.items()}
        mentioned = [module for module in exports if module.rpartition(".")[2] in words]
        nodes = (node for text in self._sources.values() for node in ast.walk(ast.parse(text)))
        methods = {node.name for node in nodes if isinstance(node, ast.FunctionDef)} & words
        return replace(
            function,
            files=files,
            exports=exports,
            imports=tuple(mentioned),
            module=max(mentioned, key=lambda m: len(exports[m]), default=function.module),
            methods=tuple(sorted(name for name in methods if not name.startswith("__"))),
            packages=packages_for(self._assignment, files, function.modules),
        )

    def _refuse_differences(
        self, function: StoredTests, direct: Trial, apart: Trial, kept: Sequence[Collected]
    ) -> None:
        names = {"": "importing it"} | {each.key: each.name for each in kept}
        for key, ended in {"": apart.importing, **apart.tests}.items():
            if has_failed(ended):
                why = problems.what_happened(ended)
            elif key and ended.report.score != direct.tests[key].report.score:
                why = "it gives another score"
            else:
                continue
            self.refusals.append(
                f"{problems.place_of(self._assignment, function, ended)}: {names[key]} "
                f"passes on your solution only when both are in one process ({why}): "
                f"{problems.advice_on(function, ended)}"
            )

    def _with_tests(
        self, function: StoredTests, kept: Sequence[Collected], apart: Trial
    ) -> StoredTests:
        found = [ended.report.findings for ended in apart.all]
        tests, checks = {}, []
        for number, each in enumerate(kept):
            case = StoredCase(f"[{number}]", PASSED, swept=True)
            tests[case.args] = _test(apart.tests[each.key], each.key, each.definition)
            checks.append(_check(function.name, each, case))
        programs = sorted({module for each in found for module in each.programs})
        methods = {name for each in found for name in each.asked if not name.startswith("__")}
        used = {name for ended in apart.all for name in ended.report.used}
        words = words_in(function.files) | {name for each in found for name in each.asked}
        return replace(
            function,
            checks=tuple(checks),
            tests=tests,
            importing=_test(apart.importing),
            programs=tuple(programs),
            module=function.module if function.imports or not programs else programs[0],
            methods=tuple(sorted({*function.methods, *methods})),
            room=max(_LEAST_ROOM, 8 * max(each.longest for each in found)),
            makes_objects_on_import=apart.importing.report.has_passed_values,
            stubs=tuple(
                stubs_of(
                    self._sources,
                    used | {n for ns in function.exports.values() for n in ns},
                    words,
                    [*function.imports, *programs],
                )
            ),
        )

    def _with_calls(
        self, function: StoredTests, apart: Trial, runtime: TestsRuntime
    ) -> StoredTests:
        """Keep the calls of each function or class whose answers need nothing else to be done."""
        calls = {
            key: [c for c in ended.report.findings.calls if c.module == function.module]
            for key, ended in apart.tests.items()
        }
        properties: dict[str, set[str]] = {}
        cases: dict[str, dict[str, list[StoredCase]]] = {}
        for key, call in [(each, call) for each in calls for call in calls[each]]:
            case = StoredCase(call.args, call.answer, raised=call.raised)
            cases.setdefault(call.name, {}).setdefault(key, []).append(case)
            if call.properties is not None:
                properties.setdefault(call.name, set()).update(call.properties)
        function = replace(
            function, properties={k: tuple(sorted(v)) for k, v in properties.items()}
        )
        sound = [name for name in cases if self._replays(runtime, function, name, cases[name])]
        tests = {
            args: replace(
                test, calls={n: tuple(cases[n][test.key]) for n in sound if test.key in cases[n]}
            )
            for args, test in function.tests.items()
        }
        return replace(function, tests=tests)

    def _replays(
        self,
        runtime: TestsRuntime,
        function: StoredTests,
        name: str,
        by_test: Mapping[str, Sequence[StoredCase]],
    ) -> bool:
        cases = [case for each in by_test.values() for case in each][::-1]
        runner = replaying(runtime.python, self._assignment, function, name, cases)
        with closing(runtime.python.start()) as worker:
            return not runner.first_failure(worker, cases, _REPLAY_SECONDS)


def _test(ended: Ended, key: str = "", definition: str = "") -> Test:
    """Its allowances are counted, or rounded far, so that building again gives the same suite."""
    report, own = ended.report, ended.own_seconds / slowness()
    spare = report.messages * MESSAGE_SECONDS + report.findings.characters * _CHARACTER_SECONDS
    own = 4 ** math.ceil(math.log(own, 4)) if own > 1 and key else 0
    return Test(key, definition, report.findings.asked, round(spare, 1), own)


def _check(function: str, test: Collected, case: StoredCase) -> StoredCheck:
    _, bracket, parameters = test.name.partition("[")
    title = f"{test.doc} {bracket}{parameters}".strip() if test.doc else title_from(test.name)
    title = title if len(title) <= _LONGEST_TITLE else f"{title[:_LONGEST_TITLE]}…"
    check_id = f"{function}.{test.name}"
    strategy = check_id if test.is_drawn else ""
    check = StoredCheck(
        check_id, title, "correctness", test.seconds or None, test.is_hidden, strategy, (case,), ()
    )
    return replace(check, points=test.weight, requires=())


def _about_scores(function: StoredTests, kept: Sequence[Collected], apart: Trial) -> Iterator[str]:
    for test in kept:
        report, start = apart.tests[test.key].report, f"{function.file}: {test.name}"
        is_idle = not (report.messages or report.used or apart.importing.report.messages)
        if report.score is not None and report.score < (test.weight or 0):
            yield f"{start} gives your own solution only {report.score:g} of {test.weight:g} points"
        elif is_idle and test.weight:
            yield f"{start} never uses the student's code, so everyone earns its points"
