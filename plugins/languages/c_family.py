"""C and C++, with the machine's GCC, or else its Clang."""

import re
import shutil
import sys
from collections.abc import Mapping, Sequence
from functools import cache, partial
from pathlib import Path, PurePosixPath

from grader import Extra, Language, Recipe

from .c_messages import crash, errors
from .tools import code_of, find_tool

_CPP_SUFFIXES = (".cpp", ".cc", ".cxx", ".c++", ".C")
_HEADERS = (".h", ".hpp", ".hh", ".hxx", ".tpp", ".inc")
_MAIN = re.compile(r"\b(?:int|signed|void|auto|int\d+_t)\s+main\s*\(|^main\s*\(", re.MULTILINE)
_INCLUDED = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<](?:[^">\n]*/)?([^">\n/]+)', re.MULTILINE)
_PROGRAM = ".program.exe"  # No submitted file starts with a dot, and Windows needs the suffix.
_STACKS = {"darwin": ["-Wl,-stack_size,0x20000000"], "win32": ["-Wl,--stack,536870912"]}
# Contest programs often read a local file unless ONLINE_JUDGE is defined.
_USUAL = ("-DONLINE_JUDGE", "-w", "-pipe", "-fdiagnostics-color=never")
# Or the precompiled header alone would set off the compiler's garbage collector.
_ROOM = "--param=ggc-min-heapsize=524288"
_SANITISED = ("-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
_ASSERTIONS = "-D_GLIBCXX_ASSERTIONS"
# A confined program cannot read the environment from /proc, so the options are compiled in.
_SANITISER_OPTIONS = """
#ifdef __cplusplus
extern "C" {
#endif
const char *__asan_default_options(void) { return "detect_leaks=0:handle_abort=1:handle_sigill=1"; }
const char *__ubsan_default_options(void) { return "print_stacktrace=1"; }
#ifdef __cplusplus
}
#endif
"""  # English


def _recipe(
    title: str,
    compilers: Sequence[str],
    standards: Sequence[str],
    sources: Mapping[str, str],
    main: str,
    memory_mb: int,
) -> Recipe:
    """Each standard is tried, as a later one takes names that programs use, like `numbers`."""
    compiler = find_tool(title, *compilers)
    included = {name for text in sources.values() for name in _INCLUDED.findall(text)}
    names = {file: PurePosixPath(file).name for file in sources}
    used = [f for f in sources if f == main or names[f] in included or not _is_main(sources[f])]
    others = [f for f in used if f != main and names[f] not in included and not _is_header(f)]
    folders = sorted({str(PurePosixPath(file).parent) for file in used if _is_header(file)})
    options = [*_USUAL, *_STACKS.get(sys.platform, ()), *(f"-idirafter./{f}" for f in folders)]
    # A leftover file that does not compile must not cost a program that does not need it.
    commands = [
        (
            str(compiler),
            standard,
            "-O2",
            *options,
            "-o",
            _PROGRAM,
            *(f"./{f}" for f in files),
            "-lm",
        )
        for files in dict.fromkeys([(main, *others), (main,)])
        for standard in standards
    ]
    speedup = None
    checking = Extra((*_SANITISED, _ASSERTIONS, "{}/options.c"), {"options.c": _SANITISER_OPTIONS})
    if "stdc++.h" in included and title == "C++":
        speedup = _precompiled(compiler, Extra([_ROOM, *_quick_linker()]), standards[0])
        checking = _precompiled(compiler, checking, standards[0], *_SANITISED, _ASSERTIONS)
    files = {file: file for file in used}
    return Recipe(files, (f"./{_PROGRAM}",), commands, _toolchain(compiler), speedup, checking)


def _precompiled(compiler: Path, extra: Extra, *options: str) -> Extra:
    """GCC uses it only where that changes nothing: with these options, and included first."""
    command = str(compiler), *options, "-O2", "-xc++-header", "bits/all", "-obits/stdc++.h.gch"
    files = {**extra.files, "bits/all": "#include <bits/stdc++.h>\n"}
    return Extra((*extra.options, "-I{}"), files, command)


@cache
def _quick_linker() -> list[str]:
    return ["-fuse-ld=gold"] if shutil.which("ld.gold") else []


@cache
def _toolchain(compiler: Path) -> list[Path]:
    """Name its parts one by one, as the folders above them may hold installed assignments."""
    real = compiler.resolve()
    parts = ("include", "lib*/gcc*", "lib*/clang", "lib/*.so*", "lib/bfd-plugins", "*-linux-*")
    prefixes = {real.parents[1], Path("/usr"), Path("/usr/local")}
    helpers = filter(None, map(shutil.which, ("as", "ld", "ld.bfd", "ld.gold")))
    found = (path for prefix in sorted(prefixes) for part in parts for path in prefix.glob(part))
    return [real, *map(Path, helpers), *found]


def _is_main(text: str) -> bool:
    return "main" in text and bool(_MAIN.search(code_of(text)))


def _is_header(file: str) -> bool:
    return file.lower().endswith(_HEADERS)


C = Language(
    "c",
    "C",
    (".c",),
    partial(_recipe, "C", ("gcc", "cc", "clang"), ("-std=gnu17", "-std=gnu2x")),
    '#include <stdio.h>\nint main(void) { puts("ok"); }\n',  # English
    _is_main,
    _HEADERS,
    errors,
    crash,
)
CPP = C._replace(
    name="cpp",
    title="C++",
    suffixes=_CPP_SUFFIXES,
    recipe=partial(_recipe, "C++", ("g++", "c++", "clang++"), ("-std=gnu++17", "-std=gnu++20")),
    example='#include <iostream>\nint main() { std::cout << "ok\\n"; }\n',  # English
    out_of_memory="std::bad_alloc",
)
