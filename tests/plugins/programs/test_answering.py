"""Assignments that declare a Program."""

import pytest

from grader import InputError, load_suite
from grader._authoring.handout import handout

CHECKS = """
from pathlib import Path
from hypothesis import strategies as st
from grader import Check, Program
%s
functions = [Program(%r, [Check("all", "Is right", %s)], %s)]
"""


@pytest.fixture
def task(tmp_path, write_files):
    def write(inputs, options="", model=("solution.py", "print(2 * int(input()))"), **files):
        imports = "from . import judges" * ("judges" in files)
        own = {"checks.py": CHECKS % (imports, model[0], inputs, options), model[0]: model[1]}
        return write_files(tmp_path / "task", own | {f"{k}.py": v for k, v in files.items()})

    return write


@pytest.mark.proof
def test_the_scaffold_passes_its_audit_and_gives_its_hint(command, tmp_path):
    assert command("new", "pairs", "--kind", "program", cwd=tmp_path).returncode == 0
    assert command("audit", "pairs", cwd=tmp_path).returncode == 0
    done = command("check", "pairs", "pairs/mistakes/pairs_a_number_with_itself.py", cwd=tmp_path)
    assert "A pair needs two positions" in done.stdout


@pytest.mark.slow
def test_a_failure_is_shrunk_and_recognised_across_languages(task, run_program, write_files, needs):
    needs("a.c")
    source = 'int main() { int n; scanf("%%d", &n); printf("%%d", %s); }'
    folder = task("draws=st.integers(0, 10**6).map(str), count=15", model=("m.c", source % "2 * n"))
    mistake = "// Mind large\n// numbers.\n" + source % "n < 777 ? 2 * n : 0"
    write_files(folder, {"mistakes/gives_up.c": mistake})
    check = run_program({"a.py": "n = int(input())\nprint(2 * n * (n < 777))"}, folder).checks[0]
    example = check.counterexample
    assert (example.call, example.expected, example.got) == ("777\n", "1554", "0\n")
    assert check.diagnosis.hint == "Mind large numbers."


@pytest.mark.parametrize(
    ("options", "source", "diagnosis"),
    [
        ("", "print('Yes\\n', 0.5)", "passed"),
        ("", "print('Yes', input('Enter n: ') and 0.5)", "prints_a_prompt"),
        ("", "print('Yes0.5')", "spacing"),
        ("", "print('YES', 0.5)", "letter_case"),
        ("ignore_case=True", "print('YES', 0.5)", "passed"),
        ("", "print('Yes', 0.5001)", "wrong"),
        ("", "print('Result: No', 0.5)", "wrong"),
        ("tolerance=1e-3", "print('Yes', 0.5001)", "passed"),
        ("exact=True", "print('Yes 0.5 ')", "spacing"),
        ("exact=True", "print('Yes 0.5', end='\\r\\n')", "passed"),
    ],
)
def test_ways_of_comparing(task, run_program, options, source, diagnosis):
    folder = task("examples=['1']", options, ("solution.py", "print('Yes', 0.5)"))
    check = run_program({"a.py": source}, folder).checks[0]
    assert (check.diagnosis.id if check.diagnosis else check.status) == diagnosis


@pytest.mark.slow
def test_reports_mark_the_first_differing_token(task, command, tmp_path):
    folder = task("examples=['3']", model=("solution.py", "print('1 2\\n3 4 5')"))
    (tmp_path / "a.py").write_text("print('1 2\\n3 <b> 5')")
    shown = command("check", folder, tmp_path / "a.py", "--html", tmp_path / "a.html").stdout
    assert "  input      3\n" in shown
    assert "3 <b> 5\n               ^^^\n" in shown
    assert "&lt;b&gt;</mark> 5" in (tmp_path / "a.html").read_text()


def test_a_judge_gets_text_and_need_not_guard_its_parsing(task, run_program, write_files):
    judges = """
        from grader import Wrong
        def larger(case, output):
            if int(output) <= int(case.args[0]):
                raise Wrong("it is too small")
    """
    folder = task("examples=[Path('data/5.txt')]", "judge=judges.larger", judges=judges)
    write_files(folder, {"data/5.txt": "5"})
    checks = [run_program({"a.py": f"print({n})"}, folder).checks[0] for n in (6, 5, "'x'")]
    assert [check.status for check in checks] == ["passed", "wrong", "wrong"]
    assert checks[1].message == "it is too small"


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ("examples=[5]", "must be text"),
        ("examples=['five']", r"solution.py, line 1: it crashed: ValueError"),
        ("examples=[Path('none.in')]", "cannot be read"),
    ],
)
def test_an_authors_mistake_is_named(task, inputs, words):
    with pytest.raises(InputError, match=words):
        load_suite(task(inputs))


def test_a_judge_that_is_broken_is_not_the_students_fault(task, run_program):
    judges = "def typo(case, output):\n    if output != case.answer: raise Wrnog('no')"
    folder = task("examples=['1']", "judge=judges.typo", judges=judges)
    result = run_program({"a.py": "print(3)"}, folder)
    assert result.score is None
    assert "judges.py, line 2: NameError" in " ".join(result.flags)
    assert "Write a program that reads standard input." in handout(load_suite(folder))
