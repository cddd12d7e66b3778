"""Describing an exception by the student's own lines."""

import builtins
import dis
import errno
import re
import sys
from collections.abc import Container, Iterator
from contextlib import suppress
from difflib import get_close_matches
from types import FrameType, ModuleType
from typing import Any

from grader._model.values.objects import LONGEST_MESSAGE

from .console import AskedForInput

_FIRST_FRAMES, _LAST_FRAMES = 3, 5
_REFUSALS = (errno.EPERM, errno.EACCES, errno.ENOENT, errno.ENOSYS, errno.EROFS, errno.EFBIG)
_MAIN_THREAD_ONLY = "signal only works in main thread of the main interpreter"
_OF_THE_SYSTEM = ("os", "signal", "resource", "socket", "select")
_BY_MODULE = {
    **dict.fromkeys(("multiprocessing", "concurrent", "subprocess"), "process"),
    **dict.fromkeys(("socket", "urllib", "http"), "network"),
    **dict.fromkeys(("tempfile", "shelve", "sqlite3"), "file"),
}


def describe(
    error: BaseException, files: Container[str], *, briefly: bool = False
) -> dict[str, Any]:
    if sys.platform == "wasi" and _repeats_billions(error):
        error = MemoryError().with_traceback(error.__traceback__)
    types = [kind.__name__[:100] for kind in type(error).__mro__[:20]]
    if briefly:  # For an edit that is being tried, where only the type counts.
        return {"types": types, "message": "", "frames": [], "name": "", "asked_for_input": False}
    try:
        message = error.msg if isinstance(error, SyntaxError) else str(error)
    except BaseException:
        message = ""
    frames = _frames(error, files)
    if isinstance(error, SyntaxError) and error.filename and error.filename in files:
        frames.append((error.filename, error.lineno or 1, ""))
    name = error.name if isinstance(error, (NameError, ImportError, AttributeError)) else None
    barrier, lacking = _barrier(error, files)
    return {
        "types": types,
        "nearest": _nearest(error, files)[:100],
        "message": str(message)[:LONGEST_MESSAGE],
        "frames": frames,
        "name": str(lacking or name or "")[:100],
        "barrier": barrier,
        "asked_for_input": isinstance(error, AskedForInput),
        "is_deliberate": _last_instruction(error) == "RAISE_VARARGS",
        "python": sys.version_info[:2],
    }


def _last_instruction(error: BaseException) -> str:
    step = error.__traceback__
    while step and step.tb_next:
        step = step.tb_next
    return dis.opname[step.tb_frame.f_code.co_code[step.tb_lasti]] if step else ""


def _repeats_billions(error: BaseException) -> bool:
    """As `[0] * 10**10` does, which runs out of memory where sizes have 64 bits."""
    is_too_long = type(error) is OverflowError and "index-sized" in str(error)
    return is_too_long and _last_instruction(error) == "BINARY_OP"


def _barrier(error: BaseException, files: Container[str]) -> tuple[str | None, object]:
    """Name what a worker lacks that could have caused this, and the file or module in question."""
    if sys.platform == "wasi" and (lacking := _lacking_in_wasm(error, files)):
        return "wasm", lacking
    if isinstance(error, ModuleNotFoundError):
        return "module", error.name
    if isinstance(error, ImportError) and _is_standard(sys.modules.get(error.name or ""), files):
        wanted = re.search(r"cannot import name '(\w+)'", error.msg or "")
        return "version", f"{error.name}.{wanted[1]}" if wanted else error.name
    if isinstance(error, AttributeError) and _is_standard(error.obj, files):
        return "version", f"{error.obj.__name__}.{error.name}"  # type: ignore[attr-defined]
    if type(error) is ValueError and error.args[:1] == (_MAIN_THREAD_ONLY,):
        return "signal", ""
    if not isinstance(error, OSError | AskedForInput):
        return None, ""
    passed = [str(frame.f_globals.get("__name__")).partition(".")[0] for frame, _ in _walk(error)]
    if isinstance(error, AskedForInput):
        return "debugger" if "pdb" in passed else None, ""
    if barrier := next((_BY_MODULE[module] for module in passed if module in _BY_MODULE), None):
        return barrier, "a file"
    if error.errno in _REFUSALS:
        return ("file", error.filename) if isinstance(error.filename, str) else ("system", "")
    return None, ""


def _lacking_in_wasm(error: BaseException, files: Container[str]) -> str:
    if isinstance(error, ModuleNotFoundError):
        name = error.name or ""
        return name if name.partition(".")[0] in sys.stdlib_module_names else ""
    if isinstance(error, AttributeError) and _is_standard(error.obj, files):
        module = error.obj.__name__  # type: ignore[attr-defined]
        return f"{module}.{error.name}" if module in _OF_THE_SYSTEM else ""
    if isinstance(error, OverflowError) and re.search("C long|ssize|index-sized", str(error)):
        return "64-bit sizes"
    if isinstance(error, ValueError) and "sys.maxsize" in str(error):
        return "64-bit sizes"
    if isinstance(error, NotImplementedError) and "multiprocessing" in str(error):
        return "multiprocessing"
    return {"NeedsThreads": "threading", "ZoneInfoNotFoundError": "zoneinfo"}.get(
        type(error).__name__, ""
    )


def _nearest(error: BaseException, files: Container[str]) -> str:
    """Find the name that was probably meant."""
    if not (isinstance(error, NameError | AttributeError) and isinstance(error.name, str)):
        return ""
    passed, known = [frame for frame, _ in _walk(error)], []
    if isinstance(error, AttributeError):
        with suppress(Exception):  # Its class may define either in any way.
            known = [*dir(type(error.obj)), *getattr(error.obj, "__dict__", ())]
    elif passed and (frame := passed[-1]).f_code.co_filename in files:
        known = [*frame.f_code.co_varnames, *frame.f_locals, *frame.f_globals, *dir(builtins)]
        known += [f"self.{name}" for name in dir(frame.f_locals.get("self")) if name == error.name]
    names = {
        str(name).lower().removeprefix("self."): str(name) for name in known if name != error.name
    }
    found = get_close_matches(
        error.name.lower(), [k for k in names if k[:2] != "__"], n=1, cutoff=0.65
    )
    return names[found[0]] if found else ""


def _is_standard(module: object, files: Container[str]) -> bool:
    if not isinstance(module, ModuleType) or vars(module).get("__file__") in files:
        return False
    return module.__name__.partition(".")[0] in sys.stdlib_module_names


def _frames(error: BaseException, files: Container[str]) -> list[tuple[str, int, str]]:
    frames: list[tuple[str, int, str]] = []
    for frame, line in _walk(error):
        place = frame.f_code.co_filename, line or 1, frame.f_code.co_name
        # Recursion repeats a line, and so does a generator or a lambda that is written on it.
        if place[0] in files and (not frames or frames[-1][:2] != place[:2]):
            frames.append(place)
    del frames[_FIRST_FRAMES:-_LAST_FRAMES]
    return frames


def _walk(error: BaseException) -> Iterator[tuple[FrameType, int]]:
    step = error.__traceback__
    while step:
        yield step.tb_frame, step.tb_lineno
        step = step.tb_next
