"""Starters in Python: the author's own or ours, with their docstrings translated."""

import ast
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator
from importlib.util import decode_source

from grader._model.assignment import STARTER
from grader._model.submission import Submission
from grader._model.suite import Suite
from grader._support.errors import InputError
from grader._support.translation import ENGLISH, current_language, tr

_WIDTH = 100


def written_starters(suite: Suite) -> dict[str, str]:
    """Read the author's own, by their names in a kit."""
    if (file := suite.assignment.folder / f"{STARTER}.py").is_file():
        if suite.work_files[1:]:
            raise InputError(f"{file}: students write several files; put each in {STARTER}/")
        return {_key(suite, ""): decode_source(file.read_bytes())}
    files = suite.assignment.starter_files().items()
    return {name: decode_source(path.read_bytes()) for name, path in files if path.suffix == ".py"}


def generated_starters(suite: Suite, stubs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Join stubs into files. Of two that define one name, the later is kept."""
    files: dict[str, dict[str, str]] = {}
    for module, text in stubs:
        files.setdefault(_key(suite, module), {})[re.split("[(:=]", text)[0]] = text
    return {
        name: "\n\n".join(
            sorted(filter(None, parts.values()), key=lambda part: not part.startswith("from "))
        )
        for name, parts in files.items()
    }


def _key(suite: Suite, module: str) -> str:
    file = suite.assignment.solution_modules().get(module) or suite.work_files[0]
    return ".py" if file == f"{suite.assignment.name}.py" else file


def handed_in(suite: Suite, starters: dict[str, str]) -> Submission:
    """Give them as a student would who had changed nothing."""
    name = suite.assignment.name
    files = {name + key if key[0] == "." else key: text.encode() for key, text in starters.items()}
    return Submission(STARTER, files)


def as_statement(suite: Suite, starters: dict[str, str]) -> str:
    """Stand in for a handout."""
    parts = []
    for key, text in starters.items():
        name = suite.assignment.name if key == ".py" else key.removesuffix(".py")
        parts += [tr("Write `{name}.py`:", name=name), f"```python\n{text}```"]
    return "\n\n".join(parts)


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
