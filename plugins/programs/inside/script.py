"""Doing what `python FILE` or `python -c CODE` does, in an interpreter that has already started."""

import atexit
import builtins
import gc
import os
import sys
from _sitebuiltins import Quitter
from contextlib import suppress
from types import ModuleType
from typing import Any, NoReturn

from grader.provisional.interpreter import depth, fix_chance

_MAX_FRAMES = 2**31 - 1


def interpret(arguments: list[str]) -> NoReturn:
    _open_streams()
    vars(builtins).update(exit=Quitter("exit", ""), quit=Quitter("quit", ""))
    depth.ignore_student_limits()
    sys.setrecursionlimit = _raise_limit
    main = sys.modules["__main__"] = ModuleType("__main__")
    code, folder = 0, os.path.dirname(os.path.abspath(arguments[0]))  # noqa: PTH100, PTH120
    try:
        exec(_compiled(arguments, main), vars(main))
    except SystemExit as request:
        if not isinstance(request.code, int | None):
            print(request.code, file=sys.stderr)
        code = request.code or 0 if isinstance(request.code, int | None) else 1
    except BaseException as error:
        sys.__excepthook__(type(error), error, error.__traceback__)
        code = 1
    try:
        _finish(main, folder)
    finally:
        os._exit(code & 0xFF)


def _open_streams() -> None:
    """The old ones remember what their descriptors used to be. They do not close them."""
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        stream = open(  # noqa: SIM115
            number,
            "w" if number else "r",
            buffering=1 if name == "stderr" else -1,
            encoding="utf-8",
            errors="backslashreplace" if name == "stderr" else "surrogateescape",
            closefd=False,
        )
        vars(sys).update({name: stream, f"__{name}__": stream})


def _raise_limit(limit: int) -> None:
    depth.set_recursion_limit(min(max(limit, sys.getrecursionlimit()), _MAX_FRAMES))


def _compiled(arguments: list[str], main: ModuleType) -> Any:
    if arguments[0] == "-c":
        sys.argv[:] = ["-c", *arguments[2:]]
        return compile(arguments[1], "<string>", "exec")
    sys.argv[:] = arguments
    main.__file__ = path = os.path.abspath(arguments[0])  # noqa: PTH100
    if not arguments[0].startswith("./"):  # Students look for their data beside `__file__`.
        main.__file__ = os.path.abspath(os.path.basename(path))  # noqa: PTH100, PTH119
    sys.path.insert(0, os.path.dirname(path))  # noqa: PTH120
    for name in os.listdir(sys.path[0]) if sys.platform == "wasi" else ():  # noqa: PTH208
        # There the whole library is imported already, and would hide a student's queue.py.
        sys.modules.pop(name.removesuffix(".py"), None)
    with open(path, encoding="utf-8") as file:  # noqa: PTH123
        source = file.read()  # We wrote it, so a coding comment no longer holds.
    fix_chance([source])
    return compile(source, path, "exec", dont_inherit=True)


def _finish(main: ModuleType, folder: str) -> None:
    """End as Python does, as output may come from a thread, an exit handler or an open file."""
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    atexit._run_exitfuncs()
    _flush()
    roots = folder, os.getcwd()  # noqa: PTH109
    own = [m for m in sys.modules.values() if str(getattr(m, "__file__", "")).startswith(roots)]
    for module in (main, *own):
        for name in reversed([*vars(module)]):
            vars(module)[name] = None
    gc.collect()
    _flush()


def _flush() -> None:
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        with suppress(Exception):  # It may be closed, or anything at all.
            stream.flush()  # type: ignore[union-attr]
