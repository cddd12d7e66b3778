"""Markdown, for a job summary. Whatever a student may have written stays inside code blocks."""

import re
from collections.abc import Iterator

from grader import Result
from grader.provisional.support import in_language_of
from grader.translation import tr, tr_n

from ..reports.findings import problems_of
from ..reports.wording import one_line, points, score_line, verdict_of
from .feedback import describe, note_lines, shortened

# GitHub drops a summary of over 1 MiB whole. A character takes up to 4 bytes.
MOST_CHARACTERS = 200_000
LONGEST_BLOCK = 10_000


def render(result: Result) -> str:
    with in_language_of(result):
        blocks = [f"# {_text(result.title or result.assignment)}", f"**{score_line(result)}**"]
        if result.notes:
            blocks.append(_code("\n".join(note_lines(result))))
        problems = problems_of(result)
        for number, problem in enumerate(problems):
            if sum(map(len, blocks)) > MOST_CHARACTERS:
                blocks.append(
                    tr_n(
                        "`grader check` shows {count:,} more problem.",
                        "`grader check` shows {count:,} more problems.",
                        len(problems) - number,
                    )
                )
                break
            headline, _, rest = describe(problem).partition("\n")
            blocks += [f"## {_text(headline.replace('  ', ': ', 1))}", _code(rest)]
        return "\n\n".join([*blocks, tr("## Checks"), "\n".join(_table(result))]) + "\n"


def _table(result: Result) -> Iterator[str]:
    yield tr("| function | check | verdict | points |")
    yield "| --- | --- | --- | ---: |"
    for check in result.checks:
        earned = "–" if result.score is None and check.status != "passed" else points(check.score)
        cells = f"`{check.function}`", _text(check.title), verdict_of(check)
        yield f"| {' | '.join(cells)} | {earned} / {points(check.max_score)} |"


def _text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|~&$#]", r"\\\g<0>", one_line(text))


def _code(text: str) -> str:
    text = shortened(text, LONGEST_BLOCK)
    fence = "`" * (1 + max(map(len, ["``", *re.findall("`+", text)])))
    return f"{fence}text\n{text}\n{fence}"
