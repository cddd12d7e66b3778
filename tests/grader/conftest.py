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
