"""Writing a case as Java that compiles when it is pasted into the student's own class."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from grader.provisional.kinds import Ref, StoredPython, Thrown, parts
from grader.provisional.scripts import MAIN, NEW, action_of, show_briefly, starts_itself
from grader.translation import tr

from ..languages.tools import SYNTAX
from .literals import Literals
from .names import camel
from .outline import Member
from .signatures import names_of, own, wanted
from .sources import Sources
from .value_types import boxed, type_for

_MOST_PARTS = 3_000  # Of one argument that is written whole.
_MOST_STEPS, _AT_EACH_END = 300, 10  # That are shown whole, and of a longer script.


class Writer:
    """Writes one case, and says whether it is abridged. Values take the student's own types."""

    def __init__(self, sources: Sources, function: StoredPython, mark: str = "") -> None:
        """`mark` ends the name of each object that a script keeps."""
        self._sources, self._function, self._mark = sources, function, mark
        self._home = sources.homes[function.name]
        self._lines: list[str] = []
        self._literals = Literals(sources, self._home.file, self._lines)
        self._types: Mapping[str, str] = {}  # What the class's type variables stand for.
        self._kept: dict[str, str] = {}
        self._is_abridged = False

    def call(self, args: Sequence[Any]) -> tuple[str, bool]:
        method, owner = self._method(self._function.name, args), self._home.written_as
        target = owner if method.has("static") else f"new {owner}()"
        call = f"{target}.{method.name}({self._arguments(method, args)});"
        return "\n".join([*self._lines, call]), self._is_abridged

    def script(self, steps: Sequence[Any], results: Sequence[Any]) -> tuple[str, bool]:
        """`results` are the model's, as far as the student's agree with them."""
        throws = [type(result) is Thrown for result in results] + [False] * len(steps)
        taken = [
            *([] if starts_itself(steps) else [((NEW,), False)]),
            *zip(steps, throws, strict=False),
        ]
        left_out = len(taken) - 2 * _AT_EACH_END if len(taken) > _MOST_STEPS else 0
        del taken[_AT_EACH_END : _AT_EACH_END + left_out]
        calls = [(self._method(action_of(s[0]).method, s[1:]), s[1:]) for s, _ in taken]
        self._types = _stood_for(self._home.type.type_variables, calls)
        for number, (step, is_thrown) in enumerate(taken):
            if left_out and number == _AT_EACH_END:
                self._lines.append(tr("// … {count:,} more steps", count=left_out))
            self._lines.append(self._statement(step, is_thrown))
        return "\n".join(self._lines), self._is_abridged or bool(left_out)

    def _statement(self, step: Sequence[Any], is_thrown: bool) -> str:
        (kept_as, target, name), owner = action_of(step[0]), self._home.written_as
        args = [Ref(self._kept.get(a.name, a.name)) if type(a) is Ref else a for a in step[1:]]
        method, chosen = self._method(name, args), ", ".join(self._types.values())
        if name == NEW:
            declared, called = (
                (f"{owner}<{chosen}>", f"new {owner}<>") if chosen else (owner, f"new {owner}")
            )
        else:
            declared, called = "var", f"{self._kept.get(target, target)}.{method.name}"
        call = f"{called}({self._arguments(method, args)})"
        if is_thrown:
            return f"try {{ {call}; }} catch (Exception expected) {{}}"
        if kept_as in self._kept:
            return f"{self._kept[kept_as]} = {call};"
        if kept_as:
            self._kept[kept_as] = self._variable(kept_as)
            return f"{declared} {self._kept[kept_as]} = {call};"
        is_listed = re.match(r"(?:[\w.]+\.)?Iterator\b", method.returns)
        return f"{call}.forEachRemaining(System.out::println);" if is_listed else f"{call};"

    def _variable(self, kept_as: str) -> str:
        owner = self._home.type.name
        name = owner[0].lower() + owner[1:] if kept_as == MAIN else camel(kept_as)
        is_taken = name == owner or name in SYNTAX.keywords
        return (f"my{name.title()}" if is_taken else name) + self._mark

    def _method(self, name: str, args: Sequence[Any]) -> Member:
        """Find the student's own, or else the one that is wanted."""
        known = *own(self._sources, self._function, name), *wanted(self._function, name)
        fitting = (each for each in known if len(each.parameter_types) == len(args))
        return next(fitting, Member("", names_of(self._function, name)[0]))

    def _arguments(self, method: Member, args: Sequence[Any]) -> str:
        types, written = {**self._types, **_stood_for(method.type_variables, [(method, args)])}, []
        for value, declared in zip(args, method.parameter_types or [""] * len(args), strict=True):
            declared = re.sub(r"[\w$]+", lambda word: types.get(word[0], word[0]), declared)
            is_long = sum(1 for _ in parts(value)) > _MOST_PARTS
            written.append(show_briefly(value) if is_long else self._literals.of(value, declared))
            self._is_abridged |= is_long
        return ", ".join(written)


def _stood_for(
    variables: Sequence[str], calls: Iterable[tuple[Member, Sequence[Any]]]
) -> dict[str, str]:
    """Choose a type for each type variable, by the values that it takes in these calls."""
    seen: dict[str, list[Any]] = {name: [] for name in variables}
    for method, args in calls if seen else ():
        for declared, value in zip(method.parameter_types, args, strict=False):
            is_held = declared not in seen and isinstance(value, list | tuple | set)
            name = re.sub(r"^\w+<(\w+)>$|\[\]$", r"\1", declared) if is_held else declared
            seen.get(name, []).extend(e for e in (value if is_held else [value]) if e is not None)
    return {name: boxed(type_for(values, lists=True)) for name, values in seen.items()}
