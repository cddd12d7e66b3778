"""Reading a YAML file into a typed structure, with errors that name the line and the fix."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from types import UnionType
from typing import Any, TypeVar, Union, get_args, get_origin

import msgspec
import yaml
from msgspec import inspect

from .errors import InputError, suggest
from .text import text_of

T = TypeVar("T")
MAX_BYTES = 256_000

_PLAIN_WORDS: dict[type, str] = {
    inspect.StrType: "text, in quotes if it looks like a number",
    inspect.IntType: "a whole number",
    inspect.FloatType: "a number",
    inspect.BoolType: "true or false",
    inspect.DictType: "indented `key: value` lines",
    inspect.StructType: "indented `key: value` lines",
}
_BOUNDS = {"gt": ">", "ge": ">=", "lt": "<", "le": "<="}
_SYNTAX_FIX = "check the indentation and brackets there, and quote text that holds a colon"

Keys = tuple[str, ...]  # The way to a nested value.


class _Loader(yaml.SafeLoader):
    """Leaves dates, and words such as `no`, as text: the typed structure says what each is."""


_Loader.yaml_implicit_resolvers = {
    first: [(tag, pattern) for tag, pattern in rules if tag.endswith((":null", ":merge"))]
    for first, rules in yaml.SafeLoader.yaml_implicit_resolvers.items()
}
# YAML 1.1 reads 010 as 8 and 1:30 as 90. Here the first is 10, and the second is text.
_INT, _FLOAT = "tag:yaml.org,2002:int", "tag:yaml.org,2002:float"
for _tag, _pattern in (
    (_INT, r"[-+]?([0-9][0-9_]*|0x[0-9a-fA-F]+)$"),
    (_FLOAT, r"[-+]?([0-9][0-9_]*\.[0-9_]*|\.[0-9]+)([eE][-+]?[0-9]+)?$"),
):
    _Loader.add_implicit_resolver(_tag, re.compile(_pattern), list("+-.0123456789"))
_Loader.add_constructor(_INT, lambda _, node: int(node.value, 16 if "x" in node.value else 10))


def read_yaml(path: Path, kind: type[T], prepare: Callable[[bytes], bytes] = bytes) -> T:
    """`prepare` changes the file's content before it is parsed."""
    root, data = _parse(path, prepare)
    data = {} if data is None else data
    try:
        return msgspec.convert(data, kind, strict=False)
    except msgspec.ValidationError:
        keys, problem = next(_faults(data, kind, (), "the file"))
        raise InputError(f"{_place(path, _key_node(root, keys))}: {problem}") from None


def place_of(path: Path, *keys: str) -> str:
    """Name the file and line of a nested key, to begin a message with."""
    return _place(path, _key_node(_parse(path)[0], keys))


def _parse(
    path: Path, prepare: Callable[[bytes], bytes] = bytes
) -> tuple[yaml.Node | None, object]:
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is over {MAX_BYTES // 1000} kB; is it the right file?")
    not_text = InputError(f"{path} is not text that can be read; save it as UTF-8")
    if (text := text_of(prepare(path.read_bytes()))) is None:
        raise not_text
    try:
        loader = _Loader(text)
        root = loader.get_single_node()
        _refuse_repeats(path, root, set())
        return root, loader.construct_document(root) if root else None
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        fix = "indent with spaces" if "'\\t'" in str(error.problem) else _SYNTAX_FIX
        if "\N{NO-BREAK SPACE}" in text:
            fix = "the file holds no-break spaces, as pasted text does: retype them as spaces"
        where = f"{path}, line {mark.line + 1}" if mark else path
        raise InputError(f"{where}: not valid YAML ({error.problem}); {fix}") from None
    except yaml.YAMLError:
        raise not_text from None
    except RecursionError:
        raise InputError(f"{path} is nested too deeply; is it the right file?") from None
    except ValueError as error:
        raise InputError(f"{path} holds an impossible value ({error}); correct it") from None
    except (LookupError, AttributeError):  # As PyYAML fails on `!!bool maybe`.
        raise InputError(f"{path} holds an impossible value after a !! tag; correct it") from None


def _refuse_repeats(path: Path, node: yaml.Node | None, visited: set[int]) -> None:
    """YAML would silently keep the last of two equal keys."""
    if not isinstance(node, yaml.MappingNode) or id(node) in visited:
        return
    visited.add(id(node))
    seen: set[str] = set()
    for key, value in node.value:
        if not isinstance(key, yaml.ScalarNode):
            raise InputError(f"{_place(path, key)}: a key must be a single word")
        if key.value in seen:
            raise InputError(f"{_place(path, key)}: {key.value} is given twice; keep one")
        seen.add(key.value)
        _refuse_repeats(path, value, visited)


def _faults(value: Any, kind: Any, keys: Keys, name: str) -> Iterator[tuple[Keys, str]]:
    """Try a value part by part, to find those that are not of their kind. Innermost first."""
    with suppress(msgspec.ValidationError):
        msgspec.convert(value, kind, strict=False)
        return
    for each in get_args(kind) if get_origin(kind) in (Union, UnionType) else [kind]:
        info, entry = inspect.type_info(each), f"each entry of {name}"
        if isinstance(info, inspect.StructType) and isinstance(value, dict):
            yield from _faults_in_fields(value, info, keys)
        elif isinstance(info, inspect.DictType) and isinstance(value, dict):
            for key, part in value.items():
                yield from _faults(key, get_args(each)[0], (*keys, str(key)), f"each key of {name}")
                yield from _faults(part, get_args(each)[1], (*keys, str(key)), entry)
        elif isinstance(info, inspect.CollectionType) and isinstance(value, list):
            for part in value:
                yield from _faults(part, get_args(each)[0], keys, entry)
    if value is None:
        yield keys, f"{name} has no value; give it one, or delete the line"
    else:
        given = "" if isinstance(value, dict | list) else f", not {str(value)[:80]!r}"
        yield keys, f"{name} must be {_wanted(inspect.type_info(kind), value)}{given}"


def _faults_in_fields(
    value: dict[Any, Any], struct: inspect.StructType, keys: Keys
) -> Iterator[tuple[Keys, str]]:
    fields = {field.encode_name: field for field in msgspec.structs.fields(struct.cls)}
    for key, part in value.items():
        inner = (*keys, str(key))
        if key in fields:
            yield from _faults(part, fields[key].type, inner, ".".join(inner))
        elif struct.forbid_unknown_fields:
            yield inner, f"unknown key {key!r}; {suggest(str(key), fields)}"
    for key, field in fields.items():
        if field.required and key not in value:
            yield keys, f"{key} is missing; add a line `{key}: ...`"


def _wanted(info: inspect.Type, value: object) -> str:
    if isinstance(info, inspect.UnionType):
        kinds = (each for each in info.types if not isinstance(each, inspect.NoneType))
        return " or ".join(_wanted(each, value) for each in kinds)
    if isinstance(info, inspect.LiteralType):
        return " or ".join(map(str, info.values))
    if isinstance(info, inspect.StrType) and isinstance(value, str):
        return f"text of at most {info.max_length} characters"
    words = _PLAIN_WORDS.get(type(info), "a list, such as [a, b]")
    if not isinstance(value, int | float):
        return words
    bounds = ((sign, getattr(info, bound, None)) for bound, sign in _BOUNDS.items())
    return words + " and".join(f" {sign} {limit}" for sign, limit in bounds if limit is not None)


def _key_node(node: yaml.Node | None, keys: Keys) -> yaml.Node | None:
    """Find the last of the keys that is written."""
    found = None
    for key in keys:
        pairs = node.value if isinstance(node, yaml.MappingNode) else []
        found, node = next(((k, v) for k, v in pairs if k.value == key), (found, None))
    return found


def _place(path: Path, node: yaml.Node | None) -> str:
    return f"{path}, line {node.start_mark.line + 1}" if node else str(path)
