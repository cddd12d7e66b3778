"""Making and sharing hosts. Each is a bare interpreter that starts in `inside/start.py`."""

import json
import os
import re
import sys
from collections.abc import Collection, Sequence
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from grader._plugins.kinds import explainers, task_kinds
from grader._sandbox.fork_server import ForkServer
from grader._sandbox.host import Host
from grader._support.errors import InputError
from grader._support.machine import interpreter
from grader._support.translation import tr

_BOOT = (
    "import gc; gc.disable(); import sys, json;"
    "standard, options = sys.path[:], json.loads(sys.argv[1]); sys.path += options['engine'];"
    "from grader._runtime.python.inside.start import main; gc.enable(); main(standard, options)"
)
_ENVIRONMENT = {
    "PYTHONUTF8": "1",
    "MALLOC_ARENA_MAX": "1",
    "LD_BIND_NOW": "1",  # Or every fork would look up the same symbols.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
}
_NEEDED_TO_START = ("LD_LIBRARY_PATH", "SYSTEMROOT", "PYTHONHOME")

_shared: dict[tuple[object, ...], Host] = {}


def can_fork() -> bool:
    return sys.platform == "linux" and os.environ.get("ALGOGRADER_WORKER") != "spawn"


def new_launcher(
    packages: Sequence[str] = (),
    files: Path | None = None,
    *,
    role: Path | None = None,
    service: Path | None = None,
    trusted: bool = False,
    off: Collection[str] = (),
    hash_seed: int = 0,
) -> Host:
    """Make a host whose processes may import `packages`, and run in `files`.

    They are workers, unless a plugin's `role` says what they do: see `inside/start.py`. A `trusted`
    role runs the author's code, and may import whatever we can. `service` is a plugin's module for
    workers. `off` names guards to leave out, so that tests can show what each one stops.
    """
    forks = can_fork()
    specs = map(find_spec, ("grader", "landlockpy", "seccompy"))
    studies = (str(each.studies) for each in explainers() if each.studies and not role)
    options = {
        "engine": [str(Path(spec.origin).parents[1]) for spec in specs if spec and spec.origin],
        "files": files and str(files),
        "fork": forks,
        "grader": os.getpid(),
        "off": list(off),
        "packages": {} if trusted else _locate(packages),
        "path": [os.path.abspath(each) for each in sys.path if each and trusted],  # noqa: PTH100
        "preload": packages,
        "role": role and str(role),
        "service": service and str(service),
        "studies": next(studies, None),
    }
    command = [interpreter(), "-S", "-P", "-c", _BOOT, json.dumps(options)]
    environment = _ENVIRONMENT | {k: os.environ[k] for k in _NEEDED_TO_START if k in os.environ}
    environment["PYTHONHASHSEED"] = str(hash_seed)
    if forks:
        return ForkServer(command, environment)
    from grader._sandbox.spawner import Spawner  # 15 ms for psutil, which Linux is spared.

    return Spawner(command, environment)


def shared_host(
    packages: tuple[str, ...] = (),
    files: Path | None = None,
    *,
    role: Path | None = None,
    service: Path | None = None,
    trusted: bool = False,
    hash_seed: int = 0,
) -> Host:
    # A forked grader must not talk to its parent's fork server.
    key = os.getpid(), role, service, packages, files, hash_seed
    if key not in _shared or _shared[key].broken:
        _shared[key] = new_launcher(
            packages, files, role=role, service=service, trusted=trusted, hash_seed=hash_seed
        )
    return _shared[key]


def wasm_host(
    files: Path | None = None, *, role: Path | None = None, service: Path | None = None
) -> Host:
    """Like `shared_host`, in WebAssembly. The first call on a machine makes its image."""
    from grader._sandbox.wasm.host import WasmHost  # Kits lack it.
    from grader._sandbox.wasm.image import image_with, module_name

    if (key := (os.getpid(), "wasm", role, service, files)) not in _shared:
        studies = [each.studies for each in explainers() if each.studies][:1]
        of_kinds = (module for kind in task_kinds().values() for module in kind.inside)
        options = {
            "studies": module_name(studies[0]) if studies else "",
            "service": module_name(service) if service else "",
        }
        name = module_name(role) if role else f"{__package__}.inside.role"
        _shared[key] = WasmHost(image_with((*studies, *of_kinds)), name, files, options)
    return _shared[key]


def close_hosts() -> None:
    """A forked process has to call this, as it runs no exit handlers."""
    while _shared:
        _shared.popitem()[1].close()


def _locate(allowed: Sequence[str]) -> dict[str, str]:
    """Map those modules, and their dependencies, to the folder that holds each."""
    if not allowed:
        return {}
    providers = metadata.packages_distributions()
    for name in allowed:
        if name not in providers:
            raise InputError(
                tr(
                    "allowed_packages names {name!r}, but nothing installed is imported by that "
                    "name; install it beside the grader, or correct the name",
                    name=name,
                )
            )
    pending = [distribution for name in allowed for distribution in providers[name]]
    folders: dict[str, str] = {}
    while pending:
        try:
            distribution = metadata.distribution(pending.pop())
        except metadata.PackageNotFoundError:
            continue  # Needed only on another platform.
        if distribution.name not in folders:
            folders[distribution.name] = str(distribution.locate_file(""))
            required = (line for line in distribution.requires or () if "extra ==" not in line)
            pending += [re.split(r"[^\w.-]", line)[0] for line in required]
    return {
        module: folders[owner]
        for module, owners in providers.items()
        for owner in owners
        if owner in folders and module.isidentifier() and module != "__pycache__"
    }
