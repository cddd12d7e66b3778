"""Which of a student's C or C++ files make the program, and the headers that it lacks here."""

import re
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from .tools import SYNTAX

HEADERS = (".h", ".hpp", ".hh", ".hxx", ".tpp", ".inc")
ADDED = ".include"  # No submitted file starts with a dot.
_OURS = Path(__file__).with_name("include")
# Visual Studio writes these into a project, and a console program needs nothing from them.
_EMPTY = ("stdafx.h", "pch.h", "targetver.h", "sdkddkver.h", "crtdbg.h")
_MAIN = re.compile(
    r"\b(?:int|signed|void|auto|int\d+_t)\s+(?:_t)?main\s*\(|^main\s*\(", re.MULTILINE
)
_INCLUDED = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]{1,200})', re.MULTILINE)
_ASKED_FOR = re.compile(r'__has_include\s*\(\s*["<]([^">\n]{1,200})')
_SAFE_PATH = re.compile(r"(?:\w[\w +-]*[/\\])*\w[\w +.-]*\.\w+", re.ASCII)
_SPARE = r"(tests?|cop(y|ia)|old|backup|bak|antiguo|viejo)"
_LEFTOVER = re.compile(
    rf"(^|/)({_SPARE}/|test|tempCodeRunnerFile)|[ _-]({_SPARE}|\(\d+\))[^/a-z]*\.", re.IGNORECASE
)
_CONDITIONAL = re.compile(r"#\s*if.*?(?:#\s*endif|\Z)", re.DOTALL)


def is_main(text: str) -> bool:
    return "main" in text and bool(_MAIN.search(SYNTAX.without_text(text)))


def is_header(file: str) -> bool:
    return file.lower().endswith(HEADERS)


def usable(sources: Mapping[str, str], main: str) -> list[str]:
    """Leave out the other programs. A `main` under `#ifdef` is only a helper's own test."""
    included = included_names(sources)
    return [
        file
        for file, text in sources.items()
        if file == main or _name(file) in included or not is_main(_CONDITIONAL.sub("", text))
    ]


def header_folders(sources: Mapping[str, str]) -> list[str]:
    """Of two headers with one name, the first is used."""
    folders = {str(PurePosixPath(file).parent) for file in sources if is_header(file)}
    return sorted(folders, key=lambda f: (bool(_LEFTOVER.search(f"{f}/")), "include" not in f, f))


def file_sets(sources: Mapping[str, str], main: str) -> list[tuple[str, ...]]:
    """List what to compile together, likeliest first. A leftover must not cost a program."""
    included = included_names(sources)
    others = [f for f in sources if f != main and _name(f) not in included and not is_header(f)]
    likely = [file for file in others if not _LEFTOVER.search(file)]
    stems = {name.rpartition(".")[0] for name in included}
    with_header = [file for file in likely if _name(file).rpartition(".")[0] in stems]
    return [*dict.fromkeys((main, *files) for files in (likely, with_header, others, ()))]


def included_names(sources: Mapping[str, str]) -> set[str]:
    return {_name(path) for path in _included_paths(sources)}


def stand_ins(sources: Mapping[str, str]) -> dict[str, str]:
    """Give a file for each header that another system would find. These are searched last."""
    own, added = {_name(file): file for file in sorted(sources, reverse=True)}, {}
    optional = {path for text in sources.values() for path in _ASKED_FOR.findall(text)}
    for path in _included_paths(sources) - optional:
        name = _name(path)
        if not _SAFE_PATH.fullmatch(path):
            continue
        if name in own:  # Windows and macOS ignore a name's case.
            added[f"{ADDED}/{path}"] = f'#include "{"../" * (1 + path.count("/"))}{own[name]}"\n'
        elif name in _EMPTY or (_OURS / name).is_file():
            added[f"{ADDED}/{path}"] = "" if name in _EMPTY else header(name)
    return added


def header(name: str) -> str:
    return (_OURS / name).read_text()


def _included_paths(sources: Mapping[str, str]) -> set[str]:
    return {path for text in sources.values() for path in _INCLUDED.findall(text)}


def _name(path: str) -> str:
    return PurePosixPath(path.replace("\\", "/")).name.lower()
