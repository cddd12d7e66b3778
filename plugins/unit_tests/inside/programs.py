"""A `subprocess` that starts a student's file runs it in the worker, and never on this side."""

import io
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

Run = Callable[[str, tuple[str, ...], bytes], tuple[int, bytes, bytes]]

_PYTHON = re.compile(r"py|python[\d.]*(\.exe)?")
_RealPopen = subprocess.Popen


def redirect_programs(modules: Collection[str], run: Run | None) -> None:
    """Without `run`, the files are really here, and only need our own Python."""

    class Popen(_RealPopen):  # type: ignore[type-arg]
        def __new__(cls, args: Any, *more: Any, **options: Any) -> Any:
            if run and (found := _students_program(_words(args), modules)):
                return _Program(args, lambda given: run(*found, given), **options)
            return super().__new__(cls)

        def __init__(self, args: Any, *more: Any, **options: Any) -> None:
            if _students_program(words := _words(args), modules):
                args, options["shell"] = [sys.executable, *words[1:]], False
            super().__init__(args, *more, **options)

    subprocess.Popen = Popen  # type: ignore[misc]


def _words(args: Any) -> list[str]:
    if not isinstance(args, str):
        return [os.fsdecode(each) for each in ([args] if isinstance(args, os.PathLike) else args)]
    return [] if re.search(r"[|<>;&$`]", args) else shlex.split(args)


def _students_program(
    words: list[str], modules: Collection[str]
) -> tuple[str, tuple[str, ...]] | None:
    """Give its module and `sys.argv`."""
    if not words or not _PYTHON.fullmatch(Path(words[0]).name):
        return None
    rest = words[1:]
    while rest and rest[0] in ("-u", "-B", "-m"):
        rest = rest[1:]
    name = "." + ".".join(Path(rest[0]).parts).removesuffix(".py") if rest else ""
    found = [module for module in modules if name.endswith(f".{module}")]
    return (max(found, key=len), tuple(rest)) if found else None


class _Input(io.BytesIO):
    def write(self, content: Any) -> int:
        return super().write(content.encode() if isinstance(content, str) else content)

    def close(self) -> None:
        pass


class _Program:
    """It runs to its end when its output is first wanted, so it cannot hold a dialogue."""

    def __init__(
        self, args: Any, run: Callable[[bytes], tuple[int, bytes, bytes]], **options: Any
    ) -> None:
        self.args, self._run, self._options = args, run, options
        self.returncode: int | None = None
        self.stdin = _Input() if options.get("stdin") == subprocess.PIPE else None
        self._streams: dict[str, Any] = {}

    def __enter__(self) -> "_Program":
        return self

    def __exit__(self, *_: object) -> None:
        self.wait()

    def wait(self, timeout: float | None = None) -> int:
        """The check's limit on CPU time stands in for `timeout`, which would go by the clock."""
        if self.returncode is None:
            options = self._options
            source: Any = options.get("stdin")
            given = (
                self.stdin.getvalue()
                if self.stdin
                else source.read()
                if hasattr(source, "read")
                else b""
            )
            self.returncode, output, errors = self._run(
                given.encode() if isinstance(given, str) else given
            )
            if options.get("stderr") == subprocess.STDOUT:
                output += errors
            is_text = any(map(options.get, ("text", "encoding", "errors", "universal_newlines")))
            for name, content in ("stdout", output), ("stderr", errors):
                if options.get(name) == subprocess.PIPE:
                    text = io.StringIO(content.decode(errors="replace"), newline=None)
                    self._streams[name] = text if is_text else io.BytesIO(content)
                elif hasattr(file := options.get(name), "fileno"):
                    os.write(file.fileno(), content)  # type: ignore[union-attr]
        return self.returncode

    def communicate(self, input: Any = None, timeout: float | None = None) -> tuple[Any, Any]:
        if input and self.stdin:
            self.stdin.write(input)
        output, errors = (each and each.read() for each in (self.stdout, self.stderr))
        return output, errors

    @property
    def stdout(self) -> Any:
        self.wait()
        return self._streams.get("stdout")

    @property
    def stderr(self) -> Any:
        self.wait()
        return self._streams.get("stderr")

    def kill(self) -> None:
        pass

    poll, terminate = wait, kill
