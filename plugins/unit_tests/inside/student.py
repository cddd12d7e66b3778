"""The test's end of the link. It trusts nothing that comes, and decides what may be asked."""

import io
import operator
import sys
from collections.abc import Callable
from contextlib import suppress
from types import ModuleType
from typing import Any, NoReturn

from grader.provisional.interpreter import Channel

from . import letters, values
from .lending import Lending
from .link import ASKS, RETURNS, Link
from .ownership import is_from_tools, is_mock, is_tests_module
from .packing import Message, Packer
from .sharing import MOST_WEIGHT
from .stand_ins import ARITHMETIC, EQUALITY, NOTHING, ORDER, about, is_stand_in
from .surroundings import Surroundings
from .watching import Watch

GiveUp = Callable[[str, str], NoReturn]  # Ends the test and the process, with a cause and a name.

_DECISIVE = {*ORDER, *ARITHMETIC, "__contains__"}
# No assertion rests on what these return.
_CHANGING = {"append", "extend", "insert", "add", "update", "remove", "discard", "clear", "sort"}
_OPEN_TYPES = {"re.Pattern", "re.Match", "random.Random", "types.SimpleNamespace"}
_LABELS = ("__name__", "__qualname__", "__module__", "__doc__")  # Decorators copy these.
_OF_NAMED_TUPLES = ("_fields", "_replace", "_asdict", "_make")


class Member:
    """A method of a student's object. Calling it takes one message, and getting it takes none."""

    def __init__(self, student: "Student", owner: object, name: str) -> None:
        self._parts = student, owner, name

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        student, owner, name = self._parts
        return student.operate(owner, "method", name, *args, **kwargs)

    def __getattribute__(self, name: str) -> Any:
        if name in ("_parts", "__class__", "__call__") or is_from_tools(name):
            return object.__getattribute__(self, name)
        student, owner, member = self._parts
        return getattr(student.ask(owner, "get", member), name)


class _TestsPacker(Packer):
    def goes_by_name(self, module: str) -> bool:
        is_standard = module.partition(".")[0] in sys.stdlib_module_names
        return module in self.given or (is_standard and not module.startswith("unittest"))

    def look_up(self, module: str, name: str) -> Any:
        """A student's `SkipTest` is not ours, and neither is a function such as `eval`."""
        top = module.partition(".")[0]
        is_standard = top in sys.stdlib_module_names and top != "unittest" and module in sys.modules
        if not (module in self.given or is_standard) or "__" in name:
            raise LookupError(name)
        found = super().look_up(module, name)
        if not is_standard:
            is_allowed = getattr(found, "__module__", None) == module
        elif isinstance(found, type):
            is_data = found in values.PLAIN or values.is_value_type(values.full_name(found))
            is_allowed = is_data or issubclass(found, Exception) or found is SystemExit
        else:
            is_allowed = False
        if not is_allowed:
            raise LookupError(name)
        return found

    def pack_object(self, value: Any, is_key: bool) -> Any:
        if type(value) is Member:
            return ["member", self._pack(value._parts[1]), value._parts[2]]
        if issubclass(type(value), ModuleType) and "__stand_in__" in vars(value):
            return self._pack(vars(value)["__stand_in__"])
        return super().pack_object(value, is_key)


class Student(Link):
    def __init__(self, channel: Channel, request: dict[str, Any], watch: Watch, give_up: GiveUp):
        super().__init__()
        self.packer = _TestsPacker(self, request["given"], first=0)
        self._channel, self._watch, self.give_up = channel, watch, give_up
        self._surroundings = Surroundings(request["watched"], request["given"])
        self.lending = Lending(request["folder"], request["given_files"])
        self._methods: set[tuple[type, str]] = set()
        # What the model's objects were asked, and so what others may be. None while that is learnt.
        self.allowed: set[str] | None = None
        self.is_beginning = True

    def exchange(self, line: str) -> str:
        try:
            self._channel.write(letters.FORWARD, line)
            reply = self._channel.read()
        except BaseException:  # The test's own alarm. The reply would now come out of turn.
            self.break_off("interrupted")
        if not reply.startswith(letters.FORWARD):
            self.break_off("stopped")
        self._watch.count(len(line), len(reply))
        return reply[1:]

    def heard(self, message: Message, value: object) -> None:
        try:
            self.lending.store(message.get("files", {}))
            printed = str(message.get("stdout", "")), str(message.get("stderr", ""))
            cause = self._watch.heard(
                message, None if message["verb"] in (ASKS, RETURNS) else value
            )
        except Exception:
            self.break_off(letters.GARBLED)
        if cause:
            self.break_off(cause)
        for stream, text in zip((sys.stdout, sys.stderr), printed, strict=True):
            if text:
                stream.write(text)

    def break_off(self, cause: str) -> NoReturn:
        self.is_busy = True  # So that writing the report asks nothing.
        self.give_up(cause, "")

    def perform(self, target: Any, name: str, args: Any, kwargs: dict[str, Any]) -> Any:
        """A function may only be called or named: its attributes lead to the test's variables."""
        if target is None and name == "open":
            return self.lending.opened(*args)
        if target is None and name == "stat":
            return self.lending.described(*args)
        if name == "get" and self.packer.has_sent(target):
            if args[0] in _LABELS and type(label := getattr(target, args[0])) in (str, type(None)):
                return label
            if args[0] == "__dict__" and _is_open(target, "any") and not is_mock(target):
                return {key: value for key, value in vars(target).items() if _is_open(target, key)}
        is_member = name in ("get", "set", "delete", "method")
        if not self.packer.has_sent(target) or (is_member and not _is_open(target, args[0])):
            raise AttributeError(f"{type(target).__name__!r} object has no attribute {args[0]!r}")
        return super().perform(target, name, args, kwargs)

    def request(self, target: object, name: str, /, *args: Any, **kwargs: Any) -> Any:
        """Ask as a step of the test, once the worker has the test's surroundings."""
        with self.lock:
            if self.depth:
                return self.ask(target, name, *args, **kwargs)
            self._prepare()
            self.lending.mention([*args, *kwargs.values()])
            with self._watch.step(self, target, name, args, kwargs) as step:
                step.result = self.ask(target, name, *args, **kwargs)
            return step.result

    def _prepare(self) -> None:
        shared = self.packer.shared
        if self.is_beginning:
            self.is_beginning = False
            self.ask(None, "begin")
        if shared.weight > MOST_WEIGHT:
            self.ask(None, "nothing")
            shared.keep(kept := shared.worth_keeping())
            self.ask(None, "keep", tuple(kept))
        for name, args in self._surroundings.changes():
            self._watch.surrounded(name, args)
            self.ask(None, name, *args)

    def attribute(self, stand_in: Any, name: str) -> Any:
        if self.is_busy or is_from_tools(name):
            raise AttributeError(name)
        self._watch.asked.add(name)
        is_method, found = True, None
        if (type(stand_in), name) not in self._methods:
            is_method, found = self._pair(self.request(stand_in, "member", name))
        if is_method and not isinstance(stand_in, type):
            self._methods.add((type(stand_in), name))
        found = Member(self, stand_in, name) if is_method else found
        is_foreign = is_method or (is_stand_in(found) and callable(found))
        if is_foreign and not self._may_ask(name) and name not in _CHANGING:
            return self._own_method(stand_in, name)
        return found

    def _pair(self, reply: Any) -> tuple[bool, Any]:
        if type(reply) is not tuple or len(reply) != 2:
            self.break_off(letters.GARBLED)
        return reply[0] is True, reply[1]

    def _may_ask(self, name: str) -> bool:
        return self.allowed is None or name in self.allowed

    def _own_method(self, stand_in: Any, name: str) -> Any:
        """The model gave data here, or a given object, whose methods are not the student's."""
        if (plain := self._plain(stand_in)) is not NOTHING:
            return getattr(plain, name)
        with suppress(AttributeError, TypeError):
            return object.__getattribute__(stand_in, name)
        return lambda *_, **__: self.give_up("not_plain", type(stand_in).__name__)

    def operate(self, stand_in: Any, name: str, /, *args: Any, **kwargs: Any) -> Any:
        if self.is_busy:
            return super().operate(stand_in, name, *args, **kwargs)
        if name == "__hash__" and (plain := about(stand_in).plain) is not NOTHING:
            return hash(plain)
        if name in EQUALITY:
            return self._compared(stand_in, name, *args)
        if name in _DECISIVE and not is_stand_in(args[0]):
            self._watch.asked.add(name)
            if not self._may_ask(name):
                return self._decided_here(stand_in, name, args)
        if name in ("set", "delete"):
            self._methods.clear()
        return self.request(stand_in, name, *args, **kwargs)

    def _compared(self, stand_in: Any, name: str, other: object) -> Any:
        """An object that is compared with data never sees it, and has no say."""
        if not is_stand_in(other):
            if (plain := self._plain(stand_in)) is NOTHING:
                self._watch.compared_with_data(type(stand_in).__name__, other)
                return NotImplemented
            return getattr(operator, name)(plain, other)
        if not about(stand_in).is_sound:
            about(stand_in).is_sound = True
            if self._says_equal(stand_in, object()):
                self.give_up("rigged", type(stand_in).__name__)
        result = self.request(stand_in, name, other)
        if name == "__ne__" and result is True and self._says_equal(stand_in, other):
            self.give_up("rigged", type(stand_in).__name__)
        return result

    def _says_equal(self, stand_in: Any, other: object) -> bool:
        with suppress(Exception):  # Many an honest `__eq__` cannot cope with another type.
            answer = self.ask(stand_in, "__eq__", other)
            return answer is not NotImplemented and bool(answer)
        return False

    def _decided_here(self, stand_in: Any, name: str, args: Any) -> Any:
        if (plain := self._plain(stand_in)) is not NOTHING:
            if name in ARITHMETIC and not hasattr(plain, name):
                return NotImplemented
            return getattr(plain, name)(*args)
        if name == "__contains__" and hasattr(type(stand_in), "__iter__"):
            return any(item is args[0] or item == args[0] for item in stand_in)
        self.give_up("not_plain", type(stand_in).__name__)

    def _plain(self, stand_in: Any) -> Any:
        if isinstance(stand_in, type):
            return NOTHING
        if (plain := about(stand_in).plain) is NOTHING:
            with suppress(Exception):
                plain = self.ask(stand_in, "plain")
        return plain if type(plain) in values.PLAIN else NOTHING

    def refuse_subclass(self, base: type) -> None:
        self.give_up("subclass", base.__name__)


def _is_open(target: object, name: object) -> bool:
    """Say whether this is a public attribute of an object that a test has made to be used."""
    kind = target if isinstance(target, type) else type(target)
    if type(name) is not str:
        return False
    if name.startswith("_") and not (issubclass(kind, tuple) and name in _OF_NAMED_TUPLES):
        return False
    if is_mock(target):  # Those of its class tell of its answers, and change its counts.
        return (
            not hasattr(sys.modules["unittest.mock"].NonCallableMock, name)
            and name != "method_calls"
        )
    if any(
        base.__module__.startswith(("unittest", "_pytest", "hypothesis")) for base in kind.__mro__
    ):
        return False
    is_tests = is_tests_module(kind.__module__)
    return is_tests or isinstance(target, io.IOBase) or values.full_name(kind) in _OPEN_TYPES
