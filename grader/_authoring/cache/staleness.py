"""Whether a built suite still fits its assignment, going by its folder and what its build read."""

import hashlib
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from grader._model.assignment import PUBLIC_FILES, Assignment
from grader._model.submission import digest_of
from grader._model.suite import StoredSuite, Suite

from .contents import LITTER, contents_digest

PUBLIC_SEED, SECOND_SEED = 0, 1
LIBRARY = "<reference_solutions>"  # Stands for that package, wherever it is installed.
CONTENTS = "./"  # Stands for all that the assignment's folder holds.
_RECIPE = 11  # Raise this when a change to the builder should rebuild stored suites.


@cache
def library_folder() -> Path | None:
    """Find `reference_solutions` without importing it: models depend on it, the engine does not."""
    spec = find_spec("reference_solutions")
    return Path(spec.origin).parent if spec and spec.origin else None


@cache
def library_files() -> dict[str, bytes]:
    if not (root := library_folder()):
        return {}
    return {p.relative_to(root.parent).as_posix(): p.read_bytes() for p in root.rglob("*.py")}


def seeds_of(assignment: Assignment, seed: int | None = None) -> tuple[int, int]:
    chosen = (seed, assignment.course.seed if assignment.course else None, SECOND_SEED)
    return PUBLIC_SEED, next(each for each in chosen if each is not None)


def digests(assignment: Assignment, names: Iterable[str]) -> dict[str, str]:
    """Identify files by their content, and folders, which end in a slash, by their listing."""
    return {name: _digest(assignment.folder, name) for name in sorted(names)}


def source_digest(assignment: Assignment, seeds: tuple[int, ...], reads: Mapping[str, str]) -> str:
    """Only files that were read count, so that a rebuild to the same cases regrades no class."""
    files = sorted((name, digest) for name, digest in reads.items() if digest and name[-1] != "/")
    recipe = _RECIPE, seeds, assignment.own_settings.allowed_packages, files
    return hashlib.sha256(ascii(recipe).encode()).hexdigest()


def is_current(stored: StoredSuite, assignment: Assignment, seed: int | None = None) -> bool:
    reads, seeds = digests(assignment, stored.reads), seeds_of(assignment, seed)
    return (reads, source_digest(assignment, seeds, reads)) == (stored.reads, stored.source)


def files_of(suite: Suite) -> dict[str, bytes]:
    """Read what another machine needs of the folder: its public part, and what the build read."""
    if suite.assignment.format:
        return {}  # Its suite holds all of that.
    folder = suite.assignment.folder
    paths = {
        *folder.glob("*.py"),
        *(folder / name for name in (*PUBLIC_FILES, *suite.stored.reads)),
    }
    paths |= {*suite.assignment.data_files().values()}
    inside = (p for p in paths if p.is_file() and p.is_relative_to(folder) and ".." not in p.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in inside}


def _digest(folder: Path, name: str) -> str:
    if name == LIBRARY:
        return digest_of(library_files())
    if name == CONTENTS:
        return contents_digest(folder)
    if (path := folder / name).is_dir():
        names = (entry.name for entry in path.iterdir())
        content = ascii(sorted(n for n in names if not LITTER.fullmatch(n))).encode()
    elif path.is_file():
        content = path.read_bytes()
    else:
        return ""
    return hashlib.sha256(content).hexdigest()[:32]
