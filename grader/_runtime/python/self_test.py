"""Finding out which protections really hold here, by attacking a canary from a worker."""

import json
from contextlib import closing

from grader._model.settings import Limits
from grader._model.submission import PythonCode
from grader._model.suite import StoredCase, StoredFunction
from grader._sandbox.host import Host
from grader._sandbox.protections import ATTEMPTS, protections_of
from grader._support.errors import GraderFault

from .loading import Loading

_CODE = PythonCode("canary", {"canary": "canary.py"}, {"canary.py": ATTEMPTS})


def self_test(host: Host) -> tuple[str, ...]:
    return protections_of(host, _attempt)


def _attempt(host: Host, canary: str, grader: int) -> tuple[str, ...]:
    with closing(Loading(host, Limits(), _CODE).worker()) as worker:
        case = StoredCase(json.dumps([canary, grader]), "")
        (seen,) = worker.run(StoredFunction("held"), [case], 10, "probe")
    if seen.answer is None:
        raise GraderFault(f"the self-test of confinement failed ({seen.error})")
    return tuple(json.loads(seen.answer))


def unguarded(host: Host) -> dict[str, str]:
    """Say why each guard that is missing here could not be set."""
    with closing(Loading(host, Limits(), _CODE).worker()) as worker:
        return worker.unguarded
