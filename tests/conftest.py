import json
import os
import shutil
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

import pytest
from hypothesis import settings
from misdeeds import targets  # noqa: F401 - a fixture
from room import room, suite_cache  # noqa: F401 - fixtures
from terms import term  # noqa: F401 - a fixture

from grader import Submission, grade, load_suite, submission_from
from grader._plugins.registry import installed

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_configure(config):
    """Build suites afresh for each run, in a cache that its parallel workers inherit."""
    if sys.platform == "win32" and not sys.flags.utf8_mode:
        raise pytest.UsageError("the tests read and write UTF-8: set PYTHONUTF8 to 1")
    if "ALGOGRADER_CACHE" not in os.environ:
        cache = tempfile.TemporaryDirectory(prefix="algograder-tests-")
        os.environ["ALGOGRADER_CACHE"] = cache.name
        config.add_cleanup(cache.cleanup)


def pytest_runtest_setup(item):
    for system, is_here in (("linux", sys.platform == "linux"), ("posix", os.name == "posix")):
        if (mark := item.get_closest_marker(system)) and not is_here:
            pytest.skip(f"needs {mark.args[0]}")


@pytest.fixture(scope="session", autouse=True)
def the_systems_own_encoding():
    """The commands that we start must work without the setting that the tests have."""
    os.environ.pop("PYTHONUTF8", None)


@pytest.fixture(autouse=True)
def no_earlier_warnings():
    """They belong to a process, which here serves many tests."""
    installed().problems.clear()


@pytest.fixture(scope="session")
def public_data():
    """The folder of published puzzles and optima, which is not part of this repository."""
    folder = os.environ.get("ALGOGRADER_TEST_DATA")
    if not folder:
        pytest.skip("set ALGOGRADER_TEST_DATA to the folder of public test data")
    return Path(folder)


@pytest.fixture(scope="session")
def write_files():
    def write(folder, files):
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(textwrap.dedent(text), encoding="utf-8")
        return folder

    return write


@pytest.fixture(scope="session")
def command():
    """Run the real `grader`, which must never show a traceback."""

    def run(*args, cwd=None, env=None):
        done = subprocess.run(
            [sys.executable, "-P", "-m", "grader", *map(str, args)],
            cwd=cwd,
            env=os.environ | (env or {}),
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


@pytest.fixture(scope="module")
def browser():
    sync_api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("chromium is not on PATH")
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="session")
def needs():
    """Skip unless the compiler for each of these files is installed."""

    def require(*files):
        for file in files:
            tool = {".c": "gcc", ".cpp": "g++", ".java": "javac"}.get(Path(file).suffix.lower())
            if tool and not shutil.which(tool):
                pytest.skip(f"{tool} is not installed")

    return require


@pytest.fixture(scope="session")
def package(tmp_path_factory, write_files):
    """Write a contest package whose task is to double a number, with some files changed."""

    def write(changes=()):
        files = {
            "problem.yaml": "limits: {time_limit: 5, memory: 256, output: 1}\n",
            "data/sample/1.in": "1234\n",
            "data/sample/1.ans": "2468\n",
            "data/secret/1.in": "4321\n",
            "data/secret/1.ans": "8642\n",
        } | dict(changes)
        kept = {name: text for name, text in files.items() if text is not None}
        return write_files(tmp_path_factory.mktemp("package") / "doubling", kept)

    return write


@pytest.fixture(scope="session")
def run_program(package, needs, tmp_path_factory):
    """Grade files on that package, under a course's file with the given keys."""
    doubling = package()

    def run(files, assignment=doubling, **keys):
        needs(*files)
        course = tmp_path_factory.mktemp("course") / "course.yaml"
        course.write_text(json.dumps({"extends": str(assignment), **keys}))
        encoded = {
            name: text if type(text) is bytes else textwrap.dedent(text).encode()
            for name, text in files.items()
        }
        return grade(load_suite(course), submission_from("sample", encoded))

    return run


@pytest.fixture(scope="session")
def failed():
    return lambda result: next(check for check in result.checks if check.status != "passed")


@pytest.fixture
def written(tmp_path, write_files):
    """Build an assignment from its files, and return a way to grade text with it."""

    def build(**files):
        named = {
            name.replace("__", "/").replace("_dot_", "."): text for name, text in files.items()
        }
        named = {name if "." in name else f"{name}.py": text for name, text in named.items()}
        suite = load_suite(write_files(tmp_path / "task", named))

        def run(source, suite=suite):
            return grade(suite, Submission("sample", {"task.py": textwrap.dedent(source).encode()}))

        run.folder = suite.assignment.folder
        return run

    return build


DOUBLING = {
    "solution.py": "def double(n: int) -> int:\n    return 2 * n\n",
    "checks.py": """
        from grader import Check, Function
        from .solution import double
        functions = [Function(double, [Check("one", "Doubles", examples=[1234])])]
    """,
    "assignment.yaml": "limits: {seconds: 0.5, memory_mb: 100}",
}


@pytest.fixture(scope="session")
def doubling(tmp_path_factory, write_files):
    return write_files(tmp_path_factory.mktemp("worker") / "doubling", DOUBLING)
