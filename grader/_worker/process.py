"""What the grader needs of a worker's process, and the interpreter in which workers begin."""

import json
import os
import subprocess
import sys
from collections.abc import Collection
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple, Protocol

from .packages import Packages

TICK = 0.02  # Seconds between two looks at a worker.
CHUNK_BYTES = 1 << 16

_BOOT = (
    "import sys, json; standard, options = sys.path[:], json.loads(sys.argv[1]);"
    "sys.path += options['engine'];"
    "from grader._worker.inside.start import main; main(standard, options)"
)
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MALLOC_ARENA_MAX": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
}
_NEEDED_TO_START = ("LD_LIBRARY_PATH", "SYSTEMROOT", "PYTHONHOME")


class Usage(NamedTuple):
    megabytes: float
    threads: int


class Process(Protocol):
    """`send` and `receive` raise TimeoutError after about a TICK without progress."""

    def send(self, content: memoryview) -> int: ...

    def receive(self) -> bytes:
        """Return what it has written, or nothing once it has gone."""

    def cpu_seconds(self) -> float: ...

    def usage(self) -> Usage: ...

    def end(self) -> int:
        """Kill it if it still runs, and return its exit code."""


def start_python(
    packages: Packages, stdin: int, *, fork: bool, off: Collection[str] = ()
) -> subprocess.Popen[bytes]:
    specs = map(find_spec, ("grader", "landlockpy", "seccompy"))
    options = {
        "engine": [str(Path(spec.origin).parents[1]) for spec in specs if spec and spec.origin],
        "fork": fork,
        "off": list(off),
        "packages": packages.places,
        "preload": packages.named,
    }
    # In a Windows virtual environment, sys.executable is a launcher whose child does the work.
    python = getattr(sys, "_base_executable", "") if sys.platform == "win32" else sys.executable
    return subprocess.Popen(
        [python, "-S", "-P", "-c", _BOOT, json.dumps(options)],
        stdin=stdin,
        stdout=subprocess.DEVNULL if fork else subprocess.PIPE,
        stderr=subprocess.PIPE if fork else subprocess.DEVNULL,
        env=_ENVIRONMENT | {k: os.environ[k] for k in _NEEDED_TO_START if k in os.environ},
        cwd=Path(sys.executable).anchor,
        start_new_session=fork,  # Out of reach of Ctrl-C, which must not look like a crash.
    )
