import pytest
from grader_plugins.packages.authoring.suite import default_validator
from grader_plugins.programs.judge import mismatch


@pytest.mark.parametrize(
    ("flags", "answer", "output", "is_right"),
    [
        ("", "Yes 1\n", " yes\r\n\x0b1", True),
        ("", "1 2", "1 2 3", False),
        ("", "1 2", "12", False),
        ("", "1.0", "1.00", False),
        ("", "É", "é", False),
        ("", "a b", "a\xa0b", False),
        ("", "\udc81", "\udc82", False),
        ("", "", "\n", True),
        ("case_sensitive", "Yes", "yes", False),
        ("space_change_sensitive", "a b\n", "A b\n", True),
        ("space_change_sensitive", "a b\n", "a b", False),
        ("space_change_sensitive", "a\n", " a\n", False),
        ("float_absolute_tolerance 0.5", "100", "1.004e2", True),
        ("float_absolute_tolerance 0.5", "100", "101", False),
        ("float_relative_tolerance 0.5", "-100", "-149", True),
        ("float_relative_tolerance 0.5", "0", "0.1", False),
        ("float_tolerance 0.5", "0 100 x", "-.4 +140. X", True),
        ("float_tolerance 0", "1.0", "1", True),
        ("float_tolerance 9", "1", "nan", False),
        ("float_tolerance 9", "10", "1_0", False),
        ("float_tolerance 9", "1e999", "1", False),
        ("float_tolerance 9", "inf", "INF", True),
    ],
)
def test_the_default_validator(flags, answer, output, is_right):
    assert (mismatch(answer, output, default_validator(flags.split())) is None) == is_right


@pytest.mark.parametrize(
    ("output", "message"),
    [
        ("1\n\n2 4\n", "line 3 of the output has '4' where '3' was expected"),
        ("1\n2\n", "the output ends at line 2, before the expected '3'"),
        ("1 2 3\nbye", "line 2 of the output has 'bye' after the answer's end"),
        (" \n", "the program printed nothing"),
        ("1\n2  3\n", "line 2 of the output has the spacing '  ' where ' ' was expected"),
    ],
)
def test_the_first_difference_is_named(output, message):
    how = default_validator(["space_change_sensitive"])
    assert mismatch("1\n2 3\n", output, how).message == message


def test_a_long_token_is_cut_around_its_difference():
    found = mismatch("a" * 500 + "b", "a" * 500 + "c", default_validator([]))
    assert "ac' where" in found.message and len(found.message) < 150
