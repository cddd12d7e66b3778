"""A graded class, for the commands that plugins add. Nothing here changes a result."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path

from grader._assignments.suite_files import read_suite
from grader._intake.names import is_code, is_notebook
from grader._intake.python.decoding import sources_of
from grader._intake.sources import source_text
from grader._model.assignment import SUITE_FILE
from grader._model.result import Result
from grader._model.submission import Ungradable
from grader._plugins.contracts import Remark
from grader._plugins.languages import languages

from .folder import MARKS, SUITE, ClassFolder, Graded
from .marks.class_marks import ClassMarks, class_marks, students_of
from .marks.marking import require_numbers
from .marks.rows import MarksTable

_CODE_BLOCK = re.compile(r"^ *```.*?\n(.*?)^ *```", re.MULTILINE | re.DOTALL)


class GradedClass:
    """Raises InputError if `path` holds none, or its last run was cut short.

    With `may_be_running`, a class that is being graded again has its last run's students.
    """

    def __init__(self, path: Path, *, may_be_running: bool = False) -> None:
        self.path, self.marks_folder, self._folder = path, path / MARKS, ClassFolder(path)
        self._record = (may_be_running and self._folder.record()) or self._folder.finished_record()
        self.title = self._record.title
        self.items = self._record.items  # The most points for each that is marked by hand.
        self.rubrics = self._record.rubrics  # The levels of those that have them.
        self.markers = self._record.policy.markers if self._record.policy else {}  # By item.

    @property
    def students(self) -> Sequence[Graded]:
        return self._record.students

    def result(self, student: str) -> Result:
        return self._folder.required_result(student)

    def marker_of(self, student: str, item: str) -> str:
        """Name whoever is to mark it, or give nothing if the course names nobody."""
        return self._record.marker_of(student, item)

    def attachment(self, digest: str) -> Path | None:
        """Find the file of one of a result's `attachments`. It is a student's, so never run it."""
        return self._folder.attachment(digest)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other runs from changing the class."""
        with self._folder.locked():
            self._record = self._folder.finished_record()
            yield

    def marks(self, tables: Sequence[MarksTable], remarks: list[Remark]) -> ClassMarks:
        """Give each row to its student, as `grader report` would."""
        marks = class_marks(self._folder, students_of(self._record), self._record, tables, remarks)
        require_numbers(chain(*marks.rows.values()), self.items, self.rubrics)
        return marks

    def given_code(self) -> dict[str, str]:
        """Give what every student had: the starters, the given code, and that in the handout."""
        suite = self.path / SUITE
        files = filter(Path.is_file, suite.rglob("*"))
        texts = texts_of({str(f): f.read_bytes() for f in files if is_code(f.name)})
        handouts = [source_text(file.read_bytes()) or "" for file in suite.glob("handout*.md")]
        if (suite / SUITE_FILE).is_file():
            for function in read_suite(suite / SUITE_FILE).functions:
                given = function.given_texts()
                handouts += [text for name, text in given.items() if name.endswith(".md")]
                texts |= {name: text for name, text in given.items() if not name.endswith(".md")}
        blocks = "\n".join(_CODE_BLOCK.findall("\n".join(handouts)))
        suffixes = (".py", *(suffix for each in languages().values() for suffix in each.suffixes))
        return texts | {f"handout/blocks{suffix}": blocks for suffix in suffixes}


def texts_of(files: Mapping[str, bytes]) -> dict[str, str]:
    """Read the code in each file that has any, by the names that `Result.sources` would have."""
    texts: dict[str, str] = {}
    for file, content in files.items():
        if is_notebook(file):
            with suppress(Ungradable):
                texts |= {name: source.text for name, source in sources_of(file, content).items()}
        elif (text := source_text(content)) is not None:
            texts[file] = text
    return texts
