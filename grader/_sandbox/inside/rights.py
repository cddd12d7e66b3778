"""Which files a confined process may reach, as Landlock's rules."""

import ctypes
from collections.abc import Iterable, Iterator
from pathlib import Path

from .libraries import landlockpy

Access = landlockpy.AccessFS
Rights = Iterable[tuple[Path, landlockpy.AccessFS]]

_SYSTEM_FILES = ("/etc/ld.so.cache", "/dev/null", "/dev/urandom")
_MUSL_FOLDERS = ("/lib", "/usr/lib", "/usr/local/lib")


def rights_to_read(folders: Iterable[Path], readable: Iterable[Path]) -> Rights:
    """`folders` may only be listed, and `readable` only opened."""
    yield from ((folder, Access.READ_DIR) for folder in set(folders) if folder.is_dir())
    paths = (*readable, *loose_libraries(), *map(Path, _SYSTEM_FILES))
    yield from ((path, Access.READ_FILE) for path in paths if path.exists())


def without_python(folder: Path, *patterns: str) -> Iterable[Path]:
    """A folder of libraries may also hold Python's installed packages, which stay closed."""
    if not any(folder.glob("python*")):
        return [folder]
    return [path for pattern in patterns for path in folder.glob(pattern)]


def shared_libraries() -> Iterator[Path]:
    """Find the C library's folder by the address of one of its functions, as its name varies."""
    address = ctypes.cast(ctypes.CDLL(None).prctl, ctypes.c_void_p).value or 0
    for line in Path("/proc/self/maps").read_text(errors="replace").splitlines():
        span, *_, file = line.split(maxsplit=5)
        start, end = (int(edge, 16) for edge in span.split("-"))
        if start <= address < end:
            yield Path(file).parent


def loose_libraries() -> Iterator[Path]:
    return (file for folder in _MUSL_FOLDERS for file in Path(folder).glob("*.so*"))
