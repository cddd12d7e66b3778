"""Translating the docstrings of a starter in Python."""

import ast
import textwrap
from collections.abc import Callable, Iterator

from grader._support.translation import ENGLISH, current_language, tr

_WIDTH = 100


def paragraphs_of(starter: str) -> list[str]:
    """List the prose in a starter's docstrings, which is what a catalogue translates."""
    found: list[str] = []

    def keep(text: str) -> str:
        found.append(text)
        return text

    _reworded(starter, keep)
    return found


def translated_starter(starter: str) -> str:
    return starter if current_language() == ENGLISH else _reworded(starter, tr)


def _reworded(starter: str, reword: Callable[[str], str]) -> str:
    lines = starter.split("\n")
    for node in sorted(_docstrings(starter), key=lambda node: -node.lineno):
        indent = " " * node.col_offset
        old = textwrap.dedent(indent + str(node.value))
        parts = [_paragraph(part, reword, len(indent)) for part in old.strip().split("\n\n")]
        text = "\n\n".join(parts).replace("\\", "\\\\").replace('"""', r"\"\"\"")
        end = "\n" if "\n" in text or text.endswith('"') else ""
        lines[node.lineno - 1 : node.end_lineno] = [textwrap.indent(f'"""{text}{end}"""', indent)]
    return "\n".join(lines)


def _paragraph(text: str, reword: Callable[[str], str], indent: int) -> str:
    english = " ".join(text.split())
    if text.startswith((">>>", " ")) or (other := reword(english)) == english:
        return text
    return textwrap.fill(other, _WIDTH - indent - 6, break_on_hyphens=False)


def _docstrings(starter: str) -> Iterator[ast.Constant]:
    try:
        tree = ast.parse(starter)
    except SyntaxError:  # It may have gaps to fill in.
        return
    for node in ast.walk(tree):
        match node:
            case ast.Module() | ast.FunctionDef() | ast.ClassDef() if ast.get_docstring(node):
                first = node.body[0]
                assert isinstance(first, ast.Expr) and isinstance(first.value, ast.Constant)
                if first.lineno != getattr(node, "lineno", 0):
                    yield first.value
