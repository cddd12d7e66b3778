"""What every peer's harness does: compare submission.py with the model, on our inputs."""

import json
import os
from pathlib import Path

import solution

CHECKS = json.loads(Path(os.environ["BENCHMARK_INPUTS"]).read_text())  # The inputs, by check.


def disagreement(check, submission):
    """Give the first answer that differs, after the model's."""
    function = check.partition(".")[0]
    model, submitted = getattr(solution, function), getattr(submission, function)
    for args in CHECKS[check]:
        expected, got = model(*args), submitted(*args)
        if function == "best_items":  # Any best selection is right.
            expected, got = (_worth(items, *args) for items in (expected, got))
        if got != expected:
            return expected, got
    return None


def _worth(items, values, weights, capacity):
    fits = sum(weights[i] for i in items) <= capacity
    return sum(values[i] for i in set(items)) if fits else None
