"""The system calls that a confined process may make, by its role."""

import contextlib
import errno
import fcntl
import mmap
import os
import socket
import termios
from functools import cache, partial
from typing import Literal

from .libraries import seccompy

# A worker computes, imports, and runs threads and asyncio. A program can also be started, and
# signal itself. A writer is a program that can also write files. A tool, such as a compiler, can
# also make folders and start other tools.
Role = Literal["worker", "program", "writer", "tool"]
# Stands in a filter for the id of the process that will load it. No real id is as large.
OWN_ID = 0x7A5C3E1F

Action, ArgCmp, CmpOp = seccompy.Action, seccompy.ArgCmp, seccompy.CmpOp
_FOR_ALL = """
    read write futex mmap munmap mremap mprotect brk madvise close lseek readv writev pread64
    stat lstat fstat newfstatat statx getdents64 getcwd dup dup2 dup3
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall exit exit_group
    set_robust_list rseq sched_yield sched_getaffinity getrandom uname sysinfo getrusage times
    getpid getppid gettid getuid geteuid getgid getegid
    clock_gettime clock_getres gettimeofday time nanosleep clock_nanosleep
    select pselect6 poll ppoll epoll_create1 epoll_ctl epoll_wait epoll_pwait
    getsockname recvfrom sendto
"""
_FOR_PROGRAMS = """
    execve arch_prctl set_tid_address readlink readlinkat access faccessat faccessat2 getrlimit
    alarm setitimer getitimer pause rt_sigsuspend rt_sigtimedwait rt_sigpending
    pipe pipe2 eventfd2 getcpu membarrier mincore fadvise64 fsync fdatasync chdir fchdir
"""
# Not fallocate, which can pass the limit on a file's size, or renameat2, which can make a device.
_FOR_WRITERS = """
    creat umask pwrite64 ftruncate unlink unlinkat rename renameat msync sendfile copy_file_range
"""
_FOR_TOOLS = """
    open openat fork vfork wait4 waitid close_range fallocate flock
    mkdir mkdirat rmdir renameat2 statfs fstatfs
"""
# Older Landlock lets O_TRUNC empty a readable file, and O_TMPFILE needs no right to create.
_NAMELESS = os.O_TMPFILE & ~os.O_DIRECTORY
_WRITING = os.O_ACCMODE | os.O_CREAT | os.O_TRUNC | _NAMELESS
_CLONE_THREAD, _CLONE_NAMESPACES = 0x10000, 0x7E020000


@cache
def build_filter(role: Role) -> seccompy.Filter:
    rules = seccompy.Filter(default=Action.ERRNO | errno.EPERM)
    allow = partial(_allow, rules)
    if role != "worker":
        _add_for_programs(rules)
    if role in ("writer", "tool"):
        _add_for_writers(rules)
    if role == "tool":
        _add_for_tools(rules)
    for name in _FOR_ALL.split():
        allow(name)
    if role != "tool":
        _allow_opening(rules, os.O_RDONLY, _WRITING)
    if role == "writer":
        for mode in (os.O_WRONLY, os.O_RDWR):
            _allow_opening(rules, mode, os.O_ACCMODE | _NAMELESS)
    allow("clone", ArgCmp(0, CmpOp.MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    # Not F_SETOWN, which sends signals without `kill`.
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_DUPFD_CLOEXEC):
        allow("fcntl", ArgCmp(1, CmpOp.EQ, command))
    allow("prlimit64", ArgCmp(0, CmpOp.EQ, 0), ArgCmp(2, CmpOp.EQ, 0))
    # Students raise their stack limit before recursing. They have the room, so seem to agree.
    rules.errno("prlimit64", 0, args=[ArgCmp(0, CmpOp.EQ, 0)])
    rules.errno("clone3", errno.ENOSYS)  # Its flags cannot be read; libc falls back to `clone`.
    # An event loop wakes itself through a pair of streams, which can reach nothing else.
    stream = ArgCmp(1, CmpOp.MASKED_EQ, socket.SOCK_STREAM, 0xF)
    allow("socketpair", ArgCmp(0, CmpOp.EQ, socket.AF_UNIX), stream)
    allow("ioctl", ArgCmp(1, CmpOp.EQ, termios.FIONBIO))
    rules.errno("ioctl", errno.ENOTTY)
    _ = rules.program  # Compile it here, not in every child.
    return rules


def _add_for_programs(rules: seccompy.Filter) -> None:
    # Pages of shared memory can be kept without being resident, where the grader would miss them.
    shared = mmap.MAP_SHARED | mmap.MAP_ANONYMOUS
    rules.errno("mmap", errno.ENOMEM, args=[ArgCmp(3, CmpOp.MASKED_EQ, shared, shared)])
    for name in _FOR_PROGRAMS.split():
        _allow(rules, name)
    for name in ("kill", "tkill", "tgkill"):  # As `abort` and a failed `assert` do.
        _allow(rules, name, ArgCmp(0, CmpOp.EQ, OWN_ID))


def _add_for_writers(rules: seccompy.Filter) -> None:
    for name in _FOR_WRITERS.split():
        _allow(rules, name)
    for command in (fcntl.F_DUPFD, fcntl.F_SETFL):
        _allow(rules, "fcntl", ArgCmp(1, CmpOp.EQ, command))
    # Landlock does not guard these, so they only seem to work. The grader sets the modes itself.
    for name in ("chmod", "fchmod", "fchmodat", "utimensat"):
        with contextlib.suppress(ValueError):
            rules.errno(name, 0)


def _add_for_tools(rules: seccompy.Filter) -> None:
    for name in _FOR_TOOLS.split():
        _allow(rules, name)
    _allow(rules, "clone", ArgCmp(0, CmpOp.MASKED_EQ, 0, _CLONE_NAMESPACES))


def _allow_opening(rules: seccompy.Filter, flags: int, mask: int) -> None:
    _allow(rules, "open", ArgCmp(1, CmpOp.MASKED_EQ, flags, mask))
    _allow(rules, "openat", ArgCmp(2, CmpOp.MASKED_EQ, flags, mask))


def _allow(rules: seccompy.Filter, name: str, *conditions: seccompy.ArgCmp) -> None:
    with contextlib.suppress(ValueError):  # ARM has none of the oldest calls.
        rules.allow(name, args=conditions)
