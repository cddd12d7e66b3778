"""Wrapping each implementation of a hook, so that its failure does not stop the others."""

from collections.abc import Callable, Generator
from contextlib import closing
from contextvars import ContextVar
from functools import wraps
from typing import Any

from grader._support.errors import is_disk_error

# What each plugin returned or raised during the current call of a hook. pluggy does not say.
outcomes: ContextVar[list[tuple[str, object]]] = ContextVar("outcomes")


def guarded(plugin: str, function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def call(*arguments: object) -> Any:
        try:
            result = function(*arguments)
        except Exception as error:
            _note(plugin, error)
            return None  # pluggy leaves this out.
        _note(plugin, result)
        return result

    return call


def guarded_wrapper(plugin: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """Where a wrapper fails, the hook gives what it would without it."""

    @wraps(function)
    def call(*arguments: object) -> Generator[None, Any, Any]:
        try:
            wrapper = function(*arguments)
            next(wrapper)
        except Exception as error:
            _note(plugin, error)
            return (yield)
        with closing(wrapper):
            results = yield
            try:
                wrapper.send(results)
            except StopIteration as end:
                return end.value
            except Exception as error:
                _note(plugin, error)
        return results

    return call


def _note(plugin: str, outcome: object) -> None:
    if isinstance(outcome, Exception) and is_disk_error(outcome):
        raise outcome  # It is no plugin's fault, and stops the run.
    outcomes.get([]).append((plugin, outcome))
