"""Confining a process on Linux. The rules are built once, in the fork server."""

import ctypes
import os
import resource
import signal
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from .libraries import landlockpy
from .syscalls import build_filter

T = TypeVar("T")
_NOBODY = 65534
_PR_SET_PDEATHSIG = 1
_NO_CAPABILITIES = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()  # Version 3.
_SYSTEM_FILES = ("/etc/ld.so.cache", "/dev/null", "/dev/urandom")
_MUSL_FOLDERS = ("/lib", "/usr/lib", "/usr/local/lib")
_libc = ctypes.CDLL(None, use_errno=True)
_capset, _prctl = _libc.capset, _libc.prctl


class Confinement:
    """Applies each guard that the kernel has. `off` names guards to leave out, for their tests."""

    def __init__(
        self, folders: list[Path], readable: Iterable[Path], spare_bytes: int, off: Collection[str]
    ) -> None:
        """`folders` may be listed. `spare_bytes` is address space beyond the limit on memory."""
        self.off = off
        pages = int(Path("/proc/self/statm").read_bytes().split()[0])
        self.address_space = pages * resource.getpagesize() + spare_bytes
        self.unguarded: dict[str, str] = {}
        self.ruleset = self.filter = None
        if "landlock" not in off:
            self.ruleset = self._attempt("Landlock", lambda: _ruleset(folders, readable))
        if "seccomp" not in off:
            self.filter = self._attempt("seccomp", build_filter)
        self.may_drop_user = os.geteuid() == 0 and "user" not in off and _open_to_all(folders)

    def apply(self, server: int, memory_mb: int) -> dict[str, str]:
        """Confine this process, which must have one thread. Say why any guard is missing."""
        if "rlimits" not in self.off:
            _limit(resource.RLIMIT_AS, self.address_space + memory_mb * 2**20)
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
            if os.getppid() != server:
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


def _ruleset(folders: list[Path], readable: Iterable[Path]) -> landlockpy.Ruleset:
    ruleset = landlockpy.Ruleset()
    for folder in filter(Path.is_dir, set(folders)):
        ruleset.allow_path(folder, landlockpy.AccessFS.READ_DIR)
    musl = (file for folder in _MUSL_FOLDERS for file in Path(folder).glob("*.so*"))
    for path in filter(Path.exists, (*readable, *musl, *map(Path, _SYSTEM_FILES))):
        ruleset.allow_path(path, landlockpy.AccessFS.READ_FILE)
    landlockpy.restrict_for_abi(ruleset.abi_version)  # Its flags are then made here, only once.
    return ruleset


def shared_libraries() -> Iterator[Path]:
    """Find the C library's folder by the address of one of its functions, as its name varies."""
    address = ctypes.cast(_prctl, ctypes.c_void_p).value or 0
    for line in Path("/proc/self/maps").read_text(errors="replace").splitlines():
        span, *_, file = line.split(maxsplit=5)
        start, end = (int(edge, 16) for edge in span.split("-"))
        if start <= address < end:
            yield Path(file).parent


def _open_to_all(paths: list[Path]) -> bool:
    """Say whether these could still be reached after the change of user."""
    return all(folder.stat().st_mode & 0o001 for path in paths for folder in path.parents)
