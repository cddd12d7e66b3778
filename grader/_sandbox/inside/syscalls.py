"""The system calls that a worker may make: enough for computing, imports, threads and asyncio."""

import contextlib
import errno
import fcntl
import os
import socket
import termios

from .libraries import seccompy

Action, ArgCmp, CmpOp = seccompy.Action, seccompy.ArgCmp, seccompy.CmpOp
_ALLOWED = """
    read write futex mmap munmap mremap mprotect brk madvise close lseek readv writev pread64
    stat lstat fstat newfstatat statx getdents64 getcwd dup dup2 dup3
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall exit exit_group
    set_robust_list rseq sched_yield sched_getaffinity getrandom uname sysinfo getrusage times
    getpid getppid gettid getuid geteuid getgid getegid
    clock_gettime clock_getres gettimeofday time nanosleep clock_nanosleep
    select pselect6 poll ppoll epoll_create1 epoll_ctl epoll_wait epoll_pwait
    getsockname recvfrom sendto
""".split()  # noqa: SIM905
# Older Landlock lets O_TRUNC empty a readable file, and O_TMPFILE needs no right to create.
_WRITING = os.O_ACCMODE | os.O_CREAT | os.O_TRUNC | (os.O_TMPFILE & ~os.O_DIRECTORY)
_CLONE_THREAD = 0x10000


def build_filter() -> seccompy.Filter:
    rules = seccompy.Filter(default=Action.ERRNO | errno.EPERM)

    def allow(name: str, *conditions: seccompy.ArgCmp) -> None:
        with contextlib.suppress(ValueError):  # ARM has none of the oldest calls.
            rules.allow(name, args=conditions)

    for name in _ALLOWED:
        allow(name)
    allow("open", ArgCmp(1, CmpOp.MASKED_EQ, 0, _WRITING))
    allow("openat", ArgCmp(2, CmpOp.MASKED_EQ, 0, _WRITING))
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
    _ = rules.program  # Compile it here, not in every worker.
    return rules
