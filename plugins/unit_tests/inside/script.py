"""The steps that a test takes with the student's code, kept so that they can be pasted."""

import keyword
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from itertools import count
from types import ModuleType
from typing import Any

from .ownership import is_mock
from .sharing import is_container
from .stand_ins import is_stand_in
from .writing import Writer, form_of

_RESULT = re.compile("\0([0-9]+)\0")  # Stands for the result of the step with that number.
_MOST_LINES, _FEW_LINES, _MOST_KEPT = 40, 8, 5_000
_MOST_SEARCHED = 200  # Parts of one result, for objects that later steps may use.


@dataclass(eq=False)
class Step:
    text: str = ""
    number: int = -1
    imports: set[tuple[str, str]] = field(default_factory=set)
    definitions: list[str] = field(default_factory=list)  # Of the test's own that it uses.
    is_abridged: bool = False
    target: object = None
    name: str = ""
    args: Any = ()
    changeable: tuple[object, ...] = ()  # The arguments that the call could have changed.
    result: Any = None
    shown: str = ""  # The result, as it was when it came.
    error: BaseException | None = None
    items: list[Any] = field(default_factory=list)  # Of a run of `next`.

    def needs(self) -> set[int]:
        return set(map(int, _RESULT.findall(self.text)))


class Script:
    def __init__(self, given: list[str], record: Callable[[Step, bool], None]) -> None:
        """`record` is told of each step before it is taken, and again after."""
        self._given, self._record = given, record
        self._steps: dict[int, Step] = {}
        self._numbers = count()
        self._known: dict[int, str] = {}  # The expression for each object, by its id.
        self.origins: dict[int, tuple[str, str]] = {}  # The module and name of some of those.
        self._modules: dict[int, str] = {}
        self.begin()

    def begin(self) -> None:
        self._start = next(self._numbers)
        self._set_up: int | None = None  # Where this test's first example began.
        self.used: set[str] = set()  # The top-level names.
        self.last: Step | None = None
        self.has_passed_values = False

    def next_example(self) -> None:
        if self._set_up is None:
            self._set_up = next(self._numbers)
        while self._steps and next(reversed(self._steps)) > self._set_up:
            self._steps.popitem()

    def surrounded(self, name: str, args: tuple[Any, ...]) -> None:
        if name == "seed" and self._set_up is None:
            self._keep(Step(f"random.seed({args[0]!r})", imports={("random", "")}))
        elif name == "surround" and args[1]:
            self.patched([f"{p.replace(':', '.')}.{member}{_gives(v)}" for p, member, v in args[1]])

    def patched(self, names: list[str]) -> None:
        last = self.last
        self._keep(Step(f"# mock.patch: {', '.join(names)}", is_abridged=True))
        self.last = last

    def name_of(self, target: object) -> str:
        return (
            self.origins.get(id(target), ("", type(target).__name__))[1] or self._known[id(target)]
        )

    def add(self, target: object, name: str, args: Any, kwargs: dict[str, Any]) -> Step:
        writer = Writer(self._known, self._given)
        step = Step(target=target, name=name, args=None if kwargs else args)
        step.changeable = tuple(filter(is_container, (*args, *kwargs.values())))
        if name == "run":
            step.text = _command(*args[1:])
        elif name != "import":
            written = [
                *map(writer.write, args),
                *(f"{k}={writer.write(v)}" for k, v in kwargs.items()),
            ]
            step.text = form_of(name, writer.write(target), written, args and args[0])
        self.has_passed_values |= name not in ("import", "member") and bool(args or kwargs)
        step.imports, step.is_abridged = writer.imports, writer.is_abridged
        step.definitions = writer.definitions
        for each in (target, *args, *kwargs.values()):
            if origin := self.origins.get(id(each)):
                step.imports.add(origin)
                self.used.add(origin[1])
        if name == "__next__" and self.last and self.last.text == step.text:
            return self.last
        self._record(step, False)
        return self._keep(step)

    def _keep(self, step: Step) -> Step:
        step.number = next(self._numbers)
        self._steps[step.number] = step
        if step.text:
            self.last = step
        if len(self._steps) > 2 * _MOST_KEPT:
            steps = [*self._steps.items()]
            self._steps = dict(steps[: _MOST_KEPT // 5] + steps[-_MOST_KEPT:])
        return step

    def finish(self, step: Step, *, has_objects: bool) -> None:
        result = step.result
        if step.name == "member" and type(result) is tuple and len(result) == 2:
            is_method, result = result
            if is_method is True or self._is_definition(step, result):
                return self._drop(step)
        if step.name == "import" or (step.name == "__iter__" and result is step.target):
            if step.name == "import" and not step.error:
                self._name_module(result, *step.args)
            return self._drop(step)
        if step.name == "__next__" and not step.error and len(step.items) < _MOST_KEPT:
            step.items.append(result)
        shown = step.items if step.name == "__next__" else result
        is_ended = isinstance(step.error, StopIteration) and step.name == "__next__"
        if step.name == "run" and not step.error:
            shown = result[1].decode(errors="replace")
        if is_ended or not step.error:
            step.shown = "" if len(step.items) > 1 and not is_ended else self.shown(shown)
        self._record(step, True)
        if has_objects and not step.error:
            index = f"[{len(step.items) - 1}]" if step.items else ""
            for part, path in _objects_in(result, f"\0{step.number}\0{index}"):
                if id(part) not in self._known or self._is_gone(self._known[id(part)]):
                    self._known[id(part)] = path
        return None

    def shown(self, value: object) -> str:
        return Writer({}, self._given).write(value)

    def _is_gone(self, expression: str) -> bool:
        return any(int(number) not in self._steps for number in _RESULT.findall(expression))

    def _name_module(self, module: object, name: str) -> None:
        self._modules[id(module)] = self._known[id(module)] = name
        self.origins[id(module)] = name, ""

    def _is_definition(self, step: Step, value: object) -> bool:
        """A function or a class is imported, and takes no step."""
        if not (module := self._modules.get(id(step.target))):
            return False
        self.used.add(name := step.args[0])
        if not (is_stand_in(value) and callable(value)) and not isinstance(
            value, type | ModuleType
        ):
            return False
        if id(value) not in self.origins:
            self._known[id(value)], self.origins[id(value)] = name, (module, name)
        return True

    def _drop(self, step: Step) -> None:
        self._steps.pop(step.number, None)
        latest = next(reversed(self._steps.values()), None)
        self.last = latest if latest and latest.number > self._start else None

    def written(self, *, with_earlier: bool = False) -> tuple[str, bool]:
        """Write the latest steps, and those that they depend on. Say whether it is abridged."""
        own = [s for n, s in self._steps.items() if s.text and (with_earlier or n > self._start)]
        own = [s for s in own[:-1] if not _only_reads(s)] + own[-1:]
        if len(own) > _FEW_LINES and not with_earlier:  # Most likely a table of unrelated calls.
            own = [s for s in own[:-1] if s.result is None and not s.error] + own[-1:]
        chosen = self._with_needs(own)
        is_cut = len(chosen) > _MOST_LINES
        kept = (
            self._with_needs(chosen[-_MOST_LINES:], changes=False)[-2 * _MOST_LINES :]
            if is_cut
            else chosen
        )
        names = _variables(kept, {name or module for step in kept for module, name in step.imports})
        lines = [line for step in kept for line in _lines(step, names, is_last=step is kept[-1])]
        imports = sorted({pair for step in kept for pair in step.imports})
        heading = [f"from {m} import {name}" if name else f"import {m}" for m, name in imports]
        heading += dict.fromkeys(text for step in kept for text in step.definitions)
        return "\n".join([*heading, *lines]), is_cut or any(step.is_abridged for step in kept)

    def _with_needs(self, steps: list[Step], *, changes: bool = True) -> list[Step]:
        """Add the steps that made their objects, and any that may have changed those since."""
        chosen = {step.number for step in steps}
        while True:
            needed = {n for number in chosen for n in self._steps[number].needs()} & {*self._steps}
            users = {n for n, step in self._steps.items() if changes and step.needs() & needed}
            if needed | users <= chosen:
                return [self._steps[number] for number in sorted(chosen)]
            chosen |= needed | users


def _gives(patch: object) -> str:
    """Say what a mock has yet to answer, such as the lines that stand for a user's typing."""
    with suppress(Exception):
        fields = vars(patch) if is_mock(patch) else {}
        effects: Any = fields.get("_mock_side_effect")
        if type(effects) in (type(iter([])), type(iter(()))):
            return f" gives {Writer({}, ()).write([*copy(effects)])} in turn"
        if type(answer := fields["_mock_return_value"]) in (str, int, float, bool, list):
            return f" gives {Writer({}, ()).write(answer)}"
    return ""


def _only_reads(step: Step) -> bool:
    return step.name == "member" and not step.error


def _command(arguments: tuple[str, ...], given: bytes) -> str:
    typed = "".join(f"\n{line}" for line in given.decode(errors="replace").splitlines()[:20])
    return f"$ python {' '.join(arguments)}{typed}"


def _objects_in(value: object, path: str) -> Iterator[tuple[object, str]]:
    waiting = [(value, path)]
    for part, trail in waiting:
        if is_stand_in(part):
            yield part, trail
        elif type(part) in (list, tuple, dict) and len(waiting) < _MOST_SEARCHED:
            pairs = part.items() if type(part) is dict else enumerate(part)  # type: ignore[arg-type]
            waiting += [(v, f"{trail}[{k!r}]") for k, v in pairs if type(k) in (int, str)]


def _variables(steps: list[Step], taken: set[str]) -> dict[int, str]:
    """Name each result that a later step uses, after its class."""
    names: dict[int, str] = {}
    needed = {number for step in steps for number in step.needs()}
    for step in (each for each in steps if each.number in needed):
        value = step.result[1] if step.name == "member" else step.result
        words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", type(value).__name__).lower()
        is_usable = is_stand_in(value) and words.isidentifier() and not keyword.iskeyword(words)
        stem = words if is_usable and not step.items else "result"
        options = (f"{stem}{n if n > 1 else ''}" for n in count(1))
        names[step.number] = next(n for n in options if n not in taken and n not in names.values())
    return names


def _lines(step: Step, names: dict[int, str], *, is_last: bool) -> list[str]:
    text = _RESULT.sub(lambda found: names.get(int(found[1]), "…"), step.text)
    has_failed = step.error is not None
    if step.name == "__next__" and isinstance(step.error, StopIteration):
        text, has_failed = f"list({text.removeprefix('next(')}", False
    elif step.items[1:] or (step.items and step.number in names):
        text = f"[{text} for _ in range({len(step.items) + has_failed})]"
    if step.number in names:
        text = f"{names[step.number]} = {text}"
    if has_failed and not is_last:
        return [f"try: {text}", f"except Exception: pass  # {type(step.error).__name__}", ""]
    return [text]
