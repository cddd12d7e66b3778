"""Wording the failures that come from what a worker lacks, and not from the code alone."""

from .messages import Raised
from .versions import RUNNING

_REASONS = {
    "process": "starts another process, which the grader does not allow",
    "network": "uses the network, which the grader does not allow",
    "file": "opens {name}, but the grader lets code read no data files and write no files",
    "signal": "sets a signal or an alarm, which the grader does not allow",
    "debugger": "stops in the debugger, where nobody can type",
    "module": "needs {name}, which is not available",
    "version": f"needs {{name}}, which the grader's Python {RUNNING} does not have",
    "system": "asks the system for something that the grader does not allow ({message})",
}


def explain(raised: Raised) -> str:
    """Complete "it ..."."""
    return _REASONS[raised.barrier or "system"].format(name=raised.name, message=raised.message)
