"""Noting the numbers and lists that a student's variables come to hold, in order."""

import json
from types import FrameType
from typing import Any

from .counting import TooManySteps

_MAX_VALUES, _MAX_CHARACTERS = 2_000, 400


class Watcher:
    def __init__(self, limit: int) -> None:
        self.values: list[tuple[str, int, str, str]] = []  # File, line, name, and JSON.
        self._left, self._seen = limit, set[str]()
        self._place = ("", 0)  # Of the line that ran last, and so made the change.

    def on_event(self, frame: FrameType, event: str, arg: object) -> Any:
        for name, value in frame.f_locals.items():
            text = json.dumps(value) if _is_numbers(value) else ""
            if 0 < len(text) <= _MAX_CHARACTERS and text not in self._seen:
                self._seen.add(text)
                self.values.append((*self._place, name[:100], text))
        self._place, self._left = (frame.f_code.co_filename, frame.f_lineno), self._left - 1
        if self._left < 0 or len(self.values) >= _MAX_VALUES:
            raise TooManySteps
        return self.on_event


def _is_numbers(value: Any, depth: int = 2) -> bool:
    if type(value) in (list, tuple) and depth:
        return len(value) <= _MAX_CHARACTERS and all(_is_numbers(v, depth - 1) for v in value)
    return type(value) is int and value.bit_length() < 64
