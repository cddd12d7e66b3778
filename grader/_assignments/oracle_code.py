"""The lines that a call with an oracle needs before it, so that it can be pasted."""

import ast
from importlib.util import decode_source

from grader._model.assignment import Assignment
from grader._model.values.codec import TABLE, decode
from grader._model.values.objects import Oracle
from grader._support.translation import tr

_MAX_LINES = 30  # More would bury the call.


def lines_for_oracles(assignment: Assignment, args: str) -> list[str]:
    """Quote each oracle's function from judges.py, which is public, with all that it uses there."""
    oracles: list[Oracle] = []
    if TABLE in args:
        decode(args, oracle=oracles.append)
    if not oracles:
        return []
    text = decode_source((assignment.folder / "judges.py").read_bytes())
    statements, wanted = ast.parse(text).body, {oracle.name for oracle in oracles}
    needed: list[ast.stmt] = []
    while more := [each for each in statements if each not in needed and _defines(each) & wanted]:
        needed += more
        wanted |= {n.id for each in more for n in ast.walk(each) if isinstance(n, ast.Name)}
    parts = (_source(text, each) for each in statements if each in needed)
    # Students have the files that are handed out beside their own, and not in a package.
    lines = (
        "\n".join(parts).replace("from . import", "import").replace("from .", "from ").split("\n")
    )
    if len(lines) > _MAX_LINES:
        names = sorted({oracle.name for oracle in oracles})
        lines = [tr("# Copy {names} from the assignment's judges.py.", names=", ".join(names))]
    return ["from functools import partial", *lines]


def _defines(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {(each.asname or each.name).partition(".")[0] for each in statement.names}
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _source(text: str, statement: ast.stmt) -> str:
    """At Python's prompt, an empty line ends a definition, and nothing else does."""
    first = min(each.lineno for each in (statement, *getattr(statement, "decorator_list", ())))
    lines = filter(str.strip, text.split("\n")[first - 1 : statement.end_lineno])
    return "\n".join(lines) + ("\n" if hasattr(statement, "body") else "")
