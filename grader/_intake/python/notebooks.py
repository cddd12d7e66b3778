"""The Python in a Jupyter notebook, with every cell's lines kept in their places."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

import msgspec

from grader._model.submission import Ungradable
from grader._support.text import printable
from grader._support.translation import tr

from .outline import ESCAPE, check_length, logical_lines, written_names

MAX_CELLS = 2_000
_PYTHON_CELL_MAGICS = {"time", "timeit", "capture", "prun"}
_PROMPT = re.compile(r">>>(?: |\Z)|In \[\d++\]: ?")
_CONTINUATION_PROMPT = re.compile(r" *+\.\.\.:?(?: |\Z)")
_ESCAPED_LINE = re.compile(r"^[ \t]*+[!%]+[a-z]", re.MULTILINE)
_BARE_MAGIC = re.compile(r"(?:pip3?|conda) (?:install|uninstall|list|show)\b")

# Stored plots may hold NaN, which Jupyter reads but JSON lacks. The group is all the other text.
_NOT_A_NUMBER = re.compile(r'((?:"(?:[^"\\]++|\\.)*+"?|[^"NI]++)++)|NaN|Infinity')


class _Cell(msgspec.Struct):
    cell_type: Literal["code", "markdown", "raw", "heading", "html"]
    source: str | list[str] = ""
    input: str | list[str] = ""  # Format 3.


class _Worksheet(msgspec.Struct):
    cells: list[_Cell]


class _File(msgspec.Struct):
    cells: list[_Cell] | None = None
    worksheets: list[_Worksheet] | None = None  # Format 3.


class SourceText(NamedTuple):
    text: str
    # Of a notebook: the line of `text` on which each code cell starts, to its number.
    cells: dict[int, int] | None = None
    not_run: Mapping[str, str] = {}  # What its cells that are not Python define, and where.
    escapes: tuple[int, ...] = ()  # The lines of a script that only IPython can run.


def read_notebook(file: str, text: str) -> dict[str, SourceText]:
    """Return its Python, and that of the files that %%writefile would make."""
    lines: list[str] = []
    cells: dict[int, int] = {}
    written: dict[str, str] = {}
    not_run: dict[str, str] = {}
    for number, is_code, source in _cells(file, text):
        first, _, body = source.lstrip().partition("\n")
        magic, *arguments = first.split()
        if not is_code:
            where = tr(
                "cell {number}, a text cell, which is not run; make it a code cell", number=number
            )
            not_run |= dict.fromkeys(
                written_names(source[:100_000]) if "def " in source else (), where
            )
        elif magic in ("%%writefile", "%%file") and arguments:
            target = printable(arguments[-1]).strip("\"'").rpartition("/")[2][-200:]
            before = written.get(target, "") if {"-a", "--append"} & {*arguments} else ""
            written[target] = before + body.removesuffix("\n") + "\n"
        elif not magic.startswith("%%") or magic[2:] in _PYTHON_CELL_MAGICS:
            lines.append("# " + tr("Cell {number}", number=number))
            cells[len(lines) + 1] = number
            lines += _without_magics(_as_typed(source)).split("\n")
        else:
            where = tr(
                "cell {number}, which is not run, as it starts with {magic}",
                number=number,
                magic=printable(magic)[:30],
            )
            not_run |= dict.fromkeys(written_names(body), where)
    scripts = {f"{file}/{k}": SourceText(body) for k, body in written.items() if k.endswith(".py")}
    return {file: SourceText("\n".join(lines) + "\n", cells, not_run), **scripts}


def without_escapes(script: str) -> tuple[str, tuple[int, ...]]:
    """Drop lines such as `!pip install`, which a notebook saved as a script keeps. Name them."""
    if not _ESCAPED_LINE.search(script):
        return script, ()
    python = _without_magics(script)
    pairs = enumerate(zip(script.split("\n"), python.split("\n"), strict=False), 1)
    return python, tuple(number for number, (old, new) in pairs if old != new)


def _cells(file: str, text: str) -> list[tuple[int, bool, str]]:
    if "NaN" in text or "Infinity" in text:
        text = _NOT_A_NUMBER.sub(lambda match: match[1] or "0", text, count=1_000_000)
    try:
        notebook = msgspec.json.decode(text, type=_File)
    except (msgspec.DecodeError, RecursionError) as error:
        raise _invalid(file, error) from None
    if notebook.cells is None and notebook.worksheets is None:
        raise _invalid(file, tr("it has no cells"))
    cells = notebook.cells or [cell for sheet in notebook.worksheets or () for cell in sheet.cells]
    if len(cells) > MAX_CELLS:
        problem = tr(
            "{file} has more than the limit of {limit:,} cells", file=file, limit=MAX_CELLS
        )
        raise Ungradable("error", problem)
    texts = (re.sub("\r\n?", "\n", "".join(cell.source or cell.input)) for cell in cells)
    found = [(n, cells[n - 1].cell_type == "code", source) for n, source in enumerate(texts, 1)]
    check_length(file, "\n".join(source for _, is_code, source in found if is_code))
    return [cell for cell in found if cell[2].strip()]


def _invalid(file: str, cause: object) -> Ungradable:
    problem = tr(
        "{file} is not a valid notebook ({cause}): save it again from Jupyter",
        file=file,
        cause=cause,
    )
    return Ungradable("error", problem)


def _as_typed(source: str) -> str:
    """Remove the first line's indentation and pasted prompts from a cell, as IPython does."""
    lines = source.split("\n")
    first = next(line for line in lines if line.strip())
    indent = first[: len(first) - len(first.lstrip())]
    lines = [line.removeprefix(indent) for line in lines]
    if _PROMPT.match(first.lstrip()):
        prompts = (_PROMPT.match(line) or _CONTINUATION_PROMPT.match(line) for line in lines)
        lines = [line[p.end() :] if p else line for line, p in zip(lines, prompts, strict=True)]
    return "\n".join(lines)


def _without_magics(source: str) -> str:
    pieces = []
    done = 0
    for line in logical_lines(source):
        typed = source[line.start : line.end].lstrip()
        if line.code.startswith("%time "):  # Later cells may need what it assigns.
            python = typed.removeprefix("%time ").lstrip()
        elif ESCAPE.match(line.code) or _BARE_MAGIC.match(line.code) or line.code.endswith("?"):
            python = ("pass  # " if line.indent else "# ") + typed.replace("\n", "\n# ")
        else:
            continue
        pieces += [source[done : line.start], line.indent, python]
        done = line.end
    return "".join(pieces) + source[done:]
