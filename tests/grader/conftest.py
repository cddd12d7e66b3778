import textwrap

import pytest

from grader import Submission, grade, load_suite
from grader._runtime.python import runtime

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


@pytest.fixture
def verdict(doubling, tmp_path):
    """Grade source text, with the given launcher and under the given limits."""

    def graded(source, launcher=None, **limits):
        course = tmp_path / "course.yaml"
        course.write_text(f"extends: {doubling}\nlimits: {limits}")
        with pytest.MonkeyPatch.context() as patch:
            if launcher:
                patch.setattr(runtime, "launcher_for", lambda assignment: launcher)
            work = Submission("sample", {"doubling.py": source.encode()})
            (check,) = grade(load_suite(course), work).checks
        return check

    return graded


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
