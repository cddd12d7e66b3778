"""The grader's side of one worker: load a program, then call it."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple, Self, TypeVar

import msgspec

from .._errors import GraderFault
from .._settings import Limits
from .._submission import Program
from .inside import channel as protocol
from .link import Link
from .messages import Aside, Loaded, Raised, Reply, Stopped, Survey, Text
from .sandbox import Sandbox, slowness

T = TypeVar("T")
Statement = tuple[str, int]  # A file, and an index among its top-level statements.

_ANSWER, _NO_ASIDE = protocol.ANSWER.encode(), Aside()
_START_SECONDS = 30
_MESSAGE_BYTES = 1_000_000
_MAX_STATEMENTS = 50_000
# Decoding inputs is not charged, but only up to this, as it happens where student code has run.
_DECODING_SECONDS_PER_BYTE = 2e-7


class Plan(NamedTuple):
    """How to load a program."""

    graded: Sequence[str]
    skip: Sequence[Statement]
    exits: Sequence[Statement]  # Those skipped for ending the program.
    forbidden: Sequence[str]
    # The rest asks for findings, which one worker's answer settles.
    functions: Mapping[str, int] = {}  # To look up, with the number of their parameters.
    survey: bool = False
    python: tuple[int, int] | None = None  # An older version, whose syntax to keep to.


class Order(NamedTuple):
    """How to make a batch of calls."""

    function: str
    room: int  # The most characters that an encoded answer may have.
    in_place: int | None = None
    watch_arguments: bool = False
    watch_globals: bool = False
    frames: int | None = None  # A lower recursion limit, to make runaway recursion cheap.


class Unreadable(Exception):
    """The main file does not compile."""

    def __init__(self, raised: Raised) -> None:
        self.raised = raised


class Worker:
    def __init__(self, sandbox: Sandbox, limits: Limits) -> None:
        self.pace = slowness() * limits.time_scale
        self.statement: Statement | None = None  # The latest to begin.
        self.failed: dict[Statement, Raised] = {}
        self.survey = Survey()
        self.position, self.cpu_seconds = 0, 0.0  # Of the latest batch.
        self._link = link = Link(sandbox.launcher.launch(limits.memory_mb), limits.memory_mb)
        link.longest_line = _MESSAGE_BYTES
        link.allow(_START_SECONDS)
        try:
            self.unguarded = self._parse(self._expect_ready(), dict[str, str])
        except Stopped as stopped:
            raise GraderFault(f"a worker {stopped} before any student code ran") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def alive(self) -> bool:
        return self._link.alive

    def close(self) -> None:
        self._link.close()

    def load(self, program: Program, plan: Plan, seconds: float, patience: float) -> Loaded:
        """Import the program, in thrice `seconds`, with `seconds * patience` for one statement."""
        link, seconds = self._link, seconds * self.pace
        total, surveying, arities = 3 * seconds, plan.survey, plan.functions
        request = {
            "main": program.main,
            "modules": program.modules,
            "sources": program.sources,
            "cells": {file: list(starts) for file, starts in program.cells.items()},
            "undecodable": program.undecodable,
            **plan._asdict(),
        }
        link.allow(total)
        link.write(json.dumps(request).encode() + b"\n")
        for _ in range(_MAX_STATEMENTS):
            letter, content = _split(self._link.read())
            if letter == protocol.SURVEY and surveying:
                self.survey, surveying = self._parse(content, Survey), False
                if self.survey.fault:
                    raise GraderFault(f"reading the program's names failed: {self.survey.fault}")
            elif letter == protocol.STATEMENT:
                self.statement = self._parse(content, tuple[Text, int])
                link.set_budget(min(total, link.spent() + seconds * patience))
            elif letter == protocol.FAILED:
                file, index, raised = self._parse(content, tuple[Text, int, Raised])
                self.failed[file, index] = raised
            elif letter == protocol.UNREADABLE:
                raise Unreadable(self._parse(content, Raised))
            elif letter == protocol.LOADED:
                loaded = self._parse(content, Loaded)
                return loaded if loaded.functions.keys() == arities.keys() else link.refuse()
            else:
                link.refuse()
        self.statement = None
        link.stop("error", f"has more than {_MAX_STATEMENTS:,} top-level statements")

    def call(
        self, order: Order, inputs: Sequence[str], seconds: float, known: Sequence[str] = ()
    ) -> Iterator[Reply]:
        """Yield a reply for each input as it comes, within one budget, or raise Stopped.

        A bare answer that equals its input's `known` one is passed over: `position` says which
        input a reply is for. A worker that is left before the last reply must be closed.
        """
        link, self.position = self._link, 0
        request = "\n".join([json.dumps(order._asdict()), "\t".join(inputs), ""]).encode()
        decoding = len(request) * _DECODING_SECONDS_PER_BYTE * slowness()
        link.longest_line = 4 * order.room + _MESSAGE_BYTES
        link.allow(seconds * self.pace + decoding)
        link.write(request)
        self._expect_ready()
        link.forgive(decoding)
        link.set_budget(seconds * self.pace)
        last = len(inputs) - 1
        for position, answer in zip_longest(range(len(inputs)), known):
            self.position = position
            line = link.read()
            expected = answer and line == _ANSWER + answer.encode()
            reply = None if expected else self._reply(line, order.room)
            if position == last:
                self.cpu_seconds = link.check_budget()
            if reply:
                yield reply

    def _reply(self, line: bytes, room: int) -> Reply:
        letter, content = _split(line)
        aside = _NO_ASIDE
        if letter == protocol.ASIDE:
            aside = self._parse(content, Aside)
            letter, content = _split(self._link.read())
        if letter == protocol.ANSWER and len(content) <= room:
            return Reply(content.decode(errors="replace"), aside=aside)
        if letter == protocol.RAISED:
            return Reply(raised=self._parse(content, Raised), aside=aside)
        if letter == protocol.NOT_PLAIN:
            return Reply(not_plain=self._parse(content, str)[:200] or "nothing", aside=aside)
        self._link.refuse()

    def _expect_ready(self) -> bytes:
        letter, content = _split(self._link.read())
        return content if letter == protocol.READY else self._link.refuse()

    def _parse(self, content: bytes, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(content, type=kind)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            self._link.refuse()


def _split(line: bytes) -> tuple[str, bytes]:
    return chr(line[0]) if line else "", line[1:]
