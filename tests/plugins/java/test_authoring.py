"""Setting an assignment in Java: its settings, its model, its audit and its kit."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from grader import InputError, load_suite

DEQUE = Path(__file__).parents[3] / "examples/generic_deque"
TWICE = "public class Twice { public static int twice(int n) { return 2 * n; } }"
NAMED = "Function('twice', [one()])"
IN_PYTHON = "from .solution import twice\n"


@pytest.fixture
def declare(tmp_path, write_files):
    def load(declaration, settings="languages: [java]", java=TWICE):
        files = {
            "assignment.yaml": settings,
            "checks.py": "from functools import partial\nfrom grader import *\n"
            f"{IN_PYTHON if java is None else ''}one = partial(Check, 'one', 'One', examples=[1])\n"
            f"functions = [{declaration}]",
        }
        files |= (
            {"solution/Twice.java": java} if java else {"solution.py": "def twice(n): return 2 * n"}
        )
        return load_suite(write_files(tmp_path / "task", files))

    return load


@pytest.mark.proof
@pytest.mark.parametrize(
    ("declaration", "changes", "problem"),
    [
        (NAMED, {"settings": "{}"}, "list that in the setting `languages`"),
        (NAMED, {"settings": "languages: [python, java]"}, "serves only Java"),
        (NAMED, {"java": TWICE.replace(";", "")}, "line 1 of Twice.java does not compile"),
        (NAMED, {"java": TWICE.replace("2 * n", "n / 0")}, "line 1 of Twice.java: threw Arithm"),
        ("Function('twise', [one()])", {}, "no such method; did you mean 'twice'"),
        ("Function('twice', [one()], raises=ValueError)", {}, "name the exceptions of Java"),
        ("Class('Twice', [one(examples=[[('half', 2)]])])", {}, "Twice has no half"),
    ],
)
def test_a_model_that_cannot_work_is_refused(declare, declaration, changes, problem):
    with pytest.raises(InputError, match=problem):
        declare(declaration, **changes)


@pytest.mark.proof
@pytest.mark.parametrize(
    ("options", "language", "problem"),
    [
        ("", "cpp", "a function cannot be graded"),
        ("examples=[b'a']", "java", "cannot be graded in Java, as it has bytes"),
        ("languages={'jav': {}}", "java", "did you mean 'java'"),
        ("languages={'java': {'hidden': 1}}", "java", "'hidden' cannot be changed"),
        ("languages={'java': {'seconds': 0}}", "java", "not a number above 0"),
    ],
)
def test_so_is_a_language_or_a_check(declare, options, language, problem):
    with pytest.raises(InputError, match=problem):
        declare(f"Function(twice, [one({options})])", f"languages: [{language}]", None)


@pytest.mark.slow
def test_a_check_has_its_own_inputs_and_limit_only_where_java_is_allowed(declare, run, failed):
    own = "{'java': {'title': 'Wide', 'examples': [2**30], 'seconds': 7}}"
    suite = declare(f"Function(twice, [one(languages={own})])", "{}", None)
    assert suite.stored.functions[0].checks[0].variants == {}
    folder, keys = suite.assignment.folder, {"languages": {"python": 2, "java": 1}}
    java = failed(run({"Twice.java": TWICE}, folder, **keys))
    assert (java.title, java.counterexample.call) == ("Wide", "Twice.twice(1073741824);")
    assert java.message.endswith("the task asks for public static long twice(int n)")
    (python,) = run({"task.py": "def twice(n): return 2"}, folder, **keys).checks
    assert (python.title, python.status) == ("One", "passed")
    assert java.cpu_limit / python.cpu_limit == pytest.approx(7 / 6)


@pytest.mark.slow
def test_a_course_without_java_neither_loads_nor_ships_it(command, doubling, tmp_path):
    command("kit", doubling, "--out", tmp_path / "kit")
    (wheel,) = (tmp_path / "kit/.grader").glob("*.whl")
    assert [name for name in zipfile.ZipFile(wheel).namelist() if "/java" in name] == []
    done = command("check", doubling, doubling / "solution.py", env={"PYTHONVERBOSE": "1"})
    assert done.returncode == 0 and "grader_plugins.java." not in done.stderr


@pytest.mark.proof
@pytest.mark.parametrize("kind", ["function", "class"])
def test_a_new_assignment_passes_its_audit(command, tmp_path, kind):
    assert command("new", "work", "--kind", kind, "--model", "java", cwd=tmp_path).returncode == 0
    done = command("audit", "work", "--margins", cwd=tmp_path)
    assert done.returncode == 0 and "too slow for" in done.stdout, done.stdout


@pytest.mark.proof
def test_the_example_passes_its_audit(command):
    done = command("audit", DEQUE, "--margins")
    assert done.returncode == 0 and "caught by iterators" in done.stdout, done.stdout


@pytest.mark.proof
@pytest.mark.parametrize("name", ["knapsack", "queens"])
def test_built_in_assignments_tell_right_java_from_slow(command, tmp_path, name):
    (tmp_path / "course.yaml").write_text(f"extends: {name}\nlanguages: [java]")
    lines = command("audit", "course.yaml", "--margins", cwd=tmp_path).stdout.splitlines()
    java = [line.split()[:2] for line in lines if "java" in line]
    assert {verdict for verdict, _ in java} == {"ok"}, lines
    assert {entry.partition("/")[0] for _, entry in java} == {"alternatives", "slow", "starter"}


@pytest.mark.proof
@pytest.mark.posix("a venv's bin folder")
def test_a_kit_has_a_starter_that_compiles_and_grades_by_itself(command, sample, tmp_path):
    kit, folder = tmp_path / "kit", sample("grid")
    assert command("kit", folder, "--out", kit).returncode == 0
    starter = (kit / "Islands.java").read_text()
    assert "public int count() {" in starter and "DisjointSets" not in starter
    assert 'path="sets.jar"' in (kit / ".classpath").read_text()
    subprocess.run(["javac", "-d", tmp_path / "classes", *kit.glob("*.java")], check=True)

    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    env = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "PYTEST"))}

    def run(tool, *arguments):
        line = [tmp_path / "venv/bin" / tool, *arguments]
        return subprocess.run(line, cwd=kit, env=env, capture_output=True, text=True).stdout

    run("pip", "install", "-r", "requirements.txt")
    checks = json.loads(run("grader", "check", "--format", "json"))["checks"]
    assert [check["counterexample"]["unwritten"] for check in checks] == [True, True]
    for file in (folder / "solution").iterdir():
        (kit / file.name).write_bytes(file.read_bytes())
    assert "Score: 100 / 100" in run("pytest")
