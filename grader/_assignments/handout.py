"""The task as students get it: the handout with its points, and the starter."""

from importlib.util import decode_source

from grader._model.points import as_number, total_of
from grader._model.suite import Suite

from .languages import allowed_languages, time_factor


def handout(suite: Suite) -> str:
    """Return Markdown. An assignment without handout.md gets one made from its starter."""
    assignment = suite.assignment
    first = suite.stored.functions[0]
    if first.program.statement:
        text = first.program.statement
    elif (file := assignment.folder / "handout.md").is_file():
        text = file.read_text(encoding="utf-8-sig", errors="replace")
    elif first.kind == "program":
        text = f"# {assignment.title}\n\nWrite a program that reads standard input."
    else:
        task = f"Write `{assignment.name}.py`:\n\n```python\n{starters(suite)['.py']}```"
        text = f"# {assignment.title}\n\n{task}"
    lines = [
        _with_selection(suite, text).rstrip(),
        *(_limits(suite) if first.kind == "program" else ()),
        "",
        "## Points",
        "",
        "| check | title | points |",
        "| --- | --- | ---: |",
    ]
    for function in suite.stored.functions:
        for check in function.checks:
            remarks = (
                f" ({check.kind})" * (check.kind != "correctness") + " (hidden)" * check.hidden
            )
            title = check.title.replace("|", "\\|") + remarks
            lines.append(f"| `{check.id}` | {title} | {as_number(suite.points[check.id])} |")
    total = total_of(suite.points.values())
    return "\n".join([*lines, f"| | **total** | **{total}** |", ""])


def _limits(suite: Suite) -> list[str]:
    settings, (function,) = suite.assignment.settings, suite.stored.functions
    limits = settings.limits
    seconds = sorted({(c.seconds or limits.seconds) * limits.time_scale for c in function.checks})
    lines = [
        "",
        "## Limits",
        "",
        "| language | seconds for each run | memory |",
        "| --- | --- | --- |",
    ]
    for language in allowed_languages(settings):
        factor = time_factor(language, settings, function.program)
        times = " or ".join(f"{each * factor:g}" for each in seconds)
        lines.append(f"| {language.title} | {times} | {limits.memory_mb:,} MB |")
    return lines


def _with_selection(suite: Suite, text: str) -> str:
    """Say under the title that a course uses only some of the functions described."""
    if not (chosen := suite.assignment.settings.functions):
        return text
    names = ", ".join(f"`{name}`" for name in chosen)
    notice = f"> **Graded in this course: {names}.** Any other function may be left unwritten."
    title, _, rest = text.partition("\n") if text.startswith("# ") else ("", "", text)
    return "\n\n".join(filter(None, (title, notice, rest.lstrip("\n"))))


def starters(suite: Suite) -> dict[str, str]:
    """Give each by its suffix. A program has any number, and anything else has one."""
    if (first := suite.stored.functions[0]).kind == "program":
        return first.program.starters
    if (file := suite.assignment.folder / "starter.py").is_file():
        return {".py": decode_source(file.read_bytes())}
    return {".py": "\n\n".join(function.starter for function in suite.stored.functions)}
