"""What a traced call shows: where it fell off the end, and what never ends."""

import ast
from collections import Counter
from collections.abc import Iterator

from .tracing import Call, Fact, Tracer, brief

_DEEP = 300  # Calls. No small input needs a stack like that.
_COMPARED = 12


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
        called = getattr(call, "func", None)
        return kind, file, line, getattr(called, "attr", None) or getattr(called, "id", "")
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
    if any(row == rows[-1] for row in rows[:-1]):
        return "same_call", file, line, f"{code.co_name}({', '.join(rows[-1].values())})"[:200]
    first = [dict(call.row[2]) for call in calls[:4] if call.row]
    course = ", ".join(row[moving[0]] for row in first)
    return "endless_recursion", file, line, f"{moving[0]} = {course}, …"[:200]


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
