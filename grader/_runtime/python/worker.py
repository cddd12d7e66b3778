"""The grader's side of one worker: load the code, then call it."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from grader._model.assignment import Assignment
from grader._model.settings import Limits
from grader._model.submission import PythonCode
from grader._model.suite import StoredCase, StoredPython
from grader._model.values.codec import NotPlain
from grader._runtime.oracles import Oracles
from grader._runtime.protocol import CaseError, Observation, OracleUse, Purpose, room_for
from grader._sandbox.connection import Connection, Idle, Stopped
from grader._sandbox.host import Host
from grader._support.errors import GraderFault
from grader._support.translation import tr

from . import forbidden, wording
from .inside import letters
from .replies import Analysis, Effects, Loaded, Raised, Text

T = TypeVar("T")
Statement = tuple[str, int]  # A file, and an index among its top-level statements.

_ANSWER, _QUESTION = letters.ANSWER.encode(), letters.QUESTION.encode()
_NO_EFFECTS = Effects()
_START_SECONDS = 30
_WATCHING = {"watch_arguments": True, "watch_globals": True}
_PLAIN_CALL = dict.fromkeys(("in_place", "origins", "script", *_WATCHING))
_MESSAGE_BYTES = 1_000_000
_MAX_STATEMENTS = 50_000
_SHALLOW_FRAMES = 5_000  # Plenty for small cases, and quick to exhaust.


class Plan(NamedTuple):
    """How to load the code."""

    graded: Sequence[str]
    skip: Sequence[Statement]
    exits: Sequence[Statement]  # Those skipped for ending the program.
    forbidden: Sequence[str]
    for_study: bool = False  # Whether an explainer may rewrite the code.
    # The rest asks for findings, which one worker's answer settles.
    functions: Mapping[str, int | None] = {}  # To look up, with a function's number of parameters.
    analyse: bool = False
    python: tuple[int, int] | None = None  # An older version, whose syntax to keep to.


class DoesNotCompile(Exception):
    def __init__(self, raised: Raised) -> None:
        self.raised = raised


class Worker:
    loaded: Loaded

    def __init__(
        self, host: Host, limits: Limits, code: PythonCode, assignment: Assignment | None
    ) -> None:
        self._assignment = assignment  # Where it has oracles.
        self.statement: Statement | None = None  # The latest to begin.
        self.failed: dict[Statement, Raised] = {}
        self.analysis, self.cpu_seconds = Analysis(), 0.0
        self._code, self._limits, self._slowness = code, limits, host.slowness()
        self._pace = self._slowness * limits.time_scale
        self._connection = host.connect(limits.memory_mb, _START_SECONDS, wording.exit_of)
        self._connection.longest_line = _MESSAGE_BYTES
        try:
            self.unguarded = self._parse(self._expect(letters.READY), dict[str, str])
        except Stopped as stopped:
            raise GraderFault(f"a worker {stopped} before any student code ran") from None

    @property
    def alive(self) -> bool:
        return self._connection.alive

    def close(self) -> None:
        self._connection.close()

    def load(self, plan: Plan, patience: float) -> None:
        """Give one statement `load_seconds` times `patience`, and all of them thrice that limit."""
        connection, seconds = self._connection, self._limits.load_seconds * self._pace
        total, analysing = 3 * seconds, plan.analyse
        connection.allow(total)
        request = msgspec.structs.asdict(self._code) | plan._asdict()
        connection.write(json.dumps(request).encode() + b"\n")
        if self._code.handed_out and (fault := self._parse(self._expect(letters.PREPARED), str)):
            raise GraderFault(fault)
        for _ in range(_MAX_STATEMENTS):
            letter, content = _split(connection.read())
            if letter == letters.ANALYSIS and analysing:
                self.analysis, analysing = self._parse(content, Analysis), False
                if self.analysis.fault:
                    raise GraderFault(f"reading the program's names failed: {self.analysis.fault}")
            elif letter == letters.STATEMENT:
                self.statement = self._parse(content, tuple[Text, int])
                connection.budget = min(total, connection.spent() + seconds * patience)
            elif letter == letters.FAILED:
                file, index, raised = self._parse(content, tuple[Text, int, Raised])
                self.failed[file, index] = raised
            elif letter == letters.DOES_NOT_COMPILE:
                raise DoesNotCompile(self._parse(content, Raised))
            elif letter == letters.LOADED:
                self.loaded = self._parse(content, Loaded)
                if self.loaded.functions.keys() == plan.functions.keys():
                    return
                connection.refuse()
            else:
                connection.refuse()
        self.statement = None
        reason = tr(
            "has more than {max_statements:,} top-level statements", max_statements=_MAX_STATEMENTS
        )
        connection.stop(Stopped("error", reason))

    def run(
        self,
        function: StoredPython,
        cases: Sequence[StoredCase],
        seconds: float,
        purpose: Purpose,
        study: Mapping[str, object] | None = None,
    ) -> Iterator[Observation]:
        """`study` asks for evidence: see `Studies`."""
        room = room_for(cases)
        batch = {
            "function": function.name,
            "room": room,
            "frames": None if purpose in ("grade", "sample") else _SHALLOW_FRAMES,
            "study": study,
            "briefly": bool(study) and purpose == "search",  # Most of these errors go unread.
            "samples": purpose == "sample",
            "setup": function.setup,
            **_PLAIN_CALL,
            **function.calling(),
            **(_WATCHING if purpose == "watch" else {}),
        }
        passes_over, last, position = purpose in ("grade", "search"), len(cases) - 1, 0
        oracles, assignment = [], self._assignment
        if function.has_oracles and assignment:
            oracles = [Oracles(assignment, case.args) for case in cases]
        inputs = "\t".join([each.args for each in oracles or cases])
        try:
            self._send(batch, inputs, seconds * self._pace, room)
            for position, case in enumerate(cases):
                line = (
                    self._after_questions(oracles[position]) if oracles else self._connection.read()
                )
                expected = passes_over and case.answer and line == _ANSWER + case.answer.encode()
                seen = (
                    None
                    if expected and not oracles
                    else self._observation(function, position, line, room)
                )
                if position == last:
                    self.cpu_seconds = self._connection.check_budget()
                if seen:
                    yield replace(seen, oracles=oracles[position].use()) if oracles else seen
        except Stopped as stop:
            was_idle = isinstance(stop, Idle)
            error = CaseError(stop.status, str(stop), doubtful=stop.doubtful, was_idle=was_idle)
            yield Observation(
                position, error=error, oracles=oracles[position].use() if oracles else OracleUse()
            )

    def hand_over(self) -> Connection:
        """Start its host's service. From then on, the caller speaks to it in lines of their own."""
        self._connection.allow(_START_SECONDS)
        self._connection.write(f"{letters.SERVICE}\n".encode())
        return self._connection

    def _after_questions(self, oracles: Oracles) -> bytes:
        """Answer each call to an oracle, and return the first line that is none."""
        while (line := self._connection.read()).startswith(_QUESTION):
            number, _, question = line[1:].decode(errors="replace").partition(" ")
            if number not in map(str, range(len(oracles))):
                self._connection.refuse()
            self._connection.write(f"{oracles.answer(int(number), question)}\n".encode())
        return line

    def _send(self, batch: object, inputs: str, seconds: float, room: int) -> None:
        request = b"%b\n%b\n" % (msgspec.json.encode(batch), inputs.encode())
        self._connection.longest_line = 8 * room + _MESSAGE_BYTES
        self._connection.send_batch(request, letters.READY.encode(), seconds, self._slowness)

    def _observation(
        self, function: StoredPython, position: int, line: bytes, room: int
    ) -> Observation:
        letter, content = _split(line)
        effects, answer, not_plain, error = _NO_EFFECTS, None, "", None
        if letter == letters.EFFECTS:
            effects = self._parse(content, Effects)
            letter, content = _split(self._connection.read())
        if letter == letters.ANSWER and len(content) <= room:
            answer = content.decode(errors="replace")
        elif letter == letters.RAISED:
            raised = self._parse(content, Raised)
            if any(raised.name in each.names for each in self.loaded.skipped):
                raised = replace(raised, nearest="")  # It is not misspelt.
            error = wording.case_error(self._code, function.name, raised)
        elif letter == letters.NOT_PLAIN:
            not_plain = str(NotPlain(*self._parse(content, tuple[str, str])))[:200] or "?"
        else:
            self._connection.refuse()
        refusal = effects.forbidden and forbidden.refusal(self._code, [effects.forbidden])
        seen = effects.printed, effects.arguments, effects.globals
        return Observation(
            position,
            answer,
            not_plain,
            error,
            *seen,
            refusal,
            so_far=effects.so_far,
            states=effects.states,
            evidence=effects.study,
        )

    def _expect(self, wanted: str) -> bytes:
        letter, content = _split(self._connection.read())
        return content if letter == wanted else self._connection.refuse()

    def _parse(self, content: bytes, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(content, type=kind)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            self._connection.refuse()


def _split(line: bytes) -> tuple[str, bytes]:
    return chr(line[0]) if line else "", line[1:]
