"""The project as a new user gets it: installed in a fresh environment, away from the checkout."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.proof
ROOT = Path(__file__).parents[1]
SCRIPTS = "Scripts" if sys.platform == "win32" else "bin"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Install the project and the example plugin, and run that environment's programs."""
    home = tmp_path_factory.mktemp("installed")
    source = shutil.copytree(ROOT, home / "source", ignore=shutil.ignore_patterns(".*"))
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", home / "env"], check=True)
    pip = [sys.executable, "-m", "pip", "--python", home / "env", "install", "--quiet"]
    subprocess.run([*pip, source, source / "examples/shortest_paths"], check=True)
    shutil.rmtree(source)

    def run(program, *args, cwd=home):
        arguments = [home / "env" / SCRIPTS / program, *args]
        return subprocess.run(arguments, cwd=cwd, capture_output=True, text=True, check=False)

    return run


def test_the_demo_runs_and_says_where_its_report_is(run, tmp_path):
    done = run("grader", "demo", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "index.html" in done.stdout
    assert (tmp_path / "demo-results/index.html").is_file()


@pytest.mark.parametrize("name", ["plugins", "assignments", "examples", "tests"])
def test_common_folder_names_are_not_claimed(run, name):
    assert "ModuleNotFoundError" in run("python", "-c", f"import {name}").stderr


def test_the_outside_plugin_is_listed_audited_and_grades_a_class(run, tmp_path):
    assert "shortest_paths in algograder-shortest-paths" in run("grader", "plugins").stdout
    assert run("grader", "audit", "shortest_paths").returncode == 0
    example = ROOT / "examples/shortest_paths/shortest_paths"
    work = ["solution.py", "mistakes/fewest_edges.py", "slow/scans_for_the_nearest.py"]
    (tmp_path / "class").mkdir()
    for file in work:
        shutil.copy(example / file, tmp_path / "class")
    done = run("grader", "grade", "shortest_paths", "class", "--out", "out", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    results = {p.stem: json.loads(p.read_bytes()) for p in (tmp_path / "out/results").iterdir()}
    assert (results["solution"]["score"], results["scans_for_the_nearest"]["score"]) == (100, 75)
    assert results["fewest_edges"]["checks"][0]["diagnosis"]["id"] == "fewest_edges"
    assert "<svg" in (tmp_path / "out/reports/fewest_edges.html").read_text()
    tally = run("grader", "check", "shortest_paths", example / work[2], "--format", "tally")
    assert tally.stdout == "+++- 75/100\n"
