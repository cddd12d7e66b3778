"""The task as students get it: the handout with its points, and the starter."""

import re
from importlib.util import decode_source

from grader._model.assignment import Assignment
from grader._model.points import as_number, total_of
from grader._model.program import Sample, StoredProgram
from grader._model.suite import Suite
from grader._support.errors import InputError
from grader._support.translation import local_number, phrase, tr

from .languages import allowed_languages, time_factor
from .package import nearest_language
from .translations import handout_file, translated_starter

_KINDS = {"efficiency": phrase("(efficiency)"), "quality": phrase("(quality)")}
_HEADINGS = {"inputheading": phrase("## Input"), "outputheading": phrase("## Output")}
_PLACE = re.compile(r"\{\{(nextsample|remainingsamples|inputheading|outputheading)\}\}")


def handout(suite: Suite) -> str:
    """Return Markdown. An assignment without handout.md gets one made from its starter."""
    assignment = suite.assignment
    first = suite.stored.functions[0]
    if first.program.statements:
        text = f"# {assignment.title}\n\n{_statement(assignment, first.program)}"
    elif first.program.statement:
        text = first.program.statement
    elif file := handout_file(assignment):
        text = file.read_text(encoding="utf-8-sig", errors="replace")
    elif first.kind == "program":
        text = f"# {assignment.title}\n\n" + tr("Write a program that reads standard input.")
    else:
        task = tr("Write `{name}.py`:", name=assignment.name)
        text = f"# {assignment.title}\n\n{task}\n\n```python\n{starters(suite)['.py']}```"
    lines = [
        _with_selection(suite, text).rstrip(),
        *(_limits(suite) if first.kind == "program" else ()),
        "",
        tr("## Points"),
        "",
        tr("| check | title | points |"),
        "| --- | --- | ---: |",
    ]
    for function in suite.stored.functions:
        for check in function.checks:
            remarks = filter(None, [_KINDS.get(check.kind), phrase("(hidden)") * check.hidden])
            title = " ".join(map(tr, [check.title, *remarks])).replace("|", "\\|")
            points = local_number(str(as_number(suite.points[check.id])))
            lines.append(f"| `{check.id}` | {title} | {points} |")
    total = local_number(str(total_of(suite.points.values())))
    return "\n".join([*lines, tr("| | **total** | **{total}** |", total=total), ""])


def _statement(assignment: Assignment, program: StoredProgram) -> str:
    statement = program.statements[
        nearest_language(program.statements, assignment.settings.language)
    ]
    if statement.refusal:
        raise InputError(f"{assignment.folder}: {statement.refusal}")
    samples = (_sample(number, sample) for number, sample in enumerate(program.samples, 1))

    def filled(place: re.Match[str]) -> str:
        if place[1] == "nextsample":
            return next(samples, "")
        return "\n\n".join(samples) if place[1] == "remainingsamples" else tr(_HEADINGS[place[1]])

    text = _PLACE.sub(filled, statement.text) or tr("The statement is handed out separately.")
    return "\n\n".join([text, *samples])


def _sample(number: int, sample: Sample) -> str:
    heading = tr("## Sample {number}", number=number)
    parts = heading, tr("Input:"), _block(sample.input), tr("Output:"), _block(sample.output)
    return "\n\n".join(parts)


def _block(text: str) -> str:
    return "\n".join(f"    {line}" for line in text.splitlines()) or tr("(nothing)")


def _limits(suite: Suite) -> list[str]:
    settings, (function,) = suite.assignment.settings, suite.stored.functions
    limits = settings.limits
    seconds = sorted({(c.seconds or limits.seconds) * limits.time_scale for c in function.checks})
    lines = [
        "",
        tr("## Limits"),
        "",
        tr("| language | seconds for each run | memory |"),
        "| --- | --- | --- |",
    ]
    for language in allowed_languages(settings):
        factor = time_factor(language, settings, function.program)
        times = " / ".join(local_number(f"{each * factor:g}") for each in seconds)
        lines.append(f"| {language.title} | {times} | {local_number(f'{limits.memory_mb:,}')} MB |")
    scaling = tr("A slower computer gets more time in proportion, and no computer gets less.")
    return [*lines, "", scaling]


def _with_selection(suite: Suite, text: str) -> str:
    """Say under the title that a course uses only some of the functions described."""
    if not (chosen := suite.assignment.settings.functions):
        return text
    names = ", ".join(f"`{name}`" for name in chosen)
    notice = tr(
        "> **Graded in this course: {names}.** Any other function may be left unwritten.",
        names=names,
    )
    title, _, rest = text.partition("\n") if text.startswith("# ") else ("", "", text)
    return "\n\n".join(filter(None, (title, notice, rest.lstrip("\n"))))


def starters(suite: Suite) -> dict[str, str]:
    """Give each by its suffix, or a package's by name. Only a program may have several."""
    if (first := suite.stored.functions[0]).kind == "program":
        return first.program.starters
    if (file := suite.assignment.folder / "starter.py").is_file():
        return {".py": translated_starter(decode_source(file.read_bytes()))}
    return {".py": "\n\n".join(translated_starter(f.starter) for f in suite.stored.functions)}
