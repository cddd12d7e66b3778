"""Breaking right solutions in small mechanical ways, to find the changes that the checks let pass.

There are far fewer than for a repair, as an author must read each that is still right.
"""

import ast
import copy
import difflib
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from typing import NamedTuple

from grader._authoring.authoring import authoring_for
from grader._authoring.catalogue import Entry, runner_of
from grader._grading.outcomes import outcomes
from grader._model.submission import Ungradable
from grader._model.suite import StoredPython, StoredTask, Suite
from grader._runtime.python.inside.analysis import lines_reached

from .more_inputs import Catch, MoreInputs

_CONFUSED: dict[type, tuple[type, ...]] = {
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.FloorDiv: (ast.Mod, ast.Div),
    ast.Mult: (ast.Add,),
    ast.Div: (ast.FloorDiv,),
    ast.Mod: (ast.FloorDiv,),
    ast.Pow: (ast.Mult,),
    ast.BitXor: (ast.BitOr,),
}
for _one, _other in (
    *((ast.Eq, ast.NotEq), (ast.In, ast.NotIn), (ast.Is, ast.IsNot), (ast.And, ast.Or)),
    *((ast.Add, ast.Sub), (ast.BitOr, ast.BitAnd), (ast.LShift, ast.RShift)),
):
    _CONFUSED |= {_one: (_other,), _other: (_one,)}
_OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}
_DROPPABLE = (
    ast.Expr,
    ast.Assign,
    ast.AugAssign,
    ast.Delete,
    ast.If,
    ast.Break,
    ast.Continue,
    ast.Return,
)


class MutantOutcome(NamedTuple):
    line: int
    diff: str  # Empty if the suite catches the mutant.
    catch: Catch | None = None  # An input from beyond the suite that does.
    survived: int = 0  # How many such inputs do not.
    missed: str = ""  # Any other proof that it is wrong.


def mutant_outcomes(
    suite: Suite, entry: Entry, only: Sequence[str], more: MoreInputs
) -> Iterator[MutantOutcome]:
    kinds, functions = suite.assignment.kinds, suite.chosen(only)
    reach = {
        f.name: {line for name in _called(f) for line in lines_reached(entry.source, name)}
        for f in functions
        if f.name in entry.functions and f.kind not in kinds
    }
    # These may use any line: tests, and what is in the model's other modules.
    others = [f for f in functions if f.kind in kinds or (f.modules and f.name not in reach)]
    original = ast.unparse(ast.parse(entry.source)).splitlines()
    for mutant in mutants(entry.source):
        affected = [*(f for f in functions if mutant.line in reach.get(f.name, ())), *others]
        if not affected:
            continue
        broken = entry._replace(source=mutant.source)
        if not all(_passes(suite, broken, f) for f in affected):
            yield MutantOutcome(mutant.line, "")
            continue
        lines = [*difflib.unified_diff(original, mutant.source.splitlines(), n=1, lineterm="")]
        tried = more.tried(broken, entry, [f for f in affected if f.kind not in kinds])
        missed = (authoring_for(suite.assignment, f.kind).missed(f, broken) for f in affected)
        yield MutantOutcome(
            mutant.line, "\n".join(lines[3:]), *tried, next(filter(None, missed), "")
        )


def _called(function: StoredTask) -> list[str]:
    setup = function.setup if isinstance(function, StoredPython) else None
    return [function.name, setup.name] if setup else [function.name]


def _passes(suite: Suite, entry: Entry, function: StoredTask) -> bool:
    submission = authoring_for(suite.assignment, function.kind).submission(entry)
    with (
        suppress(Ungradable),
        runner_of(suite.assignment, submission, function) as runner,
        closing(outcomes(runner, suite.stored.seeds)) as verdicts,
    ):
        return all(each.status == "passed" for each in verdicts)
    return False


class Mutant(NamedTuple):
    line: int
    source: str


def mutants(source: str) -> Iterator[Mutant]:
    tree = ast.parse(source)
    for statement in tree.body:
        is_definition = isinstance(statement, ast.FunctionDef | ast.ClassDef | ast.Assign)
        for parent in ast.walk(statement) if is_definition else ():
            for field, value in ast.iter_fields(parent):
                if field in ("annotation", "returns"):
                    continue
                for index, node in enumerate(value if isinstance(value, list) else [value]):
                    for changed in _variants(node):
                        replaced = (
                            [*value[:index], changed, *value[index + 1 :]]
                            if isinstance(value, list)
                            else changed
                        )
                        setattr(parent, field, replaced)
                        text = ast.unparse(tree)
                        setattr(parent, field, value)
                        yield Mutant(getattr(node, "lineno", getattr(parent, "lineno", 0)), text)


def _variants(node: object) -> Iterator[ast.AST]:
    yield from (operator() for operator in _CONFUSED.get(type(node), ()))
    if isinstance(node, ast.Constant) and type(node.value) is bool:
        yield ast.Constant(not node.value)
    elif isinstance(node, ast.Constant) and type(node.value) is int:
        yield from (ast.Constant(node.value + step) for step in (1, -1))
    elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        yield node.operand
    elif isinstance(node, ast.Call) and getattr(node.func, "id", "") in _OPPOSITES:
        call = copy.copy(node)
        call.func = ast.Name(_OPPOSITES[ast.unparse(node.func)])
        yield call
    elif isinstance(node, _DROPPABLE) and not _is_docstring(node):
        yield ast.Pass()


def _is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
