from pathlib import Path

from grader import Reporter, hookimpl


@hookimpl
def grader_assignments():
    return [Path(__file__).parent]


@hookimpl
def grader_reporters():
    return [Reporter("tally", tally)]


def tally(result):
    marks = "".join("+" if check.status == "passed" else "-" for check in result.checks)
    return f"{marks} {result.score}/{result.max_score}"
