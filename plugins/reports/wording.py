"""How every report words a verdict, a number, and text that a student controls."""

import re
from collections.abc import Collection

from grader import CheckResult, Counterexample, Frame, Result
from grader.translation import local_number, phrase, tr

Split = tuple[str, str, str]  # Before the difference, the difference, and after it.

NO_SCORE = phrase(
    "No score: the grader went wrong, which is not your fault. Please tell your instructor."
)
TO_MARK = phrase("No score yet: part of this work is still to be marked by hand.")
VERDICTS = {
    "passed": phrase("Passed"),
    "wrong": phrase("Wrong answer"),
    "error": phrase("Error"),
    "timeout": phrase("Out of time"),
    "memory": phrase("Out of memory"),
    "missing": phrase("Missing"),
    "skipped": phrase("Not run"),
    "unjudged": phrase("Not judged"),
    "grader_error": phrase("Grader fault"),
}

# Controls other than tab and newline, bidi and zero-width marks, and lone surrogates.
_UNSEEN = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff"
    "\ud800-\udfff]"
)


_COMMAND = re.compile(r"^[^\S\n]*+:(?=:)|##(?:vso|teamcity)?\[", re.MULTILINE | re.IGNORECASE)


def verdict_of(check: CheckResult) -> str:
    if check.status == "wrong" and check.credit:
        return tr("Partial credit")
    if check.status == "wrong" and check.hidden and not check.counterexample:
        return tr("Not passed")  # Whatever happened, a student's view says no more.
    return tr("Over budget") if check.over_budget else tr(VERDICTS[check.status])


def place_of(frame: Frame) -> str:
    if frame.cell:
        return f"{frame.file}, {frame.cell}"
    return tr("{file}, line {line}", file=frame.file, line=frame.line)


def split_at_difference(example: Counterexample) -> list[Split]:
    """Split the expected and the returned value."""
    pairs = zip((example.expected, example.got), example.differs_at or [(0, 0)] * 2, strict=True)
    return [(text[:start], text[start:end], text[end:]) for text, (start, end) in pairs]


def visible(text: str) -> str:
    r"""Spell out the characters that would hide, reorder or recolour other text.

    >>> visible("a\x1b[2J\u202eb")
    'a\\x1b[2J\\u202eb'
    """
    if text.isascii() and text.isprintable():
        return text  # Nearly all is, and a page asks of each value in it.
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


def sentence(text: str, names: Collection[str] = ()) -> str:
    """Start with a capital, unless the first word is a file's name or one of `names`.

    >>> [sentence(text, ["solve"]) for text in ("returned 1", "a.py is empty", "solve fails")]
    ['Returned 1', 'a.py is empty', 'solve fails']
    >>> sentence("¿lo has importado?")
    '¿Lo has importado?'
    """
    word = text.partition(" ")[0].lstrip("¿¡")
    is_plain = word.isalpha() and word not in names
    return text.replace(word[0], word[0].upper(), 1) if is_plain else text


def grouped(count: int) -> str:
    return local_number(f"{count:,}")


def points(value: float, *, signed: bool = False) -> str:
    return _decimal(value, "+.2f" if signed and value else ".2f")


def seconds(value: float) -> str:
    return f"{_decimal(value, '.4f' if value < 0.1 else '.2f')} s"


def _decimal(value: float, form: str) -> str:
    return local_number(format(value, form).rstrip("0").rstrip("."))


def percent(part: int, whole: int) -> str:
    """Round to the nearest, but keep 0% for none and 100% for all.

    >>> [percent(part, 600) for part in (0, 1, 400, 599, 600)]
    ['0%', '1%', '67%', '99%', '100%']
    """
    nearest = (200 * part + whole) // (2 * whole)
    return f"{min(max(nearest, 1), 99) if 0 < part < whole else nearest}%"


def rerun_command(result: Result, function: str | None) -> str:
    return one_line(result.check_command(function))


def score_line(result: Result) -> str:
    if result.score is None:
        return tr(TO_MARK if result.to_mark else NO_SCORE)
    line = tr("Score: {score} / {most}", score=points(result.score), most=points(result.max_score))
    return with_hidden_points(line, result)


def attempt_line(result: Result) -> str:
    """Say which attempt counts, and why. Needs a result that has `attempts`."""
    number = next(attempt.number for attempt in result.attempts if attempt.counts)
    if len(result.attempts) == 1:
        return tr("Attempt {number} counts, as it is the only one.", number=number)
    scores = [
        tr("{score} for attempt {number}", score=points(attempt.score), number=attempt.number)
        for attempt in result.attempts
        if attempt.score is not None
    ]
    if not scores:
        return tr("Attempt {number} counts, as it is the last.", number=number)
    return tr(
        "Attempt {number} counts, as it is the best. "
        "After any late penalty, the checks give {scores}.",
        number=number,
        scores=", ".join(scores),
    )


def with_hidden_points(score: str, result: Result) -> str:
    if not result.hidden_points:
        return score
    return tr(
        "{score} (hidden checks, which only your instructor runs, are worth {worth} more)",
        score=score,
        worth=points(result.hidden_points),
    )


def adjustment_lines(result: Result) -> list[str]:
    return [f"{points(a.points, signed=True)}  {one_line(a.reason)}" for a in result.adjustments]
