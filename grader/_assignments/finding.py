"""Finding an assignment, by name, folder or course file, and reading its settings."""

import os
import re
from dataclasses import replace as with_fields
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from grader._model.assignment import SETTINGS_FILE, SUITE_FILE, Assignment
from grader._model.course import WrittenCourse
from grader._model.settings import Course, Settings
from grader._plugins.kinds import part_of, task_kinds
from grader._plugins.registry import installed
from grader._support.catalogues import offered
from grader._support.errors import InputError, suggest
from grader._support.translation import ENGLISH, current_language, speaking
from grader._support.yaml import read_yaml

from .courses import is_course_reference, is_yaml, merged, read_course

VARIABLE = "ALGOGRADER_LANGUAGE"  # A student's choice, in a kit.


def installed_assignments() -> dict[str, Path]:
    folders: dict[str, Path] = installed().provided("grader_assignments", lambda p: Path(p).name)
    return {name: Path(folder) for name, folder in sorted(folders.items())}


def find_assignment(reference: str | Path, language: str | None = None) -> Assignment:
    """Resolve an installed name, an assignment folder, or a course's YAML file."""
    return in_language(_found(reference, Path()), language)


def _found(reference: str | Path, beside: Path) -> Assignment:
    path = beside / reference
    if path.name in (SETTINGS_FILE, *_markers()) and path.is_file():
        path = path.parent
    known = installed_assignments()
    # Names come first, or a student's own folder called `knapsack` would run as our code.
    if isinstance(reference, str) and reference in known:
        if _is_assignment(path) and path.resolve() != known[reference].resolve():
            installed().warn(f"using the installed {reference}; write ./{reference} for the folder")
        return from_folder(known[reference])
    if _is_assignment(path):
        return from_folder(path)
    if is_course_reference(path.name):
        return from_course(read_course(path))
    if path.suffix.lower() == ".zip" and path.is_file():
        raise InputError(f"{path} is a zip; unpack it, and give the folder of the assignment")
    if path.is_dir():
        files = " or ".join(["checks.py", *_markers()])
        others = "".join(
            f", nor any {kind.files[0]}" for kind in task_kinds().values() if kind.files
        )
        raise InputError(f"{path} has no {files}{others}; `grader new NAME` writes one")
    advice = suggest(str(reference), known)
    raise InputError(f"there is no assignment named {str(reference)!r}; {advice}")


def is_assignment_reference(reference: str) -> bool:
    """Say whether `find_assignment` has something to try, without reading it."""
    path = Path(reference)
    is_settings = is_course_reference(path.name)
    return is_settings or _is_assignment(path) or reference in installed_assignments()


def _markers() -> dict[str, str]:
    return {kind.marker: kind.name for kind in task_kinds().values() if kind.marker}


def _is_assignment(folder: Path) -> bool:
    names = "checks.py", SUITE_FILE, *_markers()
    return any((folder / name).exists() for name in names) or bool(_kinds_in(folder))


def _kinds_in(folder: Path) -> tuple[str, ...]:
    kinds = task_kinds().values() if folder.is_dir() else ()
    return tuple(k.name for k in kinds if any(any(folder.glob(pattern)) for pattern in k.files))


def from_folder(folder: Path) -> Assignment:
    file = folder / SETTINGS_FILE
    marked = (kind for marker, kind in _markers().items() if (folder / marker).exists())
    if own_format := "" if (folder / "checks.py").is_file() else next(marked, ""):
        settings = part_of(own_format, "settings")(folder, ENGLISH)
    else:
        settings = read_yaml(file, Settings) if file.is_file() else Settings()
    folder = folder.resolve()
    name = _checked_name(settings.name or folder.name, file)
    kinds = () if own_format else _kinds_in(folder)
    return Assignment(name, folder, settings, settings, format=own_format, kinds=kinds)


def _checked_name(name: str, file: Path) -> str:
    if not re.fullmatch(r"\w[\w-]*", name):
        raise InputError(
            f"{name!r} cannot name an assignment, as students hand in NAME.py; "
            f"set a name of letters, digits and underscores in {file}"
        )
    return name


def from_course(written: WrittenCourse) -> Assignment:
    course, file = written.course, written.setting("extends").file
    if is_yaml(course.extends):
        raise InputError(f"{file}: extends must name an assignment or its folder, not a YAML file")
    try:
        base = _found(course.extends, file.parent)
    except InputError as error:
        raise InputError(f"{file}: extends: {error}") from None
    settings = _overlay(base.settings, course, merged(written.sections))
    name = _checked_name(settings.name or base.name, written.setting("name").file)
    return with_fields(base, name=name, settings=settings, written_course=written)


def _overlay(own: Settings, course: Course, written: dict[str, Any]) -> Settings:
    """Apply the keys that the course spells out, even those that restate a default."""
    limits = {key: getattr(course.limits, key) for key in written.get("limits", {})}
    given = {key: getattr(course, key) for key in written if key in Settings.__struct_fields__}
    return replace(own, **given | {"limits": replace(own.limits, **limits)})


def in_language(assignment: Assignment, language: str | None) -> Assignment:
    """`language` overrides the one in the settings."""
    if not assignment.has_private_part:
        language = language or os.environ.get(VARIABLE)
    settings = assignment.settings
    if (language := language or settings.language) == settings.language == ENGLISH:
        return assignment
    settings = replace(settings, language=known(language, assignment.folder))
    if assignment.format and settings.title == assignment.own_settings.title:
        translated = part_of(assignment.format, "settings")(assignment.folder, settings.language)
        settings = replace(settings, title=translated.title)
    return with_fields(assignment, settings=settings)


def known(language: str, folder: Path | None = None) -> str:
    """Return a language's tag, if we or the assignment in `folder` have its catalogue."""
    if re.split("[-_]", language.strip().lower())[0] not in (languages := offered(folder)):
        choices = ", ".join(sorted(languages))
        raise InputError(f"there is no translation into {language!r}; choose from {choices}")
    with speaking(language, folder):
        return current_language()
