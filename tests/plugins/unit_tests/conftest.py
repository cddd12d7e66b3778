import textwrap

import pytest

from grader import grade, load_suite, submission_from


@pytest.fixture
def task(tmp_path, write_files):
    """Write an assignment whose students write work.py, and load it."""

    def load(tests, solution, files=()):
        own = {"tests/test_it.py": tests, "solution.py": solution, **dict(files)}
        return load_suite(write_files(tmp_path / "work", own))

    return load


@pytest.fixture(scope="session")
def graded():
    """Grade a work.py, or several files. Give each check by the name of its test."""

    def run(suite, work):
        files = {"work.py": work} if isinstance(work, str) else work
        contents = {name: textwrap.dedent(text).encode() for name, text in files.items()}
        result = grade(suite, submission_from("sample", contents))
        assert result.score is not None, result.flags
        return {check.id.rpartition(".test_")[2]: check for check in result.checks}

    return run
