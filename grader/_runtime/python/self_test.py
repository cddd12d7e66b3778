"""Finding out which protections really hold here, by attacking a canary from a worker."""

import json
import os
import tempfile
from contextlib import closing
from functools import lru_cache
from pathlib import Path

from grader._model.settings import Limits
from grader._model.submission import PythonCode
from grader._model.suite import StoredCase, StoredFunction
from grader._sandbox.process import Launcher
from grader._sandbox.protections import require
from grader._support.errors import GraderFault

from .launching import shared_launcher
from .loading import Loading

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
_CODE = PythonCode("canary", {"canary": "canary.py"}, {"canary.py": _ATTEMPTS})


def held() -> tuple[str, ...]:
    """Name the protections that hold for this process's workers."""
    return self_test(shared_launcher())


def require_confinement() -> None:
    require(held())


@lru_cache(maxsize=4)
def self_test(launcher: Launcher) -> tuple[str, ...]:
    if not launcher.confines:
        return ()
    with (
        tempfile.NamedTemporaryFile(prefix="algograder-canary-") as canary,
        closing(Loading(launcher, Limits(), _CODE).worker()) as worker,
    ):
        Path(canary.name).chmod(0o644)  # As ordinary files are.
        case = StoredCase(json.dumps([canary.name, os.getpid()]), "")
        (seen,) = worker.run(StoredFunction("held"), [case], 10, "probe")
    if seen.answer is None:
        raise GraderFault(f"the self-test of confinement failed ({seen.error})")
    return tuple(json.loads(seen.answer))


def unguarded() -> dict[str, str]:
    """Say why each guard that is missing here could not be set."""
    with closing(Loading(shared_launcher(), Limits(), _CODE).worker()) as worker:
        return worker.unguarded
