"""The two ways a command can fail without any student being at fault."""

from collections.abc import Iterable
from pathlib import Path


class InputError(Exception):
    """What the user gave cannot be used. The message names the cause and the fix. Exit 2."""


class GraderFault(Exception):
    """The grader or an assignment's own code went wrong. Exit 3."""


def suggest(word: str, known: Iterable[str]) -> str:
    """Finish a message about an unknown `word` with the nearest known one, or all of them."""
    from difflib import get_close_matches

    choices = sorted(known)
    if nearest := get_close_matches(word.lower(), choices, n=1):
        return f"did you mean {nearest[0]!r}?"
    return f"choose from {', '.join(choices)}" if choices else "there is none to choose from"


def where_raised(error: BaseException, folder: Path) -> str:
    """Describe an exception in an author's code, by its last line inside `folder`."""
    from traceback import extract_tb

    places = [(frame.filename, frame.lineno) for frame in extract_tb(error.__traceback__)]
    text = str(error)
    if isinstance(error, SyntaxError):
        places, text = [*places, (error.filename or "", error.lineno)], error.msg
    inside = [f"{file}, line {line}" for file, line in places if Path(file).is_relative_to(folder)]
    return f"{inside[-1] if inside else folder}: {type(error).__name__}: {' '.join(text.split())}"
