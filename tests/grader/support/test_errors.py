import errno

import pytest

from grader._support.errors import describe_os_error, suggest


@pytest.mark.parametrize(
    ("error", "text"),
    [
        (OSError(errno.ENOENT, "No such file", "a.csv"), "a.csv: No such file"),
        (OSError("the pipe is closed"), "the pipe is closed"),
    ],
)
def test_an_error_of_the_system_names_its_file_if_it_has_one(error, text):
    assert describe_os_error(error) == text


def test_nothing_is_suggested_where_nothing_is_known():
    assert suggest("word", []) == "there is none to choose from"
