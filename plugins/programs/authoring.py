"""A program's catalogue, starters and handout."""

import re
from collections.abc import Collection
from pathlib import Path

from grader import Submission, Suite, read_submission
from grader.provisional.authoring import Authoring, Entry
from grader.provisional.kinds import installed, language_of, source_text
from grader.provisional.support import syntax_of
from grader.translation import local_number, tr

from .stored import StoredProgram, allowed_languages, time_factor

_OUTPUTS = ("0", "1", "-1", "YES", "NO")
_COMMENT_MARKS = re.compile(r'(?m)^\s*(?://+|#!.*|#|-- |\* |/\*+|""")|(?:\*/|""")\s*$')


class ProgramAuthoring(Authoring):
    hint_form = "a comment"

    def entry(self, path: Path, names: Collection[str]) -> Entry | None:
        return _entry(path, names) if language_of(path.name) else None

    def model(self, function: StoredProgram, names: Collection[str]) -> Entry:
        return _entry(self.assignment.folder / function.model, names)

    def submission(self, entry: Entry) -> Submission:
        own = {entry.path.name: entry.source.encode()}
        named = read_submission(entry.path).files if entry.path.is_file() else {}
        return Submission(entry.name, named | own, main=entry.path.name)

    def constants(self, function: StoredProgram) -> dict[str, str]:
        return {f"print {output}": f"print({output!r})\n" for output in _OUTPUTS}

    def starters(self, suite: Suite) -> dict[str, str]:
        return program_of(suite).starters

    def usual_statement(self, suite: Suite) -> str:
        return tr("Write a program that reads standard input.")

    def limits(self, suite: Suite) -> list[str]:
        settings, function = self.assignment.settings, program_of(suite)
        limits = settings.limits
        seconds = sorted(
            {(c.seconds or limits.seconds) * limits.time_scale for c in function.checks}
        )
        lines = [
            "",
            tr("## Limits"),
            "",
            tr("| language | seconds for each run | memory |"),
            "| --- | --- | --- |",
        ]
        for language in allowed_languages(settings):
            factor = time_factor(language, settings, function.paces)
            times = " / ".join(local_number(f"{each * factor:g}") for each in seconds)
            lines.append(
                f"| {language.title} | {times} | {local_number(f'{limits.memory_mb:,}')} MB |"
            )
        scaling = tr("A slower computer gets more time in proportion, and no computer gets less.")
        return [*lines, "", scaling]

    def plugins(self, kind: str) -> list[str]:
        return [*super().plugins(kind), __package__, *installed().providers("grader_languages")]


def program_of(suite: Suite) -> StoredProgram:
    (program,) = suite.stored.functions
    assert isinstance(program, StoredProgram)
    return program


def _entry(path: Path, names: Collection[str]) -> Entry:
    source = source_text(path.read_bytes()) or ""
    return Entry(path, _leading_comment(path.name, source), tuple(names), source)


def _leading_comment(file: str, source: str) -> str:
    """Read a known mistake's hint: a docstring, a block comment, or comments on adjacent lines."""
    text, end = "", 0
    for token in syntax_of(file).tokens(source):
        is_next = not text or source.count("\n", end, token.start()) == 1
        if token.lastgroup not in ("comment", "docstring") or not is_next:
            break
        text, end = f"{text}\n{token[0]}", token.end()
    return " ".join(_COMMENT_MARKS.sub("", text).split())
