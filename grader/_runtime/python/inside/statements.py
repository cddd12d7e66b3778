"""Splitting a file into the top-level statements that are run, one at a time."""

import ast
import builtins
import symtable
from collections.abc import Iterator

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_DEMO_GUARDS = ("__name__ == '__main__'", "'__main__' == __name__")
_COMPREHENSIONS = ("listcomp", "setcomp", "dictcomp", "genexpr")


def statements(text: str, file: str, wanted: list[str]) -> Iterator[ast.stmt]:
    """`wanted` names the functions that will be looked for in this file."""
    body = ast.parse(text, file).body
    for outer in body:
        inner = _needed(outer.body, body, text, wanted) if is_demo_guard(outer) else []  # type: ignore[attr-defined]
        for statement in (*inner, outer):
            if isinstance(statement, ast.Import):  # `import math, pygame` should still give math.
                yield from (ast.copy_location(ast.Import([a]), statement) for a in statement.names)
            else:
                yield statement


def is_demo_guard(node: ast.AST) -> bool:
    return isinstance(node, ast.If) and ast.unparse(node.test) in _DEMO_GUARDS


def names_bound(statement: ast.AST) -> Iterator[str]:
    """List the global names that a statement may set, "*" standing for unknown ones."""
    if isinstance(statement, DEFINITIONS):
        yield statement.name
    elif isinstance(statement, ast.alias):
        yield statement.asname or statement.name.partition(".")[0]
    elif isinstance(statement, ast.Name) and isinstance(statement.ctx, ast.Store):
        yield statement.id
    elif not isinstance(statement, ast.Lambda | ast.comprehension):
        for child in ast.iter_child_nodes(statement):
            yield from names_bound(child)


def _needed(
    guarded: list[ast.stmt], body: list[ast.stmt], text: str, wanted: list[str]
) -> list[ast.stmt]:
    """Pick the lines under `if __name__ == "__main__":` that set what functions lack otherwise.

    The student ran them, so their functions worked.
    """
    only_here = {name for statement in guarded for name in names_bound(statement)}
    if not only_here or not wanted:
        return []
    defined = {name for each in body if not is_demo_guard(each) for name in names_bound(each)}
    if not (only_here := only_here - defined):
        return []
    lacking = {*wanted, *_globals_read(symtable.symtable(text, "", "exec"))} - {*vars(builtins)}
    needed = []
    for statement in reversed(guarded):
        bound = {*names_bound(statement)} & only_here
        if bound & lacking or ("*" in bound and lacking - defined - only_here):
            needed.append(statement)
            lacking |= {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
    return needed[::-1]


def _globals_read(scope: symtable.SymbolTable, *, in_function: bool = False) -> Iterator[str]:
    for inner in scope.get_children():
        inside = in_function or inner.get_name() not in _COMPREHENSIONS
        if inside:
            yield from (s.get_name() for s in inner.get_symbols() if s.is_global())
        yield from _globals_read(inner, in_function=inside)
