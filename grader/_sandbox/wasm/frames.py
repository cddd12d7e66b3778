"""What the grader and a server of instances say to each other, and the rate that they count at."""

import struct
from typing import IO, NamedTuple

RATE = 15 * 10**9  # Instructions in one second of a time limit: docs/security.md.

# To the server. The number is the count at which the instance is to be stopped.
START, INPUT, CLOSE = b"S", b"I", b"C"
# From it. The number is the instance's count so far.
LINE, WAITING, PAUSED, BUSY, END = b"L", b"W", b"P", b"B", b"E"
UNLOADED = b"U"  # With the reason why the image could not be loaded.
# How an instance can end, other than with an exit code.
SPENT, ASLEEP, OVERFLOWED, TRAPPED, STUCK = b"spent", b"asleep", b"overflowed", b"trapped", b"stuck"

_HEAD = struct.Struct("<cQI")


class Frame(NamedTuple):
    kind: bytes
    number: int = 0
    content: bytes = b""


def write_frame(pipe: IO[bytes], kind: bytes, number: int = 0, content: bytes = b"") -> None:
    pipe.write(_HEAD.pack(kind, number, len(content)) + content)
    pipe.flush()


def read_frame(pipe: IO[bytes]) -> Frame | None:
    """Give nothing once the other side has gone."""
    if len(head := pipe.read(_HEAD.size)) < _HEAD.size:
        return None
    kind, number, size = _HEAD.unpack(head)
    return Frame(kind, number, content) if len(content := pipe.read(size)) == size else None
