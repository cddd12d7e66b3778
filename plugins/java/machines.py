"""Starting confined virtual machines for one submission, and using them again."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from grader import GraderFault
from grader.provisional.sandbox import Connection, Host, Stopped, exit_of_worker
from grader.provisional.support import listing
from grader.translation import tr

from ..programs.building import Plan
from ..programs.command import converse
from .building import CLASSES, WORKER

T = TypeVar("T")

LONGEST_REPLY = 1_000_000  # Besides an answer.
_START_SECONDS, _LIFE_SECONDS = 30, 3600
_OUT_OF_MEMORY = 3  # An exit code.
# The whole process is metered, and Java's second compiler would take more time than most checks.
_OPTIONS = ("-XX:TieredStopAtLevel=1", "-XX:+ExitOnOutOfMemoryError")


class Machines:
    """A new class loader forgets every static field, and is far quicker than a new machine."""

    def __init__(
        self,
        host: Host,
        plan: Plan,
        folder: Path,
        worker: Path,
        names: Sequence[str],
        asserts: bool,
    ) -> None:
        """`names` are those in `forbidden` that only Java can tell from misspelt ones."""
        self._host, self._plan, self._folder, self._worker = host, plan, folder, worker
        path = [f"{CLASSES}/", *sorted(name for name in plan.code.data if name.endswith(".jar"))]
        self._request = msgspec.json.encode({"path": path, "asserts": asserts, "names": names})
        self._idle: list[Connection] = []

    def take(self) -> Connection:
        """Give one in which none of the student's classes is loaded yet."""
        while self._idle:
            with suppress(Stopped):  # It ends itself if a thread has been left running.
                return self._loaded(self._idle.pop())
        return self.new()

    def new(self, *options: str) -> Connection:
        *machine, _, _, _ = self._plan.recipe.run  # Without its class path and its main class.
        command = self._plan.command(self._folder, _LIFE_SECONDS, output_mb=1)
        arguments = *machine, *_OPTIONS, *options, "-cp", str(self._worker / CLASSES), WORKER
        command = command._replace(arguments=arguments, reads=(*command.reads, self._worker))
        try:
            return self._loaded(converse(self._host, command, self._exit_of))
        except Stopped as stopped:
            raise GraderFault(f"Java {stopped} before any student code ran") from None

    def give_back(self, connection: Connection) -> None:
        self._idle.append(connection)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def _loaded(self, connection: Connection) -> Connection:
        connection.longest_line = LONGEST_REPLY
        connection.allow(_START_SECONDS)
        connection.write(self._request + b"\n")
        if unknown := parsed(connection, _expect(connection, b"R"), list[str]):
            connection.close()
            raise GraderFault(f"forbidden names {listing(unknown)}, which Java does not have")
        return connection

    def _exit_of(self, code: int) -> Stopped:
        if code == _OUT_OF_MEMORY:
            memory_mb = self._plan.memory_mb
            return Stopped(
                "memory", tr("needed more than {memory_mb} MB of memory", memory_mb=memory_mb)
            )
        return exit_of_worker(code)


def _expect(connection: Connection, letter: bytes) -> bytes:
    line = connection.read()
    return line[1:] if line.startswith(letter) else connection.refuse()


def parsed(connection: Connection, content: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(content, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        connection.refuse()
