"""From a file, a folder, a zip or files in memory to a Submission, within limits."""

import os
import re
import stat
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from itertools import filterfalse, islice
from pathlib import Path

from grader._model.submission import Submission
from grader._support.errors import InputError
from grader._support.text import printable
from grader._support.translation import tr, tr_n

from . import archives, names
from .archives import LINK, MB, Damaged, Unreadable, is_overlong, overlong, too_large, unopenable
from .python.decoding import imports_of
from .python.outline import MAX_SOURCE_BYTES
from .sources import goes_with

MAX_NOTEBOOK_BYTES = 20 * MB  # Mostly stored pictures.
MAX_TOTAL_BYTES = 50 * MB
MAX_CODE_FILES = 200
MAX_ENTRIES = 50_000  # Listing is cheap, and a zip may hold a whole virtual environment.
MAX_FOLDERS = 1_000
MAX_ARCHIVES = 20
MAX_ARCHIVE_NESTING = 3
MAX_ATTACHMENT_BYTES = 25 * MB
MAX_ATTACHED_BYTES = 50 * MB  # Apart from the code's, so that a picture cannot cost a grade.
MAX_ATTACHMENTS = 50
_MAX_NAMED = 20

Reader = Callable[[int], bytes]  # Returns at most so many bytes, or raises Unreadable.
_attaching = ContextVar("attaching", default=False)


@contextmanager
def with_attachments() -> Iterator[None]:
    """Also read the files that are not code, through whichever source. Only a class needs them."""
    token = _attaching.set(True)
    try:
        yield
    finally:
        _attaching.reset(token)


def read_submission(path: Path | str, student: str | None = None) -> Submission:
    """Read a file, a folder or a zip. A file brings along the modules beside it that it imports."""
    path = Path(path)
    try:
        is_folder = stat.S_ISDIR(path.lstat().st_mode)
    except FileNotFoundError:
        raise InputError(
            tr("{path} does not exist: give a file, a folder or a zip", path=path)
        ) from None
    except OSError as error:
        raise InputError(
            tr("{path} cannot be read: {reason}", path=path, reason=error.strerror)
        ) from None
    name = printable(path.resolve().name if is_folder else path.name)
    found, main = _Collection(), ""
    try:
        if is_folder:
            found.add_folder(path, "")
        elif names.is_archive(name):
            found.add_archive(name, "", lambda: _regular(path), nesting=1)
        else:
            main = name
            found.add_script(path)
    except _Full as full:
        found.stop(full)
    default = name if is_folder else names.stem(name) if names.is_code(name) else Path(name).stem
    return found.submission(student or default, main)


def submission_from(student: str, files: dict[str, bytes]) -> Submission:
    """Treat files in memory, by relative path, as a folder that holds them."""
    found = _Collection()
    try:
        for name in filter(is_overlong, files):
            found.leave_out(f"{printable(name[:80])}...", overlong())
        for name in _shallow_first(names.without_litter(filterfalse(is_overlong, files))):
            found.count(1)
            found.add(printable(name), partial(_within, files[name]), nesting=0)
    except _Full as full:
        found.stop(full)
    return found.submission(student, "")


class _Full(Exception):
    """A limit on the whole submission is reached. The argument is an amount: "200 folders"."""


class _Collection:
    """The files read so far, and what has been spent on them."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self.unread: list[str] = []
        self.attachments: dict[str, bytes] = {}
        self.notes: list[str] = []
        self.code_files: Counter[str] = Counter()
        self.other_files: Counter[bool] = Counter()
        self.entries = self.folders = self.archives = self.size = self.attached = 0

    def submission(self, student: str, main: str) -> Submission:
        notes = self.notes[:_MAX_NAMED]
        if rest := len(self.notes[_MAX_NAMED:]):
            notes.append(
                tr_n("{count:,} more file was left out", "{count:,} more files were left out", rest)
            )
        about = tuple(notes), main, tuple(self.unread)
        return Submission(student, self.files, *about, attachments=self.attachments)

    def stop(self, full: _Full) -> None:
        note = tr("the submission has more than {amount}, so the rest was not read", amount=full)
        self.notes.insert(0, note)

    def leave_out(self, name: str, reason: object) -> None:
        self.notes.append(tr("{name} was left out: {reason}", name=name, reason=reason))

    def count(self, entries: int) -> None:
        self.entries += entries
        if self.entries > MAX_ENTRIES:
            raise _Full(tr("{limit:,} files", limit=MAX_ENTRIES))

    def spend(self, read: Reader, limit: int) -> bytes:
        try:
            content = read(limit)
        except Damaged:
            self.charge(min(limit, MAX_NOTEBOOK_BYTES))  # Or failing reads would have no bound.
            raise
        self.charge(len(content))
        return content

    def charge(self, size: int) -> None:
        self.size += size
        if self.size > MAX_TOTAL_BYTES:
            raise _Full(tr("{limit} MB of code and archives", limit=MAX_TOTAL_BYTES // MB))

    def add(self, name: str, read: Reader, nesting: int) -> None:
        if names.is_archive(name):
            self.add_archive(
                name, f"{name}/", lambda: self.spend(read, MAX_TOTAL_BYTES), nesting + 1
            )
        elif names.is_code(name):
            self.add_code(name, read)
        else:
            self.add_other(name, read)

    def add_other(self, name: str, read: Reader) -> None:
        """One that cannot be read gets no note, as notes bear on how the code is graded."""
        self.unread.append(name)
        if not (_attaching.get() and names.is_attachment(name)):
            return
        # Counted apart, so that a folder of test data cannot crowd out the report.
        self.other_files[is_document := names.is_document(name)] += 1
        if self.other_files[is_document] <= MAX_ATTACHMENTS:
            self.attachments[name] = self.attached_content(read)
        elif self.other_files[is_document] == MAX_ATTACHMENTS + 1:
            self.attachments[name] = b""  # Its name shows the marker that there are more.

    def attached_content(self, read: Reader) -> bytes:
        limit = min(MAX_ATTACHMENT_BYTES, MAX_ATTACHED_BYTES - self.attached)
        try:
            content = read(limit)
        except Unreadable as reason:
            self.attached += limit if isinstance(reason, Damaged) else 0
            return b""
        self.attached += len(content)
        return content

    def add_code(self, name: str, read: Reader) -> None:
        # Counted apart, so that a folder of some other language's files cannot crowd Python out.
        language = "other" if names.is_code(name) and not names.is_python(name) else "python"
        if self.code_files[language] == MAX_CODE_FILES:
            if language == "python":
                raise _Full(tr("{limit} Python files", limit=MAX_CODE_FILES))
            self.unread.append(name)
            return
        limit = MAX_NOTEBOOK_BYTES if names.is_notebook(name) else MAX_SOURCE_BYTES
        try:
            self.files[name] = self.spend(read, limit)
            self.code_files[language] += 1
        except Unreadable as reason:
            self.leave_out(name, reason)

    def add_archive(
        self, name: str, prefix: str, source: Callable[[], Path | bytes], nesting: int
    ) -> None:
        self.archives += 1
        try:
            if nesting > MAX_ARCHIVE_NESTING:
                raise Unreadable(
                    tr("archives are opened only {limit} deep", limit=MAX_ARCHIVE_NESTING)
                )
            if self.archives > MAX_ARCHIVES:
                raise Unreadable(tr("only {limit} archives are opened", limit=MAX_ARCHIVES))
            with archives.open_archive(source(), MAX_ENTRIES) as archive:
                self.count(len(archive.members) + len(archive.left_out))
                for member, why in archive.left_out.items():
                    self.leave_out(prefix + member, why)
                for member in _shallow_first(names.without_litter(archive.members)):
                    self.add(prefix + member, partial(archive.read, member), nesting)
        except Unreadable as reason:
            self.leave_out(name, reason)

    def add_folder(self, root: Path, prefix: str) -> None:
        """Walk level by level, archives last, so that a limit cuts off the least likely files."""
        waiting = deque([(root, prefix)])
        zips = []
        while waiting:
            folder, prefix = waiting.popleft()
            for entry in self.entries_of(folder, prefix):
                name = prefix + printable(entry.name)
                if entry.is_symlink():
                    self.leave_out(name, tr(LINK))
                elif entry.is_dir():
                    waiting.append((Path(entry), f"{name}/"))
                elif names.is_archive(name):
                    zips.append((name, Path(entry)))
                elif names.is_code(name) or not entry.is_file():
                    self.add_code(name, partial(_read_file, Path(entry)))
                else:
                    self.add_other(name, partial(_read_file, Path(entry)))
        for name, path in zips:
            self.add_archive(name, f"{name}/", partial(_regular, path), nesting=1)

    def entries_of(self, folder: Path, prefix: str) -> list[os.DirEntry[str]]:
        self.folders += 1
        if self.folders > MAX_FOLDERS:
            raise _Full(tr("{limit:,} folders", limit=MAX_FOLDERS))
        if is_overlong(prefix):
            self.leave_out(prefix, overlong())
            return []
        try:
            with os.scandir(folder) as scan:
                entries = {entry.name: entry for entry in islice(scan, MAX_ENTRIES + 1)}
        except OSError as error:
            self.leave_out(prefix or tr("the folder"), unopenable(error))
            return []
        self.count(len(entries))
        inside = names.is_environment(entries)
        return [
            entries[n] for n in sorted(entries) if not names.is_litter(n, in_environment=inside)
        ]

    def add_script(self, script: Path) -> None:
        """Add a file, whatever its name, and whatever it imports from its own folder."""
        self.add_code(printable(script.name), partial(_read_file, script))
        if names.is_code(script.name) and not names.is_python(script.name):
            self.add_companions(script)
            return
        scanned: set[str] = set()
        looked_for = {script.stem}
        while fresh := sorted(self.files.keys() - scanned):
            scanned.update(fresh)
            imported = {word for name in fresh for word in imports_of(name, self.files[name])}
            self.count(len(imported))
            for module in sorted(imported - looked_for):
                file, package = script.with_name(f"{module}.py"), script.with_name(module)
                if os.path.lexists(file):
                    self.add_code(file.name, partial(_read_file, file))
                if os.path.isdir(package) and not names.is_litter(module):  # noqa: PTH112
                    if package.is_symlink():
                        self.leave_out(module, tr(LINK))
                    else:
                        self.add_folder(package, f"{module}/")
            looked_for |= imported

    def add_companions(self, script: Path) -> None:
        """Add the files of its language beside it that it names, or that those name in turn."""
        try:
            beside = {p.name: p for p in islice(script.parent.iterdir(), MAX_ENTRIES)}
        except OSError:
            return
        waiting = {name for name in beside if goes_with(script.name, name)} - {script.name}
        scanned: set[str] = set()
        while fresh := sorted(self.files.keys() - scanned):
            scanned.update(fresh)
            words = {word for name in fresh for word in re.findall(rb"\w+", self.files[name])}
            for name in sorted(n for n in waiting if os.fsencode(names.stem(n)) in words):
                waiting.remove(name)
                self.add_code(printable(name), partial(_read_file, beside[name]))


def _shallow_first(paths: list[str]) -> list[str]:
    return sorted(paths, key=lambda path: (names.is_archive(path), path.count("/"), path))


def _within(content: bytes, limit: int) -> bytes:
    if len(content) > limit:
        raise too_large(limit)
    return content


def _regular(path: Path) -> Path:
    try:
        mode = path.lstat().st_mode
    except OSError as error:
        raise unopenable(error) from None
    if stat.S_ISLNK(mode):
        raise Unreadable(tr(LINK))
    if not stat.S_ISREG(mode):
        raise Unreadable(tr("it is a pipe or a device, not a file"))
    return path


def _read_file(path: Path, limit: int) -> bytes:
    try:
        if _regular(path).stat().st_size > limit:
            raise too_large(limit)
        return path.read_bytes()
    except OSError as error:
        raise unopenable(error) from None
