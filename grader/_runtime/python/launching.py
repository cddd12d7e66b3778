"""Starting the interpreters in which workers begin."""

import json
import os
import sys
from collections.abc import Collection, Sequence
from importlib.util import find_spec
from pathlib import Path

from grader._assignments.modules import given_files_folder
from grader._model.assignment import Assignment
from grader._sandbox.fork_server import ForkServer
from grader._sandbox.process import Launcher
from grader._sandbox.spawner import Spawner

from .packages import locate

_BOOT = (
    "import sys, json; standard, options = sys.path[:], json.loads(sys.argv[1]);"
    "sys.path += options['engine'];"
    "from grader._runtime.python.inside.start import main; main(standard, options)"
)
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MALLOC_ARENA_MAX": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
}
_NEEDED_TO_START = ("LD_LIBRARY_PATH", "SYSTEMROOT", "PYTHONHOME")
_shared: dict[tuple[int, tuple[str, ...], Path | None], Launcher] = {}


def new_launcher(
    packages: Sequence[str] = (), files: Path | None = None, *, off: Collection[str] = ()
) -> Launcher:
    """Workers run in `files`. `off` names guards to leave out, so that tests can show their use."""
    forks = sys.platform == "linux" and os.environ.get("ALGOGRADER_WORKER") != "spawn"
    specs = map(find_spec, ("grader", "landlockpy", "seccompy"))
    options = {
        "engine": [str(Path(spec.origin).parents[1]) for spec in specs if spec and spec.origin],
        "files": files and str(files),
        "fork": forks,
        "off": list(off),
        "packages": locate(packages),
        "preload": packages,
    }
    # In a Windows virtual environment, sys.executable is a launcher whose child does the work.
    python = getattr(sys, "_base_executable", "") if sys.platform == "win32" else sys.executable
    command = [python, "-S", "-P", "-c", _BOOT, json.dumps(options)]
    environment = _ENVIRONMENT | {k: os.environ[k] for k in _NEEDED_TO_START if k in os.environ}
    return (ForkServer if forks else Spawner)(command, environment)


def launcher_for(assignment: Assignment) -> Launcher:
    return shared_launcher(
        assignment.settings.allowed_packages, given_files_folder(assignment.folder)
    )


def shared_launcher(packages: tuple[str, ...] = (), files: Path | None = None) -> Launcher:
    key = os.getpid(), packages, files  # A forked grader must not talk to its parent's fork server.
    if key not in _shared or _shared[key].broken:
        _shared[key] = new_launcher(packages, files)
    return _shared[key]


def close_launchers() -> None:
    """A forked process has to call this, as it runs no exit handlers."""
    while _shared:
        _shared.popitem()[1].close()
