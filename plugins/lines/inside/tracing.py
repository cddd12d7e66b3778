"""Following one call, line by line, for facts: where it fell off the end, and what never ends."""

import ast
import reprlib
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from inspect import CO_GENERATOR
from types import FrameType
from typing import Any

from .counting import TooManySteps
from .edits.parts import called_name
from .value_types import Types

MAX_CALLS = 600  # That a trace lists.

Fact = tuple[str, str, int, str]  # Its kind, a file, a line, and a detail.
_MAX_ROUNDS, _TYPED_CALLS = 8, 12

_DEEP = 300  # Calls. No small input needs a stack like that.
_COMPARED, _MAX_HASHED = 12, 2_000


class _Brief(reprlib.Repr):
    def repr_instance(self, value: object, level: int) -> str:
        """Run none of the student's own code."""
        if type(value) in (type(None), bool, float, range):
            return repr(value)
        plain = (v for v in getattr(value, "__dict__", {}).values() if type(v) in (int, str))
        return f"{type(value).__name__}({self.repr(next(plain, ...))})".replace("ellipsis(…)", "…")

    def repr_ellipsis(self, value: object, level: int) -> str:
        return "…"


_brief = _Brief()
_brief.maxlist = _brief.maxtuple = _brief.maxset = 8
_brief.maxlevel, _brief.maxstring, _brief.maxlong, _brief.fillvalue = 3, 20, 20, "…"


@contextmanager
def following(files: Any, on_call: Callable[[FrameType], Any]) -> Iterator[None]:
    """`on_call` returns the function that gets the events of that call."""

    def enter(frame: FrameType, event: str, arg: object) -> Any:
        return on_call(frame) if frame.f_code.co_filename in files else None

    sys.settrace(enter)
    try:
        yield
    finally:
        sys.settrace(None)


@dataclass
class Call:
    frame: FrameType
    born: int  # The step at which it began.
    row: list[Any]  # Its depth, name, arguments and result, for the tree of calls.
    last_seen: dict[int, int] = field(default_factory=dict)  # The latest step on each line.
    rounds: dict[int, list[dict[str, int]]] = field(default_factory=dict)  # By a `while`'s line.
    raising: bool = False


class Tracer:
    """`statements` has, for each file and line, the innermost statement that starts there."""

    def __init__(
        self,
        statements: dict[tuple[str, int], ast.stmt],
        printed: Callable[[], int],
        limit: int,
        types: Types,
    ) -> None:
        self.statements, self._printed, self.limit = statements, printed, limit
        self._types, self._typed = types, Counter[object]()
        self.steps, self.stack = 0, list[Call]()
        self.lines: set[tuple[str, int]] = set()
        self.calls: list[list[Any]] = []
        self.facts: dict[str, Fact] = {}
        self.deepest: list[Call] = []  # The stack when it was stopped.
        self._place, self._output, self._just_returned_none = ("", 0), printed(), False
        self._watched: tuple[list[Any], list[Any]] | None = None

    def watch(self, args: list[Any]) -> None:
        self._watched = args, deepcopy(args)

    def on_call(self, frame: FrameType) -> Any:
        code, row = frame.f_code, []
        if (
            len(self.calls) < MAX_CALLS
            and code.co_name[0] != "<"
            and not code.co_flags & CO_GENERATOR
        ):
            names = [name for name in code.co_varnames[: code.co_argcount] if name != "self"]
            args = [(name, brief(frame.f_locals.get(name))) for name in names[:12]]
            row = [sum(bool(call.row) for call in self.stack), code.co_name[:100], args, None]
            self.calls.append(row)
        self.stack.append(Call(frame, self.steps, row))
        return self.on_event

    def on_event(self, frame: FrameType, event: str, arg: Any) -> Any:
        call, place = self.stack[-1], (frame.f_code.co_filename, frame.f_lineno)
        self._note_effects()
        if event == "line":
            self.steps, self._place, self._just_returned_none = self.steps + 1, place, False
            self.lines.add(place)
            call.last_seen[place[1]], call.raising = self.steps, False
            if self.steps > self.limit // 2 and isinstance(self.statements.get(place), ast.While):
                self._note_round(call, place[1])
            if self.steps > self.limit:
                self.deepest = list(self.stack)
                for each in self.stack:
                    self._note_types(each.frame, None)
                raise TooManySteps
        elif event == "exception":
            call.raising = True
            if arg[2] and not arg[2].tb_next:  # It starts here, and has not come from a call.
                self.facts["raises"] = ("raises", *place, arg[0].__name__[:100])
            if arg[0] is RecursionError and not self.deepest:
                self.deepest = list(self.stack)
        elif event == "return":
            self.stack.pop()
            self._note_types(frame, arg)
            if call.row and not call.raising:
                call.row[3] = brief(arg)
            if arg is None and not call.raising:
                self._note_none(frame, place)
            elif not call.raising and not self.stack and not frame.f_code.co_flags & CO_GENERATOR:
                self.facts["returns"] = ("returns", *place, type(arg).__name__[:100])
            if self.stack:
                self._place = self.stack[-1].frame.f_code.co_filename, self.stack[-1].frame.f_lineno
        return self.on_event

    def _note_types(self, frame: FrameType, result: object) -> None:
        self._typed[frame.f_code] += 1
        if self._typed[frame.f_code] <= _TYPED_CALLS:
            self._types.note({**frame.f_locals, f"{frame.f_code.co_name}()": result})

    def _note_effects(self) -> None:
        if (output := self._printed()) != self._output:
            self._output, self.facts["prints"] = output, ("prints", *self._place, "")
        if self._watched and self._watched[0] != self._watched[1]:
            self._watched, self.facts["changes"] = None, ("changes", *self._place, "")

    def _note_round(self, call: Call, line: int) -> None:
        if len(rounds := call.rounds.setdefault(line, [])) < _MAX_ROUNDS:
            test: Any = self.statements[call.frame.f_code.co_filename, line]
            read = {node.id for node in ast.walk(test.test) if isinstance(node, ast.Name)}
            values = {k: v for k, v in call.frame.f_globals.items() if k in read} | dict(
                call.frame.f_locals
            )
            rounds.append({k: _state(v) for k, v in values.items() if not callable(v)})

    def _note_none(self, frame: FrameType, place: tuple[str, int]) -> None:
        """Remember where the latest None came from, which is not a `return` that passes it on."""
        code, statement = frame.f_code, self.statements.get(place)
        if code.co_name[0] == "<" or code.co_name == "__init__" or code.co_flags & CO_GENERATOR:
            return
        if not isinstance(statement, ast.Return):
            self.facts["none"] = ("falls_off", *place, code.co_name)
        elif not (self._just_returned_none and isinstance(statement.value, ast.Call)):
            self.facts["none"] = ("returns_none", *place, code.co_name)
        self._just_returned_none = True


def brief(value: object) -> str:
    return _brief.repr(value)[:80]


def _state(value: object, depth: int = 4) -> int:
    """Hash all of a value. What cannot be looked into counts as changing."""
    if type(value) in (type(None), bool, int, float, str, bytes, range):
        return hash((value, repr(value) if type(value) is int and -9 < value < 0 else ""))
    inside: Any = getattr(value, "__dict__", value)
    if depth and type(inside).__name__ in ("list", "tuple", "set", "frozenset", "dict", "deque"):
        if len(inside) > _MAX_HASHED:
            return hash(next(_CHANGING))
        items = inside.items() if isinstance(inside, dict) else inside
        identity = 0 if inside is value else id(value)
        return hash((identity, *(_state(item, depth - 1) for item in items)))
    return id(value) if inside is not value else hash(next(_CHANGING))


_CHANGING = iter(range(sys.maxsize))


def facts_of(tracer: Tracer, trees: dict[str, list[ast.stmt]]) -> Iterator[Fact]:
    yield from (fact for name, fact in tracer.facts.items() if name != "none")
    if "none" in tracer.facts:
        yield _about_none(tracer, trees)
    # A RecursionError inside the tracer ends the tracing, and leaves its stack as it was.
    if len(stack := tracer.deepest or tracer.stack) > _DEEP:
        yield _about_recursion(stack)
    elif tracer.steps > tracer.limit:
        yield from _about_loop(tracer, trees)


def _about_none(tracer: Tracer, trees: dict[str, list[ast.stmt]]) -> Fact:
    kind, file, line, function = tracer.facts["none"]
    statement = tracer.statements.get((file, line))
    call = getattr(statement, "value", None)
    if kind == "returns_none":
        return kind, file, line, called_name(call)
    if (
        isinstance(statement, ast.Expr)
        and getattr(getattr(call, "func", None), "id", "") == function
    ):
        return "drops_result", file, line, function
    around = _innermost(trees[file], ast.FunctionDef, line, line)
    return kind, file, (around and around.end_lineno) or line, function


def _about_recursion(stack: list[Call]) -> Fact:
    code = Counter(call.frame.f_code for call in stack).most_common(1)[0][0]
    calls = [call for call in stack if call.frame.f_code is code]
    file, line = code.co_filename, calls[-2].frame.f_lineno
    rows = [dict(call.row[2]) for call in calls if call.row][-_COMPARED:]
    if len(rows) < 2:
        return "endless_recursion", file, line, ""
    moving = [name for name in rows[0] if rows[-1][name] != rows[-2][name]]
    if rows[-1] in rows[:-1] and _repeats_its_arguments(calls[-_COMPARED:]):
        return "same_call", file, line, f"{code.co_name}({', '.join(rows[-1].values())})"[:200]
    if not moving:
        return "endless_recursion", file, line, ""
    first = [dict(call.row[2]) for call in calls[:4] if call.row]
    course = ", ".join(row[moving[0]] for row in first)
    return "endless_recursion", file, line, f"{moving[0]} = {course}, …"[:200]


def _repeats_its_arguments(calls: list[Call]) -> bool:
    """Calls that are written alike may differ in what is abridged, or in their `self`."""
    code = calls[0].frame.f_code
    names = code.co_varnames[: code.co_argcount]
    *earlier, last = ([call.frame.f_locals.get(name) for name in names] for call in calls)
    return any(
        all(a is b or _state(a) == _state(b) for a, b in zip(each, last, strict=True))
        for each in earlier
    )


def _about_loop(tracer: Tracer, trees: dict[str, list[ast.stmt]]) -> Iterator[Fact]:
    """Find the innermost loop that has been running for the last half of all the steps."""
    half = tracer.limit // 2
    call = next((call for call in reversed(tracer.deepest) if call.born < half), None)
    lines = [line for line, step in call.last_seen.items() if step > half] if call else []
    if not (call and lines):
        return
    file = call.frame.f_code.co_filename
    if not (loop := _innermost(trees[file], (ast.While, ast.For), min(lines), max(lines))):
        return
    rounds = call.rounds.get(loop.lineno, [])
    if isinstance(loop, ast.While) and len(rounds) > 2:
        nodes = (node for node in ast.walk(loop.test) if isinstance(node, ast.Name))
        tested = [name for name in dict.fromkeys(node.id for node in nodes) if name in rounds[0]]
        is_stuck = all(each.get(name) == rounds[0][name] for each in rounds for name in tested)
        can_leave = any(isinstance(node, ast.Break | ast.Return) for node in ast.walk(loop))
        values = call.frame.f_globals | dict(call.frame.f_locals)
        if tested and is_stuck and (not can_leave or rounds[-1] in rounds[:-1]):
            stays = ", ".join(f"{name} = {brief(values.get(name))}" for name in tested[:3])
            yield "endless_loop", file, loop.lineno, stays[:200]
            return
        if rounds[-1] in rounds[:-1]:
            yield "endless_loop", file, loop.lineno, ""
            return
    yield "long_loop", file, loop.lineno, ""


def _innermost(
    body: list[ast.stmt], kinds: type | tuple[type, ...], first: int, last: int
) -> ast.stmt | None:
    nodes = (
        n for top in body for n in ast.walk(top) if isinstance(n, kinds) and isinstance(n, ast.stmt)
    )
    around = [node for node in nodes if node.lineno <= first and last <= (node.end_lineno or 0)]
    return max(around, key=lambda node: node.lineno, default=None)
