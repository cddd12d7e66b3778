"""Reading the inputs and the file names that an author declares. ValueError says what is wrong."""

import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import Any

from grader import Run
from grader.provisional.kinds import Assignment

from .stored import MAX_NAME_BYTES, as_saved_text, as_text

# Windows takes some 32,000 in a command, and the fork server 256 kB in a request.
_MAX_ARGUMENT_CHARACTERS = 10_000
# A student may be on Windows, which refuses these, and drops a last dot or space.
_NAME = re.compile(r'[^\x00-\x1f\ud800-\udfff/\\:*?"<>|]+(?<![. ])')


def case_args(assignment: Assignment, given: Any) -> list[Any]:
    if not isinstance(given, Run):
        return [_standard_input(assignment, given)]
    text = _standard_input(assignment, given.input)
    return [text, _arguments(given.arguments), _files(assignment, given.files)]


def written_names(assignment: Assignment, writes: Any) -> tuple[str, ...]:
    names = [writes] if isinstance(writes, str) else writes
    if not isinstance(names, Sequence):
        raise ValueError(f"writes={writes!r:.80} must be a file's name, or a list of names")
    for name in names:
        _verify_name(name)
        if "/" in name:
            raise ValueError(f"writes names {name!r}, but a program cannot make folders")
    _verify_apart(names, assignment)
    return tuple(dict.fromkeys(names))


def _standard_input(assignment: Assignment, given: Any) -> str:
    if isinstance(given, Path):
        given = as_saved_text(_read(assignment, given))
    text = _text(given, "the input")
    return f"{text}\n" if text and not text.endswith("\n") else text


def _arguments(arguments: Any) -> list[str]:
    if isinstance(arguments, str) or not isinstance(arguments, Sequence):
        raise ValueError(f'arguments={arguments!r:.80} must be a list, like ["-n", "3"]')
    for argument in arguments:
        if not isinstance(argument, str):
            raise ValueError(f"the argument {argument!r:.80} must be text")
        if re.search("[\0\ud800-\udfff]", argument):
            raise ValueError(f"the argument {argument!r:.80} holds a NUL, or is not UTF-8")
    if len(" ".join(arguments)) > _MAX_ARGUMENT_CHARACTERS:
        raise ValueError(
            f"a Run's arguments have over {_MAX_ARGUMENT_CHARACTERS:,} characters; use a file"
        )
    return [*arguments]


def _files(assignment: Assignment, files: Any) -> dict[str, str]:
    if not isinstance(files, Mapping):
        raise ValueError(f"files={files!r:.80} must map each file's name to its content")
    texts = {}
    for name, content in files.items():
        _verify_name(name)
        if isinstance(content, Path):
            saved = _read(assignment, content)
            content = as_text(saved) if b"\0" in saved else as_saved_text(saved)  # As Git decides.
        texts[name] = _text(content, f"the content of {name},")
    _verify_apart(texts, assignment)
    return texts


def _verify_name(name: Any) -> None:
    is_plain = isinstance(name, str) and all(map(_NAME.fullmatch, name.split("/")))
    if not is_plain or len(name.encode()) > MAX_NAME_BYTES:
        raise ValueError(
            f'{name!r:.80} cannot name a file in the program\'s folder; use a name like "data.txt"'
        )


def _verify_apart(names: Collection[str], assignment: Assignment) -> None:
    together = {*names, *assignment.given_files()} if names else set()
    folders = {str(folder) for name in together for folder in PurePosixPath(name).parents}
    if both := together & folders:
        raise ValueError(f"{min(both)!r} names both a file and a folder; rename one")


def _read(assignment: Assignment, path: Path) -> bytes:
    try:
        return (assignment.folder / path).read_bytes()
    except OSError as error:
        raise ValueError(f"the input {path} cannot be read ({error.strerror})") from None


def _text(given: Any, subject: str) -> str:
    if not isinstance(given, str):
        raise ValueError(f"{subject} {given!r:.80} must be text, or a file's Path")
    if re.search("[\ud800-\udc7f\udd00-\udfff]", given):
        raise ValueError(f"{subject} {given!r:.80} cannot be written as UTF-8")
    return given
