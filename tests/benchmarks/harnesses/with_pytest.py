"""The task as a pytest file. Run it in the folder that holds submission.py."""

import pytest
import submission
from task import CHECKS, disagreement


@pytest.mark.parametrize("check", CHECKS)
def test_check(check):
    assert disagreement(check, submission) is None
