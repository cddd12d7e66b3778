"""Choosing between a native host and WebAssembly, and refusing a class that neither protects."""

import os
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from grader._assignments.modules import given_files_folder
from grader._model.assignment import Assignment
from grader._model.settings import Settings
from grader._sandbox.host import Host
from grader._sandbox.protections import gap
from grader._support.errors import InputError
from grader._support.text import listing
from grader._support.translation import tr

from .launching import can_fork, shared_host, wasm_host
from .self_test import self_test

VARIABLE = "ALGOGRADER_SANDBOX"  # For an assignment that does not choose.
_PYTHON_IN_WASM = 3, 14


def uses_wasm(settings: Settings) -> bool:
    """Raises InputError if it is asked for, and cannot be had. A kit always does without."""
    if (wanted := settings.sandbox or os.environ.get(VARIABLE)) not in (None, "", "native", "wasm"):
        raise InputError(f"{VARIABLE} must be native or wasm, not {wanted!r}")
    if wanted == "native" or not _has("grader._sandbox.wasm"):
        return False
    obstacle = _obstacle(settings)
    if wanted and obstacle:
        raise InputError(tr("the sandbox is set to wasm, but {obstacle}", obstacle=obstacle))
    if wanted or obstacle:
        return not obstacle
    return not can_fork() or bool(gap(self_test(shared_host())))


def python_for(settings: Settings) -> tuple[int, int]:
    """Give the version of Python that students' code is run by."""
    return _PYTHON_IN_WASM if uses_wasm(settings) else sys.version_info[:2]


def _obstacle(settings: Settings) -> str:
    if settings.allowed_packages:
        return tr(
            "WebAssembly has only the standard library, and this assignment allows {packages}",
            packages=listing(settings.allowed_packages),
        )
    if not (_has("wasmtime") and _has("componentize_py")):
        return tr("WebAssembly is not installed; install algograder with its extra `wasm`")
    return ""


@cache
def _has(module: str) -> bool:
    return find_spec(module) is not None


def launcher_for(assignment: Assignment, service: Path | None = None, hash_seed: int = 0) -> Host:
    """WebAssembly has only the first `hash_seed`."""
    files, settings = given_files_folder(assignment.folder), assignment.settings
    if uses_wasm(settings):
        return wasm_host(files, service=service)
    return shared_host(settings.allowed_packages, files, service=service, hash_seed=hash_seed)


def plain_host(settings: Settings) -> Host:
    return wasm_host() if uses_wasm(settings) else shared_host()


def require_confinement(settings: Settings) -> None:
    problem = gap(self_test(plain_host(settings)))
    if not problem and not settings.allows_python and uses_wasm(settings):
        obstacle = tr("WebAssembly runs only Python")
        problem = gap(self_test(shared_host()))
    else:
        obstacle = _obstacle(settings)
    if problem:
        problem = f"{problem}; {obstacle}" if obstacle else problem
        raise InputError(
            tr(
                "{problem} (see `grader doctor`); grade in a Linux container with Landlock, or "
                "pass --unconfined if you trust this code",
                problem=problem,
            )
        )
