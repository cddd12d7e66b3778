"""Unpacking a class's zip, within limits."""

from contextlib import suppress
from pathlib import Path

from grader._intake.archives import MB, Unreadable, open_archive
from grader._intake.names import is_litter
from grader._plugins.contracts import Remark
from grader._support.errors import InputError, is_disk_error
from grader._support.translation import tr

MAX_FILES = 500_000
MAX_FILE_BYTES = 100 * MB
MAX_TOTAL_BYTES = 5_000 * MB


def unpack(path: Path, root: Path, remarks: list[Remark]) -> None:
    try:
        with open_archive(path, MAX_FILES) as archive:
            sizes = (member.file_size for member in archive.members.values())
            if sum(size for size in sizes if size <= MAX_FILE_BYTES) > MAX_TOTAL_BYTES:
                raise Unreadable(
                    tr("it unpacks to more than {most:,} MB", most=MAX_TOTAL_BYTES // MB)
                )
            remarks += [
                (name, tr("is not graded: {why}", why=why))
                for name, why in archive.left_out.items()
            ]
            for name in archive.members:
                try:
                    _write(root, name, archive.read(name, MAX_FILE_BYTES))
                except Unreadable as why:
                    if not any(map(is_litter, name.split("/"))):
                        remarks.append((name, tr("is not graded: {why}", why=why)))
            _keep_empty_folders(root, archive.folders)
    except Unreadable as why:
        raise InputError(
            tr(
                "{path} cannot be read: {why}; give a folder of submissions, or a zip of one",
                path=path,
                why=why,
            )
        ) from None


def _write(root: Path, name: str, content: bytes) -> None:
    target = root / name
    if not target.is_relative_to(root):  # A drive letter, on Windows.
        raise Unreadable(tr("its path leads out of the archive"))
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("xb") as file:
            file.write(content)
    except OSError as error:
        if is_disk_error(error):
            error.filename = str(target)
            raise
        raise Unreadable(tr("it cannot be unpacked here ({why})", why=error.strerror)) from None


def _keep_empty_folders(root: Path, folders: list[str]) -> None:
    """An empty folder is a student who has to be listed."""
    for name in folders:
        if name.count("/") < 2 and (root / name).is_relative_to(root):
            with suppress(OSError):
                (root / name).mkdir(parents=True, exist_ok=True)
