"""The task as students get it: the handout with its points, and the starter."""

from importlib.util import decode_source

from grader._model.points import as_number, total_of
from grader._model.suite import Suite


def handout(suite: Suite) -> str:
    """Return Markdown. An assignment without handout.md gets one made from its starter."""
    assignment = suite.assignment
    if (file := assignment.folder / "handout.md").is_file():
        text = file.read_text(encoding="utf-8-sig", errors="replace")
    else:
        task = f"Write `{assignment.name}.py`:\n\n```python\n{starter(suite)}```"
        text = f"# {assignment.title}\n\n{task}"
    lines = [
        _with_selection(suite, text).rstrip(),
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


def _with_selection(suite: Suite, text: str) -> str:
    """Say under the title that a course uses only some of the functions described."""
    if not (chosen := suite.assignment.settings.functions):
        return text
    names = ", ".join(f"`{name}`" for name in chosen)
    notice = f"> **Graded in this course: {names}.** Any other function may be left unwritten."
    title, _, rest = text.partition("\n") if text.startswith("# ") else ("", "", text)
    return "\n\n".join(filter(None, (title, notice, rest.lstrip("\n"))))


def starter(suite: Suite) -> str:
    if (file := suite.assignment.folder / "starter.py").is_file():
        return decode_source(file.read_bytes())
    return "\n\n".join(function.starter for function in suite.stored.functions)
