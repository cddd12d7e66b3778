"""What an edit is, the nodes that it puts in, and what is commonly taken for what."""

import ast
from collections.abc import Container, Hashable, Iterator
from typing import Any, NamedTuple, TypeVar

from ..value_types import Types

Node = TypeVar("Node", bound=ast.AST)
Change = tuple[ast.AST, str, object]  # A node, one of its fields, and the new value of that.
_PLACE: Any = {"lineno": 1, "end_lineno": 1, "col_offset": 0, "end_col_offset": 0}

COMPARISONS: dict[type, tuple[type, ...]] = {  # The likeliest first.
    ast.Lt: (ast.LtE, ast.Gt, ast.GtE, ast.NotEq, ast.Eq),
    ast.LtE: (ast.Lt, ast.GtE, ast.Gt, ast.Eq),
    ast.Gt: (ast.GtE, ast.Lt, ast.LtE, ast.NotEq, ast.Eq),
    ast.GtE: (ast.Gt, ast.LtE, ast.Lt, ast.Eq),
    ast.Eq: (ast.NotEq, ast.LtE, ast.GtE, ast.Lt, ast.Gt, ast.In),
    ast.NotEq: (ast.Eq, ast.Lt, ast.Gt),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Is: (ast.IsNot, ast.Eq),
    ast.IsNot: (ast.Is, ast.NotEq),
}
OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Add: (ast.Sub, ast.Mult),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Add, ast.FloorDiv),
    ast.Div: (ast.FloorDiv, ast.Mod),
    ast.FloorDiv: (ast.Mod, ast.Div, ast.Mult),
    ast.Mod: (ast.FloorDiv,),
    ast.Pow: (ast.Mult,),
    ast.BitXor: (ast.BitOr, ast.Pow, ast.BitAnd),
    ast.BitOr: (ast.BitAnd, ast.BitXor),
    ast.BitAnd: (ast.BitOr,),
    ast.LShift: (ast.RShift,),
    ast.RShift: (ast.LShift,),
}
_OWN_SCOPE = (
    *(ast.FunctionDef, ast.ClassDef, ast.Lambda),
    *(ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp),
)
_CONFUSED = (
    "min max sum len",
    "any all",
    "sorted reversed list tuple set",
    "append extend appendleft add",
    "add update",
    "pop popleft",
    "remove discard add",
    "keys values items",
    "gcd lcm",
    "permutations combinations product",
    "bisect_left bisect_right",
    "count index",
    "heappush heappushpop",
)


class Edit(NamedTuple):
    line: int
    rank: float
    kind: str  # What the student is asked to look at.
    changes: tuple[Change, ...]
    twin: Hashable = None  # Shared by the same edit wherever the same code is written again.


class Names(NamedTuple):
    """What could have been meant, in one function."""

    defined: Container[str]  # In the module, or built in.
    parameters: list[str]
    variables: list[str]  # Parameters included.
    unused: list[str]  # Variables that are set and never read, or read and never set.
    functions: dict[str, list[str]]  # With their parameters.
    attributes: list[str]
    words: list[str]  # Short strings.
    types: Types
    sorts: bool  # Whether the task may be to sort, which `sorted` would do for the student.


def new(kind: type[Node], *fields: Any) -> Node:
    return kind(*fields, **_PLACE)


def constant(value: object) -> ast.expr:
    return new(ast.List, [], ast.Load()) if value == [] else new(ast.Constant, value)


def name(text: str) -> ast.Name:
    return new(ast.Name, text, ast.Load())


def call(function: str, *args: ast.expr) -> ast.Call:
    return new(ast.Call, name(function), list(args), [])


def method(owner: ast.expr, attribute: str, *args: ast.expr) -> ast.Call:
    return new(ast.Call, new(ast.Attribute, owner, attribute, ast.Load()), list(args), [])


def but(node: Node, **fields: Any) -> Node:
    """Copy a node, with other fields."""
    return type(node)(**{**vars(node), **fields})


def swapped(items: list[Any], first: int, second: int) -> list[Any]:
    items = list(items)
    items[first], items[second] = items[second], items[first]
    return items


def read(target: Any) -> Any:
    return but(target, ctx=ast.Load())


def written(value: Any) -> Any:
    return but(value, ctx=ast.Store())


def with_child(parent: ast.AST, field: str, child: ast.AST, other: ast.AST) -> tuple[Change, ...]:
    old = getattr(parent, field)
    changed = [other if each is child else each for each in old] if type(old) is list else other
    return ((parent, field, changed),)


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Walk what is under a node in order, but not what has names of its own."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, _OWN_SCOPE):
            yield from own_nodes(child)


def parameters_of(function: ast.FunctionDef | ast.Lambda) -> list[str]:
    return [each.arg for each in function.args.args if each.arg != "self"]


def called_name(node: ast.AST | None) -> str:
    function = getattr(node, "func", None)
    return getattr(function, "id", None) or getattr(function, "attr", "")


def confused_with(word: str) -> list[str]:
    return [other for group in map(str.split, _CONFUSED) if word in group for other in group]
