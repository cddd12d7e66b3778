"""Values as Python that can be pasted, abridged only when long and never at the difference."""

import inspect
import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from enum import Enum
from itertools import groupby
from typing import Any, NamedTuple

from grader._support.translation import tr

from .objects import Oracle, attributes, has_objects, is_frozen, is_object, links, parts

Trail = tuple[Any, ...]  # The indices and keys that lead to a part of a value.

_BRACKETS: dict[type, tuple[str, str]] = {
    list: ("[", "]"),
    tuple: ("(", ")"),
    set: ("{", "}"),
    dict: ("{", "}"),
    frozenset: ("frozenset({", "})"),
}
_MAX_CALL, _MAX_ANSWER, _MAX_PHRASE = 20_000, 1_500, 60
_MAX_LINKS, _MAX_KEY = 8, 30

Write = Callable[[Any, Callable[[Any], str]], str]  # Writes a value, given a way to write objects.
_MAX_NESTING = 12  # Of constructors, in one expression.
_MAX_BUILT = 300

_HOLE = "<hole>"


class Notation(NamedTuple):
    """How a language writes plain values. By default, as Python does."""

    atom: Callable[[Any], str] = repr
    brackets: Mapping[type, tuple[str, str]] = _BRACKETS


_notation = ContextVar("notation", default=Notation())  # noqa: B039 - it is never changed


@contextmanager
def written_in(notation: Notation) -> Iterator[None]:
    token = _notation.set(notation)
    try:
        yield
    finally:
        _notation.reset(token)


class Field(NamedTuple):
    """A step of a trail that is an attribute."""

    name: str


def show_call(function: str, args: Sequence[object]) -> tuple[str, bool]:
    """Write a call, after any lines that build its objects. Say whether it had to be abridged."""
    before, written, abridged = show_arguments(args)
    return "\n".join([*before, f"{function}({', '.join(written)})"]), abridged


def show_arguments(args: Sequence[object]) -> tuple[list[str], list[str], bool]:
    whole = building(args, literal) if has_objects(args) else ([], list(map(literal, args)))
    if whole and sum(map(len, whole[0])) + sum(len(text) + 2 for text in whole[1]) <= _MAX_CALL:
        return *whole, False
    return [], [_fit(arg, 300, ()) for arg in args], True


def show_answer(value: object, around: Trail = ()) -> str:
    return _fit(value, _MAX_ANSWER, around)


def show_briefly(value: object) -> str:
    """Write a value short enough to stand inside a sentence."""
    return _fit(value, _MAX_PHRASE, ())


def show_trail(trail: Trail) -> str:
    """Write `.next.next.next.next` as `.next×4`."""
    steps = []
    for step, run in groupby(trail):
        text = f".{step.name}" if type(step) is Field else f"[{show_briefly(step)}]"
        count = len(list(run))
        steps += [f"{text}×{count:,}"] if type(step) is Field and count > 3 else [text] * count
    return "".join(steps[:12]) + ("…" if len(steps) > 12 else "")


def type_of(value: object) -> str:
    name = type(value).__name__
    return "None" if value is None else one_of_type(name)


def one_of_type(name: str) -> str:
    return tr("an {type}", type=name) if name[0] in "iAEIO" else tr("a {type}", type=name)


def at(what: str, trail: Trail) -> str:
    return tr("{what} at {trail}", what=what, trail=show_trail(trail)) if trail else what


def literal(
    value: Any, node: Callable[[Any], str] = lambda each: f"{type(each).__name__}(…)"
) -> str:
    """`node` writes each object."""
    kind = type(value)
    if kind is int:
        return hex(value) if value.bit_length() > 14_000 else repr(value)
    if kind is dict:
        return _enclose(
            value, [f"{literal(k, node)}: {literal(v, node)}" for k, v in value.items()]
        )
    if kind in _BRACKETS:
        return _enclose(value, [literal(item, node) for item in value])
    if kind is float and not math.isfinite(value):
        return f"float('{value}')"
    if kind is Oracle:
        return f"partial({value.name}, {literal(value.secret, node)})"
    if isinstance(value, Enum):
        return f"{kind.__name__}.{value.name}"
    if isinstance(value, tuple):
        return f"{kind.__name__}({', '.join(literal(item, node) for item in value)})"
    return node(value) if is_object(value) else _notation.get().atom(value)


def _fit(value: object, room: int, around: Trail) -> str:
    if has_objects(value):
        return _fit_objects(value, room, around)
    if len(text := literal(value)) <= room:
        return text
    for width in (24, 8, 4, 2):
        if len(text := _abridge(value, width, around, depth=3)) <= room:
            break
    return text if len(text) <= room else text[:room] + "…"


def _fit_objects(value: Any, room: int, around: Trail) -> str:
    """Start a few links before a difference that lies far down."""
    start = ""
    if len(around) > _MAX_LINKS:
        with suppress(LookupError, TypeError, AttributeError):
            for step in around[:-3]:
                value = getattr(value, step.name) if type(step) is Field else value[step]
            start = tr("…{trail} is", trail=show_trail(around[:-3])) + " "
    text = start + sketch(value, literal, max(2, min(room // 20, 3 * _MAX_LINKS)))
    return text if len(text) <= room else text[:room] + "…"


def _abridge(value: Any, width: int, around: Trail, depth: int) -> str:
    """Keep `width` items of each container, around the step that `around` takes in it."""
    if type(value) not in _BRACKETS:
        middle = around[0] if around and type(value) is str else 0
        start, text = max(0, middle - 2 * width), literal(value)
        end = start + 8 * width
        return ("…" if start else "") + text[start:end] + ("…" if len(text) > end else "")
    if depth <= 0 and not around:
        return _enclose(value, ["…"] if value else [])
    keys = list(value) if type(value) is dict else range(len(value))
    items = value if type(value) is dict else list(value)
    middle = len(keys) if around else 0
    if around and around[0] in keys:
        middle = keys.index(around[0])
    start = max(0, min(middle - width // 2, len(keys) - width))
    parts = [tr("…{count:,} more", count=start)] if start else []
    for key in keys[start : start + width]:
        inside = around[1:] if around and key == around[0] else ()
        label = f"{show_briefly(key)}: " if type(value) is dict else ""
        parts.append(label + _abridge(items[key], width, inside, depth - 1))
    if (after := len(keys) - start - width) > 0:
        parts.append(tr("…{count:,} more", count=after))
    return _enclose(value, parts)


def _enclose(container: Any, parts: list[str]) -> str:
    if not parts:
        return _notation.get().atom(container)
    opening, closing = _notation.get().brackets[type(container)]
    comma = "," if opening == "(" and len(container) == 1 else ""
    return f"{opening}{', '.join(parts)}{comma}{closing}"


def building(values: Sequence[Any], write: Write) -> tuple[list[str], list[str]] | None:
    """Return statements, and then an expression for each value. None if there are too many."""
    nodes = [part for part in parts(list(values)) if is_object(part)]
    if len(nodes) > _MAX_BUILT:
        return None
    inward = Counter(map(id, links([list(values), *(list(attributes(n).values()) for n in nodes)])))
    is_simple = all(inward[id(n)] == 1 and _parameters(n) == [*attributes(n)] for n in nodes)
    if is_simple and len(nodes) <= _MAX_NESTING:
        return [], [sketch(value, write, _MAX_NESTING) for value in values]
    names = {id(node): f"n{number}" for number, node in enumerate(nodes, 1)}
    made, linked = [], []

    def written(value: object) -> str:
        return write(value, lambda node: names[id(node)])

    for node in nodes:
        fields, kind, given = attributes(node), type(node).__name__, _parameters(node)
        needs_links = any(True for name in given or () for _ in links(fields[name]))
        # A constructor may not take None where it wants a list of nodes, or do more than store.
        if given is None or any(not is_object(fields[p]) and [*links(fields[p])] for p in given):
            start, given = f"object.__new__({kind})", []
        else:
            passed = ("None" if is_object(fields[p]) else written(fields[p]) for p in given)
            start = f"{kind}({', '.join(passed)})"
        if is_frozen(node) and (needs_links or not given):
            return None
        made.append(f"{names[id(node)]} = {start}")
        later = [k for k, v in fields.items() if k not in given or is_object(v)]
        if later:
            linked.append("; ".join(f"{names[id(node)]}.{k} = {written(fields[k])}" for k in later))
    return made + linked, [written(value) for value in values]


def sketch(value: object, write: Write, most: int) -> str:
    """Write up to `most` objects as nested constructors. One that comes again is recalled."""
    starts: dict[int, str] = {}  # How each was written, as far as its first attribute.

    def node_text(node: object) -> str:
        kind, fields = type(node).__name__, attributes(node)
        if id(node) in starts and not is_frozen(node):
            return _again(id(node), starts)
        if len(starts) >= most:
            return f"{kind}(…)"
        given = _parameters(node) or []
        starts[len(starts) if is_frozen(node) else id(node)] = _start(kind, fields, given)
        shown = [write(fields[name], node_text) for name in given]
        shown += [f"{k}={write(v, node_text)}" for k, v in fields.items() if k not in given]
        return f"{kind}({', '.join(shown)})"

    return write(value, node_text)


def _start(kind: str, fields: dict[str, Any], given: list[str]) -> str:
    name = next(iter(given or fields), None)
    if name is None or has_objects(fields[name]) or len(text := literal(fields[name])) > _MAX_KEY:
        return f"{kind}(…)"
    return f"{kind}({'' if given else f'{name}='}{text}{', …' if len(fields) > 1 else ''})"


def _again(key: int, starts: dict[int, str]) -> str:
    """A bare number could be taken for the object's value, or for its name in the call."""
    node = starts[key]
    alike = [each for each, start in starts.items() if start.startswith(node.removesuffix("…)"))]
    if len(alike) == 1:
        return tr("<{node} again>", node=node)
    return tr(
        "<{node} again, number {number} from the left>", node=node, number=alike.index(key) + 1
    )


def _parameters(node: object) -> list[str] | None:
    """Name the constructor's parameters, if each is positional and is kept under its own name."""
    fields, found = attributes(node), inspect.signature(type(node)).parameters.values()
    if all(each.name in fields and each.kind <= each.POSITIONAL_OR_KEYWORD for each in found):
        return [each.name for each in found]
    return None


class Shown(NamedTuple):
    text: str
    span: tuple[int, int] | None = None  # Of the part that differs. It is empty if not found.


def show_around(value: object, trail: Trail) -> Shown:
    """Write an answer, and find the part at `trail`. This spoils any objects in the value.

    >>> show_around([1, [22, 3]], (1, 0))
    Shown(text='[1, [22, 3]]', span=(5, 7))
    """
    text = show_answer(value, trail)
    return Shown(text, _span(text, value, trail) if trail else None)


def _span(shown: str, value: object, trail: Trail) -> tuple[int, int]:
    """Write the value again, with a hole in that place."""
    try:
        holed = _with_hole(value, trail)
    except IndexError:  # A list that ends too soon, at its closing bracket.
        end = _span(shown, value, trail[:-1])[1] if trail[1:] else len(shown)
        return max(end - 1, 0), end
    except (KeyError, AttributeError, TypeError, RecursionError):
        return 0, 0
    before, *after = show_answer(holed, trail).split(literal(_HOLE))
    # The rest may now be abridged in another way.
    if before and len(after) == 1 and shown.startswith(before) and shown.endswith(after[0]):
        return len(before), max(len(before), len(shown) - len(after[0]))
    return 0, 0


def _with_hole(value: Any, trail: Trail) -> object:
    if not trail or type(value) is str:
        return _HOLE
    step, rest = trail[0], trail[1:]
    if type(step) is Field:
        object.__setattr__(value, step.name, _with_hole(getattr(value, step.name), rest))
        return value
    parts = dict(value) if type(value) is dict else list(value)
    parts[step] = _with_hole(value[step], rest)
    return tuple.__new__(type(value), parts) if isinstance(value, tuple) else parts
