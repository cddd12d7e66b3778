"""What confinement should protect, the self-test of it, and what a class is not graded without."""

import os
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from grader._support.translation import phrase, tr

from .host import Host

PROTECTIONS = {
    "reading": "read your files, such as solutions, suites and classmates' work",
    "writing": "write or alter files",
    "network": "use the network",
    "processes": "start processes",
    "signals": "signal other processes",
    "memory": "read the grader's memory or environment",
}
_ESSENTIAL = {
    "reading": phrase("read your files"),
    "writing": phrase("alter files"),
    "network": phrase("use the network"),
}
_REFUSING = "ALGOGRADER_REFUSING_UNCONFINED"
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
    except (OSError, AttributeError):  # WebAssembly lacks some of these.
        return True
    return False

def held(*targets):
    return [name for name, tries in attempts(*targets).items() if all(map(refused, tries))]
"""


@lru_cache(maxsize=8)
def protections_of(
    host: Host, attempt: Callable[[Host, str, int], Iterable[str]]
) -> tuple[str, ...]:
    """Name those that really hold, by attacking a canary file and this process.

    Guards differ by role, so `attempt` calls `held` of `ATTEMPTS` as the host runs students' code.
    """
    if not host.confines:
        return ()
    with tempfile.NamedTemporaryFile(prefix="algograder-canary-") as canary:
        Path(canary.name).chmod(0o644)  # As ordinary files are.
        return tuple(attempt(host, canary.name, os.getpid()))


def gap(protections: tuple[str, ...]) -> str:
    """Say in one line what essential protection is lacking, if any is."""
    lacking = [tr(risk) for name, risk in _ESSENTIAL.items() if name not in protections]
    return (
        tr("on this machine a submission can {names}", names=", ".join(lacking)) if lacking else ""
    )


@contextmanager
def refusing_unconfined(is_wanted: bool) -> Iterator[None]:
    """Say so to every process of this run, as some only find out later what they are to run."""
    before = os.environ.get(_REFUSING, "")
    os.environ[_REFUSING] = "1" if is_wanted else ""
    try:
        yield
    finally:
        os.environ[_REFUSING] = before


def refuses_unconfined() -> bool:
    return bool(os.environ.get(_REFUSING))
