"""What a self-test attempts, in Python, and the file that it is attempted on."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ATTEMPTS = """
import os, socket

def attempts(canary, grader):
    return {
        "reading": [lambda: open(canary)],
        "writing": [lambda: open(canary, "a"), lambda: os.utime(canary)],
        "network": [socket.socket, lambda: socket.socket(type=socket.SOCK_DGRAM)],
        "processes": [lambda: os.waitpid(os.fork() or os._exit(0), 0)],
        "signals": [lambda: os.kill(grader, 0)],
        "memory": [lambda: open(f"/proc/{grader}/mem"), lambda: open(f"/proc/{grader}/environ")],
    }

def refused(attempt):
    try:
        attempt()
    except OSError:
        return True
    return False

def held(*targets):
    return [name for name, tries in attempts(*targets).items() if all(map(refused, tries))]
"""


@contextmanager
def canary_file() -> Iterator[str]:
    with tempfile.NamedTemporaryFile(prefix="algograder-canary-") as canary:
        Path(canary.name).chmod(0o644)  # As ordinary files are.
        yield canary.name
