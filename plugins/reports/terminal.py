"""A result as brief, coloured text."""

import re
from collections.abc import Iterator
from enum import StrEnum
from textwrap import fill, wrap

from click import style

from grader import CheckResult, Counterexample, Frame, Result
from grader.provisional.support import in_language_of
from grader.translation import phrase, tr, tr_n

from .findings import FunctionScore, Problem, functions_of, pointers_by_line, problems_of
from .growth import growth_lines
from .wording import (
    Split,
    adjustment_lines,
    inert,
    one_line,
    place_of,
    rerun_command,
    score_line,
    seconds,
    split_at_difference,
    verdict_of,
    visible,
)

WIDTH = 79
LONGEST_CALL = 3000
MOST_FRAMES = 4
MOST_LINES = 5  # Of what was printed, or asked.
MOST_CALLS = 8
MOST_INPUT_LINES = 20


class Label(StrEnum):
    NONE = ""
    CALL = phrase("call")
    INPUT = phrase("input")
    EXPECTED = phrase("expected")
    ONE_ANSWER = phrase("one answer")
    RETURNED = phrase("returned")
    OUTPUT = phrase("output")
    STDERR = "stderr"
    ASKED = phrase("asked")
    PRINTED = phrase("printed")
    CALLS = phrase("your calls")
    CPU_TIME = phrase("CPU time")
    STEPS = phrase("steps")
    AT = phrase("at")
    LOOK_AT = phrase("look at")
    HINT = phrase("hint")


def render(result: Result) -> str:
    problems = problems_of(result)
    with in_language_of(result):
        blocks = [
            [style(one_line(result.title or result.assignment), bold=True)],
            [_heading(tr("Note"), "yellow", one_line(note)) for note in result.notes],
            *(list(problem_lines(each, is_first=each is problems[0])) for each in problems),
            list(_rest(functions_of(result))),
            list(_total(result, problems)),
        ]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def problem_lines(problem: Problem, *, is_first: bool = True) -> Iterator[str]:
    """A terminal cannot fold, so only the first problem has its tree of calls."""
    check = problem.lead
    if problem.is_general or check.status == "missing":
        subject = style(", ".join(problem.functions), bold=True)
    else:
        subject = f"{style(check.function, bold=True)}: {check.title}"
    colour = {"grader_error": "magenta", "unjudged": "yellow"}.get(check.status, "red")
    yield _heading(verdict_of(check), colour, subject)
    yield from (f"  {one_line(line)}" for line in wrap(check.meaning, WIDTH - 2))
    yield from (f"  {one_line(text)}" for text in problem.messages if text)
    example = check.counterexample
    if example:
        yield from _run(example) if example.is_program else _call(example)
        if example.figure and example.figure.text:
            yield from _field(Label.NONE, f"{example.figure.text}\n{example.figure.caption}")
        elif example.calls and is_first:
            yield from _field(Label.CALLS, _start(example.calls.text, MOST_CALLS))
    is_timed = check.kind == "efficiency" or check.status == "timeout"
    if is_timed and check.cpu_seconds and check.cpu_limit:
        used, limit = seconds(check.cpu_seconds), seconds(check.cpu_limit)
        timing = tr("{used}, with a limit of {limit}", used=used, limit=limit)
        yield from _field(Label.CPU_TIME, timing)
    if check.growth:
        yield from _field(Label.STEPS, "\n".join(growth_lines(check.growth, _text_width())))
    yield from _places(check)
    if check.diagnosis:
        yield from _field(Label.HINT, _paragraph(check.diagnosis.hint), "cyan")
    if example and problem.others:
        functions = ", ".join(dict.fromkeys(other.function for other in problem.others))
        also = tr_n(
            "also fails {count:,} more check of {functions}",
            "also fails {count:,} more checks of {functions}",
            len(problem.others),
            functions=functions,
        )
        yield style(f"  {also}", dim=True)


def _run(example: Counterexample) -> Iterator[str]:
    expected, got = map(_underlined, split_at_difference(example))
    yield from _field(Label.INPUT, _start(example.call[:LONGEST_CALL], MOST_INPUT_LINES))
    yield from _field(Label.ONE_ANSWER if example.one_of_many else Label.EXPECTED, expected)
    yield from _field(Label.OUTPUT, got)
    yield from _field(Label.STDERR, "\n".join(example.printed.splitlines()[-MOST_LINES:]))


def _underlined(split: Split) -> str:
    """Put carets under the difference, if its line holds anything else."""
    before, difference, after = split
    lead, (rest, _, below) = before.rpartition("\n")[2], after.partition("\n")
    if not difference or "\n" in difference or not (lead or rest):
        return "".join(split)
    carets = re.sub(r"[^\t]", " ", visible(lead)) + "^" * len(visible(difference))
    return f"{before}{difference}{rest}\n{carets}\n{below}"


def _call(example: Counterexample) -> Iterator[str]:
    call = example.call
    if len(call) > LONGEST_CALL:
        advice = tr("(--html FILE writes a page with all of it)")
        call = f"{call[: LONGEST_CALL // 10]}…\n{advice}"
    yield from _field(Label.CALL, call)
    yield from _field(Label.ONE_ANSWER if example.one_of_many else Label.EXPECTED, example.expected)
    yield from _field(Label.RETURNED, example.got)
    yield from _field(Label.ASKED, _start(example.asked, MOST_LINES))
    yield from _field(Label.PRINTED, _start(example.printed, MOST_LINES))


def _places(check: CheckResult) -> Iterator[str]:
    frames = check.counterexample.traceback[-MOST_FRAMES:] if check.counterexample else ()
    lines = pointers_by_line(check)
    if not (frames or lines) and check.location and check.status != "wrong":
        frames = (check.location,)
    if any([*map(_frame, frames)] == [_frame(pointers[0].frame)] for pointers in lines):
        frames = ()
    yield from _field(Label.AT, "\n".join(map(_frame, frames)))
    for pointers in lines:
        yield from _field(Label.LOOK_AT, _frame(pointers[0].frame))
        yield from _field(Label.NONE, "\n".join(_paragraph(p.text) for p in pointers), "cyan")


def _frame(frame: Frame) -> str:
    code = f": {frame.code.strip()}" if frame.code else ""
    return one_line(f"{place_of(frame)}{code}")


def _paragraph(text: str) -> str:
    return fill(" ".join(text.split()), _text_width())


def _start(text: str, most: int) -> str:
    lines = text.splitlines()
    return "\n".join(lines if len(lines) <= most else [*lines[:most], "..."])


def _rest(functions: list[FunctionScore]) -> Iterator[str]:
    skipped: dict[str, list[str]] = {}
    for function in functions:
        for check in function.checks:
            if check.status == "skipped":
                skipped.setdefault(check.message, []).append(function.name)
    for reason, names in skipped.items():
        what = tr_n(
            "{count:,} check of {functions}",
            "{count:,} checks of {functions}",
            len(names),
            functions=", ".join(dict.fromkeys(names)),
        )
        yield _heading(tr("Not run"), "yellow", f"{what} ({one_line(reason)})")
    if passed := [function.name for function in functions if function.passed]:
        yield _heading(tr("Passed"), "green", ", ".join(passed))


def _total(result: Result, problems: list[Problem]) -> Iterator[str]:
    if result.score is None:
        yield style(score_line(result), bold=True)
        return
    yield from adjustment_lines(result)
    yield style(score_line(result), bold=True, fg=None if problems else "green")
    if problems and not problems[0].is_general and problems[0].lead.status != "unjudged":
        command = rerun_command(result, problems[0].lead.function)
        yield style(tr("Rerun the first problem alone: {command}", command=command), dim=True)


def _heading(verdict: str, colour: str, text: str) -> str:
    return f"{style(verdict.upper(), fg=colour, bold=True)}  {text}"


def _field(label: Label, text: str, colour: str | None = None) -> Iterator[str]:
    """Indent every line, so that nothing a student printed can start one."""
    margin = tr(label).ljust(_label_width()) if text else ""
    for line in inert(visible(text)).splitlines():
        yield f"  {style(margin, dim=True)} {style(line, fg=colour)}"
        margin = " " * len(margin)


def _label_width() -> int:
    return max(len(tr(label)) for label in Label)


def _text_width() -> int:
    return WIDTH - _label_width() - 3  # Two spaces before the label, and one after it.
