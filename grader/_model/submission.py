"""What a student handed in, as data."""

import hashlib

from msgspec import Struct
from msgspec.structs import replace

from grader._support.translation import tr

from .result import Frame, Status, frame_in


class Submission(Struct, frozen=True):
    """One student's files, by relative path with forward slashes."""

    student: str
    files: dict[str, bytes]
    # What was left out on reading, and why: a link, a broken archive, a file past a limit.
    notes: tuple[str, ...] = ()
    main: str = ""  # The file to grade, where one was named.
    unread: tuple[str, ...] = ()  # Files that are not code, such as a report or a picture.
    version: str = ""  # Which of several this is. It completes "graded ...": "at commit 1a2b3c".
    late_work: bool = False  # Whether a newer version was passed over, being past the deadline.
    flags: tuple[str, ...] = ()  # For the instructor: why this may not be the work to grade.
    # In a class, those of `unread` that a marker may want. One past the limits has no content.
    attachments: dict[str, bytes] = {}

    @property
    def digest(self) -> str:
        """Identify the content, whoever handed it in."""
        if not self.attachments:
            return self.code_digest
        return hashlib.sha256((self.code_digest + self.attachments_digest).encode()).hexdigest()

    @property
    def code_digest(self) -> str:
        return digest_of(self.files)

    @property
    def attachments_digest(self) -> str:
        """Go by content, as downloads rename files and folders. Use a name only for lack of it."""
        summary = {
            hashlib.sha256(content).hexdigest() if content else name.rpartition("/")[2]
            for name, content in self.attachments.items()
        }
        return hashlib.sha256(ascii(sorted(summary)).encode()).hexdigest()


def digest_of(files: dict[str, bytes]) -> str:
    summary = [(name, hashlib.sha256(content).hexdigest()) for name, content in files.items()]
    return hashlib.sha256(ascii(sorted(summary)).encode()).hexdigest()


class PythonCode(Struct, frozen=True):
    """The Python in a submission: what a worker is given."""

    main: str  # The name of the module that should define the functions.
    modules: dict[str, str]  # Dotted module name to file. A package's file ends in __init__.py.
    sources: dict[str, str]  # File to text, with "\n" line ends.
    notes: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    # For each notebook, the line of its text on which a cell starts, to that cell's number.
    cells: dict[str, dict[int, int]] = {}
    undecodable: dict[str, str] = {}  # Siblings that have no text, with the reason.
    not_run: dict[str, str] = {}  # Functions that are written only where no code runs, and where.
    handed_out: dict[str, str] = {}  # The assignment's own modules, by name, with their text.
    given_modules: dict[str, tuple[str, str]] = {}  # Those that run if imported: file and text.
    also: tuple[str, ...] = ()  # The student's other modules to import, after the main one.

    def frame(self, file: str, line: int, function: str = "") -> Frame | None:
        frame = frame_in(self.sources, file, line, function)
        return frame and replace(frame, cell=self._in_cell(file, line))

    def where(self, file: str, line: int) -> str:
        """Name a line as the student sees it."""
        place = self._in_cell(file, line) or tr("line {number}", number=line)
        return (
            place
            if file == self.modules[self.main]
            else tr("{place} of {file}", place=place, file=file)
        )

    def _in_cell(self, file: str, line: int) -> str:
        cells = self.cells.get(file, {})
        start = max((start for start in cells if start <= line), default=0)
        return (
            tr("cell {cell}, line {number}", cell=cells[start], number=line - start + 1)
            if start
            else ""
        )


class Ungradable(Exception):
    """A submission that cannot be run at all, for a reason that is the student's to mend."""

    def __init__(
        self, status: Status, message: str, location: Frame | None = None, meaning: str = ""
    ) -> None:
        """`meaning` is a plain sentence, where the message quotes a compiler's own words."""
        super().__init__(message)
        self.status, self.location, self.meaning = status, location, meaning
