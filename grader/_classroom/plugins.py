"""Choosing among a class's plugins, and calling them so that a failure costs no grade."""

from pathlib import Path
from typing import Any

from grader._plugins.contracts import Executor, Gradebook, Person
from grader._plugins.registry import installed
from grader._support.errors import InputError, describe, is_disk_error
from grader._support.processes import in_processes
from grader._support.text import either
from grader._support.translation import tr

_LOCAL = Executor("local", lambda task, jobs, processes, _: in_processes(task, jobs, processes))


def find_executor(*, remote: bool) -> Executor:
    executors: dict[str, Executor] = installed().provided("grader_executors")
    fitting = [executor for executor in (*executors.values(), _LOCAL) if executor.remote == remote]
    if not fitting:
        raise InputError(tr("no executor is installed for this run; see `grader plugins`"))
    return fitting[0]


def find_gradebook(path: Path) -> tuple[Gradebook, list[Person]] | None:
    for gradebook in installed().provided("grader_gradebooks").values():
        if (people := gradebook.people(path)) is not None:
            return gradebook, people
    return None


def required_gradebook(path: Path) -> tuple[Gradebook, list[Person]]:
    if found := find_gradebook(path):
        return found
    kinds = either(sorted(installed().provided("grader_gradebooks")))
    raise InputError(
        tr(
            "{path} is not a gradebook from {kinds}: its header lacks their columns; "
            "export it again, or pass a plain class list with --roster",
            path=path,
            kinds=kinds,
        )
    )


def call_each(hook: str, **arguments: Any) -> tuple[str, ...]:
    """Call every plugin, even after one fails. Return what went wrong."""
    return tuple(problem_of(*each) for each in installed().failures_in(hook, **arguments))


def problem_of(plugin: str, error: Exception) -> str:
    """Word a plugin's failure. That of a disk is raised again, as it stops the run."""
    if is_disk_error(error):
        raise error
    return tr("plugin {plugin} failed ({error})", plugin=plugin, error=describe(error))
