"""What may have been left out of a function: a condition, a base case, a step or a term."""

import ast
from collections.abc import Container, Iterator
from typing import Any

from .conditions import conditions
from .parts import Edit, called_name, constant, name, new, own_nodes, with_child
from .scopes import FileParts, Scope, Scopes, parts_of
from .steps import Step, steps
from .terms import INFINITIES, terms

_LEAVING = (ast.Return, ast.Break, ast.Continue, ast.Raise)
_TESTS = (ast.Compare, ast.BoolOp)
_BASE_VALUES: dict[str, list[ast.expr]] = {
    "number": [constant(0), constant(1), constant(-1), *INFINITIES],
    "bool": [constant(False), constant(True)],
    "list": [constant([]), new(ast.List, [constant([])], ast.Load())],
    "str": [constant("")],
}


def omissions(
    node: ast.AST, file: FileParts, outer: list[str], defined: Container[str], ran: Container[int]
) -> Iterator[Edit]:
    """Go through the functions in a statement. `outer` names the variables around it."""
    if isinstance(node, ast.FunctionDef):
        scopes = Scopes(node, file, outer, defined)
        yield from _Function(node, scopes, file, ran).edits(node)
        outer = [*scopes.born, *outer]
    for inner in own_nodes(node):
        if isinstance(inner, ast.FunctionDef):
            yield from omissions(inner, file, [*outer, inner.name], defined, ran)


class _Function:
    def __init__(
        self, function: ast.FunctionDef, scopes: Scopes, file: FileParts, ran: Container[int]
    ) -> None:
        self._function, self._scopes, self._file, self._ran = function, scopes, file, ran
        self._steps_in: dict[int, list[Step]] = {}  # By scope.
        self._is_recursive = function.name in map(called_name, ast.walk(function))

    def edits(self, owner: Any) -> Iterator[Edit]:
        for field in "body", "orelse":
            block = getattr(owner, field, [])
            ran = [i for i, each in enumerate(block) if self._has_run(each)]
            for index in ran:
                statement = block[index]
                scope = self._scopes.at(statement.lineno)
                yield from terms(statement, scope, self._file)
                yield from self._conditions(owner, field, statement, scope)
                is_new_part = hasattr(statement, "body") and not hasattr(block[index - 1], "body")
                if index == ran[0] or is_new_part or isinstance(statement, ast.Return):
                    yield from self._exits(owner, field, index, scope)
                if index == ran[0]:
                    yield from self._steps(owner, field, index, statement, "step_before")
                if _ends_a_stretch(statement, block[index + 1 :]):
                    kind = "step_after_block" if hasattr(statement, "body") else "step_after"
                    yield from self._steps(owner, field, index + 1, statement, kind)
                if isinstance(statement, ast.If) and not statement.orelse:
                    yield from self._steps(statement, "orelse", 0, statement, "otherwise")
                yield from self.edits(statement)

    def _has_run(self, statement: ast.stmt) -> bool:
        is_idle = isinstance(statement, ast.FunctionDef | ast.ClassDef)
        return statement.lineno in self._ran and not is_idle

    def _conditions(self, owner: Any, field: str, statement: Any, scope: Scope) -> Iterator[Edit]:
        """A test lacks a clause, or a statement lacks its test."""
        line = statement.lineno
        if isinstance(statement, ast.If | ast.While):
            guarded = [statement.test, *statement.body[:2], *_following(owner, field, statement)]
            for rank, test in conditions(scope, guarded):
                for operator in ast.And, ast.Or:
                    both = new(ast.BoolOp, operator(), [test, statement.test])
                    yield Edit(line, rank, "missing_clause", ((statement, "test", both),))
        elif isinstance(statement, ast.Return) and isinstance(statement.value, _TESTS):
            for rank, test in conditions(scope, [statement]):
                both = new(ast.BoolOp, ast.And(), [test, statement.value])
                yield Edit(line, rank, "missing_clause", ((statement, "value", both),))
        elif isinstance(statement, ast.Expr | ast.AugAssign | ast.Assign | ast.Delete):
            targets = getattr(statement, "targets", ())
            if not any(isinstance(t, ast.Name) and t.id not in scope.variables for t in targets):
                for rank, test in conditions(scope, [statement]):
                    changes = with_child(
                        owner, field, statement, new(ast.If, test, [statement], [])
                    )
                    yield Edit(line, rank + 0.1, "missing_test", changes)

    def _exits(self, owner: Any, field: str, index: int, scope: Scope) -> Iterator[Edit]:
        """A case is not dealt with before the rest goes on."""
        block = getattr(owner, field)
        is_start = not any(map(self._has_run, block[:index]))
        if owner is self._function:
            exits: list[ast.stmt] = [new(ast.Return, value) for value in self._results(scope)]
        elif is_start and isinstance(owner, ast.For | ast.While):
            exits = [new(ast.Continue), new(ast.Break)]
        else:
            return
        is_base = is_start and owner is self._function
        focus = [name(each.arg) for each in self._function.args.args] if is_base else []
        kind = "base_case" if is_base and self._is_recursive else "missing_case"
        for rank, test in conditions(scope, focus or block[index : index + 2]):
            for leaving in exits:
                guard = new(ast.If, test, [leaving], [])
                changes = ((owner, field, [*block[:index], guard, *block[index:]]),)
                yield Edit(block[index].lineno, rank + (0 if is_base else 0.1), kind, changes)

    def _results(self, scope: Scope) -> list[ast.expr]:
        found = scope.types.named(f"{self._function.name}()")[:1]
        returns = (n.value for n in own_nodes(self._function) if isinstance(n, ast.Return))
        written = [v for v in returns if isinstance(v, ast.Constant | ast.UnaryOp | ast.List)]
        given = [name(each.arg) for each in self._function.args.args]
        alike = [each for each in given if found and scope.types.of(each)[:1] == found]
        usual = _BASE_VALUES.get(found[0], []) if found else [constant(0), constant([])]
        every = [*written, constant(None), *usual, *alike[:2]]
        return [part.node for part in parts_of(every, scope.types)]

    def _steps(
        self, owner: Any, field: str, index: int, beside: ast.stmt, kind: str
    ) -> Iterator[Edit]:
        block = getattr(owner, field)
        line = (beside.end_lineno or 0) + 1 if "after" in kind else beside.lineno
        if id(scope := self._scopes.at(line)) not in self._steps_in:
            self._steps_in[id(scope)] = [*steps(scope, self._file, self._scopes.born)]
        for rank, step in self._steps_in[id(scope)]:
            changes = ((owner, field, [*block[:index], step, *block[index:]]),)
            # Steps are mostly forgotten at the end.
            yield Edit(beside.lineno, rank + (0 if "after" in kind else 0.05), kind, changes)


def _ends_a_stretch(statement: ast.stmt, after: list[ast.stmt]) -> bool:
    """Between two plain statements, a step would mostly do the same a line later."""
    is_last = not after or isinstance(after[0], _LEAVING) or hasattr(after[0], "body")
    return not isinstance(statement, _LEAVING) and (is_last or hasattr(statement, "body"))


def _following(owner: Any, field: str, statement: ast.If | ast.While) -> list[ast.stmt]:
    """A test that leaves guards what comes after it."""
    block: list[ast.stmt] = getattr(owner, field)
    leaves = isinstance(statement.body[-1], _LEAVING)
    return block[block.index(statement) + 1 :][:1] if leaves else []
