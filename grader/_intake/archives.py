"""Reading a zip from a stranger: in memory, one member at a time, within limits."""

import io
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader._support.text import printable
from grader._support.translation import phrase, tr

MB = 1_000_000
MAX_DEPTH = 20
MAX_NAME_LENGTH = 1_000
_INDEX_BYTES_PER_MEMBER = 250
_DECLARES_UTF_8 = 0x800
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
)
LINK = phrase("it is a symbolic link, and links are not followed")


class Unreadable(Exception):
    """Why a file or an archive cannot be read, as a phrase: "it is larger than..."."""


class Damaged(Unreadable):
    """A member that proved false only once the work of unpacking it was done."""


def too_large(limit: int) -> Unreadable:
    return Unreadable(tr("it is larger than the limit of {limit:g} MB", limit=limit / MB))


def unopenable(error: OSError) -> Unreadable:
    return Unreadable(tr("it cannot be opened ({reason})", reason=error.strerror))


def overlong() -> Unreadable:
    return Unreadable(
        tr(
            "its path is over {depth} levels deep or {length:,} characters long",
            depth=MAX_DEPTH,
            length=MAX_NAME_LENGTH,
        )
    )


def is_overlong(path: str) -> bool:
    return path.count("/") >= MAX_DEPTH or len(path) > MAX_NAME_LENGTH


def _paths(members: list[zipfile.ZipInfo]) -> list[str]:
    """Join the accents that macOS stores apart, unless that would merge two folders or files."""
    paths = [printable(_name_of(member)).replace("\\", "/") for member in members]
    parts = {part for path in paths for part in path.split("/") if not part.isascii()}
    if len({unicodedata.normalize("NFC", part) for part in parts}) < len(parts):
        return paths
    return [unicodedata.normalize("NFC", path) for path in paths]


def _name_of(member: zipfile.ZipInfo) -> str:
    """`zip` and macOS write UTF-8 without saying so, and Windows writes its DOS code page."""
    if member.flag_bits & _DECLARES_UTF_8:
        return member.filename
    try:
        return member.filename.encode("cp437").decode()
    except UnicodeDecodeError:
        return member.filename.encode("cp437").decode("cp850")
    except UnicodeEncodeError:  # Python 3.12 and later found a Unicode name beside it.
        return member.filename


class Archive:
    """An open zip. `members` has its files by clean relative path, litter included.

    `left_out` has the reason for each name that is not among them. `folders` has those that the
    zip lists, which may be empty.
    """

    def __init__(self, file: zipfile.ZipFile) -> None:
        self._file = file
        self.members: dict[str, zipfile.ZipInfo] = {}
        self.left_out: dict[str, str] = {}
        self.folders: list[str] = []
        for member, path in zip(file.infolist(), _paths(file.infolist()), strict=True):
            parts = [part for part in path.split("/") if part not in ("", ".")]
            if not (name := "/".join(parts)):
                continue
            if path.endswith("/"):
                if ".." not in parts and not is_overlong(name):
                    self.folders.append(name)
            elif ".." in parts:
                self.left_out[name[:MAX_NAME_LENGTH]] = tr("its path leads out of the archive")
            elif is_overlong(name):
                self.left_out[f"{name[:80]}..."] = str(overlong())
            else:
                self.members[name] = member  # A later copy replaces an earlier, as on unpacking.

    def read(self, name: str, limit: int) -> bytes:
        """Return a member of at most `limit` bytes, or raise Unreadable."""
        member = self.members[name]
        if stat.S_ISLNK(member.external_attr >> 16):
            raise Unreadable(tr(LINK))
        if member.flag_bits & 1:
            raise Unreadable(tr("it is protected by a password"))
        # zipfile inflates the other methods without a bound, whatever size is asked for.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Unreadable(
                tr("it is compressed in an unusual way (zip it with the default method)")
            )
        if member.file_size > limit:
            raise too_large(limit)
        try:
            if member.compress_size > 2 * member.file_size + 1_000:
                raise zipfile.BadZipFile  # Padding, which costs time and counts towards no size.
            with self._file.open(member) as stream:
                return stream.read(member.file_size + 1)
        except _DAMAGE:
            raise Damaged(tr("the archive is damaged")) from None


@contextmanager
def open_archive(source: Path | bytes, max_members: int) -> Iterator[Archive]:
    """Open a zip, or raise Unreadable. A file on disk is never loaded whole."""
    crowded = Unreadable(tr("it holds more than the limit of {limit:,} files", limit=max_members))

    class Capped(io.BufferedReader):
        # zipfile reads its whole index at once, and parses it before anything can be counted.
        cap: int | None = max(max_members * _INDEX_BYTES_PER_MEMBER, MB)

        def read(self, size: int | None = -1, /) -> bytes:
            if self.cap and size and size > self.cap:
                raise crowded
            return super().read(size)

    try:
        stream = Capped(io.BytesIO(source) if isinstance(source, bytes) else io.FileIO(source))
    except OSError as error:
        raise unopenable(error) from None
    with stream:
        try:
            file = zipfile.ZipFile(stream)
        except _DAMAGE:
            raise Unreadable(tr("it is not a zip archive, or is damaged")) from None
        stream.cap = None
        if len(file.infolist()) > max_members:
            raise crowded
        yield Archive(file)
