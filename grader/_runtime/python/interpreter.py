"""The command line of a bare interpreter that starts in one of our `inside` modules."""

import json
import os
import sys
from collections.abc import Collection, Sequence
from importlib.util import find_spec
from pathlib import Path

from .packages import locate

_BOOT = (
    "import gc; gc.disable(); import sys, json;"  # English
    "standard, options = sys.path[:], json.loads(sys.argv[1]); sys.path += options['engine'];"
    "from {} import main; gc.enable(); main(standard, options)"
)
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MALLOC_ARENA_MAX": "1",
    "LD_BIND_NOW": "1",  # Or every fork would look up the same symbols.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
}
_NEEDED_TO_START = ("LD_LIBRARY_PATH", "SYSTEMROOT", "PYTHONHOME")


def forks() -> bool:
    return sys.platform == "linux" and os.environ.get("ALGOGRADER_WORKER") != "spawn"


def interpreter(
    module: str, packages: Sequence[str], off: Collection[str], files: Path | None = None
) -> tuple[list[str], dict[str, str]]:
    """Return a command and its environment. `off` names kernel guards to leave out."""
    specs = map(find_spec, ("grader", "landlockpy", "seccompy"))
    options = {
        "engine": [str(Path(spec.origin).parents[1]) for spec in specs if spec and spec.origin],
        "files": files and str(files),
        "fork": forks(),
        "grader": os.getpid(),
        "off": list(off),
        "packages": locate(packages),
        "preload": packages,
    }
    # In a Windows virtual environment, sys.executable is a launcher whose child does the work.
    python = getattr(sys, "_base_executable", "") if sys.platform == "win32" else sys.executable
    command = [python, "-S", "-P", "-c", _BOOT.format(module), json.dumps(options)]
    return command, _ENVIRONMENT | {k: os.environ[k] for k in _NEEDED_TO_START if k in os.environ}
