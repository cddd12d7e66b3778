"""Saying what Python's exceptions and exits mean, in a call and on import."""

import signal
import sys

from grader._model.result import Status
from grader._model.submission import PythonCode, Ungradable
from grader._runtime.protocol import CaseError
from grader._sandbox.connection import Stopped
from grader._sandbox.inside.channel import BROKE_DOWN

from . import versions
from .inside.console import QUIET_AFTER_BYTES
from .replies import Loaded, Raised

_GUARD = '`if __name__ == "__main__":`'
GUARDED = f"starts code under {_GUARD}, which the grader does not run"
_ON_IMPORT = " when the file is imported, and was skipped"
STOPPED_ON_IMPORT = {
    "timeout": f"runs too long{_ON_IMPORT}",
    "memory": f"uses too much memory{_ON_IMPORT}",
    "error": f"ends the program{_ON_IMPORT}",
}
# What a worker lacks, and a student's own machine may have.
_BARRIERS = {
    "process": "starts another process, which the grader does not allow",
    "network": "uses the network, which the grader does not allow",
    "file": "opens {name}, but the grader lets code write no files, and read only those handed out",
    "signal": "sets a signal or an alarm, which the grader does not allow",
    "debugger": "stops in the debugger, where nobody can type",
    "module": "needs {name}, which is not available",
    "version": "needs {name}, which the grader's Python {version} does not have",
    "system": "asks the system for something that the grader does not allow ({message})",
}


def case_error(code: PythonCode, function: str, raised: Raised) -> CaseError:
    status: Status = "memory" if "MemoryError" in raised.types else "error"
    status = "missing" if "MissingMember" in raised.types else status
    missed = raised.name if {"NameError", "AttributeError"} & {*raised.types} else ""
    meaning = _meaning(raised)
    return CaseError(
        status,
        meaning or f"raised {raised}",
        raised.types,
        tuple(filter(None, (code.frame(*place) for place in raised.frames))),
        function if "NotImplementedError" in raised.types else missed,
        is_ordinary=not meaning,
        doubtful=bool(raised.barrier and not raised.nearest),
    )


def _meaning(raised: Raised) -> str:
    if raised.barrier and not (raised.barrier == "version" and raised.nearest):
        return _barrier(raised)
    if "MissingMember" in raised.types:
        return raised.message
    if raised.asked_for_input:
        return "asks for input; everything it needs is in its arguments"
    if "MemoryError" in raised.types:
        return "ran out of memory"
    if "NotImplementedError" in raised.types and not raised.message:
        return "is not written yet: it raised NotImplementedError"
    if "SystemExit" in raised.types:
        return "ended the program instead of returning an answer"
    if "RecursionError" in raised.types and "maximum recursion" in raised.message:
        return "raised RecursionError: the recursion does not end"
    if "NameError" in raised.types and raised.name in versions.PYTHON_2_NAMES:
        return f"raised {raised}{versions.PYTHON_2}"
    if "NameError" in raised.types and raised.name in sys.stdlib_module_names:
        return f"raised {raised}; did you mean to import it?"
    if raised.nearest:
        return f"raised {raised}; did you mean {raised.nearest}?"
    if raised.message.startswith("unhashable type") and not raised.frames:
        return f"raised {raised}; a cache, such as @cache, needs arguments that cannot change"
    return ""


def _barrier(raised: Raised) -> str:
    sentence = _BARRIERS[raised.barrier or "system"]
    return sentence.format(name=raised.name, message=raised.message, version=versions.RUNNING)


def exit_of(code: int) -> Stopped:
    if code == -signal.SIGSEGV:
        return Stopped("error", "crashed Python, as endless recursion through a built-in can")
    if code < 0:
        return Stopped("error", f"was ended by signal {-code}", doubtful=True)
    if code == BROKE_DOWN:
        reason = "was running when the grader's own code in the worker failed"
        return Stopped("error", reason, doubtful=True)
    return Stopped("error", f"ended the program, with exit code {code}")


def why_skipped(raised: Raised, file: str) -> str:
    """Finish "line 7 ...", for a statement of `file`."""
    if raised.barrier:
        return f"{_barrier(raised)}, so it was skipped"
    if "AfterTheEnd" in raised.types:
        return f"sets {raised.message} again after the program has ended, so it was skipped"
    if raised.asked_for_input or raised.name == "raw_input":
        return "asks for input" + _ON_IMPORT
    if "SystemExit" in raised.types:
        return STOPPED_ON_IMPORT["error"]
    if "ReplacedFunction" in raised.types:
        return f"replaces the function {raised.message} with another value, so it was skipped"
    if "SyntaxError" in raised.types and raised.frames:
        broken, line, _ = raised.frames[-1]
        if broken != file:
            return f"needs {broken}, whose line {line} does not parse ({raised}), so it was skipped"
        if len(raised.frames) == 1:  # Nothing ran: this is a notebook's cell.
            return f"does not parse ({raised}), so that code was skipped"
    detail = f" ({raised.message})" if raised.message else ""
    return f"raises {raised.types[0]}{detail}{_ON_IMPORT}"


def syntax_error(code: PythonCode, raised: Raised) -> Ungradable:
    location = code.frame(*raised.frames[-1]) if raised.frames else None
    line = f", line {raised.frames[-1][1]}" if raised.frames else ""
    advice = versions.advice_on_syntax(raised.message, location.code if location else "")
    return Ungradable("error", f"{code.modules[code.main]}{line}: {raised}{advice}", location)


def cannot_import(skipped: int) -> str:
    return (
        f"the file could not be imported, even with {skipped} of its top-level statements "
        f"skipped; put demo code under {_GUARD}"
    )


def notes_on(code: PythonCode, loaded: Loaded, older: tuple[int, int] | None) -> list[str]:
    notes = []
    if loaded.printed:
        amount = "a great deal" if loaded.printed >= QUIET_AFTER_BYTES else "something"
        notes.append(
            f"the file prints {amount} when it is imported, which was ignored; demo code "
            f"belongs under {_GUARD}"
        )
    if older:
        theirs = "Python {}.{}".format(*older)
        notes += [
            f"{code.where(file, line)} needs a newer Python than your instructor's {theirs}, where "
            "this file would earn nothing; rewrite that line before you hand in"
            for file, line in loaded.too_new
        ] or [f"your instructor grades with {theirs}, so use nothing that was added since"]
    return notes
