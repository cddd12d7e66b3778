"""The part of the installed engine that grades one submission, as a wheel.

A wheel installs with no build tools, is one file that no checkout or editor alters, and holds
nothing that could be taken for a student's code. It installs under a name of its own, into a folder
of its own, so that it replaces nothing where the whole grader is installed.
"""

import re
from base64 import urlsafe_b64encode
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from grader._model.submission import digest_of
from grader._plugins.hooks import PROJECT

from .archive import zipped

_ENGINE = (
    *("__*.py", "_cli/__init__.py", "_kit/__init__.py", "_kit/arguments.py", "_kit/layout.py"),
    *(f"_cli/{name}.py" for name in ("browse", "check", "live", "main", "options", "watch")),
    *(
        f"{layer}/**/*.py"
        for layer in ("_pipeline", "_feedback", "_grading", "_runtime", "_kinds", "figures")
    ),
    *(f"{layer}/**/*.py" for layer in ("_sandbox", "_intake", "_assignments", "_plugins")),
    *("_model/**/*.py", "_support/*.py", "translation.py", "provisional/*.py", "locale/*.po"),
)
_DEPENDENCIES = {
    *("babel", "charset-normalizer", "click", "jinja2", "landlockpy", "msgspec", "pluggy"),
    *("platformdirs", "psutil", "pytest", "pyyaml", "seccompy", "watchfiles"),
}
_PACKAGE = f"{PROJECT}_kit"
_WHEEL = f"Wheel-Version: 1.0\nGenerator: {PROJECT}\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def engine_wheel(plugins: Sequence[str]) -> tuple[str, bytes]:
    """Return the wheel's file name and content."""
    files = dict(_engine_files()) | dict(_plugin_files(plugins))
    # pip skips a version that it already has, so a different engine needs a different one.
    version = f"{metadata.version(PROJECT).partition('+')[0]}+kit.h{digest_of(files)[:8]}"
    inner = f"{PROJECT}-{version}.dist-info"
    files[f"{inner}/METADATA"] = _metadata(PROJECT, version).encode()
    own = [point for point in metadata.entry_points(group=PROJECT) if point.module in plugins]
    files[f"{inner}/entry_points.txt"] = _entry_points(PROJECT, own).encode()
    files = {f"{_PACKAGE}/engine/{name}": content for name, content in files.items()}
    files[f"{_PACKAGE}/__init__.py"] = Path(__file__).with_name("on_start.py").read_bytes()
    files[f"{_PACKAGE}.pth"] = f"import {_PACKAGE}; {_PACKAGE}.offer_engine()\n".encode()  # English

    whole, info = metadata.distribution(PROJECT), f"{_PACKAGE}-{version}.dist-info"
    described = {
        "METADATA": _metadata(_PACKAGE, version),
        "WHEEL": _WHEEL,
        "entry_points.txt": _entry_points(
            "console_scripts", whole.entry_points.select(name="grader")
        ),
        "licenses/LICENSE": whole.read_text("licenses/LICENSE") or "",
    }
    files |= {f"{info}/{name}": text.encode() for name, text in described.items()}
    record = [*(_record(*file) for file in files.items()), f"{info}/RECORD,,\n"]
    files[f"{info}/RECORD"] = "".join(record).encode()
    return f"{_PACKAGE}-{version}-py3-none-any.whl", zipped(files)


def providers_of(packages: Sequence[str]) -> list[str]:
    """Name what to install for these import names."""
    providers = metadata.packages_distributions() if packages else {}
    return sorted({name for package in packages for name in providers.get(package, [package])})


def _engine_files() -> Iterator[tuple[str, bytes]]:
    root = Path(__file__).parents[1]
    return _read("grader", root, (path for pattern in _ENGINE for path in root.glob(pattern)))


def _plugin_files(plugins: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    for plugin in plugins:
        spec = find_spec(plugin)
        if not spec or not spec.origin:
            raise ModuleNotFoundError(f"the kit needs {plugin}, which is not installed")
        origin, place = Path(spec.origin), plugin.replace(".", "/")
        if spec.submodule_search_locations is None:
            yield f"{place}.py", origin.read_bytes()
        else:
            paths = (path for path in origin.parent.rglob("[!.]*") if path.suffix != ".pyc")
            yield from _read(place, origin.parent, filter(Path.is_file, paths))
        for parent in Path(place).parents[:-1]:
            if parent.as_posix().replace("/", ".") not in plugins:
                yield f"{parent.as_posix()}/__init__.py", b""


def _read(place: str, root: Path, paths: Iterable[Path]) -> Iterator[tuple[str, bytes]]:
    return ((f"{place}/{p.relative_to(root).as_posix()}", p.read_bytes()) for p in sorted(paths))


def _metadata(name: str, version: str) -> str:
    own = metadata.metadata(PROJECT)
    needed = (
        requirement
        for requirement in own.get_all("Requires-Dist", [])
        if re.split(r"[^\w-]", requirement)[0] in _DEPENDENCIES and "extra ==" not in requirement
    )
    lines = [
        "Metadata-Version: 2.1",
        f"Name: {name}",
        f"Version: {version}",
        f"Requires-Python: {own['Requires-Python']}",
        *(f"Requires-Dist: {requirement}" for requirement in needed),
    ]
    return "\n".join(lines) + "\n"


def _entry_points(group: str, points: Iterable[metadata.EntryPoint]) -> str:
    return f"[{group}]\n" + "".join(f"{point.name} = {point.value}\n" for point in points)


def _record(name: str, content: bytes) -> str:
    digest = urlsafe_b64encode(sha256(content).digest()).decode().rstrip("=")
    return f"{name},sha256={digest},{len(content)}\n"
