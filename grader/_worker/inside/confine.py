"""Confining a worker on Linux. The rules are built once, in the template."""

import ctypes
import os
import resource
import signal
import sys
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import TypeVar

import landlockpy
from landlockpy import AccessFS

from .depth import STACK_BYTES
from .syscalls import build_filter

T = TypeVar("T")
_NOBODY = 65534
_PR_SET_PDEATHSIG = 1
_NO_CAPABILITIES = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()  # Version 3.
_SITE_FOLDERS = ("site-packages", "dist-packages")
# The grader watches resident memory. This bounds what can be taken between two of its looks.
_SPARE_ADDRESS_SPACE = 3 * STACK_BYTES + 128 * 2**20
_libc = ctypes.CDLL(None, use_errno=True)
_capset, _prctl = _libc.capset, _libc.prctl


class Confinement:
    """Applies each guard that the kernel has. `off` names guards to leave out, for their tests."""

    def __init__(self, path: list[str], packages: dict[str, str], off: Collection[str]) -> None:
        self.off = off
        self.in_use = int(Path("/proc/self/statm").read_bytes().split()[0]) * resource.getpagesize()
        library = [Path(entry).resolve() for entry in path if Path(entry).exists()]
        self.unguarded: dict[str, str] = {}
        self.ruleset = self.filter = None
        if "landlock" not in off:
            self.ruleset = self._attempt("Landlock", lambda: _ruleset(library, packages))
        if "seccomp" not in off:
            self.filter = self._attempt("seccomp", build_filter)
        needed = [*library, *map(Path, packages.values())]
        self.may_drop_user = os.geteuid() == 0 and "user" not in off and _open_to_all(needed)

    def apply(self, template: int, memory_mb: int) -> dict[str, str]:
        """Confine this process, which must have one thread. Say why any guard is missing."""
        if "rlimits" not in self.off:
            _limit(resource.RLIMIT_AS, self.in_use + memory_mb * 2**20 + _SPARE_ADDRESS_SPACE)
            _limit(resource.RLIMIT_FSIZE, 0)
            _limit(resource.RLIMIT_NOFILE, 64)
        _limit(resource.RLIMIT_CORE, 0)
        if self.ruleset:
            self._attempt("Landlock", self.ruleset.restrict)
            self.ruleset.close()
        if self.may_drop_user and not (self.ruleset and self.ruleset.enforced):
            self._attempt("A change of user", _become_nobody)
        if "capabilities" not in self.off:
            _capset(*_NO_CAPABILITIES)
        if "lifetime" not in self.off:  # After the change of user, which would clear it.
            _prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL), 0, 0, 0)
            if os.getppid() != template:
                os._exit(1)
        if self.filter:
            self._attempt("seccomp", self.filter.load)
        return self.unguarded

    def _attempt(self, guard: str, step: Callable[[], T]) -> T | None:
        """A kernel may lack a guard, or a container refuse it. The self-test shows what is lost."""
        try:
            return step()
        except OSError as error:
            self.unguarded[guard] = os.strerror(error.errno) if error.errno else str(error)
            return None


def _become_nobody() -> None:
    os.setgroups([])
    os.setgid(_NOBODY)
    os.setuid(_NOBODY)


def _limit(kind: int, value: int) -> None:
    hard = resource.getrlimit(kind)[1]
    value = value if hard == resource.RLIM_INFINITY else min(value, hard)
    resource.setrlimit(kind, (value, value))


def _ruleset(library: list[Path], packages: dict[str, str]) -> landlockpy.Ruleset:
    ruleset = landlockpy.Ruleset()
    for folder in {*library, *map(Path, packages.values())}:
        if folder.is_dir():
            ruleset.allow_path(folder, AccessFS.READ_DIR)
    for path in _readable(library, packages):
        if path.exists():
            ruleset.allow_path(path, AccessFS.READ_FILE)
    landlockpy.restrict_for_abi(ruleset.abi_version)  # Its flags are then made here, only once.
    return ruleset


def _readable(library: list[Path], packages: dict[str, str]) -> Iterator[Path]:
    for entry in library:
        # Allowing the library's folder whole would expose the packages installed inside it.
        children = entry.iterdir() if entry.is_dir() else [entry]
        yield from (child for child in children if child.name not in _SITE_FOLDERS)
    for name, place in packages.items():
        yield Path(place, name)
        yield from Path(place).glob(f"{name}.*")  # Also numpy.libs, and single-file modules.
    yield from map(Path, ("/etc/ld.so.cache", "/dev/null", "/dev/urandom"))
    # Extension modules such as zlib load shared libraries, from beside libc or beside Python.
    for folder in map(Path, ("/lib", "/usr/lib", "/usr/local/lib")):  # Where musl looks.
        yield from folder.glob("*.so*")
    for folder in {*_beside_libc(), Path(sys.base_prefix, "lib")}:
        if any(folder.glob("python*")):
            yield from folder.glob("*.so*")
        else:
            yield folder


def _beside_libc() -> Iterator[Path]:
    """Find the C library by the address of one of its functions, as its name varies."""
    address = ctypes.cast(_prctl, ctypes.c_void_p).value or 0
    for line in Path("/proc/self/maps").read_text(errors="replace").splitlines():
        span, *_, file = line.split(maxsplit=5)
        start, end = (int(edge, 16) for edge in span.split("-"))
        if start <= address < end:
            yield Path(file).parent


def _open_to_all(paths: list[Path]) -> bool:
    """Say whether Python would still find its modules after the change of user."""
    return all(folder.stat().st_mode & 0o001 for path in paths for folder in path.parents)
