"""Reading tests/: its files, the student's modules that they import, and the other packages."""

import re
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from importlib.util import decode_source, find_spec
from pathlib import PurePosixPath

from grader import InputError
from grader.provisional.authoring import files_in, imports_in, read_source
from grader.provisional.kinds import Assignment, handed_out

from .. import TESTS

_MOST_MB = 50
_OURS = {"", "tests", "pytest", "_pytest", "gradescope_utils"}


def read_tests(assignment: Assignment) -> dict[str, bytes]:
    paths = {f"tests/{name}": path for name, path in files_in(assignment.folder / "tests").items()}
    if sum(path.stat().st_size for path in paths.values()) > _MOST_MB * 2**20:
        raise InputError(
            f"{assignment.folder / 'tests'} holds over {_MOST_MB} MB; move its large files to "
            "given_files/, or make them in a fixture"
        )
    for path in (path for path in paths.values() if path.suffix == ".py"):
        read_source(assignment, path)
    return {name: path.read_bytes() for name, path in paths.items()}


def is_test_file(file: str) -> bool:
    patterns = (pattern.rpartition("/")[2] for pattern in TESTS.files)
    return any(map(PurePosixPath(file).match, patterns))


def sources_in(files: Mapping[str, bytes]) -> dict[str, str]:
    return {file: decode_source(content) for file, content in files.items() if file.endswith(".py")}


def words_in(files: Mapping[str, bytes]) -> set[str]:
    return {word for text in sources_in(files).values() for word in re.findall(r"\w+", text)}


def files_asked_for(files: Mapping[str, bytes]) -> Iterator[str]:
    for text in (each for each in sources_in(files).values() if "check_submitted_files" in each):
        yield from re.findall(r"""["']([^"'\n]+)["']""", text)


def _foreign(assignment: Assignment, files: Mapping[str, bytes], own: Iterable[str]) -> set[str]:
    """Name what they import from outside tests/, the given code and the standard library."""
    imported = {n.partition(".")[0] for s in sources_in(files).values() for _, n in imports_in(s)}
    local = {part.removesuffix(".py") for file in files for part in file.split("/")}
    known = (*own, *assignment.given_modules(), *handed_out(assignment))
    return imported - _OURS - local - sys.stdlib_module_names - {m.partition(".")[0] for m in known}


def packages_for(
    assignment: Assignment, files: Mapping[str, bytes], modules: Collection[str]
) -> tuple[str, ...]:
    return tuple(sorted(name for name in _foreign(assignment, files, modules) if find_spec(name)))


def students_modules(assignment: Assignment, files: Mapping[str, bytes]) -> tuple[str, ...]:
    """A solution.py goes by the name under which the tests import it, or run it."""
    if modules := assignment.solution_modules():
        return tuple(modules)
    own, foreign = assignment.name.replace("-", "_"), _foreign(assignment, files, ())
    unknown = sorted(foreign & {own} or {name for name in foreign if not find_spec(name)})
    texts = "\n".join(sources_in(files).values())
    unknown = unknown or sorted(
        {*re.findall(r"(\w+)\.py\b", texts)} - {PurePosixPath(f).stem for f in files}
    )
    if unknown[1:]:
        raise InputError(
            f"{assignment.folder / 'tests'} needs {', '.join(unknown)}, but solution.py can be "
            "only one of them; put what students write in solution/, put what they are given in "
            "given_files/, and install any packages"
        )
    return (unknown[0] if unknown else own,)
