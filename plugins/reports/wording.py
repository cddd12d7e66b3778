"""How every report words a verdict, a number, and text that a student controls."""

import re
import shlex
from collections.abc import Collection

from grader import CheckResult, Frame, Result

NO_SCORE = "No score: the grader went wrong, which is not your fault. Please tell your instructor."
TO_MARK = "No score yet: part of this work is still to be marked by hand."
VERDICTS = {
    "passed": "Passed",
    "wrong": "Wrong answer",
    "error": "Error",
    "timeout": "Out of time",
    "memory": "Out of memory",
    "missing": "Missing",
    "skipped": "Not run",
    "grader_error": "Grader fault",
}

# Controls other than tab and newline, bidi and zero-width marks, and lone surrogates.
_UNSEEN = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff"
    "\ud800-\udfff]"
)


_COMMAND = re.compile(r"^[^\S\n]*+:(?=:)|##(?:vso|teamcity)?\[", re.MULTILINE | re.IGNORECASE)


def verdict_of(check: CheckResult) -> str:
    if check.status == "wrong" and check.credit:
        return "Partial credit"
    if check.status == "wrong" and check.hidden and not check.counterexample:
        return "Not passed"  # Whatever happened, a student's view says no more.
    return "Over budget" if check.over_budget else VERDICTS[check.status]


def place_of(frame: Frame) -> str:
    return f"{frame.file}, {frame.cell or f'line {frame.line}'}"


def visible(text: str) -> str:
    r"""Spell out the characters that would hide, reorder or recolour other text.

    >>> visible("a\x1b[2J\u202eb")
    'a\\x1b[2J\\u202eb'
    """
    return _UNSEEN.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str) -> str:
    """Like `visible`, and keep the text from starting a line that would pass for ours."""
    return inert(visible(text).replace("\n", "\\n"))


def inert(text: str) -> str:
    r"""Spell out what a CI runner would obey in a log. Python and JSON strings read the same.

    >>> print(inert("  ::set-output a[::2] ##[group]"))
      \u003a:set-output a[::2] ##\u005bgroup]
    """
    return _COMMAND.sub(lambda match: f"{match[0][:-1]}\\u{ord(match[0][-1]):04x}", text)


def sentence(phrase: str, names: Collection[str] = ()) -> str:
    """Start with a capital, unless the first word is a file's name or one of `names`.

    >>> [sentence(phrase, ["solve"]) for phrase in ("returned 1", "a.py is empty", "solve fails")]
    ['Returned 1', 'a.py is empty', 'solve fails']
    """
    word = phrase.partition(" ")[0]
    return phrase[0].upper() + phrase[1:] if word.isalpha() and word not in names else phrase


def points(value: float, *, signed: bool = False) -> str:
    return format(value, "+.2f" if signed else ".2f").rstrip("0").rstrip(".")


def seconds(value: float) -> str:
    return f"{f'{value:.4f}'.rstrip('0').rstrip('.') if value < 0.1 else points(value)} s"


def percent(part: int, whole: int) -> str:
    """Round to the nearest, but keep 0% for none and 100% for all.

    >>> [percent(part, 600) for part in (0, 1, 400, 599, 600)]
    ['0%', '1%', '67%', '99%', '100%']
    """
    nearest = (200 * part + whole) // (2 * whole)
    return f"{min(max(nearest, 1), 99) if 0 < part < whole else nearest}%"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def rerun_command(result: Result, function: str | None) -> str:
    arguments = result.check_arguments or [result.assignment]
    only = ["--only", function] if function else []
    return one_line(shlex.join(["grader", "check", *arguments, *only]))


def score_line(result: Result) -> str:
    if result.score is None:
        return TO_MARK if result.to_mark else NO_SCORE
    return f"Score: {points(result.score)} / {points(result.max_score)}{hidden_part(result)}"


def attempt_line(result: Result) -> str:
    """Say which attempt counts, and why. Needs a result that has `attempts`."""
    number = next(attempt.number for attempt in result.attempts if attempt.counts)
    if len(result.attempts) == 1:
        return f"Attempt {number} counts, as it is the only one."
    scores = [
        f"{points(a.score)} for attempt {a.number}" for a in result.attempts if a.score is not None
    ]
    if not scores:
        return f"Attempt {number} counts, as it is the last."
    return (
        f"Attempt {number} counts, as it is the best. "
        f"After any late penalty, the checks give {', '.join(scores)}."
    )


def hidden_part(result: Result) -> str:
    if not result.hidden_points:
        return ""
    worth = points(result.hidden_points)
    return f" (hidden checks, which only your instructor runs, are worth {worth} more)"


def adjustment_lines(result: Result) -> list[str]:
    return [f"{points(a.points, signed=True)}  {one_line(a.reason)}" for a in result.adjustments]
