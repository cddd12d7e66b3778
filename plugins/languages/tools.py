"""What the compiled languages share: their syntax, finding a tool, and reading versions."""

import os
import re
import shutil
from collections.abc import Collection
from pathlib import Path

from grader import GraderFault, Syntax
from grader.translation import tr

_KEYWORDS = """
    abstract assert auto bool boolean break byte case catch char class const continue default delete
    do double else enum extends false final finally float for goto if implements import instanceof
    int interface long namespace new null nullptr operator package private protected public return
    short signed sizeof static struct super switch template this throw throws true try typedef
    typename union unsigned using var virtual void while
"""
# C, C++ and Java share it, so that a copy in one of them is found in another.
SYNTAX = Syntax(
    frozenset(_KEYWORDS.split()),
    comment=r"//[^\n]*+|/\*.*?(?:\*/|\Z)",
    string=rf'""".*?(?:"""|\Z)|{Syntax().string}',
    directive=r"# *+(?:include|pragma)(?:(?!//|/\*)[^\n])*+",
)
_WRAPPERS = ("ccache", "sccache", "distcc")  # They need a cache or a network.


def find_tool(language: str, *names: str) -> Path:
    """Return the first of these that is on the PATH."""
    for name in names:
        for folder in filter(os.path.isabs, os.get_exec_path()):
            found = shutil.which(name, path=folder)
            if found and Path(found).resolve().name not in _WRAPPERS:
                return Path(found)
    raise GraderFault(
        tr(
            "{language} needs {tool}, which is not installed here or not on the PATH",
            language=language,
            tool=names[0],
        )
    )


def version_among(written: str, known: Collection[str], language: str) -> str:
    """Read `20`, `C++20` or `gnu++20` as 20. Nothing written is no version."""
    number = re.sub(r"(?i)^(gnu|c|java|jdk)[ +]*", "", written.strip())
    if written and number not in known:
        raise ValueError(f"{language} has no version {written!r}; choose from {', '.join(known)}")
    return number
