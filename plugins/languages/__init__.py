"""The plugin that builds and runs programs in Python, C, C++ and Java."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grader import hookimpl

if TYPE_CHECKING:
    from grader import Language


@hookimpl
def grader_languages() -> list[Language]:
    from .c_family import CPP, C
    from .java import JAVA
    from .python import PYTHON

    return [PYTHON, C, CPP, JAVA]
