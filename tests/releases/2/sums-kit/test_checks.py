"""The grader's checks, as tests. Put tests of your own in another file, such as test_mine.py."""

import pytest

try:
    import grader  # noqa: F401
except ImportError:
    pytest.exit("this Python has no grader: run `python -m pip install -r requirements.txt` with it")

pytest_plugins = ["grader_plugins.pytest_kit"]


@pytest.mark.parametrize(
    "check",
    [
        "sample",
    ],
)
def test_program(check, run_check):
    run_check("program", check)
