"""The two ways a command can fail without any student being at fault, and their wording."""

import errno
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from traceback import extract_tb

from .translation import phrase, tr


class InputError(Exception):
    """What the user gave cannot be used. The message names the cause and the fix. Exit 2."""


class GraderFault(Exception):
    """The grader or an assignment's own code went wrong. Exit 3."""


_DISK_FIXES = {
    errno.ENOSPC: phrase("make room"),
    errno.EDQUOT: phrase("make room within your quota"),
    errno.EFBIG: phrase("raise the limit on a file's size"),
    errno.EROFS: phrase("make that disk writable"),
}


def is_disk_error(error: BaseException) -> bool:
    """Say whether nothing more can be written, which is no one plugin's or student's doing."""
    return isinstance(error, OSError) and error.errno in _DISK_FIXES


def describe_os_error(error: OSError) -> str:
    """Name the path and the cause, and for a disk that takes no more, the fix."""
    if fix := _DISK_FIXES.get(error.errno or 0):
        file, fix = error.filename or tr("a file"), tr(fix)
        return tr(
            "cannot write {file} ({strerror}); {fix}, and the same command will carry on",
            file=file,
            strerror=error.strerror,
            fix=fix,
        )
    where = f"{error.filename}: " if error.filename else ""
    return f"{where}{error.strerror or error}"


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Ask about the known word that is nearest to `word`, or return nothing if none is near."""
    nearest = get_close_matches(word.lower(), list(known), n=1)
    return tr("did you mean {nearest!r}?", nearest=nearest[0]) if nearest else ""


def suggest(word: str, known: Iterable[str]) -> str:
    """Finish a message about an unknown `word` with the nearest known one, or all of them."""
    if not (choices := sorted(known)):
        return tr("there is none to choose from")
    return did_you_mean(word, choices) or tr("choose from {names}", names=", ".join(choices))


def describe(error: BaseException) -> str:
    """Give an exception's type and message, as one line of bounded length."""
    return " ".join(f"{type(error).__name__}: {error}".split())[:500]


def where_raised(error: BaseException, folder: Path) -> str:
    """Describe an exception in an author's code, by its last line inside `folder`."""
    places = [(frame.filename, frame.lineno) for frame in extract_tb(error.__traceback__)]
    text = str(error)
    if isinstance(error, SyntaxError):
        places, text = [*places, (error.filename or "", error.lineno)], error.msg
    inside = [f"{file}, line {line}" for file, line in places if Path(file).is_relative_to(folder)]
    return f"{inside[-1] if inside else folder}: {type(error).__name__}: {' '.join(text.split())}"
