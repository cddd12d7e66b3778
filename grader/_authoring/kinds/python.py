"""What functions and classes share, on the author's side."""

import copy
import inspect
import random
import sys
import textwrap
import typing
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from grader._assignments.modules import students_module
from grader._authoring.answering import Answerer, refuse
from grader._authoring.authoring import Authoring, authoring_for
from grader._authoring.catalogue import Entry
from grader._authoring.declarations import Class, Function, as_tuple
from grader._authoring.starters import as_statement
from grader._model.assignment import GIVEN_FILES, HANDED_OUT
from grader._model.submission import Submission
from grader._model.suite import Setup, StoredCase, StoredPython, Suite
from grader._model.values.codec import ORACLE, NotPlain, encode
from grader._model.values.shapes import Shape, from_annotation
from grader._plugins.kinds import other_languages

_set_up: dict[object, tuple[Any, ...]] = {}  # The latest arguments of each function that sets up.
CONSTANTS = ("None", "0", "True", "False", "[]")


@dataclass(frozen=True)
class PythonAnswerer(Answerer):
    function: Function | Class

    @property
    def raises(self) -> tuple[type[Exception], ...]:
        return as_tuple(self.function.raises)

    @property
    def setup(self) -> tuple[Any, ...]:
        """The function that is called first, and its arguments."""
        return as_tuple(self.function.setup)

    def verify_model(self) -> None:
        assignment, model = self.assignment, self.function.model
        if not _is_named(model):
            advice = "pass a function from solution.py"
            if isinstance(model, str):
                advice += ", or, if it is in another language, list that in the setting `languages`"
            refuse(assignment, "", f"{model!r} is no model; {advice}")
        name = self.function.name
        if not all(isinstance(k, type) and issubclass(k, BaseException) for k in self.raises):
            refuse(assignment, name, "raises must be an exception class, such as ValueError")
        if self.function.messages and not self.raises:
            refuse(assignment, name, "messages compares those of exceptions; add raises=...")
        if self.setup and not _is_named(self.setup[0]):
            refuse(assignment, name, 'write setup=load_data, or setup=(load_data, "words.txt")')
        for each in (model, *self.setup[:1]) if assignment.solution_modules() else ():
            if not students_module(assignment, each):
                refuse(assignment, name, f"{each.__name__} is in no module of solution/; move it")

    def outline(self) -> Any:
        module, setup = partial(students_module, self.assignment), None
        if self.setup:
            first, *args = self.setup
            try:
                setup = Setup(module(first), first.__name__, encode(args))
            except NotPlain as error:
                refuse(self.assignment, self.function.name, f"setup has {error}; use plain data")
        return replace(
            super().outline(),
            modules=tuple(self.assignment.solution_modules()),
            module=module(self.function.model),
            setup=setup,
        )

    @contextmanager
    def asking(self, key: str, args: str) -> Iterator[None]:
        with super().asking(key, args):
            if self.setup and _set_up.get(self.setup[0]) != self.setup[1:]:
                self.setup[0](*copy.deepcopy(self.setup[1:]))
                _set_up[self.setup[0]] = self.setup[1:]
                random.seed(0)
            yield

    def stored(self, cases: Sequence[StoredCase], **own: Any) -> StoredPython:
        outline: StoredPython = self.outline()
        return replace(
            outline,
            tolerance=self.function.tolerance,
            has_oracles=any(ORACLE in case.args for case in cases),
            needs=tuple(self._needs()),
            **own,
        )

    def _needs(self) -> Iterator[tuple[str, str]]:
        """Write the author's own exception classes, bases first, and a stub of what sets up."""
        module, home = partial(students_module, self.assignment), self.function.model.__module__
        beside = vars(sys.modules[home]).values() if home in sys.modules else ()
        named = [k for k in beside if isinstance(k, type) and k.__module__ == home]
        for kind in dict.fromkeys(b for k in (*self.raises, *named) for b in k.__mro__[::-1]):
            if not issubclass(kind, BaseException) or kind.__module__ == "builtins":
                continue
            if kind.__module__ == home or module(kind):
                bases = ", ".join(base.__name__ for base in kind.__bases__)
                body = textwrap.indent(docstring_of(kind) or "pass\n", "    ")
                yield module(kind), f"class {kind.__name__}({bases}):\n{body}"
            if kind.__module__ != home and (origin := self._origin(kind)):
                yield module(self.function.model), f"from {origin} import {kind.__name__}\n"
        for first in self.setup[:1]:
            header = f"def {first.__name__}({', '.join(inspect.signature(first).parameters)}):"
            yield module(first), stub(header, first)

    def _origin(self, kind: type) -> str:
        """Name the module from which students import a class, if they can."""
        if kind.__module__.partition(".")[0] in sys.stdlib_module_names:
            return kind.__module__
        name = kind.__module__.partition(".")[2].removeprefix(f"{GIVEN_FILES}.")
        is_given = name in (*HANDED_OUT, *self.assignment.given_modules())
        return name if is_given else students_module(self.assignment, kind)

    def annotated(self, function: object, key: str) -> Shape | None:
        with suppress(NameError, TypeError, KeyError):  # Some names exist only for a type checker.
            return from_annotation(typing.get_type_hints(function)[key], self.given)
        return None


class PythonAuthoring(Authoring):
    """Each other language that is allowed adds its own files."""

    has_mutants = True

    @property
    def _others(self) -> dict[str, Authoring]:
        languages = other_languages(self.assignment.settings, "function")
        return {each: authoring_for(self.assignment, "function", each) for each in languages}

    def entry(self, path: Path, names: Collection[str]) -> Entry | None:
        found = (other.entry(path, names) for other in self._others.values())
        return super().entry(path, names) or next(filter(None, found), None)

    def model(self, function: StoredPython, names: Collection[str]) -> Entry:
        other = self._others.get(function.model_language)
        return other.model(function, names) if other else super().model(function, names)

    def submission(self, entry: Entry) -> Submission:
        other = self._others.get(entry.language)
        return other.submission(entry) if other else super().submission(entry)

    def starters(self, suite: Suite) -> dict[str, str]:
        found = self._own_starters(suite)
        for other in self._others.values():
            found |= other.starters(suite)
        return found

    def limits(self, suite: Suite) -> list[str]:
        return [line for other in self._others.values() for line in other.limits(suite)]

    def attachments(self, suite: Suite) -> dict[str, bytes]:
        found = super().attachments(suite)
        for other in self._others.values():
            found = other.attachments(suite) | found
        return found

    def plugins(self, kind: str) -> list[str]:
        added = (each for other in self._others.values() for each in other.plugins(kind))
        return [*super().plugins(kind), *added]

    def stubs(self, function: StoredPython) -> list[tuple[str, str]]:
        return [*function.needs, (function.module, function.starter)]

    def usual_statement(self, suite: Suite) -> str:
        return as_statement(suite, self._own_starters(suite))

    def _own_starters(self, suite: Suite) -> dict[str, str]:
        return super().starters(suite) if self.assignment.settings.allows_python else {}


def _is_named(model: object) -> bool:
    return callable(model) and getattr(model, "__name__", "").isidentifier()


def idle_setup(function: StoredPython) -> str:
    return f"def {function.setup.name}(*_): pass\n" if function.setup else ""


def stub(header: str, model: Any) -> str:
    return (
        f"{header}\n{textwrap.indent(docstring_of(model), '    ')}    raise NotImplementedError\n"
    )


def docstring_of(model: Any) -> str:
    summary = inspect.cleandoc(model.__doc__ or "").partition("\n\n")[0]
    return summary and (
        f"{summary!r}\n" if '"' in summary or "\\" in summary else f'"""{summary}"""\n'
    )
