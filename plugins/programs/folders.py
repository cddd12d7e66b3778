"""Where programs are built: in temporary folders, or once for all in the cache."""

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from grader.provisional.sandbox import Host
from grader.provisional.support import (
    cache_folder,
    remove_abandoned,
    temporary_folder,
    wait_for_lock,
)

from .stored import as_bytes

_UNUSED_SECONDS = 30 * 24 * 3600
_remove_abandoned_once = cache(remove_abandoned)


class Workspace(NamedTuple):
    """One submission's temporary folders. Each command is let into only one or two of them."""

    host: Host
    root: Path

    def new_folder(self, files: Mapping[str, str | bytes]) -> Path:
        folder = Path(tempfile.mkdtemp(dir=self.root))
        self.write(folder, files)
        return folder

    @contextmanager
    def scratch(self, files: Mapping[str, str | bytes]) -> Iterator[Path]:
        folder = self.new_folder(files)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def write(self, folder: Path, files: Mapping[str, str | bytes]) -> None:
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(as_bytes(content) if isinstance(content, str) else content)
        if (user := self.host.user) is not None:
            for path in (folder, *folder.rglob("*")):
                os.chown(path, user, user, follow_symlinks=False)

    def kept_folder(self, key: object, fill: Callable[[Path], object]) -> Path | None:
        """Return the folder that `fill` makes, or once made. None where there is no cache.

        No student's compiler or program is ever allowed to write there.
        """
        if self.host.user is not None:  # They all run as that user, so it must own nothing.
            return None
        folder = cache_folder() / "programs" / hashlib.sha256(ascii(key).encode()).hexdigest()[:32]
        try:
            if not folder.is_dir():
                _fill_once(folder, fill)
            os.utime(folder)
        except OSError:
            return None
        return folder


@contextmanager
def workspace(host: Host) -> Iterator[Workspace]:
    _remove_abandoned_once()
    with temporary_folder() as root:
        if host.user is not None:
            root.chmod(0o711)
        yield Workspace(host, root.resolve())


def _fill_once(folder: Path, fill: Callable[[Path], object]) -> None:
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with folder.with_suffix(".lock").open("wb") as lock:
        wait_for_lock(lock.fileno())  # The processes of a class all want it at once.
        if folder.is_dir():
            return
        _remove_unused(folder)
        unfinished = Path(tempfile.mkdtemp(prefix=f"{folder.name}-", dir=folder.parent))
        try:
            fill(unfinished)
            unfinished.rename(folder)
        finally:
            shutil.rmtree(unfinished, ignore_errors=True)


def _remove_unused(wanted: Path) -> None:
    for folder in filter(Path.is_dir, wanted.parent.iterdir()):
        with suppress(OSError):
            is_old = time.time() - folder.stat().st_mtime > _UNUSED_SECONDS
            if is_old or folder.name.startswith(f"{wanted.name}-"):
                shutil.rmtree(folder)
                folder.with_name(f"{folder.name}.lock").unlink()
