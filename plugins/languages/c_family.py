"""C and C++, with the machine's GCC, or else its Clang."""

import re
import shutil
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from grader import Extra, Language, Recipe

from .c_files import (
    ADDED,
    HEADERS,
    file_sets,
    header,
    header_folders,
    included_names,
    is_main,
    stand_ins,
    usable,
)
from .c_meanings import crash_meaning, error_meaning
from .c_messages import crash, errors
from .loops import busy_loop
from .tools import SYNTAX, find_tool, version_among

_CPP_SUFFIXES = (".cpp", ".cc", ".cxx", ".c++", ".C")
_PROGRAM = ".program.exe"  # No submitted file starts with a dot, and Windows needs the suffix.
_STACKS = {"darwin": ["-Wl,-stack_size,0x20000000"], "win32": ["-Wl,--stack,536870912"]}
# Contest programs often read a local file unless ONLINE_JUDGE is defined.
_USUAL = ("-DONLINE_JUDGE", "-pipe", "-fdiagnostics-color=never", "-fsigned-char", "-fcommon")
_MICROSOFT = re.compile(r"\b(?:[fs]?scanf_s|printf_s|__int64)\b")
# Its exit code would be whatever a register held, and C++ compilers but Microsoft's refuse it.
_VOID_MAIN = re.compile(r"\bvoid\s+(?:_t)?main\s*\(")
_RETURNING_ZERO = (
    "-Dmain(...)=own_main(__VA_ARGS__); int main(int count, char **words) {"
    " ((void (*)(int, char **))own_main)(count, words); return 0; } void own_main(__VA_ARGS__)"
)
# The first part passes over what only a student's own compiler may see.
_OPENS = (
    r"(?s)#\s*if.*?(?:#\s*endif|\Z)"
    r'|\b(?:f(?:re)?open|open|[io]?fstream(?:\s+\w+)?)\s*[({]\s*"([^"\n]{1,100})'
)
# Or the precompiled header alone would set off the compiler's garbage collector.
_ROOM = "--param=ggc-min-heapsize=524288"
_SANITISED = ("-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
_ASSERTIONS = "-D_GLIBCXX_ASSERTIONS"
# Optimising merges like code from different lines, and the wrong one is then blamed.
_FAST, _EXACT = "-O2", "-Og"
_CHECKS = Path(__file__).with_name("checking.c")


class _Dialect(NamedTuple):
    title: str
    compilers: Sequence[str]
    standards: Mapping[str, str]  # By version, in the spelling that the most compilers know.
    # Each is tried, as a later one takes names that programs use, like `numbers`.
    versions: Sequence[str]
    tolerated: Sequence[str]  # What one compiler only warns of, and a newer or another refuses.
    flags: Sequence[str] = ()


def _configured(dialect: _Dialect, version: str, flags: Sequence[str]) -> Callable[..., Recipe]:
    chosen = version_among(version, dialect.standards, dialect.title)
    return partial(
        _recipe, dialect._replace(versions=[chosen] if chosen else dialect.versions, flags=flags)
    )


def _recipe(dialect: _Dialect, sources: Mapping[str, str], main: str, memory_mb: int) -> Recipe:
    compiler = find_tool(dialect.title, *dialect.compilers)
    sources = {file: sources[file] for file in usable(sources, main)}
    standards = [f"-std={dialect.standards[version]}" for version in dialect.versions]
    options = [*_USUAL, *_STACKS.get(sys.platform, ())]
    options += [f"-idirafter./{folder}" for folder in (*header_folders(sources), ADDED)]
    added, macros = stand_ins(sources), []
    if any(_MICROSOFT.search(text) for text in sources.values()):
        added[f"{ADDED}/.microsoft.h"] = header("microsoft.h")
        macros += ["-include", f"./{ADDED}/.microsoft.h"]
    if not any(flag.startswith(("-Werror", "-pedantic-errors")) for flag in dialect.flags):
        options += ["-w", *(f"-Wno-{warning}" for warning in dialect.tolerated)]
        if _VOID_MAIN.search(SYNTAX.without_text(sources[main])):
            macros.append(_RETURNING_ZERO)
    first, last = (str(compiler), _FAST, *options, "-o", _PROGRAM), (*dialect.flags, "-lm")
    commands = [
        (*first, standard, *more, *(f"./{file}" for file in files), *last)
        for files in file_sets(sources, main)
        for more in ([macros, []] if macros else [[]])  # A program may make its own provisions.
        for standard in standards
    ]
    speedup = None
    checking = Extra(
        (*_SANITISED, _ASSERTIONS, "{}/checking.c"),
        {"checking.c": _CHECKS.read_text()},
        overrides=[_EXACT],
    )
    if "stdc++.h" in included_names(sources) and dialect.title == "C++":
        quick_linker = ["-fuse-ld=gold"] if shutil.which("ld.gold") else []
        speedup = _precompiled(compiler, Extra([_ROOM, *quick_linker]), standards[0], *_USUAL)
        checking = _precompiled(compiler, checking, standards[0], *_USUAL, *_SANITISED, _ASSERTIONS)
    built_as = ", ".join(dialect.title + version for version in dialect.versions)
    return Recipe(
        {file: file for file in sources},
        (f"./{_PROGRAM}",),
        commands,
        _toolchain(compiler),
        speedup,
        checking,
        added,
        " ".join([built_as, *dialect.flags]),
    )


def _precompiled(compiler: Path, extra: Extra, *options: str) -> Extra:
    """GCC uses it only where that changes nothing: with these options, and included first."""
    options += (_FAST, *extra.overrides)
    command = str(compiler), *options, "-xc++-header", "bits/all", "-obits/stdc++.h.gch"
    files = {**extra.files, "bits/all": "#include <bits/stdc++.h>\n"}
    return Extra((*extra.options, "-I{}"), files, command, extra.overrides)


@cache
def _toolchain(compiler: Path) -> list[Path]:
    """Name its parts one by one, as the folders above them may hold installed assignments."""
    real = compiler.resolve()
    parts = ["include", "lib*/gcc*", "lib*/clang", "lib/*.so*", "lib/bfd-plugins", "*-linux-*"]
    parts.append("bin/*-linux-*")  # conda-forge's assembler and linker.
    prefixes = {real.parents[1], Path("/usr"), Path("/usr/local")}
    helpers = filter(None, map(shutil.which, ("as", "ld", "ld.bfd", "ld.gold")))
    found = (path for prefix in sorted(prefixes) for part in parts for path in prefix.glob(part))
    return [real, *map(Path, helpers), *found]


_C = _Dialect(
    "C",
    ("gcc", "cc", "clang"),
    {"89": "gnu89", "99": "gnu99", "11": "gnu11", "17": "gnu17", "23": "gnu2x"},
    ("17", "23"),
    (
        *("implicit-function-declaration", "implicit-int", "int-conversion", "return-mismatch"),
        *("incompatible-pointer-types", "incompatible-function-pointer-types", "return-type"),
        "declaration-missing-parameter-type",
    ),
)
_CPP = _Dialect(
    "C++",
    ("g++", "c++", "clang++"),
    {each: f"gnu++{each}" for each in ("98", "11", "14", "17", "20")}
    | {"23": "gnu++2b", "26": "gnu++2c"},
    ("17", "20", "23"),
    ("register", "c++11-narrowing"),
)
C = Language(
    "c",
    "C",
    (".c",),
    partial(_recipe, _C),
    '#include <stdio.h>\nint main(void) { puts("ok"); return 0; }\n',
    is_main,
    HEADERS,
    errors,
    crash,
    configured=partial(_configured, _C),
    opens_file=_OPENS,
    syntax=SYNTAX,
    error_meaning=error_meaning,
    crash_meaning=crash_meaning,
    read_busy_loop=busy_loop,
)
CPP = C._replace(
    name="cpp",
    title="C++",
    suffixes=_CPP_SUFFIXES,
    recipe=partial(_recipe, _CPP),
    example='#include <iostream>\nint main() { std::cout << "ok\\n"; }\n',
    out_of_memory="std::bad_alloc",
    configured=partial(_configured, _CPP),
)
