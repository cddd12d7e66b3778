"""The worker's end of the link: it does to the student's objects whatever a test asks."""

import builtins
import io
import os
import sys
from functools import reduce
from importlib import import_module
from types import MethodType, ModuleType
from typing import Any, NoReturn

from grader.provisional.interpreter import depth
from grader.provisional.worker import Caller, describe

from .letters import TOO_LARGE
from .link import RAISES, Link
from .packing import Message, Packer
from .stand_ins import NOTHING, about
from .worker_files import Files
from .worker_programs import run_program

_MOST_PRINTED = 1_000_000  # Characters in one call, where a test reads them.


class _Screen(io.StringIO):
    def write(self, text: str) -> int:
        return super().write(text) if self.tell() < _MOST_PRINTED else len(text)

    def take(self) -> str:
        text = self.getvalue()
        self.truncate(self.seek(0))
        return text


class _WorkersPacker(Packer):
    def look_up(self, module: str, name: str) -> Any:
        """A test's own classes are not here, and a student's module is no stand-in for them."""
        top = module.partition(".")[0]
        if module not in self.given and (top not in sys.stdlib_module_names or top == "unittest"):
            raise LookupError(name)
        return super().look_up(module, name)

    def unpack_object(self, packed: list[Any]) -> Any:
        if packed[0] == "member":
            return getattr(self._unpack(packed[1]), packed[2])
        return super().unpack_object(packed)


class Service(Link):
    def __init__(self, caller: Caller, given: list[str], room: int) -> None:
        super().__init__()
        self.packer = _WorkersPacker(self, given, first=1)
        self._caller, self._room = caller, room
        self._screens = {"stdout": _Screen(), "stderr": _Screen()}
        self._files = Files(lambda *args: self.ask(None, *args))
        self._patches: list[tuple[object, str]] = []
        self._originals: dict[tuple[int, str], object] = {}
        builtins.open = io.open = self._files.open  # type: ignore[assignment]
        os.stat, os.access = self._files.stat, self._files.access

    def exchange(self, line: str) -> str:
        self._caller.channel.write("", line if len(line) <= self._room else TOO_LARGE)
        return self._caller.channel.read()

    def break_off(self, cause: str) -> NoReturn:
        self.exchange(cause)
        os._exit(1)

    def beside(self, verb: str, value: object) -> Message:
        importer = self._caller.importer
        forbidden, importer.methods.found = importer.methods.found, None
        is_raised = verb == RAISES and isinstance(value, BaseException)
        extras = {
            **{name: screen.take() for name, screen in self._screens.items()},
            "printed": self._caller.console.take(),
            "files": self._files.take(),
            "forbidden": forbidden,
            "raised": is_raised and describe(value, importer.sources),  # type: ignore[arg-type]
        }
        return {key: extra for key, extra in extras.items() if extra}

    def perform(self, target: Any, name: str, args: Any, kwargs: dict[str, Any]) -> Any:
        if target is None:
            return getattr(self, f"do_{name}")(*args)
        if name == "member":  # As `get`, but a method is not sent.
            found = getattr(target, *args)
            is_method = type(found) is MethodType and found.__self__ is target
            return (True, None) if is_method else (False, found)
        if name in ("set", "delete") and isinstance(target, ModuleType | type):
            # `mock.patch` sees no attribute in a stand-in's dict, so it ends by deleting its own.
            if name == "set":
                return self._patch(target, *args)
            if (id(target), args[0]) in self._originals:
                return self._unpatch(target, *args)
        return super().perform(target, name, args, kwargs)

    def operate(self, stand_in: Any, name: str, /, *args: Any, **kwargs: Any) -> Any:
        """A test's private attributes are closed, so those that the student sets are kept here."""
        is_member = name in ("get", "set", "delete") and not isinstance(stand_in, type)
        if is_member and args[0].startswith("_") and not args[0].endswith("__"):
            notes = about(stand_in).notes
            if name == "set":
                return notes.__setitem__(*args)
            if args[0] in notes:
                return notes[args[0]] if name == "get" else notes.__delitem__(args[0])
        return super().operate(stand_in, name, *args, **kwargs)

    def _patch(self, owner: object, name: str, value: object) -> None:
        self._originals.setdefault((id(owner), name), vars(owner).get(name, NOTHING))
        setattr(owner, name, value)

    def _unpatch(self, owner: object, name: str) -> None:
        if (original := self._originals.pop((id(owner), name))) is NOTHING:
            delattr(owner, name)
        else:
            setattr(owner, name, original)

    # What a test may ask of the worker itself.

    def do_import(self, name: str) -> ModuleType:
        return import_module(name)

    def do_begin(self) -> None:
        self._caller.console.reset()
        if self._caller.restart_chance:
            self._caller.restart_chance()

    def do_seed(self, *args: Any) -> None:
        import_module("random").seed(*args)

    def do_surround(self, listens: bool, patches: tuple[tuple[str, str, object], ...]) -> None:
        while self._patches:
            self._unpatch(*self._patches.pop())
        screens = [("sys", name, screen) for name, screen in self._screens.items() if listens]
        for path, name, value in (*screens, *patches):
            module, _, inside = path.partition(":")
            owner = reduce(getattr, inside.split(), import_module(module))
            self._patches.append((owner, name))
            self._patch(owner, name, value)

    def do_limit_recursion(self, frames: int) -> None:
        """Tests may rely on Python's limit. Code that raises it gets all the room that we have."""
        if not any("setrecursionlimit" in text for text in self._caller.importer.sources.values()):
            depth.set_recursion_limit(min(frames, depth.FRAMES))

    def do_nothing(self) -> None:
        """Every message brings the shared containers up to date."""

    def do_keep(self, numbers: tuple[int, ...]) -> None:
        self.packer.shared.keep({*numbers})

    def do_run(self, module: str, arguments: tuple[str, ...], given: bytes) -> object:
        return run_program(self._caller.importer, module, arguments, given)


def serve(caller: Caller) -> None:
    """The first line has the most that a message may hold, and the names of the given modules."""
    room, *given = caller.channel.read().split()
    service = Service(caller, given, int(room))
    _, question = service.read(caller.channel.read())
    while True:
        _, question = service.answer(question)
