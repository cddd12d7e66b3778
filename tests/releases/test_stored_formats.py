"""Each numbered folder here was written by a release. Never edit one."""

import csv
import json
import shutil
from pathlib import Path

import pytest

GRADE = ("--gradebook", "gradebook.csv", "--adjustments", "adjustments.csv", "--unconfined")
# What wrote each class of the second release, by the name of its assignment.
COMMANDS = {
    "line": ("line.yaml", "friday", "monday", *GRADE),
    "pairs": ("pairs.yaml", "programs", "--unconfined"),
    "sums": ("./sums", "solutions", "--unconfined"),
}


@pytest.fixture
def stored(tmp_path):
    """A function, with its class and its kit."""
    return shutil.copytree(Path(__file__).with_name("1"), tmp_path / "stored")


@pytest.fixture
def second(tmp_path):
    """A Python class with attempts and marks, a program, and a contest package with its kit."""
    return shutil.copytree(Path(__file__).with_name("2"), tmp_path / "stored")


def verdicts(result):
    checks = [(c["id"], c["status"], c["score"], c["max_score"]) for c in result["checks"]]
    by_people = [result.get(key, []) for key in ("marks", "comments", "attempts")]
    return result["score"], result["raw_score"], result["adjustments"], by_people, checks


def results(graded):
    return {file.stem: json.loads(file.read_bytes()) for file in graded.glob("results/*.json")}


def outcome(graded):
    with (graded / "grades.csv").open(encoding="utf-8-sig") as file:
        scores = {row["student"]: row["score"] for row in csv.DictReader(file)}
    by_student = {student: verdicts(result) for student, result in results(graded).items()}
    return by_student, scores, [file.read_bytes() for file in graded.glob("canvas-gradebook.csv")]


def test_a_graded_class_reports_again_without_changing_its_results(stored, command):
    graded = stored / "graded"
    before, whole = outcome(graded), results(graded)
    shutil.rmtree(graded / "reports")
    for name in ("grades.csv", "index.html", "canvas-gradebook.csv"):
        (graded / name).unlink()
    assert command("report", graded).returncode == 0
    assert (outcome(graded), results(graded)) == (before, whole)
    page = (graded / "reports/mistaken.html").read_text(encoding="utf-8")
    assert whole["mistaken"]["checks"][0]["counterexample"]["call"] in page


@pytest.mark.slow
@pytest.mark.parametrize("out", ["graded", "afresh"])
def test_the_course_file_regrades_to_the_same_verdicts(stored, command, out):
    before = outcome(stored / "graded")
    done = command("grade", "course.yaml", "handed_in", "--out", out, *GRADE, cwd=stored)
    assert done.returncode == 0, done.stderr
    assert outcome(stored / out) == before


@pytest.mark.slow
def test_the_kept_suite_replays_to_the_same_verdicts(stored, command):
    for student, result in results(stored / "graded").items():
        arguments = ("graded/suite", f"handed_in/{student}.py", "--release", "--format=json")
        replayed = json.loads(command("check", *arguments, cwd=stored).stdout)
        assert verdicts(replayed)[-1] == verdicts(result)[-1]


@pytest.mark.slow
def test_a_class_and_a_kit_do_not_lose_their_course_file(stored, command):
    for arguments in (
        ("grade", "./pairs", "handed_in", "--out=graded", *GRADE),
        ("kit", "./pairs", "--out=kit"),
    ):
        done = command(*arguments, cwd=stored)
        assert (done.returncode, "a course file" in done.stderr) == (2, True)


@pytest.mark.parametrize(("student", "score"), [("right", 12), ("mistaken", 0)])
def test_the_kit_grades(stored, command, student, score):
    shutil.copy(stored / f"handed_in/{student}.py", stored / "kit/pairs.py")
    result = json.loads(command("check", ".grader", "--format=json", cwd=stored / "kit").stdout)
    assert (result["score"], result["max_score"]) == (score, 12)
    assert bool(result["checks"][0]["diagnosis"]) == (student == "mistaken")


def test_the_kit_can_be_updated(stored, command):
    assert command("kit", "course.yaml", "--out", "kit", cwd=stored).returncode == 0
    assert len(list(stored.glob("kit/.grader/*.whl"))) == 1


def test_the_assignment_keeps_its_points(stored, command):
    done = command("check", "./pairs", "handed_in/right.py", "--format=json", cwd=stored)
    assert [check["score"] for check in json.loads(done.stdout)["checks"]] == [30, 40, 30]


@pytest.mark.parametrize("name", COMMANDS)
def test_each_kind_of_class_reports_to_the_same_scores(second, command, name):
    graded = second / f"{name}-graded"
    before = outcome(graded)
    (graded / "grades.csv").unlink()
    assert command("report", graded).returncode == 0
    assert outcome(graded) == before
    assert {page.stem for page in graded.glob("reports/*.html")} == before[0].keys()


@pytest.mark.slow
@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.parametrize("lost", [(), ("results", "attempts"), ("results", "attempts", "suite")])
def test_each_kind_of_class_regrades_to_the_same_scores(second, command, name, lost):
    graded = second / f"{name}-graded"
    before = outcome(graded)
    for folder in lost:
        shutil.rmtree(graded / folder, ignore_errors=True)
    done = command("grade", *COMMANDS[name], "--out", graded.name, cwd=second)
    assert done.returncode == 0, done.stderr
    assert outcome(graded) == before


def test_marks_from_the_page_and_from_a_spreadsheet_keep_their_meaning(second, command):
    assert command("report", second / "line-graded").returncode == 0
    scores = outcome(second / "line-graded")[1]
    assert [scores[s] for s in ("ana", "bo", "cy", "dee", "eli")] == ["114", "75.5", "10", "", "80"]


@pytest.mark.parametrize(
    ("suite", "work", "score"),
    [
        ("line-graded/suite", "friday/ana.py", 100),
        ("line-graded/suite", "friday/bo.py", 0),
        ("pairs-graded/suite", "programs/ana.py", 100),
        ("pairs-graded/suite", "programs/bo.py", 0),
        ("sums-graded/suite", "solutions/ana.py", 100),
        ("sums-graded/suite", "solutions/bo.py", 60),
    ],
)
def test_each_kind_of_suite_replays(second, command, suite, work, score):
    done = command("check", suite, work, "--format=json", cwd=second)
    assert json.loads(done.stdout)["raw_score"] == score


@pytest.mark.parametrize(
    ("kind", "work", "score"),
    [
        ("function", "1/handed_in/right.py", 100),
        ("function", "1/handed_in/mistaken.py", 0),
        ("class", "2/friday/ana.py", 100),
        ("program", "2/programs/ana.py", 100),
        ("package", "2/solutions/bo.py", 60),
    ],
)
def test_each_kind_of_suite_in_version_2_replays(command, kind, work, score):
    done = command("check", f"3/{kind}", work, "--format=json", cwd=Path(__file__).parent)
    assert json.loads(done.stdout)["raw_score"] == score


@pytest.mark.slow
def test_the_kit_of_a_package_grades_and_can_be_updated(second, command):
    assert command("check", "sums-kit/.grader", "solutions/ana.py", cwd=second).returncode == 0
    assert command("kit", "./sums", "--out", "sums-kit", cwd=second).returncode == 0


@pytest.mark.slow
def test_a_term_of_tests_with_a_rubric_keeps_its_totals(tmp_path, command):
    term = shutil.copytree(Path(__file__).with_name("4"), tmp_path / "stored")
    totals = (term / "graded/term.csv").read_bytes()
    assert command("check", "graded/one/suite", "one/ana.py", cwd=term).returncode == 0
    for arguments in (
        ("report", "graded/two"),
        ("term", "term.yaml", "--out=graded", "--unconfined"),
    ):
        done = command(*arguments, cwd=term)
        assert (done.returncode, "changed" in done.stdout) == (0, False), done.stdout + done.stderr
    assert (term / "graded/term.csv").read_bytes() == totals
