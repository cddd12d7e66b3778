"""The task as a gradescope-utils harness. Run it in the folder that holds submission.py."""

import json
import os
import sys
import unittest
from pathlib import Path

from gradescope_utils.autograder_utils.decorators import weight
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
from solution import best_value
from submission import best_value as submitted

INPUTS = json.loads(Path(os.environ["BENCHMARK_INPUTS"]).read_text())


def check(inputs):
    @weight(20)
    def test(self):
        for values, weights, capacity in inputs:
            expected = best_value(values, weights, capacity)
            self.assertEqual(submitted(values, weights, capacity), expected)

    return test


Checks = type("Checks", (unittest.TestCase,), {f"test_{n}": check(i) for n, i in enumerate(INPUTS)})
JSONTestRunner(stream=sys.stdout).run(unittest.defaultTestLoader.loadTestsFromTestCase(Checks))
