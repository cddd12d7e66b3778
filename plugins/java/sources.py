"""The Java in a submission: the files to compile, with those that the assignment gives."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from grader import Frame, Submission
from grader.provisional.kinds import (
    Assignment,
    StoredClass,
    StoredPython,
    Ungradable,
    code_texts,
    original_stem,
    source_text,
    suffix_of,
)
from grader.provisional.support import listing
from grader.translation import tr

from .homes import Home, chosen_homes
from .names import plain
from .outline import Member, obscurity, outline_of

_TEST_LIBRARIES = ("org.junit", "static org.junit", "junit.", "org.testng")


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


def sources_in(
    submission: Submission, assignment: Assignment, functions: Sequence[StoredPython]
) -> Sources:
    """Raises Ungradable if it has no Java of its own."""
    graded = {plain(each.name) for each in functions if isinstance(each, StoredClass)}
    given = {f: t for f, t in given_sources(assignment).items() if not _type_names(t) & graded}
    # The assignment's copy of a file wins over one that is handed in.
    copies = {_type_names(text) for text in given.values()} - {frozenset()}
    own = {f: text for f, text in _texts(submission).items() if _type_names(text) not in copies}
    if not own:
        raise Ungradable("missing", _nothing_to_grade(submission))
    homes, doubts = chosen_homes(own, functions, submission.main, assignment.name)
    # Of two files that declare one class, the compiler can take only one.
    chosen = [home.file for home in homes.values()]
    taken = {name for file in chosen for name in _full_names(own[file])}
    own = {f: text for f, text in own.items() if f in chosen or not _full_names(text) & taken}
    if versions := _versions_among(own):
        files = listing(versions)
        doubts.append(tr("{files} seem versions of one file, so hand in only one", files=files))
    return Sources(own, _beside(given, own, (*chosen, *own)[0]), homes, tuple(doubts))


def _versions_among(texts: Mapping[str, str]) -> list[str]:
    files = defaultdict[str, dict[str, str]](dict)  # By a class's name, and then by their text.
    for file, text in texts.items():
        for name in _full_names(text):
            files[name][text] = file
    return sorted({file for each in files.values() if len(each) > 1 for file in each.values()})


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
    """Leave out empty files, a module's description, and tests, whose library is not here."""
    texts = {}
    for file, text in code_texts(submission).items():
        if not is_java(file) or original_stem(file) == "module-info":
            continue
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


def _nothing_to_grade(submission: Submission) -> str:
    if submission.notes and not submission.files:
        return submission.notes[0]
    if not (others := [*submission.files, *submission.unread]):
        return tr("the submission is empty: hand in your .java files")
    return tr("there is no Java code of yours, only {files}", files=listing(others))
