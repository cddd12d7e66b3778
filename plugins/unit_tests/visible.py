"""Rewriting a file of tests, and its helpers, to hold only what its visible tests need.

A definition stays only if a visible test leads to it, by name. So a hidden test's constants,
fixtures and helpers go with it, as do all comments.
"""

import ast
import re
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeGuard

from grader.provisional.kinds import StoredCheck

from .stored import StoredTests

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
# What pytest and unittest use without being told to.
_IMPLICIT = re.compile(
    r"pytest.*|(async)?(set_?up|tear_?down).*|load_tests|maxDiff|longMessage|__.+__", re.I
)


class Inseparable(Exception):
    """The message names the file, and says what to write."""


class _Part(NamedTuple):
    """A statement that can be left out by itself."""

    node: ast.stmt
    defines: set[str]
    uses: set[str]
    is_needed: bool


def visible_part(function: StoredTests, checks: Sequence[StoredCheck]) -> dict[str, bytes]:
    """`checks` are the visible ones. Files that are not Python stay as they are."""
    shown = [function.test_of(check) for check in checks]
    visible = {test.definition for test in shown}
    hidden = {test.definition for test in function.tests.values() if test not in shown}
    for definition in sorted(visible & hidden):
        raise Inseparable(
            f"{function.file}: {definition} makes both hidden and visible tests, so one would give "
            "the other away; move the hidden cases into a test of their own"
        )
    trees = {f: ast.parse(content) for f, content in function.files.items() if f.endswith(".py")}
    for tree in trees.values():
        _split_assignments(tree)
    # A test that a factory or a loop makes has no `def` of its own to keep.
    names = {part for test in shown for part in test.key.partition(" ")[0].split(".")}
    names |= {definition.partition(".")[0] for definition in visible}
    parts = [part for tree in trees.values() for part in _parts(tree.body, "", visible, hidden)]
    read = _words(n for tree in trees.values() for n in _outside_set_ups(tree))
    parts = [each for part in parts for each in _with_set_up_apart(part, read)]
    kept = _reached(parts, names)
    left_out = {part.node for part in parts} - kept
    for tree in trees.values():
        _prune(tree, kept)
        _blank(tree, left_out)
    return function.files | {
        file: f"{ast.unparse(tree)}\n".encode() for file, tree in trees.items()
    }


def _parts(
    body: list[ast.stmt], prefix: str, visible: set[str], hidden: set[str]
) -> Iterator[_Part]:
    for node in body:
        name = prefix + getattr(node, "name", "")
        defines = {*_defined(node)}
        if isinstance(node, ast.ClassDef) and _holds_tests(node):
            uses = _words([*node.bases, *node.keywords, *node.decorator_list])
            yield _Part(node, defines, uses, False)
            for part in _parts(node.body, f"{name}.", visible, hidden):
                # What a class does by itself is needed only if the class is.
                yield part._replace(defines=defines, is_needed=False) if part.is_needed else part
        elif name in hidden or _is_docstring(node):
            continue
        elif isinstance(node, _FUNCTIONS) and node.name.startswith("test") and prefix:
            yield _Part(node, set(), _words([node]), name in visible)
        else:
            is_automatic = "autouse" in _words(getattr(node, "decorator_list", ()))
            is_needed = not defines or is_automatic or any(map(_IMPLICIT.fullmatch, defines))
            yield _Part(node, defines, _words([node]), is_needed or name in visible)


def _split_assignments(tree: ast.Module) -> None:
    """Make `A, B = 1, 2` two statements, unless the order could matter."""

    def split(node: ast.stmt) -> list[ast.stmt]:
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values):
                is_starred = any(isinstance(each, ast.Starred) for each in (*targets, *values))
                if not (is_starred or _words(targets) & _words(values)):
                    pairs = zip(targets, values, strict=True)
                    return [ast.copy_location(ast.Assign([t], value), node) for t, value in pairs]
        return [node]

    for owner in ast.walk(tree):
        if isinstance(owner, (ast.Module, ast.ClassDef, *_FUNCTIONS)):
            owner.body = [each for node in owner.body for each in split(node)]


def _is_set_up(node: ast.AST) -> bool:
    if not isinstance(node, _FUNCTIONS):
        return False
    is_implicit = _IMPLICIT.fullmatch(node.name) and not node.name.startswith("__")
    return bool(is_implicit) or "autouse" in _words(node.decorator_list)


def _outside_set_ups(owner: ast.Module | ast.ClassDef) -> Iterator[ast.AST]:
    for node in owner.body:
        if isinstance(node, ast.ClassDef):
            yield from _outside_set_ups(node)
        elif not _is_set_up(node):
            yield node


def _with_set_up_apart(part: _Part, read: set[str]) -> Iterator[_Part]:
    """A set-up runs for every test, but some of its statements serve only the tests that `read`."""
    inner = [*_serving(part.node, read)] if _is_set_up(part.node) else []
    branches = (n.test for n in ast.walk(part.node) if _asks_for_a_fixture(n))
    apart = {*(each.node for each in inner), *branches}
    yield part._replace(uses=_words([part.node], apart)) if inner else part
    yield from inner


def _serving(function: ast.AST, read: set[str]) -> Iterator[_Part]:
    for node in ast.walk(function):
        if _asks_for_a_fixture(node):
            asked = {n.value for n in ast.walk(node.test) if isinstance(n, ast.Constant)}
            if served := {name for name in read if name in asked}:
                yield from (_Part(each, served, _words([each]), False) for each in node.body)
        elif isinstance(node, ast.stmt) and (name := _attribute_set_by(node)) in read:
            yield _Part(node, {name}, _words([node]), False)


def _asks_for_a_fixture(node: ast.AST) -> TypeGuard[ast.If]:
    return isinstance(node, ast.If) and "fixturenames" in _words([node.test])


def _attribute_set_by(node: ast.stmt) -> str:
    match node:
        case ast.Assign([target]) | ast.AnnAssign(target) | ast.AugAssign(target):
            changed: ast.AST = target
        case ast.Expr(ast.Call(ast.Attribute(changed, method))) if method in _CHANGES:
            pass
        case _:
            return ""
    found = re.match(r"(?:self|cls|request\.cls)\.(\w+)", ast.unparse(changed))
    return found[1] if found else ""


def _blank(tree: ast.AST, left_out: Container[ast.AST]) -> None:
    for node in ast.walk(tree):
        for field in ("body", "orelse", "finalbody"):
            if isinstance(body := getattr(node, field, None), list) and body:
                setattr(
                    node, field, [each for each in body if each not in left_out] or [ast.Pass()]
                )


def _holds_tests(node: ast.ClassDef) -> bool:
    return any(isinstance(each, _FUNCTIONS) and each.name.startswith("test") for each in node.body)


def _is_docstring(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _defined(node: ast.AST) -> Iterator[str]:
    """Name what it sets or changes: `CASES.append(x)` is part of `CASES`."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            yield node.name
            for keyword in (k for d in node.decorator_list for k in getattr(d, "keywords", ())):
                if keyword.arg == "name" and isinstance(
                    keyword.value, ast.Constant
                ):  # A fixture's.
                    yield str(keyword.value.value)
        case ast.ImportFrom(module="__future__") | ast.alias(name="*"):
            return
        case ast.alias():
            yield node.asname or node.name.partition(".")[0]
        case ast.Name(ctx=ast.Store()):
            yield node.id
        case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
            yield from _root(node)
        case ast.Expr(value=ast.Call(func=ast.Attribute() as method)) if method.attr in _CHANGES:
            yield from _root(method)
        case ast.For():
            yield from (name for each in node.body for name in _defined(each))
        case _ if not isinstance(node, ast.comprehension | ast.Lambda | ast.withitem):
            yield from (name for child in ast.iter_child_nodes(node) for name in _defined(child))


_CHANGES = ("append", "extend", "insert", "add", "update", "setdefault")


def _root(node: ast.AST) -> Iterator[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    # A change to what is imported, such as `sys.path`, is for everyone.
    yield from [node.id] if isinstance(node, ast.Name) and node.id not in ("sys", "os") else []


def _words(nodes: Iterable[ast.AST], apart: Container[ast.AST] = ()) -> set[str]:
    """A fixture is asked for by a parameter, or by its name in a string."""
    found, waiting = set(), [*nodes]
    for node in waiting:
        waiting += [child for child in ast.iter_child_nodes(node) if child not in apart]
        for field in ("id", "attr", "arg", *(["name"] if isinstance(node, ast.alias) else [])):
            found.add(getattr(node, field, None))
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            found.add(node.value.rpartition(".")[2])
    return {word for word in found if isinstance(word, str)}


def _reached(parts: list[_Part], names: set[str]) -> set[ast.AST]:
    kept: set[ast.AST] = set()
    while found := [p for p in parts if p.node not in kept and (p.is_needed or p.defines & names)]:
        kept.update(part.node for part in found)
        names = names.union(*(part.uses for part in found if not _is_import(part.node)))
        aliases = (a for p in parts if _is_import(p.node) for a in p.node.names)  # type: ignore[attr-defined]
        names |= {alias.name for alias in aliases if alias.asname in names}
    return kept | {
        alias
        for node in kept
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
        if not {*_defined(node)}
        or any(n in names or _IMPLICIT.fullmatch(n) for n in _defined(alias))
    }


def _is_import(node: ast.AST) -> bool:
    return isinstance(node, ast.Import | ast.ImportFrom)


def _prune(owner: ast.Module | ast.ClassDef, kept: set[ast.AST]) -> None:
    for node in (each for each in owner.body if each in kept):
        if isinstance(node, ast.Import | ast.ImportFrom):
            node.names = [alias for alias in node.names if alias in kept]
        elif isinstance(node, ast.ClassDef) and _holds_tests(node):
            _prune(node, kept)
    owner.body = [node for node in owner.body if node in kept] or [ast.Pass()]
