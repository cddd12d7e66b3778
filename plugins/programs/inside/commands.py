"""How a fork server confines and starts commands: compilers, programs and validators."""

import os
import resource
import signal
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NoReturn

from grader.provisional.confinement import (
    NOBODY,
    Access,
    Guards,
    Life,
    Rights,
    Role,
    fork_on_request,
    loose_libraries,
    may_drop_user,
    rights_to_read,
    shared_libraries,
    without_python,
)

_NOT_STARTED = 127
_LOCALES = Path("/usr/lib/locale")
_LINKED = ("*.so*", "*.a", "*.o")
_RUN = Access.READ_FILE | Access.EXECUTE
# No links and no pipes, so that the grader can safely read what is left.
_WRITE_FILES = Access.WRITE_FILE | Access.TRUNCATE | Access.MAKE_REG | Access.REMOVE_FILE
_WRITE_FOLDERS = Access.REFER | Access.MAKE_DIR | Access.REMOVE_DIR


def start_on_request(
    library: list[Path],
    readable: list[Path],
    interpret: Callable[[list[str]], NoReturn],
    off: Collection[str],
) -> NoReturn:
    """A command for our own Python is not executed: the child goes on into `interpret`.

    That is several times quicker. Only such a child may list `library` and open `readable`.
    """
    drops_user = may_drop_user(library, off)
    for_python, for_others = [*rights_to_read(library, readable)], _rights_to_link()

    @lru_cache(maxsize=4)  # A program's many runs share one ruleset.
    def guards_for(role: Role, is_python: bool, writes: str, *reads: str) -> Guards:
        rights = [*(for_python if is_python else for_others), *_rights_to_run(map(Path, reads))]
        if writes:
            rights += _rights_to_write(Path(writes), role)
        return Guards(role, rights, drops_user, off)

    def life_for(command: dict[str, Any], streams: list[int]) -> Life:
        rules = command["role"], command["is_python"], command["writes"], *command["reads"]
        shared = None if command["checks_itself"] else guards_for(*rules)
        limits = [(getattr(resource, name), value) for name, value in command["limits"].items()]

        def confine(server: int) -> None:
            # Only the child can name its own memory map, in which a sanitiser finds the stack.
            (shared or guards_for(*rules, "/proc/self/maps")).enforce(server, limits)

        return partial(_become, command, streams, confine, interpret)

    user = NOBODY if drops_user and not _has_landlock(guards_for("program", True, "")) else None
    fork_on_request(life_for, user, off)


def _become(
    command: dict[str, Any],
    streams: list[int],
    confine: Callable[[int], object],
    interpret: Callable[[list[str]], NoReturn],
    server: int,
) -> NoReturn:
    try:
        for number, descriptor in enumerate(streams):
            os.dup2(descriptor, number)
        os.setpgid(0, 0)  # So that a compiler's children can be ended with it.
        os.chdir(command["folder"])
        confine(server)
        os.closerange(3, 64)
        if command["is_python"]:
            interpret(command["arguments"][1:])
        for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(ignored_by_python, signal.SIG_DFL)
        os.execve(command["arguments"][0], command["arguments"], command["environment"])
    except OSError as error:
        os.write(2, f"{error}\n".encode(errors="replace"))
    finally:
        os._exit(_NOT_STARTED)


def _has_landlock(guards: Guards) -> bool:
    """Try it in a child, as a container may allow making a ruleset, but not applying one."""
    if not guards.ruleset:
        return False
    if not (child := os.fork()):
        try:
            guards.ruleset.restrict()
            os._exit(0)
        finally:
            os._exit(1)
    return os.waitpid(child, 0)[1] == 0


def _rights_to_run(paths: Iterable[Path]) -> Rights:
    for path in filter(Path.exists, paths):
        yield path, _RUN | Access.READ_DIR if path.is_dir() else _RUN


def _rights_to_write(folder: Path, role: Role) -> Rights:
    yield from ((folder, _WRITE_FILES), (Path("/dev/null"), Access.WRITE_FILE))
    if role == "tool":
        yield folder, _WRITE_FOLDERS | Access.READ_FILE | Access.READ_DIR
        # A linker lists the folders in which it looks for libraries.
        yield from ((path, Access.READ_DIR) for path in Path("/usr").glob("lib*") if path.is_dir())


def _rights_to_link() -> Rights:
    """What any program that is started needs of the system."""
    libraries = (each for folder in shared_libraries() for each in without_python(folder, *_LINKED))
    return *_rights_to_run([*libraries, *loose_libraries(), _LOCALES]), *rights_to_read((), ())
