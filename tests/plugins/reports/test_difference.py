import pytest
from grader_plugins.reports.difference import split_at_difference

from grader import Counterexample


@pytest.mark.parametrize(
    ("expected", "got", "marks"),
    [
        ("[1, 12, 3]", "[1, 13, 4]", ["12", "13"]),
        ("[1, 2]", "[1]", ["2", "]"]),
        ("[1]", "[-1]", ["1", "-1"]),
        ("[3]", "['3']", ["3", "'3'"]),
        ("[1, 2]", "(1, 3)", ["2", "3"]),
        ("[…90 more, 1, 2]", "[…90 more, 1, 3]", ["2", "3"]),
        ("[…90 more, 1, 2]", "[…89 more, 0, 1]", ["", ""]),
        ("2", "1", ["", ""]),
        ("[1]", "", ["", ""]),
    ],
)
def test_the_first_difference(expected, got, marks):
    splits = split_at_difference(Counterexample("f()", expected, got))
    assert [split[1] for split in splits] == marks
    assert ["".join(split) for split in splits] == [expected, got]


def test_nothing_is_marked_where_other_answers_are_right():
    splits = split_at_difference(Counterexample("f()", "[1]", "[2]", one_of_many=True))
    assert splits == (("[1]", "", ""), ("[2]", "", ""))
