import pytest

from grader import load_suite
from grader._grading.run import grade_program
from grader._submission import Program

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
    """Grade source text, in the given sandbox and under the given limits."""

    def grade(source, sandbox=None, **limits):
        course = tmp_path / "course.yaml"
        course.write_text(f"extends: {doubling}\nlimits: {limits}")
        program = Program("doubling", {"doubling": "doubling.py"}, {"doubling.py": source})
        (check,) = grade_program(load_suite(course), program, sandbox=sandbox).checks
        return check

    return grade
