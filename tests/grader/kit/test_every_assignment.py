import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.proof

PROJECT = Path(__file__).parents[3]
NAMES = ("ancestors", "knapsack", "knights_tour", "queens", "sudoku", "traversals")
FOLDERS = [
    *(PROJECT / "assignments" / name for name in NAMES),
    PROJECT / "examples/shortest_paths/shortest_paths",
]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_its_kit_grades_without_the_project(
    folder, command, student, assert_nothing_private, tmp_path
):
    done = command("kit", folder, "--out", tmp_path)
    assert done.returncode == 0, done.stderr
    assert_nothing_private(tmp_path, folder)
    assert student("pip install -q -r requirements.txt", tmp_path).returncode == 0

    done = student("grader check --format json", tmp_path)
    starter = json.loads(done.stdout)
    assert (done.returncode, starter["score"]) == (1, 0)
    if (folder / "figures.py").exists():
        assert any((check["counterexample"] or {}).get("figure") for check in starter["checks"])

    # A model that needs reference_solutions cannot stand for a student's work.
    right = next(filter(Path.exists, (folder / "alternatives/plain.py", folder / "solution.py")))
    shutil.copy(right, tmp_path / f"{folder.name}.py")
    done = student("grader check", tmp_path)
    assert (done.returncode, "Score: 100 / 100" in done.stdout) == (0, True), done.stdout
    assert "Score: 100 / 100\n" in student("pytest", tmp_path).stdout


def test_an_installed_wheel_writes_the_same_kit_as_this_checkout(desk, instructor, tmp_path):
    litter = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "tests")
    source = shutil.copytree(PROJECT, tmp_path / "source", ignore=litter)
    assert instructor("kit", "pairs", "--out", tmp_path / "here.zip").returncode == 0
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    tools = tmp_path / "venv/bin"
    subprocess.run([tools / "pip", "install", "--quiet", "--no-compile", source], check=True)
    shutil.rmtree(source)
    write = [tools / "grader", "kit", desk / "pairs", "--out", "there.zip"]
    subprocess.run(write, cwd=tmp_path, env={"ALGOGRADER_CACHE": str(desk / "cache")}, check=True)
    assert (tmp_path / "there.zip").read_bytes() == (tmp_path / "here.zip").read_bytes()
