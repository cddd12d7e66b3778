"""Values in a case that stand for something else. Standard library only, for the worker."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from grader._support.translation import tr


@dataclass(frozen=True)
class Ref:
    """In a script, an argument that is the object kept as `name`. The first one is "self"."""

    name: str

    def __repr__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Thrown:
    """The result of a step that raised one of the exceptions that it may."""

    name: str

    def __repr__(self) -> str:
        return tr("raises {name}", name=self.name)


@dataclass(frozen=True, eq=False)
class Oracle:
    """An argument that students call, and cannot look inside.

    A call `oracle(*question)` is answered in the grader by `function(secret, *question)`, which is
    in judges.py and may raise `Wrong`. With a `budget`, more calls than that fail the case.
    """

    function: Callable[..., Any] | str
    secret: Any = None
    _: KW_ONLY
    budget: int | None = None

    @property
    def name(self) -> str:
        return str(getattr(self.function, "__name__", self.function))


MARKERS = (Ref, Thrown, Oracle)
