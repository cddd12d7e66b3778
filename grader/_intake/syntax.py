"""The syntax of a file, going by its name."""

from collections.abc import Iterator

from grader._plugins.languages import languages
from grader._support.tokens import PYTHON, Highlight, Syntax

from .names import is_python, suffix_of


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
