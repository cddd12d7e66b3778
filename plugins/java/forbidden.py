"""Finding uses of forbidden classes, packages and methods.

The compiled classes show what a name means, whatever was imported. The source shows its lines, and
whether a graded function can reach them, so that a left-over `main` costs nothing.
"""

import struct
import zipfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from grader.provisional.kinds import Assignment, Lookup, Refusal, StoredPython, frame_in
from grader.translation import tr

from . import NAME
from .outline import Member, outline_of
from .sources import Home, Sources, given_sources

_TEXT, _CLASS, _STRING, _METHODS, _WIDE = 1, 7, 8, (10, 11), (5, 6)  # Tags of constants.
_SIZES = {5: 8, 6: 8, 7: 2, 8: 2, 15: 3, 16: 2, 19: 2, 20: 2}  # Any other takes 4 bytes.


class Bans(NamedTuple):
    entries: Sequence[str]
    functions: Sequence[StoredPython]

    def of(self, name: str) -> str:
        """Name the entry that a class or a method falls under.

        A package's ban spares what the task cannot be done without: exceptions, and the types in
        its signatures.
        """
        last = name.rpartition(".")[2]
        for entry in self.entries:
            if name == entry:
                return entry
            if name.startswith(f"{entry}.") and last[:1].isupper():
                headers = " ".join(h for f in self.functions for h in f.signatures.get(NAME, ()))
                is_needed = (
                    last.endswith("Exception") or last == "Iterator" or f"{last}<" in headers
                )
                if not is_needed:
                    return entry
        return ""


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
    reached, everything, doubts = [*_reached(sources, home)], [*_members(sources)], []
    for name in sorted(_names_used(sources, classes)):
        if not bans.of(name):
            continue
        word = name.rpartition(".")[2]
        for file, line in _mentions(word, reached):
            place = tr("line {line} of {file}", line=line, file=file)
            message = tr(
                "{place} uses {name}, which this assignment forbids", place=place, name=name
            )
            return Lookup(refusal=Refusal("error", message, frame_in(sources.own, file, line, "")))
        if not any(_mentions(word, everything)):
            doubts.append(name)
    if not doubts:
        return Lookup()
    flag = tr(
        "{function} was graded as usual, but may use something forbidden: see {places}",
        function=home.written_as,
        places=", ".join(doubts),
    )
    return Lookup(flags=(flag,))


def _members(sources: Sources) -> Iterator[tuple[str, Member, Member]]:
    """Yield each with its file and its type. A type's own header counts as a member."""
    for file, text in sources.own.items():
        for _, owner in outline_of(text).all_types():
            yield file, owner, Member(owner.header, line=owner.line)
            yield from ((file, owner, each) for each in owner.members or () if each.members is None)


def _reached(sources: Sources, home: Home) -> Iterator[tuple[str, Member, Member]]:
    """Go by names. The library may call an object's methods, so naming its class reaches them."""
    visible = [each for each in home.methods if not each.has("private")] or home.methods
    named = {each.name for each in visible} - {"main"}
    made, waiting = {home.type.name}, [*_members(sources)]

    def is_reached(owner: Member, member: Member) -> bool:
        is_callback = not member.has("static") and owner is not home.type
        return owner.name in made and (not member.name or member.name in named or is_callback)

    while found := [each for each in waiting if is_reached(*each[1:])]:
        waiting = [each for each in waiting if not is_reached(*each[1:])]
        yield from found
        words = {word for _, _, member in found for word, _ in _words(member)}
        named, made = named | words | made, made | words


def _words(member: Member) -> list[tuple[str, int]]:
    header = "".join(c if c.isalnum() or c in "_$" else " " for c in member.header).split()
    return [*((word, member.line) for word in header if word != member.name), *member.body]


def _mentions(
    word: str, members: Collection[tuple[str, Member, Member]]
) -> Iterator[tuple[str, int]]:
    return ((file, line) for file, _, each in members for own, line in _words(each) if own == word)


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
