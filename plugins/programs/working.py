"""The folder in which one run finds its files, and writes its own."""

import os
import stat
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from grader.provisional.sandbox import Host, Stopped
from grader.translation import tr

from .command import MB, Command, Ended, run
from .folders import Workspace
from .runs import Input, Output
from .stored import as_bytes, as_text

MAX_NEW_FILES = 64


class WorkingFolders(NamedTuple):
    """Each run gets copies of its files, so it can change nothing that another will see."""

    space: Workspace
    given: Mapping[str, bytes]
    writes: Sequence[str]

    def run(
        self, host: Host, command: Command, given: Input, idle_seconds: float = 0
    ) -> tuple[Ended, Output]:
        """`command` starts in the program's build. Raises Stopped at a limit."""
        files = {**self.given, **{name: as_bytes(text) for name, text in given.files.items()}}
        text = as_bytes(given.text)
        if not (files or self.writes):
            ended = run(host, _with_arguments(command, given), text, idle_seconds)
            return ended, Output(as_text(ended.output))
        with self.space.scratch(files) as folder:
            command = _with_arguments(_moved(command, folder), given)
            if self.writes:
                watch = partial(_refuse_too_much, folder, dict(_sizes(folder)), command.output_mb)
                command = command._replace(creates_files=True, watch=watch)
            ended = run(host, command, text, idle_seconds)
            written = dict(_written(folder, self.writes)) if self.writes else None
            return ended, Output(as_text(ended.output), written)


def _with_arguments(command: Command, given: Input) -> Command:
    return command._replace(arguments=(*command.arguments, *given.arguments))


def _moved(command: Command, folder: Path) -> Command:
    """Spell out each path that starts with `./`, even in a list such as Java's class path."""

    def full(path: str) -> str:
        return f"{command.folder}{os.sep}{path[2:]}" if path.startswith("./") else path

    arguments = [os.pathsep.join(map(full, each.split(os.pathsep))) for each in command.arguments]
    reads = (command.folder, *command.reads)
    return command._replace(arguments=arguments, folder=folder, reads=reads)


def _sizes(folder: Path) -> Iterator[tuple[Path, int]]:
    for path in folder.rglob("*"):
        with suppress(FileNotFoundError):  # The program may have just removed it.
            yield path, 0 if path.is_dir() else path.lstat().st_size


def _refuse_too_much(folder: Path, at_first: Mapping[Path, int], output_mb: float) -> None:
    count = total = 0
    for path, size in _sizes(folder):
        count += path not in at_first
        total += 0 if size == at_first.get(path) else size
        if count > MAX_NEW_FILES:
            raise Stopped("error", tr("made more than {count} files", count=MAX_NEW_FILES))
        if total > output_mb * MB:
            raise Stopped(
                "error", tr("wrote more than {output_mb:g} MB to files", output_mb=output_mb)
            )


def _written(folder: Path, names: Sequence[str]) -> Iterator[tuple[str, str]]:
    for name in names:
        with suppress(FileNotFoundError):
            # Unconfined, it can make a link, a folder, or a pipe that would never end.
            if stat.S_ISREG((path := folder / name).lstat().st_mode):
                path.chmod(0o600)  # C's `open` is often called without a mode.
                text = as_text(path.read_bytes())
                yield name, text.replace("\r\n", "\n") if sys.platform == "win32" else text
