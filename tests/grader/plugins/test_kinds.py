"""A kind of task from outside the project works wherever ours do."""

import gzip
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[3] / "examples" / "table_kind"
FILES = {
    "site/table_kind-1.dist-info/METADATA": "Name: table-kind\nVersion: 1\n",
    "site/table_kind-1.dist-info/entry_points.txt": "[algograder]\ntable_kind = table_kind\n",
    "class/ana.py": "{0: 0, 1: 1, 2: 4, 3: 9}",
    "class/bo.py": "{0: 0, 1: 2, 2: 4, 3: 6}",
    "class/cy.py": "{0: 0, 1: ...}",
}


@pytest.fixture
def run(tmp_path, write_files, command):
    shutil.copytree(EXAMPLE / "table_kind", tmp_path / "site" / "table_kind")
    shutil.copytree(EXAMPLE / "squares", tmp_path / "squares")
    write_files(tmp_path, FILES)
    return lambda *args: command(*args, cwd=tmp_path, env={"PYTHONPATH": str(tmp_path / "site")})


def test_one_student_gets_the_smallest_failure(run):
    (check,) = json.loads(run("check", "./squares", "class/bo.py", "--format=json").stdout)[
        "checks"
    ]
    assert (check["status"], check["message"]) == ("wrong", "returned 2, expected 1")
    assert check["counterexample"]["call"] == "square(1)"


@pytest.mark.slow
def test_a_class_is_graded(run, tmp_path):
    assert run("grade", "./squares", "class", "--out=out", "--unconfined").returncode == 0
    results = {p.stem: json.loads(p.read_bytes()) for p in tmp_path.glob("out/results/*.json")}
    assert {name: each["score"] for name, each in results.items()} == {"ana": 100, "bo": 0, "cy": 0}
    assert "only a dict" in (tmp_path / "out/reports/cy.html").read_text(encoding="utf-8")


def with_engine_of(kit, *args, cwd):
    """Run the engine that a kit holds, and nothing of the whole grader."""
    zipfile.ZipFile(*kit.glob(".grader/*.whl")).extractall(kit.with_suffix(".unpacked"))
    paths = kit.with_suffix(".unpacked") / "algograder_kit/engine", sysconfig.get_path("purelib")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, paths))}
    line = [sys.executable, "-S", "-P", "-m", "grader", *args]
    return subprocess.run(line, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")


@pytest.mark.slow
def test_its_kit_grades_with_its_plugin_and_no_other_kind(run, tmp_path):
    kit = tmp_path / "kit"
    assert run("kit", "./squares", "--out", kit).returncode == 0
    shutil.copy(tmp_path / "class/ana.py", kit / "squares.py")
    done = with_engine_of(kit, "check", cwd=kit)
    assert done.returncode == 0, done.stdout + done.stderr
    names = " ".join(zipfile.ZipFile(*kit.glob(".grader/*.whl")).namelist())
    assert "grader_plugins/programs" not in names and "grader_plugins/lines" not in names


@pytest.mark.slow
def test_another_kits_engine_that_lacks_a_part_says_what_to_install(run, tmp_path):
    run("new", "pairs")
    for task, kit in ("./squares", "tables"), ("./pairs", "plain"):
        run("kit", task, "--out", kit)
    (tmp_path / "pairs/figures.py").write_text("from grader.figures import counts")
    run("kit", "./pairs", "--out", "drawn")
    for kit in "tables", "drawn":
        done = with_engine_of(tmp_path / "plain", "check", cwd=tmp_path / kit)
        assert (done.returncode, "install -r requirements.txt" in done.stderr) == (2, True)
    assert with_engine_of(tmp_path / "drawn", "check", cwd=tmp_path / "plain").returncode == 1


def test_without_its_plugin_the_kind_is_named(run, command, tmp_path):
    run("kit", "./squares", "--out=kit")
    done = command("check", "kit/.grader", "class/ana.py", cwd=tmp_path)
    assert (done.returncode, "tasks of the kind 'table'" in done.stderr) == (3, True)


BROKEN_EXPLAINER = """
from grader import hookimpl
from grader.provisional.hooks import Explainer
@hookimpl
def grader_explainers(): return [Explainer("broken", ("table",), "absent:Finder")]
"""


def test_a_broken_explainer_costs_no_verdict(run, tmp_path):
    with (tmp_path / "site/table_kind/__init__.py").open("a") as plugin:
        plugin.write(BROKEN_EXPLAINER)
    run("grade", "./squares", "class", "--out=out", "--unconfined")
    result = json.loads((tmp_path / "out/results/bo.json").read_bytes())
    assert (result["score"], "absent:Finder cannot be imported" in result["flags"][0]) == (0, True)


def test_a_near_miss_that_cannot_be_sought_gives_no_score(run, tmp_path):
    (tmp_path / "squares/assignment.yaml").write_text("near_miss: 50")
    assert run("check", "./squares", "class/ana.py").returncode == 0
    done = run("check", "./squares", "class/bo.py")
    assert (done.returncode, "no plugin that studies" in done.stderr) == (3, True)


def test_no_plugin_counts_as_a_file_of_the_authors(run, tmp_path):
    run("grade", "./squares", "class", "--out=out", "--unconfined")
    stored = json.loads(gzip.decompress((tmp_path / "out/suite/suite.json.gz").read_bytes()))
    assert [name for name in stored["reads"] if name.startswith("..")] == []
