"""The code in a submission as text, with its language and its syntax."""

from collections.abc import Iterator
from contextlib import suppress

from grader._model.submission import Submission, Ungradable
from grader._plugins.languages import Language, languages
from grader._support.text import text_of
from grader._support.tokens import PYTHON, Highlight, Syntax
from grader._support.translation import tr

from . import names
from .archives import MB
from .names import is_python, suffix_of
from .python.choosing import is_from_a_kit

MAX_TOTAL_BYTES = 2 * MB


def language_of(file: str) -> Language | None:
    """Its own spelling of a suffix comes first, as `.C` is C++."""
    suffix = names.suffix_of(file)
    spellings = suffix, suffix.lower()
    return next((e for s in spellings for e in languages().values() if s in e.suffixes), None)


def goes_with(main: str, file: str) -> bool:
    language = language_of(main)
    return language is not None and (
        language_of(file) == language or names.suffix_of(file).lower() in language.other_suffixes
    )


def code_texts(submission: Submission) -> dict[str, str | None]:
    files = {file: content for file, content in submission.files.items() if names.suffix_of(file)}
    if sum(map(len, files.values())) > MAX_TOTAL_BYTES:
        problem = tr("the submission has more than {limit} MB of code", limit=MAX_TOTAL_BYTES // MB)
        raise Ungradable("error", problem)
    texts = {file: source_text(content) for file, content in files.items()}
    return {file: text for file, text in texts.items() if not is_from_a_kit(file, text or "")}


def readable_code(submission: Submission) -> dict[str, str]:
    """Give what a marker can still read, and `similar` compare, of work that cannot be run."""
    with suppress(Ungradable):
        return {file: text for file, text in code_texts(submission).items() if text}
    return {}


def source_text(content: bytes) -> str | None:
    """An unknown encoding mostly spoils only comments, so the code is still compiled."""
    text = text_of(content) or content.decode(errors="replace")
    if "\0" in text:
        return None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def syntax_of(file: str) -> Syntax:
    """A file that no language claims can only have been graded as Python."""
    if not is_python(file):
        suffix = suffix_of(file).lower()
        for language in languages().values():
            if suffix in map(str.lower, (*language.suffixes, *language.other_suffixes)):
                return language.syntax
    return PYTHON


def highlighted(file: str, source: str) -> Iterator[Highlight]:
    """Split all of `source` into pairs of a kind and a text, going by the name of its `file`.

    The kinds are comment, docstring (any in triple quotes), string, constant, keyword, directive
    (such as #include), name (of what is being defined) and "" for the rest. Nothing is escaped.

    >>> [span for span in highlighted("a.py", "def f(): return 1") if span[0]]
    [('keyword', 'def'), ('name', 'f'), ('keyword', 'return'), ('constant', '1')]
    """
    return syntax_of(file).spans(source)
