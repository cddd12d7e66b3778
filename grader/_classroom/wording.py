"""Phrases that many of a class's messages have in them."""

from collections.abc import Iterable
from functools import reduce
from pathlib import Path

from grader._support.translation import tr


def line_in(path: Path | str, line: int) -> str:
    return tr("{path}, line {line}", path=path, line=line)


def either(choices: Iterable[str]) -> str:
    first, *others = [*choices] or [""]
    return reduce(lambda a, b: tr("{first} or {second}", first=a, second=b), others, first)
