"""A kit says how it differs from the instructor's run."""

import dataclasses
import sys

import pytest
from msgspec.structs import replace

from grader import grade, load_suite, submission_from


@pytest.mark.parametrize("form", ["text", "html", "markdown"])
def test_the_score_comes_with_the_hidden_points(course_kit, instructor, form):
    said = instructor("check", f"--format={form}", cwd=course_kit).stdout
    assert "which only your instructor runs, are worth 17.5 more" in said


NEWER_F_STRING = pytest.mark.skipif(sys.version_info < (3, 12), reason="it does not parse here")


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("match 1:\n    case 1: pass", "line 1 needs a newer Python than your instructor's"),
        pytest.param('f"{"a"}"', "line 1 needs a newer Python", marks=NEWER_F_STRING),
        ("f'{1:{\"0\"}>3} \\n'", "your instructor grades with Python 3.9"),
    ],
)
def test_a_newer_python_is_warned_of(course_kit, right, line, note):
    suite = load_suite(course_kit / ".grader")
    assert suite.stored.python == sys.version_info[:2]
    work = submission_from("sample", {"week_3.py": f"{line}\n{right}".encode()})
    assert grade(suite, work).notes == ()
    older = dataclasses.replace(suite, stored=replace(suite.stored, python=(3, 9)))
    assert note in grade(older, work).notes[0]
