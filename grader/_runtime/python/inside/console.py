"""The student's keyboard and screen: nobody types, and only an excerpt of the output is kept."""

import builtins
import io
import site
import sys
from typing import Any, NoReturn

EXCERPT_BYTES = 600
QUIET_AFTER_BYTES = 32_000


class AskedForInput(BaseException):
    """Not an Exception, so that a loop which retries on bad input does not swallow it."""


class _Keyboard(io.RawIOBase):
    name = "<stdin>"

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> NoReturn:
        raise AskedForInput


class _Screen(io.RawIOBase):
    name = "<stdout>"
    excerpt = b""
    total = 0

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, content: Any) -> int:
        self.total += len(content)
        self.excerpt += bytes(content[: EXCERPT_BYTES + 1 - len(self.excerpt)])
        return len(content)


class Console:
    def __init__(self) -> None:
        self.screen = screen = _Screen()
        stream: Any = io.TextIOWrapper(screen, "utf-8", "backslashreplace", write_through=True)
        sys.stdout = sys.stderr = sys.__stdout__ = sys.__stderr__ = stream  # type: ignore[misc]
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_Keyboard()), "utf-8")
        plain_print = print

        def quiet_print(*values: object, file: Any = None, **options: Any) -> None:
            # Past the excerpt, even formatting is skipped: debug output must not cost points.
            if screen.total < QUIET_AFTER_BYTES or (file or sys.stdout) is not stream:
                plain_print(*values, file=file, **options)

        def no_input(prompt: object = "") -> NoReturn:
            raise AskedForInput

        builtins.print, builtins.input = quiet_print, no_input
        sys.breakpointhook = lambda *args, **options: None  # As if each were continued.
        site.setquit()  # `python -S` leaves out exit().

    def take(self) -> str:
        """Return the start of what was printed since the last time."""
        excerpt, self.screen.excerpt = self.screen.excerpt, b""
        if not excerpt:
            return ""
        more = "…" if len(excerpt) > EXCERPT_BYTES else ""
        return excerpt[:EXCERPT_BYTES].decode(errors="replace") + more

    def reset(self) -> int:
        """Start afresh, and return how many bytes were printed."""
        total, self.screen.total, self.screen.excerpt = self.screen.total, 0, b""
        return total
