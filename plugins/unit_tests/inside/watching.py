"""What is noted while one test runs: its steps, and what the build needs to know of it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from .link import Link
from .ownership import PATCHERS, TOOLS, caller, line_in_tests
from .packing import Message
from .properties import current_example
from .script import Script, Step
from .stand_ins import is_stand_in

_MOST_PRINTED = 600


class Watch:
    def __init__(self, script: Script) -> None:
        self.script = script
        self.begin()

    def begin(self) -> None:
        self.script.begin()
        self.asked: set[str] = set()  # Attributes, and operators that were given plain data.
        self.messages = self.characters = self.longest = 0
        self.printed = ""
        self.forbidden: object = None
        self.raised: list[tuple[BaseException, object]] = []  # The latest, each as described.
        self.comparisons: list[tuple[str, int, str]] = []  # Of an object with data, by line.
        self.ran_programs: set[str] = set()
        self._example: object = None

    def count(self, sent: int, received: int) -> None:
        self.messages += 1
        self.characters += sent + received
        self.longest = max(self.longest, received)

    def heard(self, message: Message, error: Any) -> str:
        """Name the cause, if the test must end here whatever it catches."""
        self.printed = (self.printed + str(message.get("printed", "")))[:_MOST_PRINTED]
        self.forbidden = message.get("forbidden")
        if error is not None:
            described = message["raised"]
            self.raised = [*self.raised[-9:], (error, described)]
            if described["asked_for_input"] or "MemoryError" in described["types"]:
                return "raised"
        return "forbidden" if self.forbidden else ""

    def described(self, error: BaseException) -> object:
        return next((found for each, found in self.raised if each is error), None)

    def compared_with_data(self, kind: str, other: object) -> None:
        if other is not None and len(self.comparisons) < 10 and not caller().startswith(TOOLS):
            self.comparisons.append((*line_in_tests(), kind))

    def surrounded(self, name: str, args: tuple[Any, ...]) -> None:
        self._follow_examples()
        self.script.surrounded(name, args)

    @contextmanager
    def step(
        self, link: Link, target: object, name: str, args: Any, kwargs: dict[str, Any]
    ) -> Iterator[Step]:
        # A failure's message asks for these, and they are no part of what failed.
        if name in ("__repr__", "__dir__") and caller().startswith((*TOOLS, "unittest")):
            yield Step()
            return
        self._follow_examples()
        if name in ("member", "set", "delete") and caller() in (*PATCHERS, "asyncio.coroutines"):
            if name == "set" and not is_stand_in(args[1]):
                self.script.patched([f"{self.script.name_of(target)}.{args[0]}"])
            yield Step()
            return
        step, met = Step(), link.packer.objects_met
        with link.busy(), suppress(Exception):  # A script is only feedback, and decides nothing.
            step = self.script.add(target, name, args, kwargs)
        try:
            yield step
        except BaseException as error:
            step.error = error
            raise
        finally:
            with link.busy(), suppress(Exception):
                self.script.finish(step, has_objects=link.packer.objects_met > met + 1)

    def _follow_examples(self) -> None:
        if (example := current_example()) is not self._example and example is not None:
            self._example, self.printed = example, ""
            self.script.next_example()
