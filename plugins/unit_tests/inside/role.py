"""What the host of pytest's processes does. It sets pytest up once, and forks for each file."""

import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

import pytest

from grader.provisional.interpreter import Channel, silence

from .running import run_tests

COMMON_MODULES = ("unittest",)

_UNUSED = ("cacheprovider", "faulthandler", "warnings", "unraisableexception", "threadexception")
_SPARE_ADDRESS_SPACE = 4 * 2**30  # Bounds what can be taken between two of the grader's looks.


def alone(arguments: list[str], options: dict[str, Any]) -> NoReturn:
    channel = Channel(os.dup(0), os.dup(1))
    silence()
    _with_pytest(lambda session: run_tests(session, channel))


def server(
    library: list[Path], readable: list[Path], options: dict[str, Any]
) -> Callable[[], NoReturn]:
    import resource  # Only Linux has it, and what this imports.

    from grader.provisional.confinement import fork_on_request

    def live(session: pytest.Session, memory_mb: int, socket: int, parent: int) -> NoReturn:
        silence()
        os.setpgid(0, 0)  # So that any process that a test starts is ended with it.
        hard = resource.getrlimit(resource.RLIMIT_AS)[1]
        if hard == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_AS, (_SPARE_ADDRESS_SPACE + memory_mb * 2**20, hard))
        run_tests(session, Channel(socket, socket))

    def fork(session: pytest.Session) -> NoReturn:
        fork_on_request(lambda memory_mb, ends: partial(live, session, memory_mb, *ends), None, ())

    return partial(_with_pytest, fork)


def _with_pytest(work: Callable[[pytest.Session], NoReturn]) -> NoReturn:
    """No plugin or setting of this machine's has a say in a verdict."""

    class InPlaceOfCollecting:
        @pytest.hookimpl(tryfirst=True)
        def pytest_collection(self, session: pytest.Session) -> None:
            work(session)

    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    os.environ["LOGNAME"] = "grader"  # Or reports would show the instructor's, in `tmp_path`.
    here = Path(__file__).parent  # It has no conftest.py.
    options = ["-qq", "--capture=no", "-c", os.devnull, "-o", "python_files=test*.py *_test.py"]
    options += [f"--rootdir={here.anchor}", f"--confcutdir={here}", str(here)]
    code = pytest.main([*options, *(f"-pno:{name}" for name in _UNUSED)], [InPlaceOfCollecting()])
    sys.exit(f"pytest ended with the code {code}")
