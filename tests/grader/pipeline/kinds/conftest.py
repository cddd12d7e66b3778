"""The sample assignments that courses commonly set, and a way to hand in work to them."""

import textwrap
from functools import cache
from pathlib import Path

import pytest

from grader import Submission, grade, load_suite

ROOT = Path(__file__).parents[4]


@pytest.fixture(scope="session")
def folder_of():
    return lambda name: (
        next(ROOT.glob(f"*/{name}/checks.py"), ROOT / f"tests/samples/{name}/x").parent
    )


@pytest.fixture(scope="session")
def suite_of(folder_of):
    return cache(lambda name: load_suite(folder_of(name)))


@pytest.fixture(scope="session")
def graded(suite_of, folder_of):
    """Grade text, or a file of the catalogue. Either may import the model as `solution`."""

    def run(name, work, suite=None, **others):
        folder = folder_of(name)
        source = (folder / work).read_text() if work.endswith(".py") else textwrap.dedent(work)
        files = {"work.py": source, "solution.py": (folder / "solution.py").read_text()}
        files |= {f"{stem}.py": text for stem, text in others.items()}
        contents = {file: text.encode() for file, text in files.items()}
        return grade(suite or suite_of(name), Submission("sample", contents, main="work.py"))

    return run
