import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
import yaml

GITHUB, GITLAB = ".github/workflows/grade.yml", ".gitlab-ci.yml"


@pytest.fixture
def push(git, kit, tmp_path):
    """Push a student's work, and check it out as a runner does."""
    git("init", "--bare", "--initial-branch=main", "origin", cwd=tmp_path)
    git("init", "--initial-branch=main", cwd=kit)

    def push(work, checkout):
        (kit / "pairs.py").write_text(work)
        git("add", ".", cwd=kit)
        git("commit", "-m", "Work", cwd=kit)
        git("push", tmp_path / "origin", "main", cwd=kit)
        git("clone", "--depth=1", (tmp_path / "origin").as_uri(), checkout, cwd=tmp_path)
        return tmp_path / checkout

    return push


def test_actionlint_passes(pristine_kit):
    if not shutil.which("actionlint"):
        pytest.skip("actionlint is not installed")
    subprocess.run(["actionlint", GITHUB], cwd=pristine_kit, check=True)


@pytest.mark.parametrize(("schema", "file"), [("github-workflows", GITHUB), ("gitlab-ci", GITLAB)])
def test_the_schema_is_met(schema, file, pristine_kit):
    pytest.importorskip("check_jsonschema", reason="check-jsonschema is not installed")
    checker = [sys.executable, "-m", "check_jsonschema", "--builtin-schema", schema, file]
    subprocess.run(checker, cwd=pristine_kit, check=True)


@pytest.mark.slow
def test_the_github_steps_grade_a_push(push, student, wrong, right, tmp_path):
    summary = tmp_path / "step summary"
    clone = push(wrong, "first")
    workflow = yaml.safe_load((clone / GITHUB).read_text())
    assert workflow["permissions"] == {"contents": "read"}
    steps = workflow["jobs"]["grade"]["steps"]
    install, grade = (step["run"] for step in steps if "run" in step)

    assert student(install, clone).returncode == 0
    done = student(grade, clone, GITHUB_STEP_SUMMARY=str(summary))
    assert done.returncode == 1
    assert "\n::error file=pairs.py,line=6,title=" in done.stdout
    assert "**Score: 0 / 100**" in summary.read_text()
    assert "same position twice" in (clone / steps[-1]["with"]["path"]).read_text()

    done = student(grade, push(right, "second"), GITHUB_STEP_SUMMARY=str(summary))
    assert (done.returncode, "::error" in done.stdout) == (0, False)
    assert "**Score: 100 / 100**" in summary.read_text()


@pytest.mark.slow
def test_the_gitlab_script_grades_a_push(push, student, wrong):
    clone = push(wrong, "first")
    job = yaml.safe_load((clone / GITLAB).read_text())["grade"]
    assert student("\n".join(job["script"]), clone).returncode == 1
    report = ElementTree.parse(clone / job["artifacts"]["reports"]["junit"])
    assert "same position twice" in report.findtext(".//failure")
    assert all((clone / path).is_file() for path in job["artifacts"]["paths"])
