"""The task as a gradescope-utils harness. Run it in the folder that holds submission.py."""

import sys
import unittest

import submission
from gradescope_utils.autograder_utils.decorators import weight
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
from task import CHECKS, disagreement


def test_of(check):
    @weight(1)
    def test(self):
        self.assertIsNone(disagreement(check, submission))

    return test


Checks = type("Checks", (unittest.TestCase,), {f"test_{c}": test_of(c) for c in CHECKS})
JSONTestRunner(stream=sys.stdout).run(unittest.defaultTestLoader.loadTestsFromTestCase(Checks))
