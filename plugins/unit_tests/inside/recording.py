"""Recording the model's plain calls. The search for a line replays them, with no test at hand."""

from collections import Counter, OrderedDict, defaultdict
from typing import Any

from grader.provisional.values import NotPlain, encode, thrown

from .script import Step

_MOST_CASES, _MOST_STEPS, _LONGEST = 40, 60, 3_000  # For one test; for one object; characters.
_CONTAINERS = {list, tuple, set, frozenset, dict, Counter, defaultdict, OrderedDict}
_PLAIN = {type(None), bool, int, float, str, bytes, *_CONTAINERS}


def encoded(value: Any, longest: int = _LONGEST) -> str:
    """Raises NotPlain, and asks nothing of a stand-in."""
    waiting = [value]
    for part in waiting:
        if type(part) not in _PLAIN or len(waiting) > longest:
            raise NotPlain("")
        if type(part) in _CONTAINERS:
            waiting += [*part, *part.values()] if isinstance(part, dict) else part
    return encode(value, limit=longest)


class Recorder:
    """A function's case is one call. A class's is the steps taken on one object, while plain."""

    def __init__(self) -> None:
        self.origins: dict[int, tuple[str, str]] = {}
        self.begin()

    def begin(self) -> None:
        self._calls: list[tuple[tuple[str, str], str, str, str]] = []
        self._scripts: list[tuple[tuple[str, str], list[str], list[str]]] = []
        self._open: dict[int, int] = {}  # The script of each object, by its id.
        self._args: str | None = None
        self._properties: set[str] = set()

    def __call__(self, step: Step, is_taken: bool) -> None:
        if not is_taken:
            try:
                self._args = None if step.args is None else encoded([*step.args])
            except NotPlain:
                self._args = None
            return
        try:
            self._record(step)
        except NotPlain:
            for each in (step.target, *(step.args or ())):
                self._open.pop(id(each), None)

    def _record(self, step: Step) -> None:
        origin, args = self.origins.get(id(step.target)), self._args
        if args is None or step.name in ("__iter__", "__next__"):
            raise NotPlain("")
        error = step.error and thrown(type(step.error), step.error, False)
        if origin and step.name == "__call__" and len(self._calls + self._scripts) < _MOST_CASES:
            if not isinstance(step.target, type):
                answer = "" if error else encoded(step.result)
                self._calls.append((origin, args, answer, error.name if error else ""))
            elif not error:
                self._open[id(step.result)] = len(self._scripts)
                self._scripts.append((origin, [_step("__init__", args)], ["null"]))
        elif id(step.target) in self._open:
            _, steps, results = self._scripts[self._open[id(step.target)]]
            result = step.result[1] if step.name == "member" and not error else step.result
            answer = encode(error) if error else encoded(result)
            if len(steps) >= _MOST_STEPS or step.name in ("delete", "__call__", "__hash__"):
                raise NotPlain("")
            if step.name in ("member", "set"):
                self._properties.add(step.args[0])
            steps.append(_step(step.name, args) if step.name.startswith("__") else args)
            results.append(answer)

    def cases(self) -> list[dict[str, Any]]:
        scripts = [
            (origin, f"[[{','.join(steps)}]]", f"[{','.join(results)}]", "")
            for origin, steps, results in self._scripts
            if steps[1:]
        ]
        return [
            {
                "module": origin[0],
                "name": origin[1],
                "args": args,
                "answer": answer,
                "raised": raised,
            }
            | {"properties": sorted(self._properties) if is_class else None}
            for is_class, cases in ((False, self._calls), (True, scripts))
            for origin, args, answer, raised in cases
        ]


def _step(name: str, args: str) -> str:
    return f'["{name}"{"," if args != "[]" else ""}{args[1:]}'
