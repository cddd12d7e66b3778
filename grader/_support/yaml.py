"""Reading a YAML file into a typed structure, with errors that name the line and the fix."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import msgspec
import yaml
from msgspec import inspect

from .errors import InputError, suggest
from .text import text_of

T = TypeVar("T")
MAX_BYTES = 256_000

_PLAIN_WORDS = {
    "str": "text, in quotes if it looks like a number",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list, such as [a, b]",
    "object": "indented `key: value` lines",
}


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
    try:
        return msgspec.convert({} if data is None else data, kind, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(_explain(path, root, kind, str(error))) from None


def place_of(path: Path, *keys: str) -> str:
    """Name the file and line of a nested key, to begin a message with."""
    return _place(path, _descend(_parse(path)[0], keys)[0])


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


_SYNTAX_FIX = "check the indentation and brackets there, and quote text that holds a colon"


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


def _explain(path: Path, root: yaml.Node | None, kind: type, error: str) -> str:
    problem, _, trail = error.partition(" - at ")
    keys, types = re.findall(r"\.(\w+)", trail), _types_at(kind, trail)
    if unknown := re.match(r"Object contains unknown field `(.*)`", problem):
        place = _place(path, _descend(root, [*keys, unknown[1]])[0])
        known = [
            f.encode_name for t in types if isinstance(t, inspect.StructType) for f in t.fields
        ]
        return f"{place}: unknown key {unknown[1]!r}; {suggest(unknown[1], known)}"
    key, value = _descend(root, keys)
    if missing := re.match(r"Object missing required field `(.*)`", problem):
        return f"{_place(path, key)}: {missing[1]} is missing; add a line `{missing[1]}: ...`"
    name = ".".join(keys) or "the file"
    if isinstance(value, yaml.ScalarNode) and value.tag.endswith(":null"):
        return f"{_place(path, key)}: {name} has no value; give it one, or delete the line"
    if "[" in trail:
        name = f"each entry of {name}"
    given = f", not {value.value!r}" if isinstance(value, yaml.ScalarNode) else ""
    if choices := [str(v) for t in types if isinstance(t, inspect.LiteralType) for v in t.values]:
        return f"{_place(path, key)}: {name} must be {' or '.join(choices)}{given}"
    if wanted := re.match(r"Expected `(\w+)[^`]*`([^,]*)", problem):
        words = _PLAIN_WORDS.get(wanted[1], wanted[1])
        return f"{_place(path, key)}: {name} must be {words}{wanted[2]}{given}"
    return f"{_place(path, key)}: {name} cannot be used ({problem})"


def _descend(
    node: yaml.Node | None, keys: Sequence[str]
) -> tuple[yaml.Node | None, yaml.Node | None]:
    found = None
    for key in keys:
        pairs = node.value if isinstance(node, yaml.MappingNode) else []
        found, node = next(((k, v) for k, v in pairs if k.value == key), (found, None))
    return found, node


def _types_at(kind: type, trail: str) -> list[inspect.Type]:
    """List what may stand at a place that msgspec names, such as `$.limits.seconds` or `$[0]`."""
    types = _alternatives(inspect.type_info(kind))
    for step in re.findall(r"\.\w+|\[", trail):
        types = [each for outer in types for t in _inside(outer, step) for each in _alternatives(t)]
    return types


def _inside(outer: inspect.Type, step: str) -> list[inspect.Type]:
    if isinstance(outer, inspect.StructType):
        return [field.type for field in outer.fields if step == f".{field.encode_name}"]
    if isinstance(outer, inspect.DictType):
        return [outer.value_type]
    return [outer.item_type] if isinstance(outer, inspect.CollectionType) else []


def _alternatives(info: inspect.Type) -> list[inspect.Type]:
    return list(info.types) if isinstance(info, inspect.UnionType) else [info]


def _place(path: Path, node: yaml.Node | None) -> str:
    return f"{path}, line {node.start_mark.line + 1}" if node else str(path)
