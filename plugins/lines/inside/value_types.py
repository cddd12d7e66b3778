"""The types that a student's variables were seen to hold, which say what could stand for what."""

import ast
from collections import deque
from collections.abc import Mapping
from typing import Any

Type = tuple[str, ...]  # A container and then its items, as in ("list", "number"). Empty: unknown.

NUMBER = ("number",)
_PLAIN: dict[type, str] = {bool: "bool", int: "number", float: "number", str: "str"}
_CONTAINERS = ((dict, "dict"), (set, "set"), (list, "list"), (deque, "list"), (tuple, "tuple"))
_GIVE_NUMBERS = ("len", "abs", "sum", "int", "float")


class Types:
    """By name alone: `x` for a variable, `.x` for an attribute, and `f()` for a result."""

    def __init__(self) -> None:
        self._seen: dict[str, Type] = {}
        self._mixed: set[str] = set()

    def note(self, variables: Mapping[str, Any]) -> None:
        for name, value in variables.items():
            self._note(name, found := _type_of(value))
            for attribute, part in vars(value).items() if found == ("object",) else ():
                self._note(f".{attribute}", _type_of(part))

    def _note(self, name: str, found: Type) -> None:
        known = self._seen.get(name, ())
        if known[:1] and found[:1] and known[0] != found[0]:
            self._mixed.add(name)
        self._seen[name] = max(known, found, key=len)

    def named(self, name: str) -> Type:
        return () if name in self._mixed else self._seen.get(name, ())

    def of(self, node: ast.expr) -> Type:
        match node:
            case ast.Name(id=name):
                return self.named(name)
            case ast.Attribute(attr=name):
                return self.named(f".{name}")
            case ast.Constant(value=value):
                return _type_of(value)
            case ast.Subscript(slice=ast.Slice()):
                return self.of(node.value)
            case ast.Subscript():
                return found if (found := self.of(node.value)) == ("str",) else found[1:]
            case ast.BinOp():
                return self.of(node.left) or self.of(node.right)
            case ast.UnaryOp(op=ast.Not()) | ast.Compare():
                return ("bool",)
            case ast.UnaryOp():
                return NUMBER
            case ast.List() | ast.ListComp():
                return ("list",)
            case ast.Tuple():
                return ("tuple",)
            case ast.Call(func=ast.Name(id="max" | "min"), args=[first, _, *_]):
                return self.of(first)
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
                return NUMBER if name in _GIVE_NUMBERS else self.named(f"{name}()")
        return ()


def may_be_alike(one: Type, other: Type) -> bool:
    return not (one and other) or one[0] == other[0]


def _type_of(value: Any, depth: int = 3) -> Type:
    if type(value) in _PLAIN:
        return (_PLAIN[type(value)],)
    for container, name in _CONTAINERS:
        if isinstance(value, container):
            items: Any = dict.values(value) if isinstance(value, dict) else value
            return (name, *(_type_of(next(iter(items), None), depth - 1) if depth else ()))
    if callable(value) or type(value).__name__ == "module":
        return ("code",)
    return ("object",) if hasattr(value, "__dict__") else ()
