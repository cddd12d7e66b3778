"""What functions and classes share, on the author's side."""

import inspect
import textwrap
import typing
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from grader._authoring.answering import Answerer, refuse
from grader._authoring.authoring import Authoring
from grader._authoring.declarations import Class, Function
from grader._authoring.starters import translated_starter
from grader._model.suite import StoredCase, StoredPython, Suite
from grader._model.values.shapes import Shape, from_annotation
from grader._support.translation import tr

CONSTANTS = ("None", "0", "True", "False", "[]")


@dataclass(frozen=True)
class PythonAnswerer(Answerer):
    function: Function | Class

    def verify_model(self, raises: Sequence[object]) -> None:
        model = self.function.model
        if not callable(model) or not getattr(model, "__name__", "").isidentifier():
            refuse(self.assignment, "", f"{model!r} is no model; pass a function from solution.py")
        for each in filter(None, raises):
            if not (isinstance(each, type) and issubclass(each, BaseException)):
                problem = "raises must be an exception class, such as ValueError"
                refuse(self.assignment, self.function.name, problem)

    def stored(self, cases: Sequence[StoredCase], **own: Any) -> StoredPython:
        outline: StoredPython = self.outline()
        has_oracles = any('{"q":' in case.args for case in cases)
        return replace(outline, tolerance=self.function.tolerance, has_oracles=has_oracles, **own)

    def annotated(self, function: object, key: str) -> Shape | None:
        with suppress(NameError, TypeError, KeyError):  # Some names exist only for a type checker.
            return from_annotation(typing.get_type_hints(function)[key], self.given)
        return None


class PythonAuthoring(Authoring):
    has_mutants = True

    def starters(self, suite: Suite) -> dict[str, str]:
        stubs = (f.starter for f in suite.stored.functions if isinstance(f, StoredPython))
        return super().starters(suite) or {".py": "\n\n".join(map(translated_starter, stubs))}

    def usual_statement(self, suite: Suite) -> str:
        task = tr("Write `{name}.py`:", name=self.assignment.name)
        return f"{task}\n\n```python\n{self.starters(suite)['.py']}```"


def stub(header: str, model: Any) -> str:
    return (
        f"{header}\n{textwrap.indent(docstring_of(model), '    ')}    raise NotImplementedError\n"
    )


def docstring_of(model: Any) -> str:
    summary = inspect.cleandoc(model.__doc__ or "").partition("\n\n")[0]
    return summary and (
        f"{summary!r}\n" if '"' in summary or "\\" in summary else f'"""{summary}"""\n'
    )
