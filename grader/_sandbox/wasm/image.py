"""The image that every instance starts from: CPython, its library and our worker, made once."""

import hashlib
import json
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path

from grader._support.errors import GraderFault
from grader._support.files import (
    remove_abandoned,
    temporary_folder,
    try_lock,
    wait_for_lock,
    write_atomically,
)
from grader._support.machine import cache_folder, interpreter, machine
from grader._support.translation import phrase, tr

LIBRARIES = ("componentize-py", "wasmtime")
_ENGINE, _GUEST = Path(__file__).parents[2], Path(__file__).with_name("inside")
# All that a worker imports of the engine. A change to any other file needs no new image.
_OF_THE_ENGINE = (
    *("_runtime/python/inside/*.py", "_sandbox/inside/channel.py", "_support/translation.py"),
    *("_model/script.py", "_model/values/codec.py", "_model/values/objects.py"),
    *("provisional/interpreter.py", "provisional/worker.py"),
)
_STEPS = {
    "pack": phrase("grader: preparing Python in WebAssembly, only this once: packing (1 of 2)"),
    "compile": phrase("grader: preparing Python in WebAssembly: compiling (2 of 2)"),
}
_MOST_KEPT = 3  # Each takes about 100 MB.


def module_name(file: Path) -> str:
    """Name a plugin's module in an image."""
    return f"grader.{file.parents[1].name}_{file.parent.name}.{file.stem}"


def python_running(module: str) -> list[str]:
    """Write a command that calls `main` in one of these modules, and finds what we find."""
    path = [str(_ENGINE.parent), *(str(Path(each).absolute()) for each in sys.path if each)]
    code = f"import sys; sys.path[:] = {path!a}; from {__package__}.{module} import main; main()"
    return [interpreter(), "-S", "-P", "-c", code]


@cache
def image_with(plugins: tuple[Path, ...]) -> Path:
    """Find the image that also holds these modules of plugins, making it if need be."""
    files = dict(_files(plugins))
    facts = machine(), [metadata.version(name) for name in LIBRARIES], sorted(files.items())
    engine = Path(__file__).with_name("engine.py").read_text("utf-8")
    name = hashlib.sha256(ascii((facts, engine)).encode()).hexdigest()[:24]
    if not (image := cache_folder() / "wasm" / f"{name}.image").is_file():
        image.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (image.parent / "lock").open("ab") as lock:
            if not try_lock(lock.fileno()):
                _say(tr("grader: waiting for another run, which is preparing WebAssembly"))
                wait_for_lock(lock.fileno())
            if not image.is_file():
                _remove_oldest(image.parent)
                _make(image, files)
    return image


def _files(plugins: Sequence[Path]) -> Iterator[tuple[str, str]]:
    """Read them as text, so that the line ends of a checkout change no count."""
    paths = {path.name: path for path in _GUEST.iterdir() if path.is_file()}
    for path in (path for pattern in _OF_THE_ENGINE for path in _ENGINE.glob(pattern)):
        paths[f"grader/{path.relative_to(_ENGINE).as_posix()}"] = path
    for file in plugins:
        package = module_name(file).rpartition(".")[0].replace(".", "/")
        inside = file.parent.rglob("*.py")
        paths |= {f"{package}/{p.relative_to(file.parent).as_posix()}": p for p in inside}
    yield from ((name, path.read_text("utf-8")) for name, path in paths.items())
    yield "modules.json", json.dumps(sorted(map(module_name, plugins)))


def _make(image: Path, files: dict[str, str]) -> None:
    remove_abandoned()
    with temporary_folder() as folder:
        for name, text in sorted(files.items()):
            write_atomically(folder / "code" / name, text.encode())
        for step, notice in _STEPS.items():
            _say(tr(notice))
            command = [*python_running("packing"), step, str(folder)]
            done = subprocess.run(command, capture_output=True, check=False)
            if done.returncode:
                why = " ".join(done.stderr.decode(errors="replace").split())[-600:]
                raise GraderFault(f"WebAssembly could not be prepared ({why or done.returncode})")
        write_atomically(image, (folder / "image").read_bytes())


def _remove_oldest(folder: Path) -> None:
    images = sorted(folder.glob("*.image"), key=lambda path: -path.stat().st_atime)
    for path in (*images[_MOST_KEPT - 1 :], *folder.glob("*.partial")):
        with suppress(OSError):  # Windows keeps one that is in use.
            path.unlink()


def _say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
