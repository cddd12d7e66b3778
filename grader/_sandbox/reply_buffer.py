"""The grader's side of the memory on which a forked worker writes its replies."""

import ctypes
import os

from grader._support.errors import GraderFault

from .inside.channel import BUFFER_BYTES

_CLOSE_ON_EXEC = 1
_USUAL_BYTES = 2_000  # Copying the whole buffer takes longer than most batches do.


def memory_file() -> int:
    # Some builds of Python, such as conda's, lack os.memfd_create.
    descriptor: int = ctypes.pythonapi.memfd_create(b"algograder", _CLOSE_ON_EXEC)
    if descriptor < 0:
        raise GraderFault("the system gave no memory for a worker's replies")
    return descriptor


class ReplyBuffer:
    """What is written ends at the first zero byte. We never map it: a worker could shrink it."""

    def __init__(self) -> None:
        self.descriptor = memory_file()
        os.ftruncate(self.descriptor, BUFFER_BYTES)
        self._read_to = 0

    def read(self) -> bytes:
        new = b""
        for end in (min(BUFFER_BYTES, self._read_to + _USUAL_BYTES), BUFFER_BYTES):
            start = self._read_to + len(new)
            more, zero, _ = os.pread(self.descriptor, end - start, start).partition(b"\0")
            new += more
            if zero:
                break
        self._read_to += len(new)
        return new

    def wipe_if_full(self) -> bool:
        if self._read_to < BUFFER_BYTES:
            return False
        os.pwrite(self.descriptor, bytes(BUFFER_BYTES), 0)
        self._read_to = 0
        return True
