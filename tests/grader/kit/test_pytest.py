import subprocess
import sys
from importlib.metadata import distribution

import pytest

pytestmark = pytest.mark.slow


def test_feedback_stands_in_for_the_traceback_and_last_failed_reruns(student, kit, wrong, right):
    (kit / "pairs.py").write_text(wrong)
    done = student("pytest -rs", kit)
    assert done.returncode == 1
    for text in ("find_pair([0], 0)", "same position twice", "Score: 0 / 100", 'first fix "'):
        assert text in done.stdout
    assert "2 failed, 1 skipped" in done.stdout
    assert "pytest_kit.py" not in done.stdout

    (kit / "pairs.py").write_text(right)
    done = student("pytest --lf", kit)
    assert "2 passed" in done.stdout
    assert "Score: 60 / 60, leaving out 1 check" in done.stdout


def test_choosing_one_check_does_not_change_its_verdict(student, kit, right):
    wrong_when_empty = right.replace("    order =", "    assert numbers\n    order =")
    (kit / "pairs.py").write_text(wrong_when_empty)
    assert "1 skipped, 2 deselected" in student("pytest -k large", kit).stdout
    assert "1 failed in" in student("pytest -x", kit).stdout


@pytest.mark.proof
def test_an_editor_lists_tests_without_grading_and_runs_one_by_its_id(student, kit, right):
    suite = kit / ".grader/suite.json.gz"
    suite.rename(kit / "away")
    ids = [i for i in student("pytest --collect-only -q", kit).stdout.split() if "::" in i]
    assert ids == [f"test_checks.py::test_find_pair[{c}]" for c in ("tiny", "longer", "large")]
    (kit / "away").rename(suite)
    (kit / "pairs.py").write_text(right)
    assert "Score: 25 / 25" in student(f"python -m pytest '{kit.name}/{ids[0]}'", kit.parent).stdout


@pytest.mark.proof
def test_students_own_tests_run_beside_the_checks(student, kit, right):
    (kit / "pairs.py").write_text(right)
    (kit / "test_mine.py").write_text("import pairs\ndef test(): assert pairs.find_pair([1, 1], 2)")
    done = student("pytest", kit)
    assert ("4 passed" in done.stdout, "Score: 100 / 100\n" in done.stdout) == (True, True)


def test_a_fault_of_the_grader_gives_no_score(student, kit, wrong):
    (kit / "pairs.py").write_text(wrong)
    (kit / ".grader/judges.py").write_text("def adds_up(case, pair): 1 / 0")
    done = student("pytest", kit)
    assert (done.returncode, "No score" in done.stdout, "Score:" in done.stdout) == (1, True, False)


@pytest.mark.proof
def test_a_python_without_the_grader_is_told_what_to_install(kit):
    hidden = "import sys, pytest; sys.modules['grader'] = None; sys.exit(pytest.main())"
    done = subprocess.run([sys.executable, "-c", hidden], cwd=kit, capture_output=True, text=True)
    assert done.returncode != 0
    assert "pip install -r requirements.txt" in done.stdout


def test_other_projects_never_load_the_plugin(student, tmp_path):
    assert not distribution("algograder").entry_points.select(group="pytest11")
    test = "import sys\ndef test(): assert not [m for m in sys.modules if m.startswith('grader')]"
    (tmp_path / "test_other.py").write_text(test)
    assert student("pytest", tmp_path).returncode == 0
