"""Finding the installed plugins, and keeping a broken one from taking the others down."""

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from contextvars import ContextVar
from functools import cache, wraps
from importlib.metadata import EntryPoint, entry_points
from traceback import extract_tb
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

import pluggy

from grader._support.errors import InputError, describe, is_disk_error, suggest

from .hooks import PROJECT, Hooks

T = TypeVar("T")

# What each plugin returned or raised during the current call of a hook. pluggy does not say.
_outcomes: ContextVar[list[tuple[str, object]]] = ContextVar("outcomes")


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
        # Ours come first, so that an outside plugin cannot displace one by taking its name.
        ordered = sorted(points, key=lambda p: (_package(p) != PROJECT, p.name, p.value))
        for point in reversed(ordered):  # pluggy calls the last that is registered first.
            first = next(other for other in ordered if other.name == point.name)
            clash = f"{_origin(first)} has the same name; rename one entry point, or uninstall one"
            problem = self._load(point) if point is first else clash
            self.plugins.insert(0, Plugin(point.name, _origin(point), problem))
        self.problems = [
            f"plugin {plugin.name} ({plugin.origin}) is not loaded: {plugin.problem}"
            for plugin in self.plugins
            if plugin.problem
        ]

    def _load(self, point: EntryPoint) -> str:
        try:
            return self.register(point.load(), point.name)
        except (Exception, SystemExit) as error:
            if self.manager.has_plugin(point.name):
                self.manager.unregister(name=point.name)
            return f"{_with_place(error)}; mend it or uninstall it"

    def register(self, module: object, name: str) -> str:
        """Give pluggy the module's implementations, each guarded. Or say why not."""
        plugin = ModuleType(name)
        for attribute in dir(module):
            if marks := self.manager.parse_hookimpl_opts(module, attribute):
                hook = marks.get("specname") or attribute
                if hook not in _HOOK_NAMES and not marks.get("optionalhook"):
                    return f"{hook} is not a hook; {suggest(hook, _HOOK_NAMES)}"
                is_wrapper = marks.get("wrapper") or marks.get("hookwrapper")
                guard = _guarded_wrapper if is_wrapper else _guarded
                setattr(plugin, attribute, guard(name, getattr(module, attribute)))
        self.manager.register(plugin, name)
        return ""

    def failures_in(self, hook: str, **arguments: object) -> list[tuple[str, Exception]]:
        """Call a hook that returns nothing. List the plugins that failed, each with its error."""
        _, noted = self._call(hook, arguments)
        return [(plugin, error) for plugin, error in noted if isinstance(error, Exception)]

    def provided(self, hook: str, name_of: Callable[[Any], str] = lambda item: item.name) -> Any:
        """Gather, by name, what every plugin returns from a hook that takes no argument."""
        items: dict[str, Any] = {}
        owners: dict[str, str] = {}
        results, noted = self._call(hook, {})
        for result in results:
            owner = next((plugin for plugin, each in noted if each is result), "(a wrapper)")
            try:
                offered = [(name_of(item), item) for item in result]
            except Exception as error:
                noted.append((owner, error))
                continue
            for name, item in offered:
                if name in items:
                    self.warn(
                        f"plugins {owners[name]} and {owner} both provide {name!r}, and the "
                        "first is used; rename one, or uninstall one"
                    )
                else:
                    items[name], owners[name] = item, owner
        for plugin, outcome in noted:
            if isinstance(outcome, Exception):
                self.warn(f"plugin {plugin} failed in {hook}: {_with_place(outcome)}")
        return items

    def _call(
        self, hook: str, arguments: dict[str, object]
    ) -> tuple[list[Any], list[tuple[str, object]]]:
        noted: list[tuple[str, object]] = []
        outer = _outcomes.set(noted)
        try:
            return getattr(self.manager.hook, hook)(**arguments) or [], noted
        finally:
            _outcomes.reset(outer)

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


def _origin(point: EntryPoint) -> str:
    return f"{point.value} in {_package(point)}"


def _package(point: EntryPoint) -> str:
    return _name_of(point.dist) if point.dist else "an unknown package"


@cache
def _name_of(distribution: Any) -> str:
    return str(distribution.name)  # Parses the package's metadata each time.


def _with_place(error: BaseException) -> str:
    last = extract_tb(error.__traceback__)[-1]
    ours = last.filename.startswith("<") or "pluggy" in last.filename
    return describe(error) + ("" if ours else f" ({last.filename}, line {last.lineno})")


def _guarded(plugin: str, function: Callable[..., Any]) -> Callable[..., Any]:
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


def _guarded_wrapper(plugin: str, function: Callable[..., Any]) -> Callable[..., Any]:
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
    _outcomes.get([]).append((plugin, outcome))
