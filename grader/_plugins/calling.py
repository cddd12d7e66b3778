"""Calling a hook as pluggy would, except that a plugin's failure does not stop the others."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from types import SimpleNamespace
from typing import Any

import pluggy

from .hooks import PROJECT, hookimpl


def call_hook(
    implementations: Sequence[pluggy.HookImpl],
    arguments: Mapping[str, object],
    failed: Callable[[str, Exception], None],
) -> list[tuple[str, Any]]:
    """Return each result with its plugin's name. Within one priority, the given order holds."""

    def call(each: pluggy.HookImpl) -> Any:
        return each.function(*(arguments[name] for name in each.argnames))

    @cache  # Those that ran before a wrapper failed must not run again.
    def result_of(each: pluggy.HookImpl) -> Any:
        try:
            return call(each)
        except Exception as error:
            failed(each.plugin_name, error)
            return None

    wrappers = [each for each in implementations if each.wrapper or each.hookwrapper]
    plain = [each for each in implementations if each not in wrappers]
    plain.sort(key=lambda each: each.trylast - each.tryfirst)
    if wrappers:
        names = " or ".join(dict.fromkeys(each.plugin_name for each in wrappers))
        manager = pluggy.PluginManager(PROJECT)
        for each in reversed(plain):  # pluggy calls the newest first.
            manager.register(_plugin(each, partial(result_of, each)))
        for each in wrappers:
            manager.register(_plugin(each, partial(call, each)))
        try:
            results = list(manager.hook.run() or ())
            owners = {id(result_of(each)): each.plugin_name for each in plain}
            return [(owners.get(id(result), names), result) for result in results]
        except Exception as error:
            failed(names, error)
    return [(each.plugin_name, result_of(each)) for each in plain if result_of(each) is not None]


def _plugin(like: pluggy.HookImpl, function: Callable[[], object]) -> SimpleNamespace:
    mark = hookimpl(wrapper=like.wrapper, hookwrapper=like.hookwrapper)
    return SimpleNamespace(run=mark(lambda: function()))
