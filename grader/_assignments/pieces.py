"""The cache of built suites. Each is kept in pieces, which are built and reused one by one.

An *outline* lists an assignment's functions and checks, with no cases. Each function then has a
piece with its cases, and one with its probes, which only a failure needs. A contest package
is built whole, into its outline.
"""

import gzip
import hashlib
import os
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader._model.assignment import PACKAGE_FILE, Assignment
from grader._model.suite import StoredFunction, StoredSuite
from grader._support.cache import cache_folder
from grader._support.files import write_atomically

from .staleness import digests, source_digest

BUILT = 64  # The builder's exit code. An author's code could end it with 0.
_MOST_KEPT = 600


class Piece(Struct, frozen=True):
    functions: tuple[StoredFunction, ...]
    reads: dict[str, str]  # A digest of each file and folder that its build read.
    digest: str = ""  # Of its cases, and of how they are judged.
    warnings: Sequence[str] = ()
    keys: dict[str, str] = {}  # Of an outline: what each function's pieces are named for.
    is_separable: bool = False  # Of an outline: whether its checks can be built in any order.

    def cases_name(self, function: str) -> str:
        return f"{self.keys[function]}.cases"

    def probes_name(self, function: str) -> str:
        return f"{self.keys[function]}.probes"


class Request(Struct, frozen=True):
    """What is wanted of a suite."""

    folder: str
    seeds: tuple[int, ...]
    outline_name: str
    only: tuple[str, ...]  # The functions whose cases are wanted; empty for all.
    probes: bool

    def functions_in(self, outline: Piece) -> list[str]:
        return [name for name in outline.keys if not self.only or name in self.only]


def request_for(
    assignment: Assignment, seeds: tuple[int, ...], only: Sequence[str], *, probes: bool
) -> Request:
    main = [PACKAGE_FILE] if assignment.is_package else ["checks.py", "solution.py"]
    key = source_digest(assignment, seeds, digests(assignment, main))[:32]
    return Request(str(assignment.folder), seeds, f"{key}.outline", tuple(only), probes)


def write_piece(piece: Piece, path: Path) -> None:
    write_atomically(path, gzip.compress(msgspec.json.encode(piece), compresslevel=1, mtime=0))


def _decoded(content: bytes) -> Piece:
    return msgspec.json.decode(gzip.decompress(content), type=Piece)


class Pieces:
    """Serves one request, and so reads each piece and each of the author's files once."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment, self._folder = assignment, cache_folder() / "suites"
        self._known: dict[str, Piece] = {}
        self._contents: dict[str, bytes] = {}
        self._digests: dict[str, str] = {}

    def get(self, name: str) -> Piece | None:
        """Return nothing for a piece that is absent, damaged or out of date."""
        if name not in self._known:
            with suppress(OSError, EOFError, zlib.error, msgspec.DecodeError):
                piece = _decoded(content := (self._folder / name).read_bytes())
                unseen = piece.reads.keys() - self._digests.keys()
                self._digests |= digests(self._assignment, unseen)
                if piece.reads.items() <= self._digests.items():
                    self._known[name], self._contents[name] = piece, content
        return self._known.get(name)

    def copy_into(self, folder: Path) -> None:
        """Add the pieces that a build reused: another command may replace them in the cache."""
        for name, content in self._contents.items():
            if not (folder / name).exists():
                (folder / name).write_bytes(content)

    def take(self, folder: Path) -> None:
        """Use the pieces that a build left there, and keep them for later."""
        built = {path.name: path.read_bytes() for path in folder.glob("[!.]*")}
        for name, content in built.items():
            if content != self._contents.get(name):
                self._known[name] = _decoded(content)
        with suppress(OSError):  # A cache that cannot be written only costs time.
            for name, content in built.items():
                write_atomically(self._folder / name, content)
            for old in sorted(self._folder.iterdir(), key=os.path.getmtime)[:-_MOST_KEPT]:
                old.unlink()

    def suite(self, request: Request) -> StoredSuite | None:
        """Put it together, unless a piece is lacking. Other functions stay in outline."""
        if not (outline := self.get(request.outline_name)):
            return None
        functions, used = {function.name: function for function in outline.functions}, [outline]
        for name in request.functions_in(outline):
            if not (cases := self.get(outline.cases_name(name))):
                return None
            (functions[name],), used = cases.functions, [*used, cases]
            if request.probes:
                if not (probes := self.get(outline.probes_name(name))):
                    return None
                functions[name] = with_probes_of(functions[name], *probes.functions)
                used.append(probes)
        reads = dict(sorted(pair for piece in used for pair in piece.reads.items()))
        return StoredSuite(
            digest=hashlib.sha256("".join(piece.digest for piece in used).encode()).hexdigest(),
            source=source_digest(self._assignment, request.seeds, reads),
            seeds=request.seeds,
            functions=tuple(functions.values()),
            reads=reads,
            warnings=tuple(dict.fromkeys(line for piece in used for line in piece.warnings)),
        )


def with_probes_of(function: StoredFunction, other: StoredFunction) -> StoredFunction:
    """A class's known mistakes also add to its tiny cases."""
    tiny_cases = other.tiny_cases or function.tiny_cases
    return replace(function, probes=other.probes, mistakes=other.mistakes, tiny_cases=tiny_cases)
