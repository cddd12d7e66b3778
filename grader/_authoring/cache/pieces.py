"""The cache of built suites. Each is kept in pieces, so that `--only` builds one function.

An *outline* lists an assignment's functions and checks, with no cases, and each function then has
a piece of its own. Tasks that are not in checks.py are built whole, into the outline.
"""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader._assignments.suite_files import read_suite
from grader._model.assignment import SOLUTION, Assignment
from grader._model.suite import StoredSuite
from grader._plugins.kinds import kind_named
from grader._support.errors import GraderFault, InputError
from grader._support.files import write_atomically
from grader._support.machine import cache_folder
from grader._support.translation import tr

from .staleness import digests, languages_built_for, seeds_of, source_digest

OUTLINE = "outline"  # Any other piece is named by its function's number.
BUILT = 64  # The builder's exit code. An author's code could end it with 0.
_MOST_KEPT = 300


class Request(Struct, frozen=True):
    folder: str
    seeds: tuple[int, ...]
    only: tuple[str, ...]  # The functions whose cases are wanted; empty for all.
    languages: tuple[str, ...] = ()  # The allowed ones, if they change what is built.

    def wants(self, function: str) -> bool:
        return not self.only or function in self.only


def built_suite(
    assignment: Assignment, seed: int | None = None, only: Sequence[str] = ()
) -> StoredSuite:
    """Build whatever the cache lacks. Functions that `only` leaves out stay in outline."""
    languages = languages_built_for(assignment)
    request = Request(str(assignment.folder), seeds_of(assignment, seed), tuple(only), languages)
    modules = assignment.solution_modules().values()
    main = (
        [kind_named(assignment.format).marker]
        if assignment.format
        else ["checks.py", "solution.py", *(f"{SOLUTION}/{file}" for file in modules)]
    )
    key = source_digest(assignment, request.seeds, digests(assignment, main))[:32]
    place = cache_folder() / "suites" / "-".join([key, *filter(str.isalnum, languages)])
    digest_of = cache(lambda name: digests(assignment, [name])[name])

    def cached(name: str) -> StoredSuite | None:
        with suppress(OSError, InputError):
            piece = read_suite(place.with_suffix(f".{name}.gz"))
            if all(digest_of(file) == digest for file, digest in piece.reads.items()):
                return piece
        return None

    def wanted(outline: StoredSuite) -> dict[str, str]:
        functions = enumerate(() if assignment.format else outline.functions)
        declared = ((n, each.name) for n, each in functions if each.kind not in assignment.kinds)
        return {str(number): name for number, name in declared if request.wants(name)}

    if outline := cached(OUTLINE):
        pieces = {OUTLINE: outline} | {n: piece for n in wanted(outline) if (piece := cached(n))}
        if lacking := tuple(name for n, name in wanted(outline).items() if n not in pieces):
            pieces |= _build(assignment, replace(request, only=lacking), place)
    else:
        pieces = _build(assignment, request, place)
    return _joined(assignment, pieces[OUTLINE], [pieces[n] for n in wanted(pieces[OUTLINE])])


def _joined(assignment: Assignment, outline: StoredSuite, pieces: list[StoredSuite]) -> StoredSuite:
    used = [outline, *pieces]
    functions = {function.name: function for piece in used for function in piece.functions}
    reads = dict(sorted(pair for piece in used for pair in piece.reads.items()))
    return StoredSuite(
        digest=hashlib.sha256("".join(piece.digest for piece in used).encode()).hexdigest(),
        source=source_digest(assignment, outline.seeds, reads),
        seeds=outline.seeds,
        functions=tuple(functions.values()),
        reads=reads,
        warnings=tuple(dict.fromkeys(line for piece in used for line in piece.warnings)),
    )


def _build(assignment: Assignment, request: Request, place: Path) -> dict[str, StoredSuite]:
    if sys.stderr and sys.stderr.isatty():
        notice = tr("Building the cases of {name}; this happens once.", name=assignment.name)
        print(notice, file=sys.stderr)
    with tempfile.TemporaryDirectory(prefix="algograder-") as scratch:
        _run_builder(assignment, request, scratch)
        paths = [*Path(scratch).glob("[!.]*")]
        with suppress(OSError):  # A cache that cannot be written only costs time.
            for path in paths:
                write_atomically(place.with_suffix(f".{path.name}.gz"), path.read_bytes())
            for old in sorted(place.parent.iterdir(), key=os.path.getmtime)[:-_MOST_KEPT]:
                old.unlink()
        return {path.name: read_suite(path) for path in paths}


def _run_builder(assignment: Assignment, request: Request, output: str) -> None:
    """It has a process of its own, where nothing imported before can change the draws."""
    arguments = [json.dumps(msgspec.to_builtins(request)), output]
    builder = subprocess.run(
        [sys.executable, "-P", "-m", "grader._authoring.build", *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"},
        check=False,
    )
    if builder.returncode == BUILT:
        return
    lines = builder.stderr.decode(errors="replace").splitlines()
    cause = lines[-1] if lines else f"it ended with code {builder.returncode}"
    if builder.returncode == 2:
        raise InputError(cause)
    raise GraderFault(f"building {assignment.name} failed: {cause}")
