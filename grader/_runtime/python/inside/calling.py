"""Answering batches of cases: calls of a function, or scripts on a class."""

import gc
import json
from collections.abc import Callable
from difflib import get_close_matches
from importlib import import_module
from types import ModuleType
from typing import Any

from grader._model.script import NoSuchMethod, NotKept, ScriptRun, Step
from grader._model.values.codec import NotPlain, decode, encode
from grader._model.values.objects import Given, Oracle
from grader._sandbox.inside.channel import Channel
from grader._support.translation import phrase

from . import depth, letters
from .console import Console
from .failures import describe
from .importer import Importer

Run = Callable[[Any, list[Any], Any], str]  # From a function, arguments and origins to an answer.

_MAX_GLOBALS, _MAX_GLOBAL_CHARACTERS = 20, 5_000
_WATCHED_STEPS = 200  # A longer script has its structure looked at only at its end.


class OracleRefused(BaseException):
    """The grader knows why."""


class MissingMember(BaseException):
    """Its message has the class, what it lacks, and any name of its own that is like that."""


class Studies:
    """An explainer extends this to run cases in ways of its own, and sends what it has `found`."""

    def __init__(self, importer: Importer, console: Console, for_study: bool) -> None:
        """No code is loaded yet. With `for_study`, this worker will decide no verdict."""
        self.importer, self.console = importer, console
        self.found: dict[str, Any] = {}

    def wrapped(self, run: Run, module: ModuleType, function: str, study: dict[str, Any]) -> Run:
        return run


class Caller:
    def __init__(
        self,
        channel: Channel,
        console: Console,
        importer: Importer,
        module: ModuleType,
        given: Given,
        restart_chance: Callable[[], None] | None,
        studies: Studies,
    ) -> None:
        self.channel, self.console, self.importer = channel, console, importer
        self.module, self.given, self.restart_chance = module, given, restart_chance
        self.names = dict(vars(module))  # Taken once, as a function may use a global of its name.
        self.studies = studies
        self.batch: dict[str, Any] = {}
        self.effects: dict[str, Any] = {}
        self.is_set_up = False

    def answer(self, batch: dict[str, Any]) -> None:
        self.batch = batch
        lines, inputs, origins = self._read_inputs()
        depth.set_recursion_limit((batch["frames"] or depth.FRAMES) + depth.SPARE_FRAMES)
        function = self.names.get(batch["function"])
        run: Run = self._call if batch["script"] is None else self._script
        if batch["study"]:
            run = self.studies.wrapped(run, self.module, batch["function"], batch["study"])
        self.channel.write(letters.READY)
        watching = batch["watch_arguments"] or batch["watch_globals"]
        restart = self.restart_chance
        for args, line, origin in zip(inputs, lines, origins, strict=True):
            if restart:  # So that a call does the same when it is replayed alone.
                restart()
                restart = None if batch["samples"] else restart
            try:
                if batch["setup"] and not self.is_set_up:
                    self._set_up(**batch["setup"])
                letter, reply = letters.ANSWER, run(function, args, origin)
            except NotPlain as error:
                letter, reply = letters.NOT_PLAIN, json.dumps([each[:200] for each in error.args])
            except BaseException as error:
                raised = describe(error, self.importer.sources, briefly=batch["briefly"])
                letter, reply = letters.RAISED, json.dumps(raised, ensure_ascii=False)
            if watching or self.console.screen.excerpt or self.importer.methods.found:
                self._note_effects(args, line)
            if self.studies.found:
                self.effects["study"], self.studies.found = self.studies.found, {}
            if self.effects:
                self.channel.send(letters.EFFECTS, self.effects)
                self.effects = {}
            self.channel.write(letter, reply)

    def _set_up(self, module: str, name: str, args: str) -> None:
        names = vars(import_module(module)) if module else self.names
        if name not in names:
            raise NameError(f"name {name!r} is not defined", name=name)
        names[name](*decode(args, self.given))
        self.is_set_up = True
        self.console.take()
        if self.restart_chance:
            self.restart_chance()

    def _read_inputs(self) -> tuple[list[str], list[Any], list[Any]]:
        # Collections that walk our large inputs would be charged to the student.
        collecting = gc.isenabled()
        gc.disable()
        text = self.channel.read()[:-1]
        lines = text.split("\t")
        origins: list[Any] = [None] * len(lines)
        if self.batch["origins"]:
            self.rows: list[list[Any]] = [[] for _ in lines]  # Kept, so that no id is used again.
            pairs = zip(lines, self.rows, strict=True)
            inputs = [decode(line, self.given, self._oracle, rows) for line, rows in pairs]
            origins = [{id(node): row for row, node in enumerate(rows)} for rows in self.rows]
        else:
            inputs = decode("[" + text.replace("\t", ",") + "]", self.given, self._oracle)
        gc.freeze()
        if collecting:
            gc.enable()
        return lines, inputs, origins

    def _call(self, function: Any, args: list[Any], origins: dict[int, int] | None) -> str:
        answer = function(*args)
        if self.batch["in_place"] is not None:
            answer = args[self.batch["in_place"]]
        return self._encoded_answer(answer, origins)

    def _encoded_answer(self, value: object, origins: dict[int, int] | None = None) -> str:
        room = self.batch["room"]
        return encode(value, limit=room, lenient=True, given=self.given, origins=origins)

    def _script(self, kind: Any, args: list[list[Step]], origins: object) -> str:
        (steps,), room = args, self.batch["room"]
        properties, raises, looks_at, messages = self.batch["script"]

        def encoded(value: object) -> str:
            return encode(value, limit=room, lenient=True, given=self.given)

        results: list[str] = []
        try:
            script = ScriptRun(kind, steps, lambda owner, name: name in properties)
            outcomes = script.results(encoded, lambda error: error.__name__ in raises, messages)
            for number, result in enumerate(outcomes):
                if isinstance(result, NotKept):  # An earlier step raised where it should not have.
                    result = "null"
                elif isinstance(result, BaseException):
                    raise result
                if looks_at and (len(steps) <= _WATCHED_STEPS or number == len(steps) - 1):
                    self._note_state(number, script.state(looks_at, self._encoded_answer))
                results.append(result)
                room -= len(result) + 1
                if room < 2:
                    raise NotPlain(phrase("values far larger than any right answer"))
        except BaseException as error:
            self.effects["so_far"] = len(results), f"[{','.join(results)}]"
            if isinstance(error, NoSuchMethod):
                raise MissingMember(_lacking(*error.args)) from None
            raise
        return f"[{','.join(results)}]"

    def _note_state(self, number: int, state: str | None) -> None:
        if state:
            states = self.effects.setdefault("states", [])
            if not states or states[-1][1] != state:
                states.append((number, state))

    def _oracle(self, oracle: Oracle) -> Callable[..., Any]:
        def ask(*question: object) -> Any:
            try:
                text = self._encoded_answer(list(question))
            except NotPlain as error:
                raise TypeError(f"it cannot be called with {error}") from None
            self.channel.write(letters.QUESTION, f"{oracle.secret} {text}")
            if not (reply := self.channel.read().strip()):
                raise OracleRefused
            return decode(reply, self.given)

        return ask

    def _note_effects(self, args: list[Any], before: str) -> None:
        batch, effects, methods = self.batch, self.effects, self.importer.methods
        if methods.found:
            effects["forbidden"], methods.found = methods.found, None
        if printed := self.console.take():
            effects["printed"] = printed
        if batch["watch_arguments"] and self._encoded(args, batch["room"]) != before:
            pairs = enumerate(zip(args, decode(before, self.given, self._oracle), strict=True))
            effects["arguments"] = {
                index: now for index, (arg, old) in pairs
                if (now := self._encoded(arg, batch["room"])) != self._encoded(old, batch["room"])
            }  # fmt: skip
        if batch["watch_globals"]:
            names = (k for k, v in vars(self.module).items() if k[:2] != "__" and not callable(v))
            texts = (
                (k, self._encoded(vars(self.module)[k], _MAX_GLOBAL_CHARACTERS)) for k in names
            )
            effects["globals"] = dict([pair for pair in texts if pair[1]][:_MAX_GLOBALS])

    def _encoded(self, value: object, room: int) -> str:
        try:
            return encode(value, limit=room, given=self.given)
        except NotPlain:
            return ""


def _lacking(owner: object, name: str) -> str:
    own = [each for each in dir(owner) if not each.startswith("__")]
    nearest = get_close_matches(name, own, n=1, cutoff=0.7)
    return " ".join([type(owner).__name__, name, *nearest])
