"""Finding uses of forbidden classes, packages and methods.

The compiled classes show what a name means, whatever was imported. The source shows its lines, and
whether a graded function can reach them, so that a left-over `main` costs nothing.
"""

import re
import struct
import zipfile
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from grader.provisional.kinds import Assignment, Lookup, Refusal, StoredPython, frame_in
from grader.provisional.support import listing
from grader.translation import tr

from . import NAME
from .homes import Home
from .outline import Member, outline_of
from .sources import Sources, given_sources

_IMPLICIT = ("Iterator", "Objects")  # The compiler itself uses these.
# Loops and the library call these, though the code never names them.
_CALLBACKS = ("run", "compare", "compareTo", "equals", "hashCode", "toString", "iterator", "next")
_TEXT, _CLASS, _STRING, _METHODS, _WIDE = 1, 7, 8, (10, 11), (5, 6)  # Tags of constants.
_SIZES = {5: 8, 6: 8, 7: 2, 8: 2, 15: 3, 16: 2, 19: 2, 20: 2}  # Any other takes 4 bytes.


class Bans(NamedTuple):
    entries: Sequence[str]
    functions: Sequence[StoredPython]

    def cover(self, name: str) -> bool:
        """A package's ban spares what a task needs: exceptions, and its signatures' types."""
        last = name.rpartition(".")[2]
        if not (last[:1].isupper() and name.startswith(tuple(f"{e}." for e in self.entries))):
            return name in self.entries
        headers = " ".join(h for each in self.functions for h in each.signatures.get(NAME, ()))
        is_needed = last in (*_IMPLICIT, *re.findall(r"\w+", headers)) or last.endswith("Exception")
        return name in self.entries or not is_needed


def is_of_library(name: str) -> bool:
    return name.startswith(("java.", "javax."))


def is_given(name: str, assignment: Assignment) -> bool:
    """Say whether it is a class or a package among the given files, or in a given jar."""
    sources = given_sources(assignment).values()
    classes = {each for text in sources for each, _ in outline_of(text).all_types()}
    for file, path in assignment.given_files().items():
        if file.endswith(".jar"):
            with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as jar:
                classes |= {
                    each.removesuffix(".class").replace("/", ".") for each in jar.namelist()
                }
    return any(f"{each}.".startswith(f"{name}.") for each in classes)


def judged(bans: Bans, sources: Sources, home: Home, classes: Path) -> Lookup:
    used = sorted(_names_used(sources, classes))
    banned, reached = [*filter(bans.cover, used)], _reached(sources, home)
    for name in banned:
        if place := reached.get(_as_written(name)):
            where = tr("line {line} of {file}", line=place[1], file=place[0])
            message = tr(
                "{place} uses {name}, which this assignment forbids", place=where, name=name
            )
            return Lookup(refusal=Refusal("error", message, frame_in(sources.own, *place, "")))
    written = {word for _, _, member in _members(sources) for word, _ in _words(member, ())}
    doubts = [name for name in banned if _as_written(name) not in written]
    # A banned method may be called on a subclass, which is then named in its place.
    methods = {
        word for word in map(_as_written, bans.entries) if word.startswith(".") and word in reached
    }
    doubts += [name for name in used if is_of_library(name) and _as_written(name) in methods]
    if not doubts:
        return Lookup()
    flag = tr(
        "{function} was graded as usual, but may use something forbidden: see {places}",
        function=home.written_as,
        places=listing(doubts),
    )
    return Lookup(flags=(flag,))


def _members(sources: Sources) -> Iterator[tuple[str, Member, Member]]:
    """Yield each with its file and its type. A type's own header counts as a member."""
    for file, text in sources.own.items():
        for _, owner in outline_of(text).all_types():
            yield file, owner, Member(owner.header, line=owner.line)
            yield from ((file, owner, each) for each in owner.members or () if each.members is None)


def _reached(sources: Sources, home: Home) -> dict[str, tuple[str, int]]:
    """Find a file and a line for each word in the code that may run, going by names alone."""
    by_name = defaultdict(list)
    for each in _members(sources):
        by_name[each[1].name].append(each)
        by_name[each[2].name].append(each)
    visible = [each for each in home.methods if not each.has("private")] or home.methods
    waiting = [home.type.name, *_CALLBACKS, *(each.name for each in visible if each.name != "main")]
    own = {"this", *(each.name for each in sources.types())}
    named, found, done = {*waiting}, dict[str, tuple[str, int]](), set[int]()
    for name in waiting:  # It grows as the code is read.
        for file, owner, member in by_name[name]:
            is_elsewhere = owner.name != home.type.name and not member.has("static")
            may_run = not member.name or member.name in named or is_elsewhere
            if owner.name in named and may_run and id(member) not in done:
                done.add(id(member))
                for word, line in _words(member, own):
                    found.setdefault(word, (file, line))
                    waiting += [] if word in named else [word]
                    named.add(word)
    return found


def _as_written(name: str) -> str:
    """A method of the library is called after a dot, unlike the student's own of that name."""
    last = name.rpartition(".")[2]
    return f".{last}" if last[:1].islower() else last


def _words(member: Member, own: Collection[str]) -> Iterator[tuple[str, int]]:
    """Yield each, and again with any dot that follows something other than an `own` class."""
    words = member.words
    yield from words
    for (owner, _), (sign, _), (word, line) in zip(words, words[1:], words[2:], strict=False):
        if sign in (".", "::") and owner not in own:
            yield f".{word}", line


def _names_used(sources: Sources, classes: Path) -> set[str]:
    own = {name for text in sources.own.values() for name, _ in outline_of(text).all_types()}
    names = set[str]()
    for path in classes.rglob("*.class"):
        name = ".".join(path.relative_to(classes).with_suffix("").parts)
        if name.partition("$")[0] in own:
            names |= {*_names_in(path.read_bytes())}
    return names


def _names_in(content: bytes) -> Iterator[str]:
    """Read the classes and the methods that a compiled class refers to, and its strings."""
    (count,), at = struct.unpack_from(">H", content, 8), 10
    pool: list[tuple[int, bytes]] = [(0, b"")]
    while len(pool) < count:
        tag, start = content[at], at + 1
        size = (
            2 + int.from_bytes(content[start : start + 2]) if tag == _TEXT else _SIZES.get(tag, 4)
        )
        pool += [(tag, content[start : start + size]), (0, b"")][: 2 if tag in _WIDE else 1]
        at = start + size

    def linked(constant: bytes, place: int = 0) -> bytes:
        return pool[int.from_bytes(constant[2 * place : 2 * place + 2])][1]

    def text(constant: bytes) -> str:
        return linked(constant)[2:].decode(errors="replace").replace("/", ".")

    for tag, constant in pool:
        if tag in (_CLASS, _STRING):  # A string may be a name for reflection.
            yield text(constant).partition("$")[0]
        elif tag in _METHODS:
            yield f"{text(linked(constant))}.{text(linked(constant, 1))}"
