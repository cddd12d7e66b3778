import re
from contextlib import closing

import pytest

from grader import InputError
from grader._assignments.finding import from_folder
from grader._assignments.limits import Step, Watchdog
from grader._assignments.modules import given_of
from grader._authoring.answering import answerer_for
from grader._authoring.authoring import authoring_for
from grader._authoring.build.cases import answered_check, function_of
from grader._authoring.build.families import with_families
from grader._authoring.build.inputs import Inputs
from grader._authoring.catalogue import model_entry
from grader._authoring.scaffolding import scaffold
from grader._authoring.syntax import import_problems
from grader._authoring.validation import declared_functions
from grader._support.errors import GraderFault

FILES = {
    "solution.py": """
        def same(n): return n
        def grows(items): items.append(0)
        def opaque(n): return object()
        def asks(ask): return ask()

        class Box:
            def put(self, item): self.item = item
            def handle(self): return object()
            def call(self, ask): return ask()
    """,
    "judges.py": """
        def fine(case, answer): pass
        def value(case, answer): return answer
        def wordy(case, answer): return "high"
        def ask(secret): return 0
        def sound(root): pass
    """,
}
HEAD = """
from grader import *
from .judges import *
from .solution import *
A, ONE = ("a", "A"), [Check("a", "A", examples=[1])]
"""


@pytest.fixture
def build(tmp_path, write_files):
    """Take a build's steps in this process, which saves starting one for each mistake."""

    def run(declared, files=()):
        checks = {"checks.py": f"{HEAD}functions = [{declared}]"}
        assignment = from_folder(write_files(tmp_path / "task", FILES | checks | dict(files)))
        watchdog = Watchdog(Step("", 0), gigabytes=lambda: 0)
        for declaration in declared_functions(assignment).values():
            with closing(answerer_for(assignment, declaration)) as answerer:
                answered = [
                    answered_check(answerer, Inputs(assignment), check, (0, 1), watchdog)
                    for check in answerer.function.checks
                ]
                with_families(answerer, function_of(answerer, answered, [], watchdog), watchdog)

    return run


def check(options, kind="Check", model="same", more=""):
    return f"Function({model}, [{kind}(*A, {options})], {more})"


def judged(kind, options):
    return check(f"examples=[1, 2], {options}", kind, more="judge=fine")


def script(steps, more=""):
    return f"Class(Box, [Check(*A, examples=[{steps}])], {more})"


@pytest.mark.parametrize(
    ("declared", "words"),
    [
        ("Function('same', ONE)", "'same' is no model"),
        ("Function(lambda n: n, ONE)", "is no model"),
        ("Function(same, ONE[0])", "same: give it a list of one Check or more"),
        ("Function(same, ONE, raises='ValueError')", "raises must be an exception class"),
        ("Function(same, ONE, raises=int)", "raises must be an exception class"),
        ("Class(Box, ONE, raises=(KeyError, str))", "raises must be an exception class"),
        ("Function(same, ONE, tolerance=-1)", "tolerance=-1 is not a number from 0 up"),
        ("Class(Box, ONE, tolerance='1e-6')", "tolerance='1e-6' is not a number from 0 up"),
        ("Function(same, [Check('two words', 'A')])", "start with a one-word name and a title"),
        (check("generate=[1]"), "generate must be a function"),
        (check("count=2.5"), "count=2.5 is not a whole number"),
        (check("count=0"), "count=0 is not a number above 0"),
        (check("seconds='1'"), "seconds='1' is not a number above 0"),
        (check("generate=lambda: [1]"), "while making the inputs of same.a"),
        (check("sweep=range(200_001)"), "over 200,000 inputs"),
        (check("examples=iter([memoryview(b'')])"), "an input holds an object of type memoryview"),
        (check("examples=[1]", model="opaque"), "opaque(1) gives an object of type object"),
        (
            check("examples=[[1]]", model="grows", more="keeps_arguments=True"),
            "the model changes items in grows([1])",
        ),
        (check("examples=[Oracle(len)]", model="asks"), "must be a top-level one of judges.py"),
        (check("examples=[Oracle(ask, budget=1.5)]", model="asks"), "whole number, not 1.5"),
        (judged("Randomised", "judge=fine, runs=0"), "runs=0 is not a number from 1 to"),
        (judged("Randomised", "judge=fine, runs=600_000"), "over 1,000,000 runs"),
        (judged("Quality", "value=value, bounds=lambda c: 3"), "bounds gives 3 for same(1)"),
        (judged("Quality", "value=value, bounds=lambda c: (1, 1)"), "two different, finite"),
        (judged("Quality", "value=value, bounds=lambda c: (1e999, 1)"), "gives (inf, 1) for"),
        (judged("Quality", "value=wordy, bounds=lambda c: (0, 1)"), "a number, not 'high'"),
        (judged("Efficiency", "family=max, sizes=(1, 2)"), "sizes must be three or more"),
        (judged("Efficiency", "family=max, sizes=(1, 3, 2)"), "above 0, ascending"),
        (judged("Efficiency", "family=lambda n: n"), "it takes a size and a Random"),
        (script("'put'"), "should be a list of steps"),
        (script("[('put it', 1)]"), "'put it' should be like"),
        (script("[('handle',)]"), 'keep it, as in "kept = handle"'),
        (script("[('put', 1)]", "invariant=sound"), "takes root, which is no attribute"),
        (script("[('call', Oracle(ask, budget=0))]"), "more than its budget of 0"),
        ("Program('solution.py', ONE), Function(same, ONE)", "cannot be in one assignment"),
        ("Program('model.c', ONE)", "'model.c' is no file"),
        ("Program('solution.py', ONE, tolerance=-1)", "tolerance=-1 is not a number from 0 up"),
        ("Program('solution.py', [Efficiency(*A, family=max)])", "remove family"),
        ("Program('solution.py', [Randomised(*A, judge=fine)])", "cannot have a check of chance"),
        (r"Program('solution.py', [Check(*A, examples=['\ud800'])])", "cannot be written as UTF-8"),
    ],
)
def test_what_is_declared_wrongly_is_refused(build, declared, words):
    with pytest.raises(InputError, match=re.escape(words)):
        build(declared)


@pytest.mark.parametrize(
    ("declared", "files", "words"),
    [
        ("", {"checks.py": "import judges"}, "import it relatively: `from . import judges`"),
        ("Program('solution.py', ONE)", {"given.py": ""}, "gets no given code"),
        ("Program('a.py', [Check(*A, examples=['1'])])", {"a.py": "print("}, "a.py cannot be run"),
    ],
)
def test_files_that_do_not_fit_the_declaration_are_refused(build, declared, files, words):
    with pytest.raises(InputError, match=re.escape(words)):
        build(declared, files)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("2sum", "cannot name an assignment"),
        ("class", "cannot name an assignment"),
        ("heapq", "already names a module"),
        ("knapsack", "already names a module or an assignment"),
    ],
)
def test_a_new_assignment_needs_a_name_that_students_can_import(tmp_path, name, words):
    with pytest.raises(InputError, match=words):
        scaffold(tmp_path / name)
    assert not (tmp_path / name).exists()


def test_a_catalogue_without_the_graded_functions_is_refused(tmp_path, write_files):
    assignment = from_folder(write_files(tmp_path / "task", {"slow/a.py": "def other(): pass"}))
    with pytest.raises(InputError, match=r"a\.py defines none of same"):
        authoring_for(assignment, "function").entries("slow", ["same"])
    with pytest.raises(InputError, match=r"solution\.py does not exist"):
        model_entry(assignment, ["same"])


def test_given_code_may_not_import_the_grader(tmp_path, write_files):
    folder = write_files(tmp_path / "task", {"given.py": "import math\nfrom grader import Wrong"})
    (problem,) = import_problems(from_folder(folder))
    assert "line 2: this runs beside students' code, which has no grader" in problem


def test_given_code_that_fails_is_the_authors_fault(tmp_path, write_files):
    with pytest.raises(GraderFault, match=r"given\.py, line 1: ZeroDivisionError"):
        given_of(from_folder(write_files(tmp_path / "task", {"given.py": "1 / 0"})))
