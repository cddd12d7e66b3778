"""Java, with the machine's JDK. Files and classes may have any name, and any package."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from grader import Extra, Language, Recipe
from grader.translation import tr

from .java_meanings import crash_meaning, error_meaning
from .tools import SYNTAX, find_tool, version_among

_PACKAGE = re.compile(r"\bpackage\s+([\w.$]+)\s*;")
_PARTS = re.compile(
    r"[{};]|\bpublic\b|(?<![\w.$])(?:class|interface|enum|record)\s+(?P<type>[\w$]+)"
    r"|(?P<main>\bvoid\s+main\s*\(\s*(?:\)|(?:final\s+)?(?:java\.lang\.)?String\b))"
)
_ERROR = re.compile(r"^(.+?):(\d+): error: (.*)(?:\n.*\n.*\n +symbol: +(.*))?", re.MULTILINE)
_THROWN = re.compile(r'^(?:Exception in thread ".*?" |Caused by: )(?:java\.\w+\.)?(.*)', re.M)
_FRAME = re.compile(r"^\tat (?!\S+/)\S*?([\w$<>]+)\((.+):(\d+)\)", re.MULTILINE)
_NO_MAIN = re.compile(r"^Error: (Could not find or load main class|Main method)", re.MULTILINE)
_OPENS = r'(?:new\s+(?:File\w*|Print\w+)|Paths\.get|Path\.of)\s*\(\s*"([^"\n]{1,100})'
_CLASSES = ".classes"
_LIBRARIES = f"./{os.pathsep}./*"  # The classes and the jars that a package includes.
_COMPACT = "Program_"  # Java names the class of a file that declares none for the file.
_VERSIONS = [str(number) for number in range(8, 40)]
_MACHINE = (
    *("-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xshare:auto"),
    *("-XX:-UseContainerSupport", "-XX:ActiveProcessorCount=2", "-XX:+DisableAttachMechanism"),
    "-XX:StackReservedPages=0",  # Or a stack overflow takes gigabytes to report.
    *("-Xlog:disable", "-XX:+DisplayVMOutputToStderr", "-Duser.language=en", "-Duser.country=US"),
    *(f"-D{stream}.encoding=UTF-8" for stream in ("file", "stdout", "stderr")),
)
_FOR_JAVAC = tuple(f"-J{o}" for o in (*_MACHINE, "-XX:TieredStopAtLevel=1", "-Xmx1g", "-Xss64m"))
# It uses what most programs do, so that the compiler's classes for that are in the archive.
_EXAMPLE = """
import java.util.*;
public class Main {
    public static void main(String[] arguments) {
        List<String> letters = new ArrayList<>(Arrays.asList("k", "o"));
        letters.sort((one, other) -> other.compareTo(one));
        for (String letter : letters) System.out.print(letter + "");
    }
}
"""


class _Outline(NamedTuple):
    file: str  # Where Java wants it: in its package's folder, and named for its public class.
    main_class: str


def _outline(file: str, text: str) -> _Outline:
    code, stem, main = SYNTAX.without_text(text), "", ""
    package = found[1].split(".") if (found := _PACKAGE.search(code)) else []
    enclosing: list[str] = []
    declared, is_public, first = "", False, ""
    for part in _PARTS.finditer(code):
        if part["type"]:
            declared, first = part["type"], first or part["type"]
            stem = stem or (declared if is_public and not enclosing else "")
        elif part["main"]:
            if all(enclosing) and (not main or enclosing == [stem]):
                main = "$".join(enclosing) or _COMPACT
        elif part[0] == "public":
            is_public = True
        else:
            if part[0] == "{":
                enclosing = [*enclosing[:50], declared]
            elif part[0] == "}":
                enclosing = enclosing[:-1]
            declared, is_public = "", False
    name = stem or main.partition("$")[0] or first or PurePosixPath(file).stem
    parts = [*filter(None, package), f"{_COMPACT if main == _COMPACT else name}.java"]
    return _Outline("/".join(parts), ".".join([*package, main]) if main else "")


def _configured(version: str, flags: Sequence[str]) -> Callable[..., Recipe]:
    return partial(_recipe, version=version_among(version, _VERSIONS, JAVA.title), flags=flags)


def _recipe(
    sources: Mapping[str, str],
    main: str,
    memory_mb: int,
    version: str = "",
    flags: Sequence[str] = (),
) -> Recipe:
    javac = find_tool("Java", "javac").resolve()
    java = javac.with_stem("java")  # Its own, as an older one could not load the classes.
    outlines = {file: _outline(file, text) for file, text in sources.items()}
    # Of two versions of one class, the main file wins, and then the one that is named for it.
    ranked = sorted(sources, key=lambda f: (f == main, f.endswith(outlines[f].file)))
    files = {file: name for name, file in {outlines[f].file: f for f in ranked}.items()}
    files = {
        file: name for file, name in files.items() if name != "module-info.java" or file == main
    }
    command = str(javac), *_FOR_JAVAC, "-encoding", "UTF-8", "-proc:none", "-nowarn", "-g"
    command += ("-XDstringConcat=inline",)  # The other kind takes 30 ms to start in every run.
    chosen = ("--release", version, *flags) if version else flags
    # A leftover file that does not compile must not cost a program that does not need it.
    commands = [
        (*command, *chosen, "-d", _CLASSES, "-cp", _LIBRARIES, *(f"./{name}" for name in names))
        for names in dict.fromkeys([tuple(files.values()), (files[main],)])
    ]
    speedup = Extra(
        ("-J-XX:SharedArchiveFile={}/javac.jsa",),
        {"Main.java": _EXAMPLE},
        (*command, "-J-XX:ArchiveClassesAtExit=javac.jsa", "Main.java"),
    )
    # A small young generation leaves nearly the whole heap for one large array.
    memory = (
        f"-Xmx{memory_mb}m",
        f"-Xmn{min(memory_mb // 8, 64)}m",
        f"-Xss{min(memory_mb // 2, 256)}m",
    )
    run = (
        str(java),
        *_MACHINE,
        *memory,
        "-DONLINE_JUDGE=true",
        *(flag for flag in flags if flag == "--enable-preview"),
        "-cp",
        f"./{_CLASSES}{os.pathsep}{_LIBRARIES}",
        outlines[main].main_class or "Main",
    )
    built_as = f"{JAVA.title} {number}" if (number := version or _version_of(javac)) else ""
    return Recipe(files, run, commands, _toolchain(javac), speedup, built_as=built_as)


@cache
def _version_of(javac: Path) -> str:
    release = javac.parents[1] / "release"
    found = release.is_file() and re.search(r'JAVA_VERSION="(?:1\.)?(\d+)', release.read_text())
    return found[1] if found else ""


@cache
def _toolchain(javac: Path) -> list[Path]:
    """Distributions link some of the JDK's files to other places, such as /etc."""
    home = javac.parents[1]
    own = [home / name for name in ("bin", "conf", "lib", "jre", "release")]
    links = (p for folder in own for p in folder.rglob("*") if p.is_symlink() and p.is_file())
    return [*own, *links]


def _errors(output: str) -> list[tuple[str, int, str]]:
    return [
        (file, int(line), f"{message}: {symbol}" if symbol else message)
        for file, line, message, symbol in _ERROR.findall(output)
    ]


def _crash(errors: str) -> tuple[str, list[tuple[str, int, str]]]:
    if _NO_MAIN.search(errors):
        return tr("no class has a method `public static void main(String[] args)`"), []
    if not (thrown := list(_THROWN.finditer(errors))):
        return "", []
    frames = _FRAME.findall(errors, thrown[-1].end())
    return thrown[-1][1], [(file, int(line), name) for name, file, line in reversed(frames)]


JAVA = Language(
    "java",
    "Java",
    (".java",),
    _recipe,
    _EXAMPLE,
    lambda text: bool(_outline("", text).main_class),
    read_errors=_errors,
    read_crash=_crash,
    out_of_memory="java.lang.OutOfMemoryError",
    spare_seconds=0.3,
    spare_mb=192,
    configured=_configured,
    opens_file=_OPENS,
    syntax=SYNTAX,
    error_meaning=error_meaning,
    crash_meaning=crash_meaning,
)
