"""What an edit is, and making the nodes that it puts in."""

import ast
from collections.abc import Container
from typing import Any, NamedTuple, TypeVar

Node = TypeVar("Node", bound=ast.AST)
Change = tuple[ast.AST, str, object]  # A node, one of its fields, and the new value of that.
_PLACE: Any = {"lineno": 1, "end_lineno": 1, "col_offset": 0, "end_col_offset": 0}


class Edit(NamedTuple):
    line: int
    rank: float
    kind: str  # What the student is asked to look at.
    changes: tuple[Change, ...]


class Names(NamedTuple):
    """What could have been meant, in one function."""

    defined: Container[str]  # In the module, or built in.
    parameters: list[str]
    variables: list[str]  # Parameters included.
    unused: list[str]  # Variables that are set and never read, or read and never set.
    functions: dict[str, list[str]]  # With their parameters.
    attributes: list[str]
    words: list[str]  # Short strings.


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
