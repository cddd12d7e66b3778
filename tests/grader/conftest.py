import pytest

from grader import Submission, grade, load_suite
from grader._runtime.python import runtime


@pytest.fixture
def verdict(doubling, tmp_path):
    """Grade source text, with the given launcher and under the given limits."""

    def graded(source, launcher=None, **limits):
        course = tmp_path / "course.yaml"
        course.write_text(f"extends: {doubling}\nlimits: {limits}")
        with pytest.MonkeyPatch.context() as patch:
            if launcher:
                patch.setattr(runtime, "launcher_for", lambda *_, **__: launcher)
            work = Submission("sample", {"doubling.py": source.encode()})
            (check,) = grade(load_suite(course), work).checks
        return check

    return graded
