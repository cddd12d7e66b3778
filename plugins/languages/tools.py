"""What the compiled languages share: finding a tool, and reading code and versions."""

import os
import re
import shutil
from collections.abc import Collection
from pathlib import Path

from grader import GraderFault
from grader.translation import tr

_NOT_CODE = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z)'
    r"""|"(?:\\.|[^"\\\n])*+"?|'(?:\\.[0-9a-fA-F]{0,8}|[^'\\\n])'""",
    re.DOTALL,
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


def code_of(text: str) -> str:
    """Blank out comments, strings and characters."""
    return _NOT_CODE.sub(" ", text)


def version_among(written: str, known: Collection[str], language: str) -> str:
    """Read `20`, `C++20` or `gnu++20` as 20. Nothing written is no version."""
    number = re.sub(r"(?i)^(gnu|c|java|jdk)[ +]*", "", written.strip())
    if written and number not in known:
        raise ValueError(f"{language} has no version {written!r}; choose from {', '.join(known)}")
    return number
