"""Choosing an assignment's language, and its files in that language."""

import ast
import os
import re
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import replace as with_fields
from pathlib import Path

from msgspec.structs import replace

from grader._model.assignment import Assignment
from grader._support.catalogues import offered
from grader._support.errors import InputError
from grader._support.translation import ENGLISH, current_language, speaking, tr

VARIABLE = "ALGOGRADER_LANGUAGE"  # A student's choice, in a kit.
_WIDTH = 100


def in_language(assignment: Assignment, language: str | None) -> Assignment:
    """`language` overrides the one in the settings."""
    if not assignment.has_private_part:
        language = language or os.environ.get(VARIABLE)
    settings = assignment.settings
    if (language := language or settings.language) == settings.language == ENGLISH:
        return assignment
    settings = replace(settings, language=known(language, assignment.folder))
    if assignment.is_package and settings.title == assignment.own_settings.title:
        from .package import package_title  # Others are spared the import.

        settings = replace(settings, title=package_title(assignment.folder, settings.language))
    return with_fields(assignment, settings=settings)


def known(language: str, folder: Path | None = None) -> str:
    """Return a language's tag, if we or the assignment in `folder` have its catalogue."""
    if re.split("[-_]", language.strip().lower())[0] not in (languages := offered(folder)):
        choices = ", ".join(sorted(languages))
        raise InputError(f"there is no translation into {language!r}; choose from {choices}")
    with speaking(language, folder):
        return current_language()


def handout_file(assignment: Assignment) -> Path | None:
    tag = assignment.settings.language.replace("-", "_")
    names = f"handout.{tag}.md", f"handout.{tag.partition('_')[0]}.md", "handout.md"
    return next(filter(Path.is_file, (assignment.folder / name for name in names)), None)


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
