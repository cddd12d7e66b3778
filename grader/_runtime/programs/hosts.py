"""The process from which this grader's commands start."""

import os
from collections.abc import Collection, Sequence

from grader._runtime.python.interpreter import forks, interpreter
from grader._sandbox.command import CommandHost

_shared: dict[tuple[int, tuple[str, ...]], CommandHost] = {}


def new_host(packages: Sequence[str] = (), *, off: Collection[str] = ()) -> CommandHost:
    """`off` names kernel guards to leave out, so that tests can show what each one stops."""
    python = interpreter("grader._runtime.programs.inside.start", packages, off)
    if forks():
        from grader._sandbox.forked_commands import CommandServer

        return CommandServer(*python)
    from grader._sandbox.spawned_commands import CommandSpawner

    return CommandSpawner(*python)


def shared_host(packages: tuple[str, ...] = ()) -> CommandHost:
    key = os.getpid(), packages  # A forked grader must not talk to its parent's fork server.
    if key not in _shared or _shared[key].broken:
        _shared[key] = new_host(packages)
    return _shared[key]


def close_hosts() -> None:
    while _shared:
        _shared.popitem()[1].close()
