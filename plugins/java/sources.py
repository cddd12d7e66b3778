"""The Java in a submission: the files to compile, and where each graded thing is declared."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from grader import Frame, Submission
from grader.provisional.kinds import (
    Assignment,
    Ungradable,
    code_texts,
    is_test,
    original_stem,
    resembles,
    source_text,
    suffix_of,
)
from grader.provisional.support import listing
from grader.translation import tr

from .names import plain
from .outline import Member, obscurity, outline_of

_TEST_LIBRARIES = ("org.junit", "static org.junit", "junit.", "org.testng")


class Home(NamedTuple):
    """A class that is graded, or that has a graded function as a method."""

    file: str
    loaded_as: str
    type: Member
    methods: tuple[Member, ...]  # The function's overloads, or all of the class's.

    @property
    def is_written(self) -> bool:
        return not all(method.is_stub for method in self.methods)

    @property
    def written_as(self) -> str:
        """Name it as code in its own package does."""
        return self.loaded_as.rpartition(".")[2].replace("$", ".")


class Sources(NamedTuple):
    own: dict[str, str]
    given: dict[str, str]
    homes: dict[str, Home]  # By the name of a function or a class, if it was found.
    doubts: tuple[str, ...] = ()

    @property
    def graded_files(self) -> list[str]:
        return [*dict.fromkeys(home.file for home in self.homes.values())]

    def types(self) -> Iterator[Member]:
        for text in (*self.own.values(), *self.given.values()):
            yield from (each for _, each in outline_of(text).all_types())

    def methods(self, names: Sequence[str], home: Home | None) -> list[Member]:
        """Find those of the first of `names` that has any: in `home`, or else in any class."""
        anywhere = [m for each in self.types() for m in each.members or () if m.is_method]
        for methods in (home.methods if home else (), anywhere):
            for name in names:
                if found := [each for each in methods if plain(each.name) == plain(name)]:
                    return sorted(found, key=obscurity)
        return []


def is_java(file: str) -> bool:
    return suffix_of(file).lower() == ".java"


def given_sources(assignment: Assignment) -> dict[str, str]:
    files = assignment.given_files().items()
    return {name: source_text(path.read_bytes()) or "" for name, path in files if is_java(name)}


def homes_in(texts: Mapping[str, str], name: str, *, is_class: bool) -> Iterator[Home]:
    for file, text in texts.items():
        for loaded_as, each in outline_of(text).all_types():
            methods = tuple(member for member in each.members or () if member.is_method)
            if not is_class:
                methods = tuple(m for m in methods if plain(m.name) == plain(name) and m.returns)
            if plain(each.name) == plain(name) if is_class else methods:
                yield Home(file, loaded_as, each, methods)


def sources_in(
    submission: Submission,
    assignment: Assignment,
    functions: Collection[str],
    classes: Collection[str],
) -> Sources:
    """Raises Ungradable if it has no Java of its own."""
    graded = {plain(name) for name in classes}
    given = {
        f: text for f, text in given_sources(assignment).items() if not _type_names(text) & graded
    }
    # The assignment's copy of a file wins over one that is handed in.
    copies = {_type_names(text) for text in given.values()} - {frozenset()}
    own = {f: text for f, text in _texts(submission).items() if _type_names(text) not in copies}
    if not own:
        raise Ungradable("missing", _nothing_to_grade(submission))
    homes, doubts = {}, []
    for name in (*functions, *classes):
        found = [*homes_in(own, name, is_class=name in classes)]
        found.sort(key=lambda home: _rank(home, submission.main, assignment.name))
        if found:
            homes[name] = found[0]
            doubts += _doubts(found, own)
    # Of two files that declare one class, the compiler can take only one.
    chosen = {home.file for home in homes.values()}
    taken = {name for file in chosen for name in _full_names(own[file])}
    own = {f: text for f, text in own.items() if f in chosen or not _full_names(text) & taken}
    given = _beside(given, own, next(iter(homes.values())).file if homes else min(own))
    return Sources(own, given, homes, tuple(dict.fromkeys(doubts)))


def _beside(given: Mapping[str, str], own: Mapping[str, str], main: str) -> dict[str, str]:
    """Move them into any package that an IDE has made, and leave out any that were pasted in."""
    package = outline_of(own[main]).package
    moved = {
        file: f"package {package}; {text}" if package and not outline_of(text).package else text
        for file, text in given.items()
    }
    pasted = {name for text in own.values() for name in _full_names(text)}
    return {file: text for file, text in moved.items() if not _full_names(text) & pasted}


def _texts(submission: Submission) -> dict[str, str]:
    """Leave out empty files, and tests, whose library is not here."""
    texts = {}
    for file, text in ((f, text) for f, text in code_texts(submission).items() if is_java(f)):
        if text is None:
            problem = tr("{file} is not plain text: hand in the code itself", file=file)
            raise Ungradable("error", problem, Frame(file, 1))
        imports = outline_of(text).imports
        if text.strip() and not any(each.startswith(_TEST_LIBRARIES) for each in imports):
            texts[file] = text
    return texts


def _type_names(text: str) -> frozenset[str]:
    return frozenset(plain(each.name) for each in outline_of(text).types)


def _full_names(text: str) -> set[str]:
    return {f"{outline_of(text).package}.{each.name}" for each in outline_of(text).types}


def _rank(home: Home, main: str, assignment: str) -> tuple[object, ...]:
    file = home.file
    is_helper = all(method.has("private") for method in home.methods)
    is_named = plain(original_stem(file)) in (plain(assignment), plain(home.type.name))
    place = "$" in home.loaded_as, not resembles(file, assignment), not is_named, file.count("/")
    return file != main, not home.is_written, is_test(file), is_helper, *place, len(file), file


def _doubts(homes: Sequence[Home], texts: Mapping[str, str]) -> list[str]:
    """A file that the graded one uses is a part of the work, and no other version of it."""
    first = homes[0]
    used = {word for each in first.type.members or () for word, _ in each.body}
    rivals = [
        home.file
        for home in homes
        if home.is_written and texts[home.file] != texts[first.file] and not is_test(home.file)
        if home.type.name == first.type.name or home.type.name not in used
    ]
    if not rivals:
        return []
    return [tr("{main} was graded, and not {rivals}", main=first.file, rivals=listing(rivals))]


def _nothing_to_grade(submission: Submission) -> str:
    if submission.notes and not submission.files:
        return submission.notes[0]
    if not (others := [*submission.files, *submission.unread]):
        return tr("the submission is empty: hand in your .java files")
    return tr("there is no Java code of yours, only {files}", files=listing(others))
