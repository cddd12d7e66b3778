"""What loading reports: where each graded function is, and any syntax that is too new."""

import ast
import inspect
import io
import tokenize
from collections.abc import Container
from types import FunctionType, ModuleType
from typing import Any


def look_up(
    module: ModuleType, name: str, arity: int | None, files: Container[str]
) -> dict[str, Any]:
    names = vars(module)
    function = names.get(name)
    if not callable(function):
        classes = (k for k, v in names.items() if isinstance(v, type) and name in vars(v))
        return {
            "found": False,
            "shadowed": name in names,
            "in_class": next(classes, ""),
            "others": [
                k
                for k, v in names.items()
                if isinstance(v, FunctionType if arity is not None else type)
            ][:200],
        }
    if arity is None:  # A class.
        return {"found": True}
    return _inspected(function, name, arity, files)


def _inspected(function: Any, name: str, arity: int, files: Container[str]) -> dict[str, Any]:
    found: dict[str, Any] = {"found": True}
    try:
        code = getattr(inspect.unwrap(function), "__code__", None)
        if code and code.co_filename in files:
            found["place"] = code.co_filename, code.co_firstlineno, name
        # A decorator may supply arguments, so only the outermost signature counts.
        signature = inspect.signature(function, follow_wrapped=False)
    except (TypeError, ValueError):
        return found
    try:
        signature.bind(*range(arity))
    except TypeError:
        found["parameters"] = list(signature.parameters)[:30]
    return found


def first_newer_line(text: str, version: tuple[int, int]) -> int | None:
    try:
        tree = ast.parse(text)
    except (SyntaxError, ValueError):
        return None  # It is wrong here too, and is reported as such.
    if refused := _refused_at(text, version):
        # The parser names the line on which it gave up, which may be past the statement's end.
        above = (n for n in ast.walk(tree) if isinstance(n, ast.stmt) and n.lineno <= refused)
        return max(
            (n.lineno for n in above if _refused_at(ast.unparse(n), version)), default=refused
        )
    return _first_free_f_string(text) if version < (3, 12) else None


def _refused_at(text: str, version: tuple[int, int]) -> int:
    try:
        ast.parse(text, feature_version=version)
    except SyntaxError as error:
        return error.lineno or 1
    return 0


def _first_free_f_string(text: str) -> int | None:
    """Before 3.12, a field could not hold its string's own quote, a backslash or a comment."""
    quotes: list[str] = []
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        kind = tokenize.tok_name[token.type]
        if kind == "FSTRING_END":
            quotes.pop()
        elif quotes and kind != "FSTRING_MIDDLE":
            breaks_line = kind == "NL" and len(quotes[0]) == 1
            if breaks_line or kind == "COMMENT" or any(q in token.string for q in (*quotes, "\\")):
                return token.start[0]
        if kind == "FSTRING_START":
            quotes.append(token.string.lstrip("fFrR"))
    return None
