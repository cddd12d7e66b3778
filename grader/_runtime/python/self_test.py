"""Finding out which protections really hold here, by attacking a canary from a worker."""

import json
import os
from contextlib import closing
from functools import lru_cache

from grader._model.settings import Limits
from grader._model.submission import PythonCode
from grader._model.suite import StoredCase, StoredFunction
from grader._sandbox.canary import ATTEMPTS, canary_file
from grader._sandbox.process import Launcher
from grader._sandbox.protections import require
from grader._support.errors import GraderFault

from .launching import shared_launcher
from .loading import Loading

_CODE = PythonCode("canary", {"canary": "canary.py"}, {"canary.py": ATTEMPTS})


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
        canary_file() as canary,
        closing(Loading(launcher, Limits(), _CODE).worker()) as worker,
    ):
        case = StoredCase(json.dumps([canary, os.getpid()]), "")
        (seen,) = worker.run(StoredFunction("held"), [case], 10, "probe")
    if seen.answer is None:
        raise GraderFault(f"the self-test of confinement failed ({seen.error})")
    return tuple(json.loads(seen.answer))


def unguarded() -> dict[str, str]:
    """Say why each guard that is missing here could not be set."""
    with closing(Loading(shared_launcher(), Limits(), _CODE).worker()) as worker:
        return worker.unguarded
