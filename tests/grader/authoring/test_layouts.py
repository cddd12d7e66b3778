"""Declared checks on a course's own layout: several files, given modules, a setup, exceptions."""

import textwrap

import pytest

from grader import InputError, grade, load_suite, submission_from
from grader._authoring.audit.mutants import mutant_outcomes
from grader._authoring.authoring import authoring_of

START = "from grader import Check, Class, Function\n"


@pytest.fixture
def task(tmp_path, write_files):
    def load(checks, files, name="work"):
        return load_suite(
            write_files(tmp_path / name, {"checks.py": START + textwrap.dedent(checks), **files})
        )

    return load


def graded(suite, files):
    contents = {name: textwrap.dedent(text).encode() for name, text in files.items()}
    return grade(suite, submission_from("sample", contents))


BOTH = "functions = [Function(f, [Check('a', 'A', sweep=range(5))]) for f in (double, negate)]"
DOUBLE, NEGATE = "def double(n): return 2 * n\n", "def negate(n): return -n\n"


@pytest.mark.parametrize("first", ["work.py", "one.py"])
def test_a_student_may_share_the_functions_out_among_files(task, first):
    suite = task(f"from .solution import *\n{BOTH}", {"solution.py": DOUBLE + NEGATE})
    result = graded(suite, {first: DOUBLE, "work_2.py": NEGATE})
    assert (result.score, result.flags) == (100, ())


MODULES = {
    "solution/queue.py": NEGATE,
    "solution/maths/__init__.py": "",
    "solution/maths/twice.py": "from queue import negate\ndef double(n): return n - negate(n)",
}


@pytest.mark.slow
def test_a_folder_of_modules_with_packages_and_a_standard_name(task, command, tmp_path):
    mistake = {"mistakes/same.py": '"Negate it."\ndef negate(n): return n'}
    imports = "from queue import negate\nfrom .solution.maths.twice import double\n"
    suite = task(imports + BOTH, MODULES | mistake)
    work = {name.removeprefix("solution/"): text for name, text in MODULES.items()}
    assert graded(suite, work).score == 100
    assert (
        graded(suite, work | {"queue.py": "def negate(n): return n"}).checks[1].diagnosis.id
        == "same"
    )
    lacking = graded(suite, {"queue (1).py": NEGATE})
    assert (lacking.score, lacking.checks[0].message.split(":")[0]) == (
        50,
        "there is no maths/twice.py",
    )
    assert command("audit", suite.assignment.folder).returncode == 0
    assert command("kit", suite.assignment.folder, "--out", tmp_path / "kit").returncode == 0
    assert (tmp_path / "kit/maths/twice.py").read_text().startswith("def double(n):")


@pytest.mark.slow
def test_a_folder_of_starters_is_handed_out_unless_it_is_solved(task, command, tmp_path):
    files = {"solution/a.py": DOUBLE, "solution/b.py": NEGATE, "starter/a.py": DOUBLE}
    checks = f"from a import double\nfrom b import negate\n{BOTH}"
    folder = task(checks, files | {"starter/b.py": NEGATE}).assignment.folder
    assert "earns full marks" in command("kit", folder, "--out", tmp_path / "kit").stderr
    task(checks, {"starter/b.py": "# Yours.\n", "starter/notes.txt": "1"})
    assert command("kit", folder, "--out", tmp_path / "kit").returncode == 0
    assert [(tmp_path / "kit" / name).read_text() for name in ("b.py", "notes.txt")] == [
        "# Yours.\n",
        "1",
    ]


@pytest.mark.slow
def test_two_assignments_may_each_give_a_module_of_one_name(task):
    checks = """
        import util
        from .solution import total
        functions = [Function(total, [Check("a", "A", examples=[util.Pair(1, 2)])])]
    """
    work = "import util\ndef total(pair): return util.Pair(pair.a + pair.b, util.EXTRA)"
    pair = "\nclass Pair:\n    def __init__(self, a, b): self.a, self.b = a, b"
    for extra in (1, 2):
        given = {"given_files/util.py": f"EXTRA = {extra}{pair}", "given_files/demo.py": "input()"}
        suite = task(checks, {"solution.py": work, **given}, f"week{extra}")
        assert graded(suite, {"mine.py": work, "util.py": "EXTRA = 9"}).score == 100
        wrong = graded(suite, {"mine.py": work.replace("util.EXTRA", "0")}).checks[0]
        assert wrong.counterexample.expected == f"Pair(3, {extra})"


LOADING = """
WORDS = []
def load_data(path): WORDS.extend(open(path).read().split())
def word(n): return WORDS[n]
"""


def test_a_call_sets_things_up_once(task, command, tmp_path):
    checks = """
        from .solution import load_data, word
        checks = [Check("a", "A", sweep=[0, 1, -3])]
        functions = [Function(word, checks, setup=(load_data, "w.txt"))]
    """
    suite = task(checks, {"solution.py": LOADING, "given_files/w.txt": "a b c"})
    assert graded(suite, {"work.py": LOADING}).score == 100
    wrong = graded(suite, {"work.py": LOADING.replace("[n]", "[0]")}).checks[0]
    assert wrong.counterexample.call == "load_data('w.txt')\nword(1)"
    lacking = graded(suite, {"work.py": LOADING.replace("load_data", "load")}).checks[0]
    assert "'load_data' is not defined" in lacking.message
    assert "def load_data(path):" in command("show", suite.assignment.folder).stdout


RAISING = """
class Trouble(Exception):
    "Any trouble."
class TooSmall(Trouble): pass
def root(n):
    if n < 0: raise TooSmall("negative")
    if n > 9: raise KeyError(n)
    return n
class Box:
    def take(self, n): return root(n)
"""
RAISES = """
    from .solution import *
    how = {"raises": (TooSmall, KeyError), "messages": %s}
    functions = [
        Function(root, [Check("a", "A", sweep=[-1, 1, 10])], **how),
        Class(Box, [Check("a", "A", examples=[[("take", -1), ("take", 10)]])], **how),
    ]
"""


@pytest.mark.parametrize(("messages", "score"), [(True, 0), (False, 100)])
def test_exceptions_are_compared_by_class_and_perhaps_by_message(task, messages, score):
    suite = task(RAISES % messages, {"solution.py": RAISING})
    assert graded(suite, {"work.py": RAISING}).score == 100
    assert (
        graded(suite, {"work.py": RAISING.replace("raise KeyError", "raise TooSmall")}).score == 0
    )
    reworded = graded(suite, {"work.py": RAISING.replace("negative", "low")})
    assert reworded.score == score
    for check in reworded.checks if messages else ():
        assert check.message == "raised TooSmall: low, but should have raised TooSmall: negative"


def test_a_starter_has_the_author_s_exception_classes(task, command):
    shown = command("show", task(RAISES % False, {"solution.py": RAISING}).assignment.folder).stdout
    start = (
        'class Trouble(Exception):\n    """Any trouble."""\n\n\nclass TooSmall(Trouble):\n    pass'
    )
    assert (shown.count(start), shown.count("class TooSmall")) == (1, 1)


@pytest.mark.parametrize(
    ("option", "words"),
    [("messages=True", "add raises"), ("setup='load'", "write setup=load_data")],
)
def test_a_bad_option_is_refused(task, option, words):
    declared = f"Function(double, [Check('a', 'A', sweep=[1])], {option})"
    checks = f"from .solution import *\nfunctions = [{declared}]"
    with pytest.raises(InputError, match=words):
        task(checks, {"solution.py": DOUBLE})


def test_an_audit_breaks_the_setup_too(task):
    checks = """
        from .solution import load_data, word
        functions = [Function(word, [Check("a", "A", sweep=[0])], setup=(load_data, "w.txt"))]
    """
    suite = task(checks, {"solution.py": LOADING, "given_files/w.txt": "a b c"})
    model = authoring_of(suite).model(suite.stored.functions[0], ["word"])
    assert (3, "") in [each[:2] for each in mutant_outcomes(suite, model, (), None)]
