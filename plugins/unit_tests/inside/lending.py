"""Which of a test's files the student's code may open: those that it is told of, and its own."""

from collections.abc import Iterable
from contextlib import suppress
from importlib.machinery import all_suffixes
from io import FileIO  # A test may have patched `open`.
from pathlib import Path
from typing import Any

_MOST_FILES, _LONGEST_PATH = 200, 1_000


class Lending:
    def __init__(self, folder: str, given_files: list[str]) -> None:
        self._folder = Path(folder)
        self._given = {self._folder / name for name in given_files}
        self._mentioned: set[str] = set()
        self._resolved: set[Path] = set()
        self._writable: dict[str, Path] = {}
        self.has_written = False

    def mention(self, arguments: Iterable[Any]) -> None:
        """A file is named by an argument, or by an item of one."""
        for each in arguments:
            for part in each[:_MOST_FILES] if type(each) in (list, tuple) else [each]:
                if issubclass(type(part), str | Path) and len(text := str(part)) <= _LONGEST_PATH:
                    self._mentioned.add(text)

    def opened(self, name: str, mode: str) -> bytes | None:
        """Open it as asked, and give its content. None if it is not lent."""
        if type(name) is not str or type(mode) is not str:
            raise TypeError("a file's name and its mode are text")
        path, writes = Path(name).resolve(), bool({*mode} & {*"wax+"})
        if not self._is_lent(name, path, writes=writes):
            return None
        if writes:
            self._writable[name], self.has_written = path, True
        how = next(letter for letter in "wxar" if letter in f"{mode}r")
        with FileIO(name, how if how == "r" else f"{how}+") as file:
            file.seek(0)
            return file.readall()

    def described(self, name: str) -> tuple[int, ...] | None:
        """Give its kind and size as `os.stat` does, and no numbers that differ between runs."""
        path = Path(name).resolve()
        if not (self._is_lent(name, path, writes=False) and path.exists()):
            return None
        about = path.stat()
        return about.st_mode, 0, 0, 1, 0, 0, about.st_size, 0, 0, 0

    def _is_lent(self, name: str, path: Path, *, writes: bool) -> bool:
        # We would run what could be imported.
        if not path.is_relative_to(self._folder) or path.suffix.lower() in all_suffixes():
            return False
        if writes and name not in self._writable and len(self._writable) >= _MOST_FILES:
            return False
        while self._mentioned:
            with suppress(ValueError, OSError):  # Most of these are no paths.
                self._resolved.add(Path(self._mentioned.pop()).resolve())
        if path.is_relative_to(self._folder / "tests") or path in self._given:
            return path in self._resolved and not (writes and path.exists())
        inside = (each for each in path.parents if each.parent.is_relative_to(self._folder))
        return path.parent == Path.cwd() or not self._resolved.isdisjoint((path, *inside))

    def store(self, files: dict[str, str]) -> None:
        for name, digits in files.items():
            with FileIO(self._writable[name], "w") as file:
                file.write(bytes.fromhex(digits))
