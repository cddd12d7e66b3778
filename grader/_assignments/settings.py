"""Refusing settings that name what the assignment does not have."""

from collections.abc import Collection, Iterable
from pathlib import Path

from grader._model.assignment import SETTINGS_FILE, Assignment
from grader._model.settings import Settings
from grader._model.suite import StoredSuite
from grader._plugins.languages import language_named, languages
from grader._support.errors import InputError, suggest
from grader._support.yaml import place_of

from .forbidden import fault_in_entry
from .languages import as_configured


def verify_settings(assignment: Assignment, stored: StoredSuite) -> None:
    functions = [function.name for function in stored.functions]
    checks = {check.id: function.name for function in stored.functions for check in function.checks}
    own_file = assignment.folder / SETTINGS_FILE
    for file, settings in (
        (own_file, assignment.own_settings),
        (assignment.course_file, assignment.course),
    ):
        if file and settings:
            # A kit may run on an older Python than the one that its settings were written for.
            for entry in settings.forbidden if assignment.has_private_part else ():
                if fault := fault_in_entry(entry, assignment.settings.allowed_packages):
                    place = place_of(file, "forbidden", entry)
                    raise InputError(f"{place}: forbidden names {entry!r}, {fault}")
            _verify_languages(file, settings, is_program=stored.is_program)
            if settings.public_validator and not stored.functions[0].program.validators:
                place = place_of(file, "public_validator")
                raise InputError(f"{place}: this assignment has no validator; remove the line")
            _verify_names(file, "functions", settings.functions, functions, "function")
            for key in ("points", "hidden"):
                _verify_names(
                    file, key, getattr(settings, key), [*functions, *checks], "function or check"
                )
    if points := assignment.own_settings.points:
        used = assignment.own_settings.functions or functions
        for check, function in checks.items():
            if function in used and check not in points and function not in points:
                raise InputError(
                    f"{place_of(own_file, 'points')}: points has nothing for {check}; "
                    f"add `{check}: N`, or `{function}: N` to share N among its checks"
                )


def _verify_languages(file: Path, settings: Settings, *, is_program: bool) -> None:
    if is_program and settings.forbidden:
        place = place_of(file, "forbidden")
        raise InputError(f"{place}: forbidden cannot be enforced on whole programs; remove it")
    for key in ("languages", "compilers"):
        if getattr(settings, key) and not is_program:
            place = place_of(file, key)
            raise InputError(f"{place}: {key} is for whole programs, and this is none; remove it")
        unknown = [name for name in getattr(settings, key) if not language_named(name)]
        _verify_names(file, key, unknown, languages(), "installed language")
    for name in settings.compilers:
        try:
            if language := language_named(name):
                as_configured(language, settings)
        except ValueError as error:
            raise InputError(f"{place_of(file, 'compilers', name)}: {error}") from None


def _verify_names(
    file: Path, key: str, names: Iterable[str], known: Collection[str], what: str
) -> None:
    for name in names:
        if name not in known:
            place = place_of(file, key, name)
            raise InputError(
                f"{place}: {key} names {name!r}, which is no {what}; {suggest(name, known)}"
            )
