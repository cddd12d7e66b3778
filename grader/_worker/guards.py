"""Finding out which protections really hold here, by attacking a canary from a worker."""

import json
import os
import tempfile
from contextlib import closing
from functools import lru_cache
from pathlib import Path

from .._errors import GraderFault, InputError
from .._settings import Limits
from .._submission import Program
from .runner import Runner
from .sandbox import Sandbox, shared_sandbox
from .template import Template
from .worker import Order, Worker

PROTECTIONS = {
    "reading": "read your files, such as solutions, suites and classmates' work",
    "writing": "write or alter files",
    "network": "use the network",
    "processes": "start processes",
    "signals": "signal other processes",
    "memory": "read the grader's memory or environment",
}
_ESSENTIAL = {"reading": "read your files", "writing": "alter files", "network": "use the network"}

_ATTEMPTS = """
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


def held(packages: tuple[str, ...] = ()) -> tuple[str, ...]:
    """Name the protections that hold for this process's workers."""
    return self_test(shared_sandbox(packages))


@lru_cache(maxsize=4)
def self_test(sandbox: Sandbox) -> tuple[str, ...]:
    if not isinstance(sandbox.launcher, Template):
        return ()
    program = Program("canary", {"canary": "canary.py"}, {"canary.py": _ATTEMPTS})
    with (
        tempfile.NamedTemporaryFile(prefix="algograder-canary-") as canary,
        closing(Runner(sandbox, Limits(), program, {})) as runner,
        runner.fresh() as worker,
    ):
        Path(canary.name).chmod(0o644)  # As ordinary files are.
        targets = json.dumps([canary.name, os.getpid()])
        (reply,) = worker.call(Order("held", room=1000), [targets], seconds=10)
    if reply.answer is None:
        raise GraderFault(f"the self-test of confinement failed ({reply.raised})")
    return tuple(json.loads(reply.answer))


def unguarded() -> dict[str, str]:
    """Say why each guard that is missing here could not be set."""
    with Worker(shared_sandbox(), Limits()) as worker:
        return worker.unguarded


def gap(protections: tuple[str, ...]) -> str:
    """Say in one line what essential protection is lacking, if any is."""
    lacking = [risk for name, risk in _ESSENTIAL.items() if name not in protections]
    return f"on this machine a submission can {', '.join(lacking)}" if lacking else ""


def require_confinement() -> None:
    if problem := gap(held()):
        raise InputError(
            f"{problem} (see `grader doctor`); grade in a Linux container with Landlock, "
            "or pass --unconfined if you trust this code"
        )
