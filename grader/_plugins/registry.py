"""Finding the installed plugins, and keeping a broken one from taking the others down."""

from collections.abc import Callable, Iterable
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from traceback import extract_tb
from typing import Any, NamedTuple, TypeVar

import pluggy

from grader._support.errors import InputError, describe, suggest

from .calling import call_hook
from .hooks import PROJECT, Hooks

T = TypeVar("T")


class Plugin(NamedTuple):
    name: str
    origin: str
    problem: str = ""  # Why it is not loaded.


class Registry:
    """The plugins of one process. `problems` grows as broken ones are met."""

    def __init__(self, points: Iterable[EntryPoint]) -> None:
        self.manager = pluggy.PluginManager(PROJECT)
        self.manager.add_hookspecs(Hooks)
        self.plugins: list[Plugin] = []
        self.problems: list[str] = []
        self._ours: set[str] = set()
        # Ours come first, so that an outside plugin cannot displace one by taking its name.
        for point in sorted(points, key=lambda p: (_package(p) != PROJECT, p.name, p.value)):
            plugin = Plugin(point.name, f"{point.value} in {_package(point)}", self._load(point))
            self.plugins.append(plugin)
            if _package(point) == PROJECT:
                self._ours.add(point.name)
            if plugin.problem:
                self.problems.append(
                    f"plugin {plugin.name} ({plugin.origin}) is not loaded: {plugin.problem}"
                )

    def _load(self, point: EntryPoint) -> str:
        if self.manager.has_plugin(point.name):
            first = next(plugin for plugin in self.plugins if plugin.name == point.name)
            return f"{first.origin} has the same name; rename one entry point, or uninstall one"
        try:
            module = point.load()
            for name in dir(module):
                marks = self.manager.parse_hookimpl_opts(module, name)
                hook = (marks and marks.get("specname")) or name
                if marks and not marks.get("optionalhook") and hook not in _HOOK_NAMES:
                    return f"{hook} is not a hook; {suggest(hook, _HOOK_NAMES)}"
            self.manager.register(module, point.name)
        except (Exception, SystemExit) as error:
            if self.manager.has_plugin(point.name):
                self.manager.unregister(name=point.name)
            return f"{_with_place(error)}; mend it or uninstall it"
        return ""

    def provided(
        self,
        hook: str,
        name_of: Callable[[Any], str] = lambda item: item.name,
        *,
        ours_last: bool = False,
    ) -> Any:
        """Gather, by name, what every plugin returns from a hook that takes no argument."""
        items: dict[str, Any] = {}
        owners: dict[str, str] = {}

        def failed(owner: str, error: Exception) -> None:
            self.warn(f"plugin {owner} failed in {hook}: {_with_place(error)}")

        implementations = getattr(self.manager.hook, hook).get_hookimpls()
        if ours_last:
            implementations.sort(key=lambda each: each.plugin_name in self._ours)
        for owner, result in call_hook(implementations, {}, failed):
            try:
                offered = [(name_of(item), item) for item in result]
            except Exception as error:
                failed(owner, error)
                continue
            for name, item in offered:
                if name in items:
                    self.warn(
                        f"plugins {owners[name]} and {owner} both provide {name!r}, and the "
                        "first is used; rename one, or uninstall one"
                    )
                else:
                    items[name], owners[name] = item, owner
        return items

    def providers(self, hook: str, item: object = None) -> list[str]:
        """Name the modules that implement a hook, or only those that offer `item` through it."""
        found = getattr(self.manager.hook, hook).get_hookimpls()
        offering = (each for each in found if item is None or item in (each.function() or ()))
        return [each.function.__module__ for each in offering]

    def warn(self, problem: str) -> None:
        if problem not in self.problems:
            self.problems.append(problem)


_HOOK_NAMES = [name for name in vars(Hooks) if name.startswith("grader_")]


@cache
def installed() -> Registry:
    return Registry(entry_points(group=PROJECT))


def choose(what: str, name: str, items: dict[str, T]) -> T:
    if name not in items:
        raise InputError(f"there is no {what} named {name!r}; {suggest(name, items)}")
    return items[name]


def _package(point: EntryPoint) -> str:
    return _name_of(point.dist) if point.dist else "an unknown package"


@cache
def _name_of(distribution: Any) -> str:
    return str(distribution.name)  # Parses the package's metadata each time.


def _with_place(error: BaseException) -> str:
    last = extract_tb(error.__traceback__)[-1]
    ours = last.filename.startswith("<") or "pluggy" in last.filename
    return describe(error) + ("" if ours else f" ({last.filename}, line {last.lineno})")
