"""Saying what Python's exceptions and exits mean, in a call and on import."""

import signal
import sys
from functools import partial

from grader._model.result import Status
from grader._model.submission import PythonCode, Ungradable
from grader._runtime.protocol import CaseError
from grader._sandbox.connection import Stopped, exit_of_worker
from grader._support.translation import phrase, tr

from . import versions
from .inside.console import QUIET_AFTER_BYTES
from .meanings import meaning_of_exception, meaning_of_syntax_error
from .replies import Loaded, Raised

_GUARD = '`if __name__ == "__main__":`'
STOPPED_ON_IMPORT = {
    "timeout": phrase("runs too long when the file is imported, and was skipped"),
    "memory": phrase("uses too much memory when the file is imported, and was skipped"),
    "error": phrase("ends the program when the file is imported, and was skipped"),
}
# What a worker lacks, and a student's own machine may have.
_BARRIERS = {
    "process": phrase("starts another process, which the grader does not allow"),
    "network": phrase("uses the network, which the grader does not allow"),
    "file": phrase(
        "opens {name}, but the grader lets code write no files, and read only those handed out"
    ),
    "signal": phrase("sets a signal or an alarm, which the grader does not allow"),
    "debugger": phrase("stops in the debugger, where nobody can type"),
    "module": phrase("needs {name}, which is not available"),
    "version": phrase("needs {name}, which the grader's Python {version} does not have"),
    "wasm": phrase("needs {name}, which Python lacks in WebAssembly, where it was run"),
    "system": phrase("asks the system for something that the grader does not allow ({message})"),
}


def case_error(code: PythonCode, function: str, raised: Raised) -> CaseError:
    status: Status = "memory" if "MemoryError" in raised.types else "error"
    status = "missing" if "MissingMember" in raised.types else status
    missed = raised.name if {"NameError", "AttributeError"} & {*raised.types} else ""
    ours = _in_our_words(raised)
    reason = ours or _with_advice(raised)
    return CaseError(
        status,
        reason or tr("raised {raised}", raised=raised),
        raised.types,
        tuple(filter(None, (code.frame(*place) for place in raised.frames))),
        function if "NotImplementedError" in raised.types and not raised.barrier else missed,
        is_ordinary=not reason,
        doubtful=raised.barrier == "wasm" or bool(raised.barrier and not raised.nearest),
        exception=raised.types[0],
        message=raised.message,
        meaning="" if ours or raised.is_deliberate else meaning_of_exception(str(raised)),
    )


def _in_our_words(raised: Raised) -> str:
    if raised.barrier and not (raised.barrier == "version" and raised.nearest):
        return _barrier(raised)
    if "MissingMember" in raised.types:
        return _lacking(*[*raised.message.split(), "", "", ""][:3])
    if raised.asked_for_input:
        return tr("asks for input; everything it needs is in its arguments")
    if "MemoryError" in raised.types:
        return tr("ran out of memory")
    if "NotImplementedError" in raised.types and not raised.message:
        return tr("is not written yet: it raised NotImplementedError")
    if "SystemExit" in raised.types:
        return tr("ended the program instead of returning an answer")
    if raised.is_endless_recursion:
        return tr("raised RecursionError: the recursion does not end")
    return ""


def _with_advice(raised: Raised) -> str:
    if "NameError" in raised.types and raised.name in versions.PYTHON_2_NAMES:
        return tr("raised {raised}", raised=raised) + tr(versions.PYTHON_2)
    if "NameError" in raised.types and raised.name in sys.stdlib_module_names:
        return tr("raised {raised}; did you mean to import it?", raised=raised)
    if raised.nearest:
        return tr("raised {raised}; did you mean {nearest}?", raised=raised, nearest=raised.nearest)
    if raised.message.startswith("unhashable type") and not raised.frames:
        return tr(
            "raised {raised}; a cache, such as @cache, needs arguments that cannot change",
            raised=raised,
        )
    return ""


def _lacking(owner: str, name: str, nearest: str) -> str:
    if nearest:
        return tr(
            "{owner} has no {name}; did you mean to call {nearest} that?",
            owner=owner,
            name=name,
            nearest=nearest,
        )
    return tr("{owner} has no {name}", owner=owner, name=name)


def guarded(place: str) -> str:
    return tr(
        "{place} starts code under {guard}, which the grader does not run",
        place=place,
        guard=_GUARD,
    )


def _barrier(raised: Raised) -> str:
    sentence, version = _BARRIERS[raised.barrier or "system"], "{}.{}".format(*raised.python)
    return tr(sentence, name=raised.name, message=raised.message, version=version)


def exit_of(code: int) -> Stopped:
    # On macOS, a thread that overflows its stack gets a bus error.
    if code == -signal.SIGSEGV or (sys.platform == "darwin" and code == -signal.SIGBUS):
        return Stopped("error", tr("crashed Python, as endless recursion through a built-in can"))
    return exit_of_worker(code)


def why_skipped(raised: Raised, file: str) -> str:
    """Finish "line 7 ...", for a statement of `file`."""
    if raised.barrier:
        return tr("{raised}, so it was skipped", raised=_barrier(raised))
    if "AfterTheEnd" in raised.types:
        return tr(
            "sets {message} again after the program has ended, so it was skipped",
            message=raised.message,
        )
    if raised.asked_for_input or raised.name == "raw_input":
        return tr("asks for input when the file is imported, and was skipped")
    if "SystemExit" in raised.types:
        ended = STOPPED_ON_IMPORT["error"]  # Inside `tr`, older Babels extract the key.
        return tr(ended)
    if "ReplacedFunction" in raised.types:
        return tr(
            "replaces the function {message} with another value, so it was skipped",
            message=raised.message,
        )
    if "SyntaxError" in raised.types and raised.frames:
        broken, line, _ = raised.frames[-1]
        if broken != file:
            return tr(
                "needs {broken}, whose line {line} does not parse ({raised}), so it was skipped",
                broken=broken,
                line=line,
                raised=raised,
            )
        if len(raised.frames) == 1:  # Nothing ran: this is a notebook's cell.
            return tr("does not parse ({raised}), so that code was skipped", raised=raised)
    detail = f" ({raised.message})" if raised.message else ""
    error = raised.types[0] + detail
    return tr("raises {error} when the file is imported, and was skipped", error=error)


def syntax_error(code: PythonCode, raised: Raised) -> Ungradable:
    location = code.frame(*raised.frames[-1]) if raised.frames else None
    place = code.modules[code.main]
    if raised.frames:
        place = tr("{file}, line {line}", file=place, line=raised.frames[-1][1])
    line = location.code if location else ""
    advice = versions.advice_on_syntax(raised.message, line, raised.python)
    meaning = ""
    if location and not advice:
        source, where = code.sources[location.file], partial(code.where, location.file)
        meaning = meaning_of_syntax_error(str(raised), source, location.line, where)
    return Ungradable("error", f"{place}: {raised}{advice}", location, meaning)


def cannot_import(skipped: int) -> str:
    return tr(
        "the file could not be imported, even with {skipped} of its top-level statements "
        "skipped; put demo code under {guard}",
        skipped=skipped,
        guard=_GUARD,
    )


def notes_on(code: PythonCode, loaded: Loaded, older: tuple[int, int] | None) -> list[str]:
    notes = []
    if loaded.printed >= QUIET_AFTER_BYTES:
        notes.append(
            tr(
                "the file prints a great deal when it is imported, which was ignored; demo code "
                "belongs under {guard}",
                guard=_GUARD,
            )
        )
    elif loaded.printed:
        notes.append(
            tr(
                "the file prints something when it is imported, which was ignored; demo code "
                "belongs under {guard}",
                guard=_GUARD,
            )
        )
    if older:
        theirs = "Python {}.{}".format(*older)
        notes += [
            tr(
                "{place} needs a newer Python than your instructor's {theirs}, where this file "
                "would earn nothing; rewrite that line before you hand in",
                place=code.where(file, line),
                theirs=theirs,
            )
            for file, line in loaded.too_new
        ] or [
            tr(
                "your instructor grades with {theirs}, so use nothing that was added since",
                theirs=theirs,
            )
        ]
    return notes
