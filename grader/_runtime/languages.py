"""Telling which language a submission is in, where functions may be written in several."""

from collections.abc import Sequence

from grader._intake.names import is_python
from grader._intake.sources import language_of
from grader._model.assignment import Assignment
from grader._model.submission import Submission
from grader._model.suite import StoredTask
from grader._plugins.kinds import other_languages, part_of


def languages_in(
    submission: Submission, assignment: Assignment, functions: Sequence[StoredTask]
) -> list[str]:
    """Name the one to grade, then any others that hold work. A kind's own language has no name.

    A kit has a starter for each, so the one with the most written is graded.
    """
    kind, settings = functions[0].kind, assignment.settings
    if not (others := other_languages(settings, kind)):
        return [""]
    allowed = ["", *others] if settings.allows_python else others
    found = set(map(_language_of, [submission.main] if submission.main else submission.files))
    present = [language for language in allowed if language in found] or allowed[:1]
    if not present[1:]:
        return present
    names = [function.name for function in functions]
    work = {e: part_of(kind, "runtime", e).written(submission, assignment, names) for e in present}
    first, *rest = sorted(present, key=lambda language: -work[language])
    return [first, *(language for language in rest if work[language])]


def _language_of(file: str) -> str | None:
    language = language_of(file)
    return "" if is_python(file) else language.name if language else None
