"""Putting a kit on disk, over nothing but an untouched one, and knowing it again as our own."""

import hashlib
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from grader._model.assignment import SETTINGS_FILE, Assignment
from grader._model.kit import FOLDER, MANIFEST, Manifest, read_manifest, require_outside_kits
from grader._model.submission import digest_of
from grader._plugins.contracts import KitTarget
from grader._support.errors import InputError
from grader._support.files import write_atomically
from grader._support.machine import cache_folder
from grader._support.text import listing
from grader._support.translation import tr

from .archive import is_script, zipped

_MOST_BYTES = 500_000_000


def write_kit(
    files: dict[str, bytes],
    assignment: Assignment,
    target: KitTarget,
    out: Path | None,
    *,
    replace: bool,
) -> Path:
    """Write a zip if the target or the name `out` asks for one, else a folder. Return its path."""
    default = f"{assignment.name}-{target.name}"
    if target.zipped and not (out and _names_a_zip(out)):
        out = (out or Path()) / f"{default}.zip"
    out = out or Path(default)
    if target.private:
        require_outside_kits(out)
    digests = {name: _digest(content) for name, content in files.items()}
    manifest = Manifest(
        assignment=assignment.name,
        target=target.name,
        has_course_file=assignment.course_file is not None,
        files=digests,
    )
    if not replace and _drops_course_file(out, manifest):
        raise InputError(
            tr(
                "{out} was written from a course file, without which this could publish hidden "
                "checks; give that file, or add --replace",
                out=out,
            )
        )
    files = files | {MANIFEST: msgspec.json.format(msgspec.json.encode(manifest)) + b"\n"}
    if _names_a_zip(out):
        _write_zip(files, manifest, out)
    else:
        _write_folder(files, manifest, out)
    trusted = {name: content for name, content in files.items() if name.startswith(f"{FOLDER}/")}
    with suppress(OSError):  # Then the kit only has to be named.
        write_atomically(_note_of(trusted), b"")
    return out


def _drops_course_file(out: Path, manifest: Manifest) -> bool:
    place = zipfile.Path(out) if zipfile.is_zipfile(out) else out
    if manifest.has_course_file or not (place / MANIFEST).is_file():
        return False
    earlier = read_manifest(place)
    if earlier.has_course_file is not None:
        return earlier.has_course_file
    settings = (name for name in manifest.files if name.endswith(SETTINGS_FILE))
    return any(earlier.files.get(name) not in (None, manifest.files[name]) for name in settings)


def _names_a_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def _write_zip(files: dict[str, bytes], manifest: Manifest, path: Path) -> None:
    # A zip ends with its comment. One that a student made of their kit has none.
    mark = f"grader kit {manifest.assignment} --for {manifest.target}".encode()
    if path.exists() and not path.read_bytes().endswith(mark):
        raise InputError(
            tr("{path} exists and is not this kit; choose another --out, or remove it", path=path)
        )
    write_atomically(path, zipped(files, mark))


def _write_folder(files: dict[str, bytes], manifest: Manifest, folder: Path) -> None:
    earlier = _earlier_files(folder, manifest)
    found = {
        name: _digest((folder / name).read_bytes())
        for name in {*manifest.files, *earlier}
        if (folder / name).exists()
    }
    if changed := [n for n in found if found[n] not in (earlier.get(n), manifest.files.get(n))]:
        raise InputError(
            tr(
                "{folder} holds work that this would overwrite ({files}); choose another "
                "--out, or move that work away",
                folder=folder,
                files=listing(changed),
            )
        )
    for name in found.keys() - files.keys():
        if (folder / name).resolve().is_relative_to(folder.resolve()):
            (folder / name).unlink()
    for name, content in files.items():
        write_atomically(folder / name, content)
        if is_script(content):
            (folder / name).chmod(0o755)


def _earlier_files(folder: Path, manifest: Manifest) -> dict[str, str]:
    if (folder / MANIFEST).is_file():
        earlier = read_manifest(folder)
        if (earlier.assignment, earlier.target) != (manifest.assignment, manifest.target):
            raise InputError(
                tr(
                    "{folder} holds the kit of {assignment} for {target}; choose another --out",
                    folder=folder,
                    assignment=earlier.assignment,
                    target=earlier.target,
                )
            )
        return earlier.files
    # Whatever else lay there, such as solutions, would be handed out with the kit.
    if folder.is_file() or (folder.exists() and any(p.name != ".git" for p in folder.iterdir())):
        raise InputError(
            tr("{folder} is not empty; give --out a new folder, or an earlier kit", folder=folder)
        )
    return {}


def _digest(content: bytes) -> str:
    """A checkout on Windows changes line ends, which is nobody's work."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def is_trusted(kit: Path) -> bool:
    paths = [path for path in (kit / FOLDER).rglob("*") if path.is_symlink() or not path.is_dir()]
    if any(path.is_symlink() or not path.is_file() for path in paths):
        return False
    if sum(path.stat().st_size for path in paths) > _MOST_BYTES:
        return False
    return _note_of({p.relative_to(kit).as_posix(): p.read_bytes() for p in paths}).is_file()


def _note_of(files: Mapping[str, bytes]) -> Path:
    """Leave out what is never loaded, and the line ends that a checkout may change."""
    loaded = {
        name: content.replace(b"\r\n", b"\n")
        for name, content in files.items()
        if name != MANIFEST and not name.endswith(".whl")
    }
    return cache_folder() / "kits" / digest_of(loaded)
