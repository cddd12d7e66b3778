"""Choosing the judge for a function, a class or a program."""

from grader._model.assignment import Assignment
from grader._model.suite import StoredFunction

from .judge import Judge
from .output_judge import OutputJudge
from .script_judge import ScriptJudge


def judge_for(assignment: Assignment, function: StoredFunction) -> Judge:
    kinds = {"function": Judge, "class": ScriptJudge, "program": OutputJudge}
    return kinds[function.kind](assignment, function)
