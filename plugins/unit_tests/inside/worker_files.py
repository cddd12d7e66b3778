"""Files that a test lends to the student's code. A worker has none of its own, so they are sent."""

import io
import os
from collections.abc import Callable
from typing import Any

_real_open, _real_stat, _real_access = io.open, os.stat, os.access


class _Lent(io.BytesIO):
    def __init__(self, name: str, content: bytes, mode: str, written: dict[str, Any]) -> None:
        super().__init__(content)
        self.name, self._mode, self._written = name, mode, written
        self.seek(len(content) if "a" in mode else 0)

    def writable(self) -> bool:
        return "r" not in self._mode or "+" in self._mode

    def write(self, content: Any) -> int:
        self._written[self.name] = self
        return super().write(content)

    def close(self) -> None:
        if not self.closed and self._written.get(self.name) is self:
            self._written[self.name] = io.BytesIO(self.getvalue())
        super().close()


class Files:
    def __init__(self, ask: Callable[..., Any]) -> None:
        """`ask` reaches the tests' `Lending`, which gives None for a file that is not lent."""
        self._ask = ask
        self._written: dict[str, io.BytesIO] = {}

    def open(
        self,
        file: Any,
        mode: str = "r",
        buffering: int = -1,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
        **options: Any,
    ) -> Any:
        is_path = isinstance(file, str | os.PathLike)
        if not is_path or (content := self._ask("open", os.fspath(file), mode)) is None:
            return _real_open(file, mode, buffering, encoding, errors, newline, **options)
        lent = _Lent(os.fspath(file), content, mode, self._written)
        if "b" in mode:
            return lent
        return io.TextIOWrapper(lent, encoding or "utf-8", errors, newline, write_through=True)

    def stat(self, path: Any, **options: Any) -> os.stat_result:
        try:
            return _real_stat(path, **options)
        except OSError:
            if isinstance(path, str | os.PathLike) and (
                about := self._ask("stat", os.fspath(path))
            ):
                return os.stat_result(about)
            raise

    def access(self, path: Any, mode: int, **options: Any) -> bool:
        return _real_access(path, mode, **options) or bool(self._ask("stat", os.fspath(path)))

    def take(self) -> dict[str, str]:
        """Give those that have changed since the last time, in hexadecimal."""
        changed = {name: file.getvalue().hex() for name, file in self._written.items()}
        self._written.clear()
        return changed
