"""The task as students get it: the handout, with its points."""

from grader._model.result import concealed_id
from grader._model.suite import StoredCheck, Suite, as_number, total_of
from grader._support.translation import local_number, phrase, tr

from .authoring import authoring_of

_KINDS = {"efficiency": phrase("(efficiency)"), "quality": phrase("(quality)")}


def handout(suite: Suite) -> str:
    """Return Markdown."""
    authoring = authoring_of(suite)
    settings, functions = suite.assignment.settings, suite.stored.functions
    only = "" if settings.allows_python else next(iter(settings.time_factors))
    checks = (check for function in functions for check in function.in_language(only).checks)
    lines = [
        _with_selection(suite, authoring.statement(suite)).rstrip(),
        *authoring.limits(suite),
        "",
        tr("## Points"),
        "",
        tr("| check | title | points |"),
        "| --- | --- | ---: |",
        *(_row(suite, check, number) for number, check in enumerate(checks, 1)),
    ]
    total = local_number(str(total_of(suite.points.values())))
    lines += [tr("| | **total** | **{total}** |", total=total), ""]
    if percent := suite.assignment.settings.near_miss:
        rule = phrase(
            "If one small edit would make a function pass all its checks, it gets back "
            "{percent:g}% of the points that it lost."
        )
        lines += [tr(rule, percent=percent), ""]
    return "\n".join(lines)


def _row(suite: Suite, check: StoredCheck, number: int) -> str:
    remarks = filter(None, [_KINDS.get(check.kind), phrase("(hidden)") if check.hidden else ""])
    title = " ".join(map(tr, [check.title, *remarks])).replace("|", "\\|")
    name = (concealed_id(check.id, number) if check.hidden else check.id).replace("|", "\\|")
    return f"| `{name}` | {title} | {local_number(str(as_number(suite.points[check.id])))} |"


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
