"""From the path that the instructor gave to a list of hand-ins, through a source plugin."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from grader._intake.archives import LINK, MB, Unreadable, open_archive
from grader._intake.names import is_archive, is_code, is_litter
from grader._plugins.contracts import Handin, LeftOut, Remark, Source
from grader._plugins.registry import choose, installed
from grader._support.errors import InputError, is_disk_error
from grader._support.files import remove_abandoned, temporary_folder
from grader._support.text import either
from grader._support.translation import phrase, tr

MAX_FILES = 500_000
MAX_FILE_BYTES = 100 * MB
MAX_TOTAL_BYTES = 5_000 * MB

_Level = tuple[list[Path], list[Remark]]  # A folder's entries, and what choosing them leaves out.


@contextmanager
def collected(
    path: Path,
    remarks: list[Remark],
    source_name: str | None = None,
    ours: Collection[Path] = (),
    branch: str = "",
    left_out: str = phrase("is not graded: {why}"),
) -> Iterator[tuple[Source, list[Handin]]]:
    """Find the hand-ins, readable while the context lasts. Paths in `ours` are no one's work.

    `left_out` words the remark on each entry that is passed over.
    """
    remove_abandoned()
    noticed: list[Remark] = []
    with ExitStack() as stack:
        if not path.exists():
            raise InputError(
                tr("{path} does not exist; give a folder of submissions, or a zip", path=path)
            )
        root = path.resolve()
        if not path.is_dir():
            root = stack.enter_context(temporary_folder())
            _unpack(path, root, noticed)
        source, entries = _recognise(path, _levels(root, ours), source_name, noticed)
        if not source_name and source.misfit and (why := source.misfit(entries)):
            noticed.insert(0, (str(path), why))
        if branch and not source.read_branch:
            why = tr("is not used: the source {source} has no branches", source=source.name)
            noticed.append(("branch", why))
        handins = []
        read_branch = source.read_branch if branch else None
        for found in read_branch(entries, branch) if read_branch else source.read(entries):
            if isinstance(found, Handin):
                handins.append(found)
            else:
                noticed.append(found)
        remarks += [
            (each.what, tr(left_out, why=each.reason)) if isinstance(each, LeftOut) else each
            for each in noticed
        ]
        if not handins:
            first = "".join(f" ({what} {why})" for what, why in remarks[:1])
            raise InputError(
                tr(
                    "{path} holds no submission{detail}; give each student a file or folder",
                    path=path,
                    detail=first,
                )
            )
        yield source, handins


def _entries(folder: Path, ours: Collection[Path], remarks: list[Remark]) -> list[Path]:
    entries = []
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry in ours or (is_litter(entry.name) and not entry.name.endswith(".py")):
            continue
        if entry.is_symlink():
            remarks.append(LeftOut(entry.name, tr(LINK)))
        else:
            entries.append(entry)
    return entries


def _levels(root: Path, ours: Collection[Path]) -> list[_Level]:
    """List the top, and the inside of a lone folder there, with nothing beside it that is work."""
    remarks: list[Remark] = []
    levels = [(_entries(root, ours, remarks), remarks)]
    while len(levels) < 3:
        entries, above = levels[-1]
        work = [e for e in entries if e.is_dir() or is_code(e.name) or is_archive(e.name)]
        if len(work) != 1 or not work[0].is_dir():
            break
        why = tr("it lies beside {folder}, which holds the class", folder=work[0].name)
        remarks = above + [LeftOut(entry.name, why) for entry in entries if entry != work[0]]
        levels.append((_entries(work[0], ours, remarks), remarks))
    return levels


def _recognise(
    path: Path, levels: list[_Level], name: str | None, remarks: list[Remark]
) -> tuple[Source, list[Path]]:
    """Choose a source, looking inside a folder that only wraps the rest."""
    sources: dict[str, Source] = installed().provided("grader_sources")
    if name:
        sources = {name: choose("source", name, sources)}
    for level, noticed in levels:
        found = [s for s in sources.values() if s.recognises and level and s.recognises(level)]
        if len(found) > 1:
            names = either(sorted(source.name for source in found))
            raise InputError(
                tr("{path} could be from {names}; say which, with --source", path=path, names=names)
            )
        if found:
            remarks += noticed
            return found[0], level
    source = next((s for s in sources.values() if name or not s.recognises), None)
    if source is None:
        raise InputError(tr("no installed source can read {path}; see `grader plugins`", path=path))
    # People zip the folder that holds the class. Elsewhere, a lone folder is a lone student.
    entries, noticed = levels[0]
    inside = levels[1][0] if levels[1:] else []
    if path.is_file() and inside and (inside[1:] or inside[0].parent.name == path.stem):
        entries, noticed = levels.pop(1)
    remarks += noticed
    if any(len(below) > 1 for below, _ in levels[1:]):
        why = tr("is graded as one student; if it holds the class, give that folder itself")
        remarks.append((next(filter(Path.is_dir, entries)).name, why))
    return source, entries


def _unpack(path: Path, root: Path, remarks: list[Remark]) -> None:
    try:
        with open_archive(path, MAX_FILES) as archive:
            sizes = (member.file_size for member in archive.members.values())
            if sum(size for size in sizes if size <= MAX_FILE_BYTES) > MAX_TOTAL_BYTES:
                raise Unreadable(
                    tr("it unpacks to more than {most:,} MB", most=MAX_TOTAL_BYTES // MB)
                )
            remarks += [LeftOut(name, why) for name, why in archive.left_out.items()]
            for name in archive.members:
                try:
                    _write(root, name, archive.read(name, MAX_FILE_BYTES))
                except Unreadable as why:
                    if not any(map(is_litter, name.split("/"))):
                        remarks.append(LeftOut(name, str(why)))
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
