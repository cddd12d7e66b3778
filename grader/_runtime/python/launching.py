"""Starting the interpreters in which workers begin."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path

from grader._assignments.modules import given_files_folder
from grader._model.assignment import Assignment
from grader._sandbox.fork_server import ForkServer
from grader._sandbox.process import Launcher

from .interpreter import forks, interpreter

_shared: dict[tuple[int, tuple[str, ...], Path | None], Launcher] = {}


def new_launcher(
    packages: Sequence[str] = (), files: Path | None = None, *, off: Collection[str] = ()
) -> Launcher:
    """Workers run in `files`. `off` names guards to leave out, so that tests can show their use."""
    python = interpreter("grader._runtime.python.inside.start", packages, off, files)
    if forks():
        return ForkServer(*python)
    from grader._sandbox.spawner import Spawner  # 15 ms for psutil, which Linux is spared.

    return Spawner(*python)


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
