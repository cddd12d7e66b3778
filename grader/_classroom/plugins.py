"""Choosing among a class's plugins, and calling them so that a failure costs no grade."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from .._errors import InputError, describe, is_disk_error
from .._registry import installed
from .contracts import Executor, Gradebook, Person


def find_executor(*, remote: bool) -> Executor:
    executors: dict[str, Executor] = installed().provided("grader_executors")
    fitting = [executor for executor in executors.values() if executor.remote == remote]
    if not fitting:
        raise InputError("no executor is installed for this run; see `grader plugins`")
    return fitting[-1]  # Ours come first, so an outside plugin takes over from them.


def find_gradebook(path: Path) -> tuple[Gradebook, list[Person]] | None:
    for gradebook in installed().provided("grader_gradebooks").values():
        if (people := gradebook.people(path)) is not None:
            return gradebook, people
    return None


def required_gradebook(path: Path) -> tuple[Gradebook, list[Person]]:
    if found := find_gradebook(path):
        return found
    kinds = " or ".join(sorted(installed().provided("grader_gradebooks")))
    raise InputError(
        f"{path} is not a gradebook from {kinds}: its header lacks their columns; "
        "export it again, or pass a plain class list with --roster"
    )


def call_each(hook: str, **arguments: Any) -> tuple[str, ...]:
    """Call every plugin, even after one fails. Return what went wrong."""
    problems: list[str] = []
    for implementation in getattr(installed().manager.hook, hook).get_hookimpls():
        given = [arguments[name] for name in implementation.argnames]
        problems += attempt(implementation.plugin_name, implementation.function, *given)
    return tuple(problems)


def attempt(plugin: str, function: Callable[..., object], *arguments: object) -> list[str]:
    try:
        function(*arguments)
    except Exception as error:
        if is_disk_error(error):
            raise
        return [f"plugin {plugin} failed ({describe(error)})"]
    return []
