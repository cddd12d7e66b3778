"""Refusing settings that name what the assignment does not have."""

import builtins
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from difflib import get_close_matches
from functools import partial
from pkgutil import resolve_name

from grader._model.assignment import SETTINGS_FILE, Assignment
from grader._model.settings import Settings
from grader._model.suite import StoredPython, StoredSuite, covers
from grader._plugins.kinds import other_languages, part_of, task_kinds
from grader._support.errors import InputError, suggest
from grader._support.yaml import place_of


def verify_settings(assignment: Assignment, stored: StoredSuite) -> None:
    functions = [function.name for function in stored.functions]
    ids = [check.id for function in stored.functions for check in function.checks]
    own_file = assignment.folder / SETTINGS_FILE
    written: list[tuple[Callable[..., str], Settings]]
    written = [(partial(place_of, own_file), assignment.own_settings)]
    if course := assignment.written_course:
        written.append((course.place_of, course.course))
    kind = stored.functions[0].kind
    others = {language for _, each in written for language in other_languages(each, kind)}
    runtimes = [part_of(kind, "runtime", language) for language in others]
    for place_in, settings in written:
        # A kit may run on an older Python than the one that its settings were written for.
        for entry in settings.forbidden if assignment.has_private_part else ():
            if any(runtime.can_forbid(entry, assignment) for runtime in runtimes):
                continue
            if fault := _fault_in_forbidden(entry, assignment.settings.allowed_packages):
                place = place_in("forbidden", entry)
                raise InputError(f"{place}: forbidden names {entry!r}, {fault}")
        for keys, why in (p for f in stored.functions for p in f.refused_settings(settings)):
            raise InputError(f"{place_in(*keys)}: {why}")
        for keys, why in _refused_languages(assignment, stored, settings):
            raise InputError(f"{place_in(*keys)}: {why}")
        _verify_names(place_in, "functions", settings.functions, functions, "function")
        for key in ("points", "hidden"):
            unknown = [n for n in getattr(settings, key) if not any(map(partial(covers, n), ids))]
            _verify_names(place_in, key, unknown, [*functions, *ids], "function or check")
    if points := assignment.own_settings.points:
        used = assignment.own_settings.functions or functions
        for function in (each for each in stored.functions if each.name in used):
            for check in (each.id for each in function.checks if each.points is None):
                if not any(covers(key, check) for key in points):
                    raise InputError(
                        f"{place_of(own_file, 'points')}: points has nothing for {check}; "
                        f"add `{check}: N`, or `{function.name}: N` to share N among its checks"
                    )


def _refused_languages(
    assignment: Assignment, stored: StoredSuite, settings: Settings
) -> Iterator[tuple[tuple[str, ...], str]]:
    used = assignment.settings.functions
    for function in stored.functions if assignment.has_private_part else ():
        if not isinstance(function, StoredPython) or (used and function.name not in used):
            continue
        kind = function.kind
        offered = [each.language for each in task_kinds().values() if each.name == kind]
        known = [language or "python" for language in offered]
        for name in (name for name in settings.languages if name.lower() not in known):
            problem = f"languages names {name!r}, in which a {kind} cannot be graded"
            yield ("languages", name), f"{problem}; {suggest(name, known)}"
        for name in (name for name in settings.compilers if name.lower() not in offered):
            yield ("compilers", name), f"a {kind} has no compiler for {name!r}; remove it"
        for language in other_languages(assignment.settings, kind):
            yield from part_of(kind, "runtime", language).refused_settings(function, settings)


def _fault_in_forbidden(entry: str, allowed_packages: Collection[str]) -> str:
    """Finish "forbidden names ENTRY, ...", as one that is misspelt would forbid nothing."""
    top, dot, _ = entry.partition(".")
    if not all(part.isidentifier() for part in entry.split(".")):
        return "which is not a name; write it like heapq, itertools.permutations or sorted"
    if top in allowed_packages or (not dot and top in sys.stdlib_module_names):
        return ""
    if top not in sys.stdlib_module_names and not hasattr(builtins, top):
        nearest = get_close_matches(top, [*dir(builtins), *sys.stdlib_module_names], 1, 0.8)
        advice = f"did you mean {nearest[0]!r}?" if nearest else "write a function as module.name"
        return f"which is no builtin, standard module or allowed package; {advice}"
    try:
        resolve_name(entry if top in sys.stdlib_module_names else f"builtins.{entry}")
    except (ImportError, AttributeError):
        return f"which {top} does not have; check its spelling"
    return ""


def _verify_names(
    place_in: Callable[..., str], key: str, names: Iterable[str], known: Collection[str], what: str
) -> None:
    for name in names:
        if name not in known:
            place = place_in(key, name)
            raise InputError(
                f"{place}: {key} names {name!r}, which is no {what}; {suggest(name, known)}"
            )
