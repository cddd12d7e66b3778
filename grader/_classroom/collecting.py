"""From the path that the instructor gave to a list of hand-ins, through a source plugin."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from .._errors import InputError, is_disk_error
from .._intake.archives import LINK, MB, Unreadable, open_archive
from .._intake.names import is_litter
from .._registry import choose, installed
from .contracts import Handin, Remark, Source

MAX_FILES = 500_000
MAX_FILE_BYTES = 100 * MB
MAX_TOTAL_BYTES = 5_000 * MB


@contextmanager
def collected(
    path: Path, source_name: str | None, ours: Collection[Path], remarks: list[Remark]
) -> Iterator[tuple[Source, list[Handin]]]:
    """Find the hand-ins, readable while the context lasts. Paths in `ours` are no one's work."""
    with ExitStack() as stack:
        if not path.exists():
            raise InputError(f"{path} does not exist; give a folder of submissions, or a zip")
        root = path.resolve()
        if not path.is_dir():
            root = Path(stack.enter_context(TemporaryDirectory(prefix="algograder-")))
            _unpack(path, root, remarks)
        source, entries = _recognise(path, _entries(root, ours, remarks), source_name, remarks)
        handins = []
        for found in source.read(entries):
            if isinstance(found, Handin):
                handins.append(found)
            else:
                remarks.append(found)
        if not handins:
            first = "".join(f" ({what} {why})" for what, why in remarks[:1])
            raise InputError(
                f"{path} holds no submission{first}; give each student a file or folder"
            )
        yield source, handins


def _entries(folder: Path, ours: Collection[Path], remarks: list[Remark]) -> list[Path]:
    entries = []
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry in ours or (is_litter(entry.name) and not entry.name.endswith(".py")):
            continue
        if entry.is_symlink():
            remarks.append((entry.name, f"is not graded: {LINK}"))
        else:
            entries.append(entry)
    return entries


def _recognise(
    path: Path, entries: list[Path], name: str | None, remarks: list[Remark]
) -> tuple[Source, list[Path]]:
    """Choose a source, looking inside a folder that only wraps the rest."""
    sources: dict[str, Source] = installed().provided("grader_sources")
    if name:
        sources = {name: choose("source", name, sources)}
    levels = [(entries, list[Remark]())]
    while len(levels) < 3 and len(last := levels[-1][0]) == 1 and last[0].is_dir():
        noticed = list(levels[-1][1])
        levels.append((_entries(last[0], (), noticed), noticed))
    for level, noticed in levels:
        found = [s for s in sources.values() if s.recognises and level and s.recognises(level)]
        if len(found) > 1:
            names = " or ".join(sorted(source.name for source in found))
            raise InputError(f"{path} could be from {names}; say which, with --source")
        if found:
            remarks += noticed
            return found[0], level
    source = next((s for s in sources.values() if name or not s.recognises), None)
    if source is None:
        raise InputError(f"no installed source can read {path}; see `grader plugins`")
    # People zip the folder that holds the class. Elsewhere, a lone folder is a lone student.
    if path.is_file() and levels[1:] and (len(levels[1][0]) > 1 or entries[0].name == path.stem):
        remarks += levels[1][1]
        return source, levels[1][0]
    return source, entries


def _unpack(path: Path, root: Path, remarks: list[Remark]) -> None:
    try:
        with open_archive(path, MAX_FILES) as archive:
            sizes = (member.file_size for member in archive.members.values())
            if sum(size for size in sizes if size <= MAX_FILE_BYTES) > MAX_TOTAL_BYTES:
                raise Unreadable(f"it unpacks to more than {MAX_TOTAL_BYTES // MB:,} MB")
            remarks += [(name, f"is not graded: {why}") for name, why in archive.left_out.items()]
            for name in archive.members:
                try:
                    _write(root, name, archive.read(name, MAX_FILE_BYTES))
                except Unreadable as why:
                    if not any(map(is_litter, name.split("/"))):
                        remarks.append((name, f"is not graded: {why}"))
            _keep_empty_folders(root, archive.folders)
    except Unreadable as why:
        raise InputError(
            f"{path} cannot be read: {why}; give a folder of submissions, or a zip of one"
        ) from None


def _write(root: Path, name: str, content: bytes) -> None:
    target = root / name
    if not target.is_relative_to(root):  # A drive letter, on Windows.
        raise Unreadable("its path leads out of the archive")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("xb") as file:
            file.write(content)
    except OSError as error:
        if is_disk_error(error):
            raise
        raise Unreadable(f"it cannot be unpacked here ({error.strerror})") from None


def _keep_empty_folders(root: Path, folders: list[str]) -> None:
    """An empty folder is a student who has to be listed."""
    for name in folders:
        if name.count("/") < 2 and (root / name).is_relative_to(root):
            with suppress(OSError):
                (root / name).mkdir(parents=True, exist_ok=True)
