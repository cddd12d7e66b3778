"""Each numbered folder here was written by an earlier release. Never edit one."""

import csv
import json
import shutil
from pathlib import Path

import pytest

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))
GRADE = ("--gradebook", "gradebook.csv", "--adjustments", "adjustments.csv", "--unconfined")


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def stored(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "stored")


def verdicts(result):
    checks = [(c["id"], c["status"], c["score"], c["max_score"]) for c in result["checks"]]
    return result["score"], result["raw_score"], result["adjustments"], checks


def results(graded):
    return {file.stem: json.loads(file.read_bytes()) for file in graded.glob("results/*.json")}


def outcome(graded):
    with (graded / "grades.csv").open(encoding="utf-8-sig") as file:
        scores = {row["student"]: row["score"] for row in csv.DictReader(file)}
    by_student = {student: verdicts(result) for student, result in results(graded).items()}
    return by_student, scores, (graded / "canvas-gradebook.csv").read_bytes()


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


@pytest.mark.parametrize("out", ["graded", "afresh"])
def test_the_course_file_regrades_to_the_same_verdicts(stored, command, out):
    before = outcome(stored / "graded")
    done = command("grade", "course.yaml", "handed_in", "--out", out, *GRADE, cwd=stored)
    assert done.returncode == 0, done.stderr
    assert outcome(stored / out) == before


def test_the_kept_suite_replays_to_the_same_verdicts(stored, command):
    for student, result in results(stored / "graded").items():
        arguments = ("graded/suite", f"handed_in/{student}.py", "--release", "--format=json")
        replayed = json.loads(command("check", *arguments, cwd=stored).stdout)
        assert verdicts(replayed)[-1] == verdicts(result)[-1]


@pytest.mark.parametrize(("student", "score"), [("right", 12), ("mistaken", 0)])
def test_the_kit_grades(stored, command, student, score):
    shutil.copy(stored / f"handed_in/{student}.py", stored / "kit/pairs.py")
    result = json.loads(command("check", "--format=json", cwd=stored / "kit").stdout)
    assert (result["score"], result["max_score"]) == (score, 12)
    assert bool(result["checks"][0]["diagnosis"]) == (student == "mistaken")


def test_the_kit_can_be_updated(stored, command):
    assert command("kit", "course.yaml", "--out", "kit", cwd=stored).returncode == 0
    assert len(list(stored.glob("kit/.grader/*.whl"))) == 1


def test_the_assignment_keeps_its_points(stored, command):
    done = command("check", "./pairs", "handed_in/right.py", "--format=json", cwd=stored)
    assert [check["score"] for check in json.loads(done.stdout)["checks"]] == [30, 40, 30]
