"""The task as check50 checks. Run it in the folder that holds submission.py."""

import json
import os
from pathlib import Path

import check50
import check50.py
from solution import best_value

INPUTS = json.loads(Path(os.environ["BENCHMARK_INPUTS"]).read_text())


def agrees(inputs):
    submitted = check50.py.import_("submission.py").best_value
    for values, weights, capacity in inputs:
        expected = best_value(values, weights, capacity)
        if (got := submitted(values, weights, capacity)) != expected:
            raise check50.Mismatch(str(expected), str(got))


@check50.check()
def set_1():
    """solves set 1"""
    agrees(INPUTS[0])


@check50.check()
def set_2():
    """solves set 2"""
    agrees(INPUTS[1])


@check50.check()
def set_3():
    """solves set 3"""
    agrees(INPUTS[2])


@check50.check()
def set_4():
    """solves set 4"""
    agrees(INPUTS[3])


@check50.check()
def set_5():
    """solves set 5"""
    agrees(INPUTS[4])
