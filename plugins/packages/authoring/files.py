"""Reading a package's files, which may come from anyone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from grader import InputError

from .problem import Problem

MAX_DATA_MB = 500
_DATA = (".in", ".ans", ".out", ".statement", ".download")
_MAX_DEPTH = 10
_CONSTANT = re.compile(rb"\{\{(\w+)(?:\.(\w+))?\}\}")


@dataclass(frozen=True)
class Package:
    folder: Path
    problem: Problem

    @property
    def data(self) -> Path:
        return self.folder / "data"

    def entries(self, folder: Path) -> list[Path]:
        """List a folder in the format's order. Links may lead only to the package's own files."""
        if len(folder.relative_to(self.folder).parts) > _MAX_DEPTH:
            raise InputError(
                f"{folder} is over {_MAX_DEPTH} folders deep; does a link form a loop?"
            )
        found = (
            [path for path in folder.iterdir() if path.name[0] != "."] if folder.is_dir() else []
        )
        for path in found:
            if not (path.is_file() or path.is_dir()) or not path.resolve().is_relative_to(
                self.folder
            ):
                raise InputError(f"{path} is not a file of the package; copy what it links to")
        return sorted(found, key=lambda path: (path.stem if path.is_file() else path.name, path))

    def walk(self, folder: Path) -> Iterator[Path]:
        for path in self.entries(folder):
            yield from self.walk(path) if path.is_dir() else [path]

    def sources(self, path: Path) -> dict[str, bytes]:
        """Read a program, which is a file or a folder, with the constants filled in."""
        root, paths = (path, self.walk(path)) if path.is_dir() else (path.parent, [path])
        return {p.relative_to(root).as_posix(): self.filled(p.read_bytes()) for p in paths}

    def filled(self, content: bytes) -> bytes:
        constants = self.problem.constants or {}

        def value(use: re.Match[bytes]) -> bytes:
            found = constants.get(use[1].decode())
            variants = found if isinstance(found, dict) else {"value": found}
            chosen = variants.get((use[2] or b"value").decode())
            return use[0] if chosen is None else str(chosen).encode()

        return _CONSTANT.sub(value, content) if constants else content

    def inputs(self, folder: Path) -> list[Path]:
        return [path for path in self.walk(folder) if path.suffix == ".in"]

    def require_small(self) -> None:
        files = (p for p in self.walk(self.data) if p.suffix in _DATA)
        if sum(path.stat().st_size for path in files) > MAX_DATA_MB * 10**6:
            raise InputError(f"{self.folder} has over {MAX_DATA_MB} MB of test data; remove some")
