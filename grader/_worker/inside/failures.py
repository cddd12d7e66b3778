"""Describing an exception by the student's own lines."""

from collections.abc import Container
from typing import Any

from .console import AskedForInput

_FIRST_FRAMES, _LAST_FRAMES = 3, 5


def describe(error: BaseException, files: Container[str]) -> dict[str, Any]:
    try:
        message = error.msg if isinstance(error, SyntaxError) else str(error)
    except BaseException:
        message = ""
    frames = _frames(error, files)
    if isinstance(error, SyntaxError) and error.filename and error.filename in files:
        frames.append((error.filename, error.lineno or 1, ""))
    name = error.name if isinstance(error, (NameError, ImportError, AttributeError)) else None
    return {
        "types": [kind.__name__[:100] for kind in type(error).__mro__[:20]],
        "message": str(message)[:300],
        "frames": frames,
        "name": str(name or "")[:100],
        "asked_for_input": isinstance(error, AskedForInput),
    }


def _frames(error: BaseException, files: Container[str]) -> list[tuple[str, int, str]]:
    frames: list[tuple[str, int, str]] = []
    step = error.__traceback__
    while step:
        code = step.tb_frame.f_code
        frame = code.co_filename, step.tb_lineno or 1, code.co_name
        # Recursion repeats a line, and so does a generator or a lambda that is written on it.
        if frame[0] in files and (not frames or frames[-1][:2] != frame[:2]):
            frames.append(frame)
        step = step.tb_next
    del frames[_FIRST_FRAMES:-_LAST_FRAMES]
    return frames
