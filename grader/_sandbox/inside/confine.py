"""Confining a process on Linux. The rules are built once, in the fork server."""

import ctypes
import os
import resource
import signal
import struct
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import TypeVar

from .libraries import landlockpy, seccompy
from .rights import Rights
from .syscalls import OWN_ID, Role, build_filter

T = TypeVar("T")
NOBODY = 65534
_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 22, 38
_NO_CAPABILITIES = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()  # Version 3.
_libc = ctypes.CDLL(None, use_errno=True)
_capset, _prctl = _libc.capset, _libc.prctl


class Guards:
    """Applies each guard that the kernel has. `off` names guards to leave out, for their tests."""

    def __init__(self, role: Role, rights: Rights, may_drop_user: bool, off: Collection[str]):
        self.role, self.off, self.may_drop_user = role, off, may_drop_user
        self.unguarded: dict[str, str] = {}
        self.ruleset = self.filter = None
        if "landlock" not in off:
            self.ruleset = self._attempt("Landlock", lambda: _ruleset(rights))
        if "seccomp" not in off:
            self.filter = self._attempt("seccomp", lambda: build_filter(role))

    def enforce(self, server: int, limits: Iterable[tuple[int, int]]) -> dict[str, str]:
        """Confine this process, which must have one thread. Say why any guard is missing."""
        for kind, value in () if "rlimits" in self.off else limits:
            _limit(kind, value)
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
        if rules := self.filter:
            self._attempt("seccomp", lambda: _load(rules))
        return self.unguarded

    def _attempt(self, guard: str, step: Callable[[], T]) -> T | None:
        """A kernel may lack a guard, or a container refuse it. The self-test shows what is lost."""
        try:
            return step()
        except OSError as error:
            self.unguarded[guard] = os.strerror(error.errno) if error.errno else str(error)
            return None


def may_drop_user(folders: list[Path], off: Collection[str]) -> bool:
    """Say whether root can become `nobody`, and still reach these folders."""
    parents = (parent for folder in folders for parent in folder.parents)
    return os.geteuid() == 0 and "user" not in off and all(p.stat().st_mode & 1 for p in parents)


def _load(rules: seccompy.Filter) -> None:
    """Load a filter with this process's id in it. Compiling one for each would take too long."""
    program = rules.program.replace(struct.pack("I", OWN_ID), struct.pack("I", os.getpid()))
    address = ctypes.cast(ctypes.c_char_p(program), ctypes.c_void_p).value
    described = struct.pack("HP", len(program) // 8, address)
    if _prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) or _prctl(_PR_SET_SECCOMP, 2, described, 0, 0):
        raise OSError(ctypes.get_errno(), "the filter was refused")


def _become_nobody() -> None:
    os.setgroups([])
    os.setgid(NOBODY)
    os.setuid(NOBODY)


def _limit(kind: int, value: int) -> None:
    hard = resource.getrlimit(kind)[1]
    value = value if hard == resource.RLIM_INFINITY else min(value, hard)
    resource.setrlimit(kind, (value, value))


def _ruleset(rights: Rights) -> landlockpy.Ruleset:
    ruleset = landlockpy.Ruleset()
    for path, access in rights:
        ruleset.allow_path(path, access)
    landlockpy.restrict_for_abi(ruleset.abi_version)  # Its flags are then made here, only once.
    return ruleset
