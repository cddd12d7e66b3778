"""A worker's life: load one student's code, then answer batches of calls until it is killed."""

import gc
import json
import os
import warnings
from importlib import import_module
from types import ModuleType
from typing import Any, NoReturn

from grader._model.values.codec import NotPlain, decode, encode
from grader._sandbox.inside.channel import BROKE_DOWN, Channel

from . import depth, letters
from .analysis import analyse
from .chance import fix_chance
from .console import Console
from .failures import describe
from .importer import UNCOMPILABLE, Importer
from .lookup import look_up
from .newer import first_newer_line

_MAX_GLOBALS, _MAX_GLOBAL_CHARACTERS = 20, 5_000


def prepare() -> Console:
    """Set up what every worker shares. A fork server does so once, before it forks."""
    depth.ignore_student_limits()
    warnings.simplefilter("ignore")
    return Console()


def serve(console: Console, channel: Channel, unguarded: dict[str, str]) -> NoReturn:
    """`unguarded` says why each guard that is missing could not be set."""
    try:
        channel.send(letters.READY, unguarded | depth.unlifted)
        _Worker(channel, console).run()
    finally:
        os._exit(BROKE_DOWN)  # Without waiting for the student's threads or exit handlers.


class _Worker:
    module: ModuleType

    def __init__(self, channel: Channel, console: Console) -> None:
        self.channel, self.console = channel, console
        self.request = json.loads(channel.next_request())
        self.importer = Importer(channel, self.request)
        self.restart_chance = fix_chance(self.importer.sources.values())

    def run(self) -> None:
        if self.load():
            while batch := self.channel.next_request():
                self.answer_batch(json.loads(batch))

    def load(self) -> bool:
        importer, main = self.importer, self.request["main"]
        try:
            importer.compile(importer.modules[main])
        except UNCOMPILABLE as error:
            self.channel.send(letters.DOES_NOT_COMPILE, describe(error, importer.sources))
            return False
        if self.request["analyse"]:
            try:
                found = analyse(
                    importer, main, self.request["forbidden"], self.request["functions"]
                )
            except Exception as error:
                found = {"fault": repr(error)[:200]}
            self.channel.send(letters.ANALYSIS, found)
        importer.install()
        self.module = import_module(main)
        importer.announcing, importer.methods.found = False, None
        # Taken once, as a function may use a global of its own name.
        self.names = dict(vars(self.module))
        functions = {
            name: look_up(self.module, name, arity, importer.sources)
            for name, arity in self.request["functions"].items()
        }
        report: dict[str, Any] = {
            "functions": functions,
            "skipped": importer.skipped,
            "demos": importer.demos() if functions else (),
            "printed": self.console.reset(),
        }
        if older := self.request["python"]:
            lines = {
                f: first_newer_line(t, (older[0], older[1])) for f, t in importer.sources.items()
            }
            report["too_new"] = [(file, line) for file, line in lines.items() if line][:10]
        self.channel.send(letters.LOADED, report)
        return True

    def answer_batch(self, batch: dict[str, Any]) -> None:
        # Collections that walk our large inputs would be charged to the student.
        collecting = gc.isenabled()
        gc.disable()
        text = self.channel.read()[:-1]
        lines, inputs = text.split("\t"), decode("[" + text.replace("\t", ",") + "]")
        gc.freeze()
        if collecting:
            gc.enable()
        depth.set_recursion_limit((batch["frames"] or depth.FRAMES) + depth.SPARE_FRAMES)
        function = self.names.get(batch["function"])
        self.channel.write(letters.READY)
        watching = batch["watch_arguments"] or batch["watch_globals"]
        for args, line in zip(inputs, lines, strict=True):
            if self.restart_chance:  # So that a call does the same when it is replayed alone.
                self.restart_chance()
            letter, reply = self.call(function, args, batch)
            if (watching or self.console.screen.excerpt or self.importer.methods.found) and (
                effects := self.effects(args, line, batch)
            ):
                self.channel.send(letters.EFFECTS, effects)
            self.channel.write(letter, reply)

    def call(self, function: Any, args: list[Any], batch: dict[str, Any]) -> tuple[str, str]:
        try:
            answer = function(*args)
            if batch["in_place"] is not None:
                answer = args[batch["in_place"]]
            return letters.ANSWER, encode(answer, limit=batch["room"], lenient=True)
        except NotPlain as error:
            return letters.NOT_PLAIN, json.dumps(str(error)[:200])
        except BaseException as error:
            return letters.RAISED, json.dumps(
                describe(error, self.importer.sources), ensure_ascii=False
            )

    def effects(self, args: list[Any], before: str, batch: dict[str, Any]) -> dict[str, Any]:
        effects: dict[str, Any] = {}
        if self.importer.methods.found:
            effects["forbidden"], self.importer.methods.found = self.importer.methods.found, None
        if printed := self.console.take():
            effects["printed"] = printed
        if batch["watch_arguments"] and _encoded(args, batch["room"]) != before:
            changed = enumerate(zip(args, decode(before), strict=True))
            effects["arguments"] = {
                index: now for index, (arg, old) in changed
                if (now := _encoded(arg, batch["room"])) != encode(old)
            }  # fmt: skip
        if batch["watch_globals"]:
            names = [
                (k, v) for k, v in vars(self.module).items() if k[:2] != "__" and not callable(v)
            ]
            plain = [(k, text) for k, v in names if (text := _encoded(v, _MAX_GLOBAL_CHARACTERS))]
            effects["globals"] = dict(plain[:_MAX_GLOBALS])
        return effects


def _encoded(value: object, room: int) -> str:
    try:
        return encode(value, limit=room)
    except NotPlain:
        return ""
