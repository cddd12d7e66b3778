"""The part of the installed engine that grades one submission, as a wheel.

A wheel installs with no build tools, is one file that no checkout or editor alters, and holds
nothing that could be taken for a student's code. It installs under a name of its own, into a folder
of its own, so that it replaces nothing where the whole grader is installed.
"""

import json
import re
from base64 import urlsafe_b64encode
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from hashlib import sha256
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from grader._model.assignment import Assignment
from grader._model.submission import digest_of
from grader._plugins.hooks import PROJECT
from grader._support.catalogues import OURS, REGIONS, compiled, offered
from grader._support.translation import CATALOGUES, COMPILED, SOURCE
from grader.locale._babel import regions_of

from .archive import zipped

# A kit has all of `grader` but these, and all of a plugin but its author's side.
_LEFT_OUT = (
    *("_authoring", "_classroom", "_kit", "_cli/instructor"),
    *("_sandbox/wasm", "locale", "strategies.py"),
)
_LEFT_OUT_OF_PLUGINS = ("authoring", "authoring.py", "scaffold")
_IMPORTED = re.compile(rb"^\s*(?:from|import) (\w+)", re.MULTILINE)
_providers = cache(metadata.packages_distributions)
_PACKAGE = f"{PROJECT}_kit"
_WHEEL = f"Wheel-Version: 1.0\nGenerator: {PROJECT}\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def engine_wheel(assignment: Assignment, plugins: Sequence[str]) -> tuple[str, bytes]:
    """Return the wheel's file name and content."""
    left_out = _LEFT_OUT if assignment.draws else (*_LEFT_OUT, "figures")
    files = dict(_files_of("grader", left_out)) | _languages(assignment)
    for plugin in plugins:
        parents = Path(*plugin.split(".")).parents[:-1]
        files = {f"{parent.as_posix()}/__init__.py": b"" for parent in parents} | files
        files |= _files_of(plugin, _LEFT_OUT_OF_PLUGINS)
    needs = _requirements(files)
    # pip skips a version that it already has, so a different engine needs a different one.
    version = f"{metadata.version(PROJECT).partition('+')[0]}+kit.h{digest_of(files)[:8]}"
    inner = f"{PROJECT}-{version}.dist-info"
    files[f"{inner}/METADATA"] = _metadata(PROJECT, version, needs).encode()
    own = [point for point in metadata.entry_points(group=PROJECT) if point.module in plugins]
    files[f"{inner}/entry_points.txt"] = _entry_points(PROJECT, own).encode()
    files = {f"{_PACKAGE}/engine/{name}": content for name, content in files.items()}
    files[f"{_PACKAGE}/__init__.py"] = Path(__file__).with_name("on_start.py").read_bytes()
    files[f"{_PACKAGE}.pth"] = f"import {_PACKAGE}; {_PACKAGE}.offer_engine()\n".encode()

    whole, info = metadata.distribution(PROJECT), f"{_PACKAGE}-{version}.dist-info"
    described = {
        "METADATA": _metadata(_PACKAGE, version, needs),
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


def requirements_for(packages: Iterable[str]) -> list[str]:
    """Say what to install for these import names, within our own bounds where we have some."""
    ours = _own_requirements()
    return [ours.get(_plain(name), name) for name in _providers_of(packages)]


def _providers_of(packages: Iterable[str]) -> list[str]:
    return sorted({name for package in packages for name in _providers().get(package, [package])})


def compiled_catalogues(folder: Path) -> dict[str, bytes]:
    """Compile those of an assignment, or our own: a kit has no Babel to read their source."""
    paths = sorted((folder / CATALOGUES).glob(f"*{SOURCE}"))
    return {f"{CATALOGUES}/{path.stem}{COMPILED}": compiled(path) for path in paths}


def _languages(assignment: Assignment) -> dict[str, bytes]:
    """A student may choose any language, whatever the course's is."""
    files = compiled_catalogues(OURS.parent)
    regions = regions_of(offered(assignment.folder))
    files[f"{CATALOGUES}/{REGIONS.name}"] = json.dumps(regions).encode()
    return {f"grader/{name}": content for name, content in files.items()}


def _files_of(module: str, left_out: Collection[str]) -> Iterator[tuple[str, bytes]]:
    """Read a module, or a whole package."""
    spec = find_spec(module)
    if not spec or not spec.origin:
        raise ModuleNotFoundError(f"the kit needs {module}, which is not installed")
    origin, place = Path(spec.origin), module.replace(".", "/")
    if spec.submodule_search_locations is None:
        yield f"{place}.py", origin.read_bytes()
        return
    for path in sorted(origin.parent.rglob("[!.]*")):
        name = path.relative_to(origin.parent)
        if path.is_file() and path.suffix != ".pyc" and not any(map(name.is_relative_to, left_out)):
            yield f"{place}/{name.as_posix()}", path.read_bytes()


def _requirements(files: dict[str, bytes]) -> list[str]:
    """Keep those of our own that some file imports."""
    code = b"\n".join(content for name, content in files.items() if name.endswith(".py"))
    imported = {_plain(name) for name in _providers_of(map(bytes.decode, _IMPORTED.findall(code)))}
    return [each for name, each in _own_requirements().items() if name in imported]


def _own_requirements() -> dict[str, str]:
    ours = (each for each in metadata.requires(PROJECT) or () if "extra ==" not in each)
    return {_plain(re.split(r"[^\w-]", each)[0]): each for each in ours}


def _plain(name: str) -> str:
    return name.lower().replace("_", "-")


def _metadata(name: str, version: str, needs: list[str]) -> str:
    lines = [
        "Metadata-Version: 2.1",
        f"Name: {name}",
        f"Version: {version}",
        f"Requires-Python: {metadata.metadata(PROJECT)['Requires-Python']}",
        *(f"Requires-Dist: {requirement}" for requirement in needs),
    ]
    return "\n".join(lines) + "\n"


def _entry_points(group: str, points: Iterable[metadata.EntryPoint]) -> str:
    return f"[{group}]\n" + "".join(f"{point.name} = {point.value}\n" for point in points)


def _record(name: str, content: bytes) -> str:
    digest = urlsafe_b64encode(sha256(content).digest()).decode().rstrip("=")
    return f"{name},sha256={digest},{len(content)}\n"
