import os
import shutil
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_configure(config):
    """Build suites afresh for each run, in a cache that its parallel workers inherit."""
    if "ALGOGRADER_CACHE" not in os.environ:
        cache = tempfile.TemporaryDirectory(prefix="algograder-tests-")
        os.environ["ALGOGRADER_CACHE"] = cache.name
        config.add_cleanup(cache.cleanup)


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
