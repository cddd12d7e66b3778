"""How a plugin describes a programming language, and which ones are installed."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from grader._support.tokens import Syntax

from .registry import installed

Place = tuple[str, int, str]  # A file, a line, and a message or the function's name.


class Extra(NamedTuple):
    """Options to put first in a compiler's command, with the files that they need.

    `{}` in an option stands for the folder of `files`. `command` is run there to make more, such
    as a precompiled header. That folder is kept and shared by all submissions, so nothing here
    may come from one. The options must also work where `command` has not run. `overrides`
    are put last, to win over the command's own.
    """

    options: Sequence[str]
    files: Mapping[str, str] = {}
    command: Sequence[str] = ()
    overrides: Sequence[str] = ()


class Recipe(NamedTuple):
    """How to build and run one program, in a folder that holds its files.

    `files` maps each file that is used to its name in that folder. `compile` lists commands, which
    are tried until one works. A command starts with a full path, or with `./`. All are confined:
    `reads` names what they need beyond that folder and the system's shared libraries.
    `speedup` makes compiling quicker. `checking` builds a program that reports its own bugs, which
    is run only to explain a failure. `added` holds further files for the folder, by name.
    `built_as`, such as `Java 17`, is told to a student whose program does not compile.
    """

    files: Mapping[str, str]
    run: Sequence[str]
    compile: Sequence[Sequence[str]] = ()
    reads: Sequence[Path] = ()
    speedup: Extra | None = None
    checking: Extra | None = None
    added: Mapping[str, str] = {}
    built_as: str = ""


RecipeFor = Callable[[Mapping[str, str], str, int], Recipe]


class Language(NamedTuple):
    """A language in which programs may be written.

    `recipe(sources, main, memory_mb)` gets the text of each file, and the name of the one to
    start. It raises `GraderFault` if a compiler is missing. `is_main(text)` says whether a program
    can start in that file. `example` is a program that prints `ok`: while it does not, no student
    is blamed for a failure. `read_errors` lists the errors in a compiler's output, first one first.
    `read_crash` finds in a run's standard error the cause, and the frames, innermost last.
    `out_of_memory` is what that holds when memory ran out. `spare_seconds` and `spare_mb` are
    what the language needs for itself, on top of the limits.

    `configured(version, flags)` gives the `recipe` for a course's `compilers` setting. It raises
    `ValueError`, naming the choices, for a version that it does not know. `opens_file` is a
    pattern whose group 1 is the name of a file that the code opens. `not_installed` is what the
    cause of a crash holds when a library is missing. `syntax` is for colouring and comparing code.

    `error_meaning(message, text, line)` may put a compiler's error in a plain sentence, given its
    file's text. `crash_meaning(cause, code)` does so for a crash, given the line where it happened,
    and must give none if that line raises the error on purpose.

    After a timeout, the `checking` build is run with ALGOGRADER_SAMPLE_MS set. It may look at its
    own stack until then, and end. `read_busy_loop(errors, text_of)` names the loop that it was
    always in, given its standard error and a way to read the student's files.
    """

    name: str
    title: str
    suffixes: tuple[str, ...]
    recipe: RecipeFor
    example: str
    is_main: Callable[[str], bool] = bool
    other_suffixes: tuple[str, ...] = ()  # Of files that come along, such as headers.
    read_errors: Callable[[str], Sequence[Place]] | None = None
    read_crash: Callable[[str], tuple[str, Sequence[Place]]] | None = None
    out_of_memory: str = ""
    spare_seconds: float = 0
    spare_mb: int = 0
    configured: Callable[[str, Sequence[str]], RecipeFor] | None = None
    opens_file: str = ""
    not_installed: str = ""
    syntax: Syntax = Syntax()
    error_meaning: Callable[[str, str, int], str] | None = None
    crash_meaning: Callable[[str, str], str] | None = None
    read_busy_loop: Callable[[str, Callable[[str], str]], Place | None] | None = None


@cache
def languages() -> dict[str, Language]:
    return dict(installed().provided("grader_languages"))


def language_named(name: str) -> Language | None:
    spellings = ((each, (each.name, each.title.lower())) for each in languages().values())
    return next((language for language, names in spellings if name.lower() in names), None)
