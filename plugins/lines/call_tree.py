"""The student's own tree of recursive calls, folded where it is large."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from grader import Figure
from grader.provisional.explainers import outline
from grader.translation import tr, tr_n

from .studies import TracedCall

_MAX_ROWS = 24
_MAX_DEPTH = 9


@dataclass
class _Node:
    call: TracedCall
    children: list["_Node"] = field(default_factory=list)

    @property
    def size(self) -> int:
        return 1 + sum(child.size for child in self.children)


def call_tree(calls: Sequence[TracedCall], *, is_whole: bool) -> Figure | None:
    """Keep the outermost calls and the recursive ones. Return None if there are none of those."""
    recursive = _recursive(calls)
    roots: list[_Node] = []
    path: list[tuple[int, _Node]] = []
    for call in calls:
        while path and path[-1][0] >= call.depth:
            path.pop()
        if (call.name in recursive or not call.depth) and len(path) <= _MAX_ROWS:
            (path[-1][1].children if path else roots).append(node := _Node(call))
            path.append((call.depth, node))
    if not (recursive and roots):
        return None
    root = roots[-1]  # Of a script, the failing step.
    varying = _varying([call for call in calls if call.name in recursive])
    rows = _rows(root, 0, _opened(root), varying)
    caption = [
        tr("Your calls on this input, each under the one that made it, with what it returned.")
    ]
    if any(len(call.args) > len(varying.get(call.name, call.args)) for call in calls):
        caption.append(tr("Arguments that never change are left out."))
    if not is_whole:
        caption.append(tr("Only the first calls were followed."))
    return outline(rows, " ".join(caption))


def _recursive(calls: Sequence[TracedCall]) -> set[str]:
    found: set[str] = set()
    stack: list[str] = []
    for call in calls:
        del stack[call.depth :]
        found.update(stack[stack.index(call.name) :] if call.name in stack else ())
        stack.append(call.name)
    return found


def _varying(calls: Sequence[TracedCall]) -> dict[str, set[str]]:
    first: dict[tuple[str, str], str] = {}
    varying: dict[str, set[str]] = {call.name: set() for call in calls}
    for call in calls:
        varying[call.name] |= {k for k, v in call.args if first.setdefault((call.name, k), v) != v}
    return varying


def _opened(root: _Node) -> dict[int, int]:
    """Say how many children to show of each node, level by level while there is room."""
    shown, room, level = {}, _MAX_ROWS - 1, [root]
    for _ in range(_MAX_DEPTH):
        for node in level:
            fits = len(node.children) <= room
            shown[id(node)] = len(node.children) if fits else room if node is root else 0
            room -= shown[id(node)]
        level = [child for node in level for child in node.children[: shown[id(node)]]]
    return shown


def _rows(
    node: _Node, depth: int, shown: dict[int, int], varying: dict[str, set[str]]
) -> list[tuple[int, str, str]]:
    call, count = node.call, shown.get(id(node), 0)
    names = varying.get(call.name) if depth else None
    args = (f"{k}={v}" if depth else v for k, v in call.args if not names or k in names)
    folded = sum(child.size for child in node.children[count:])
    outcome = "" if call.result is None else f"→ {call.result}"
    outcome += "  " + tr_n("+{count:,} call", "+{count:,} calls", folded) if folded else ""
    below = (
        row for child in node.children[:count] for row in _rows(child, depth + 1, shown, varying)
    )
    return [(depth, f"{call.name}({', '.join(args)})", outcome.strip()), *below]
