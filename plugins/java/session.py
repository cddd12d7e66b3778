"""The grader's side of one life of the student's classes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import msgspec

from grader.provisional.kinds import (
    CaseError,
    Observation,
    Purpose,
    StoredCase,
    StoredClass,
    StoredFunction,
    StoredPython,
    decode,
    room_for,
)
from grader.provisional.sandbox import Connection, Stopped
from grader.provisional.scripts import NEW, action_of
from grader.provisional.support import slowness
from grader.translation import tr

from ..programs.building import Plan
from ..programs.crashes import stop_error
from .machines import LONGEST_REPLY, Machines, parsed
from .names import SPECIAL_METHODS, exceptions_for, spellings
from .replies import Effects, Refused, Trace, error_of, with_stored_names
from .signatures import asked_for, wanted, why_lacking
from .sources import Sources

OPENS_NO_AUTHORS_FILE = True
_DEEP_STACK, _SHALLOW_STACK = 64 << 20, 1 << 20  # The latter is quick to exhaust.


class Program(NamedTuple):
    """A compiled submission."""

    sources: Sources
    plan: Plan
    machines: Machines
    given_fields: Mapping[str, Sequence[str]]  # Of each class whose objects are in the cases.
    pace: float


class JavaSession:
    def __init__(self, program: Program, connection: Connection) -> None:
        self._program, self._connection = program, connection
        self.cpu_seconds = 0.0
        self.is_busy = self._may_know_secrets = self._is_closed = False

    @property
    def alive(self) -> bool:
        return self._connection.alive and not self._is_closed

    def close(self) -> None:
        """A machine that may have seen a hidden input serves no other session."""
        if self.alive and not (self.is_busy or self._may_know_secrets):
            self._program.machines.give_back(self._connection)
        elif not self._is_closed:
            self._connection.close()
        self._is_closed = True

    def run(
        self, function: StoredPython, cases: Sequence[StoredCase], seconds: float, purpose: Purpose
    ) -> Iterator[Observation]:
        for seen in self.observed(function, cases, seconds, purpose):
            case = cases[seen.position]
            if isinstance(function, StoredClass):
                seen = _renamed(function, case, seen)
            is_plain = seen == Observation(seen.position, case.answer)
            if not (is_plain and purpose in ("grade", "search")):
                yield seen

    def observed(
        self,
        function: StoredPython,
        cases: Sequence[StoredCase],
        seconds: float,
        purpose: Purpose,
        **options: object,
    ) -> Iterator[Observation]:
        """Observe every case. An exception among a script's results still has all its names."""
        position = 0
        try:
            self._send(function, cases, seconds, purpose, options)
            for position, case in enumerate(cases):
                seen = self._observation(function, position, case)
                if position == len(cases) - 1:
                    spent = self._connection.check_budget()
                    self.cpu_seconds, self.is_busy = max(0, spent - self._spare_seconds), False
                yield seen
        except Stopped as stop:
            yield Observation(position, error=stop_error(self._program.plan, stop))

    def samples(self, function: StoredPython, case: StoredCase, seconds: float) -> str:
        """Look at the stack many times, while a case runs. Raises Stopped."""
        self._send(function, [case], seconds, "grade", {"is_sampled": True})
        line = self._connection.read()
        return parsed(self._connection, line[1:], Trace) if line.startswith(b"S") else ""

    @property
    def _spare_seconds(self) -> float:
        """Loading classes, and compiling them as they run, are not the student's doing."""
        return self._program.plan.language.spare_seconds * slowness()

    def _send(
        self,
        function: StoredPython,
        cases: Sequence[StoredCase],
        seconds: float,
        purpose: Purpose,
        options: Mapping[str, object],
    ) -> None:
        connection, program = self._connection, self._program
        self.is_busy = True
        self._may_know_secrets |= any(check.hidden for check in function.checks)
        room = room_for(cases)
        batch = {
            "owner": program.sources.homes[function.name].loaded_as,
            "room": room,
            "stack": _DEEP_STACK if purpose in ("grade", "sample") else _SHALLOW_STACK,
            "given_fields": program.given_fields,
            "is_sampled": False,
            **_calling(function, purpose),
            **options,
        }
        inputs = "\t".join([case.args for case in cases])
        request = b"%b\n%b\n" % (msgspec.json.encode(batch), inputs.encode())
        budget = seconds * program.pace + self._spare_seconds
        connection.longest_line = 8 * room + LONGEST_REPLY
        connection.send_batch(request, b"R", budget, slowness())

    def _observation(self, function: StoredPython, position: int, case: StoredCase) -> Observation:
        connection, effects = self._connection, Effects()
        if (line := connection.read()).startswith(b"E"):
            effects, line = parsed(connection, line[1:], Effects), connection.read()
        if not line.startswith(b"A") or bool(line[1:]) == bool(effects.thrown or effects.refusal):
            connection.refuse()
        error, not_plain = None, ""
        if effects.thrown:
            error = error_of(self._program.plan, case, *effects.thrown)
        elif effects.refusal and effects.refusal[0] == "too_large":
            not_plain = tr("values far larger than any right answer")
        elif effects.refusal and effects.refusal[0] == "not_plain":
            not_plain = tr("an object of type {detail}", detail=effects.refusal[1])
        elif effects.refusal:
            error = self._uncallable(function, _method_at(function, case, effects), effects.refusal)
        return Observation(
            position,
            line[1:].decode(errors="replace") or None,
            not_plain,
            error,
            effects.printed,
            effects.arguments,
            so_far=effects.so_far,
            states=effects.states,
        )

    def _uncallable(self, function: StoredPython, method: str, refusal: Refused) -> CaseError:
        why, owner, detail = refusal
        if why == "misfit":
            reason = tr("its type {type} cannot hold {value}", type=owner, value=detail)
            return CaseError("error", asked_for(reason, function, method), ("Misfit",))
        if detail == NEW and not isinstance(function, StoredClass):
            reason = tr(
                "is not static, so {owner} needs a constructor with no parameters", owner=owner
            )
        else:
            # What is lacking may also be a field, or a constructor that no step names.
            method = method if detail == spellings(function, method)[0] else detail
            reason = why_lacking(self._program.sources, function, method, owner)
        return CaseError("missing", reason, ("MissingMember",))


def _calling(function: StoredPython, purpose: Purpose) -> dict[str, object]:
    if isinstance(function, StoredFunction):
        watches = function.keeps_arguments or purpose == "watch"
        calling = {"function": function.name, "watch_arguments": watches}
        return {**function.calling(), **calling, "spellings": {}, "voids": []}
    assert isinstance(function, StoredClass)
    return {
        "spellings": {
            name: spellings(function, name) for name in (*SPECIAL_METHODS, *function.methods)
        },
        "catches": [each for name in _may_throw(function) for each in exceptions_for(name)],
        "looks_at": function.looks_at,
        "voids": [
            name for name in (*SPECIAL_METHODS, *function.methods) if _is_void(function, name)
        ],
    }


def _is_void(function: StoredClass, method: str) -> bool:
    """No caller would see a result of these, such as the `true` that Java's own `add` gives."""
    returns = {each.returns for each in wanted(function, method)}
    return returns == {"void"} or method in ("__setitem__", "__delitem__")


def _may_throw(function: StoredClass) -> list[str]:
    """Every class may end an iteration. Java's word for that would hide other steps' crashes."""
    return [
        n for n in function.step_raises if n != "StopIteration" or "__next__" in function.methods
    ]


def _renamed(function: StoredClass, case: StoredCase, seen: Observation) -> Observation:
    if seen.so_far:
        results = with_stored_names(function, seen.so_far[1], case.answer)
        return msgspec.structs.replace(seen, so_far=(seen.so_far[0], results))
    answer = seen.answer and with_stored_names(function, seen.answer, case.answer)
    return msgspec.structs.replace(seen, answer=answer)


def _method_at(function: StoredPython, case: StoredCase, effects: Effects) -> str:
    if not isinstance(function, StoredClass):
        return function.name
    (steps,), number = decode(case.args), effects.so_far[0] if effects.so_far else 0
    return action_of(steps[number][0]).method if number < len(steps) else NEW
