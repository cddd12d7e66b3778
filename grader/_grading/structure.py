"""What is asked of objects besides their values, and what keeps them safe for an author's judge."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from grader._model.values.codec import TABLE
from grader._model.values.display import show_briefly, type_of
from grader._model.values.objects import attributes, is_object, links, parts
from grader._support.translation import tr


def misused_nodes(args: str, expected: str, got: str, reuses: bool) -> str:
    """Say how an answer fails to be made of the given nodes or, if it must not be, is."""
    given, model, student = map(_table, (args, expected, got))
    if not all(row[2:] == [None] or (row[2:] and row[2] in range(len(given))) for row in student):
        return tr("returned something that is not plain data")
    if not reuses:
        shared = next((row for row in student if row[2] is not None), None)
        return (
            tr("the answer holds a {shared} that was given, and must be a copy", shared=shared[0])
            if shared
            else ""
        )
    made, needed = ([row[0] for row in rows if row[2] is None] for rows in (student, model))
    if len(made) > len(needed):
        return tr(
            "the answer holds a new {made}, and must be made of those that were given", made=made[0]
        )
    by_origin = {row[2]: row[1] for row in model}
    for kind, fields, origin in (row for row in student if row[2] is not None):
        for name, old in given[origin][1].items():
            is_value = old is not None and '{"o":' not in json.dumps(old, separators=(",", ":"))
            if is_value and by_origin.get(origin, {}).get(name) == old != fields.get(name):
                return tr(
                    "changed the {name} of a {kind}, and must move the nodes themselves",
                    name=name,
                    kind=kind,
                )
    return ""


def unexpected_cycle(answer: object, known: object) -> str:
    """A judge that follows links would never end on a cycle that its author has not met."""
    if not (nodes := _nodes(answer)):
        return ""
    usual = _nodes(known)
    names = {name for node in nodes for name, part in attributes(node).items() if [*links(part)]}
    for followed in (*([name] for name in sorted(names)), sorted(names)):
        if _has_cycle(nodes, followed) and not _has_cycle(usual, followed):
            return tr("following {names} goes round in a circle", names=", ".join(followed))
    return ""


def unexpected_field(answer: object, known: object) -> str:
    """Name an attribute whose kind of value is nowhere in `known`, which a judge has failed on."""
    usual: dict[tuple[str, str], set[type]] = defaultdict(set)
    for node in _nodes(known):
        for name, part in attributes(node).items():
            usual[type(node).__name__, name] |= {type(part)}
    for node in _nodes(answer):
        for (kind, name), kinds in usual.items():
            if kind == type(node).__name__ and not hasattr(node, name):
                return tr("a {kind} has no {name}", kind=kind, name=name)
            if kind == type(node).__name__ and type(part := getattr(node, name)) not in kinds:
                return tr(
                    "the {name} of a {kind} is {part} ({other})",
                    name=name,
                    kind=kind,
                    part=show_briefly(part),
                    other=type_of(part),
                )
    return ""


def _table(text: str) -> list[Any]:
    return list(json.loads(text)["g"][0]) if text.startswith(TABLE) else []


def _nodes(value: object) -> list[Any]:
    return [part for part in parts(value) if is_object(part)]


def _has_cycle(nodes: list[Any], names: Iterable[str]) -> bool:
    """Take away the nodes that nothing leads to, until none is left or only cycles are."""
    onward = {id(n): [id(m) for k in names for m in links(getattr(n, k, None))] for n in nodes}
    inward = dict.fromkeys(onward, 0)
    for target in (target for targets in onward.values() for target in targets):
        inward[target] += 1
    free = [node for node, count in inward.items() if not count]
    for node in free:
        for target in onward[node]:
            inward[target] -= 1
            free += [target] * (not inward[target])
    return len(free) < len(nodes)
