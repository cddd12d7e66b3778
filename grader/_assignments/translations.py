"""Choosing an assignment's language."""

import os
import re
from dataclasses import replace as with_fields
from pathlib import Path

from msgspec.structs import replace

from grader._model.assignment import Assignment
from grader._plugins.kinds import part_of
from grader._support.catalogues import offered
from grader._support.errors import InputError
from grader._support.translation import ENGLISH, current_language, speaking

VARIABLE = "ALGOGRADER_LANGUAGE"  # A student's choice, in a kit.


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
