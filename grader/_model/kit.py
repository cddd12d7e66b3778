"""What marks a folder as a kit, and finding the one that a student is working in."""

import zipfile
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from grader._support.errors import InputError
from grader._support.translation import tr

# Folders that start with a dot are never read as part of a submission.
FOLDER = ".grader"
MANIFEST = f"{FOLDER}/kit.json"


class Manifest(Struct, frozen=True, kw_only=True):
    schema: Literal[1] = 1
    assignment: str
    target: str
    has_course_file: bool | None = None  # None if the release that wrote it did not say.
    files: dict[str, str]  # Digests as written, which tell an untouched file from someone's work.


def enclosing_kit(folder: Path) -> Path | None:
    return next((each for each in (folder, *folder.parents) if (each / MANIFEST).is_file()), None)


def require_outside_kits(out: Path) -> None:
    if kit := enclosing_kit(out.resolve()):
        raise InputError(
            tr(
                "{out} would hold the hidden checks, but students get {kit}; choose another --out",
                out=out,
                kit=kit,
            )
        )


def read_manifest(kit: Path | zipfile.Path) -> Manifest:
    try:
        return msgspec.json.decode((kit / MANIFEST).read_bytes(), type=Manifest)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InputError(
            tr(
                "{path} is damaged, or from a later release ({error}); get it again, and run "
                "`python -m pip install -r requirements.txt`",
                path=kit / MANIFEST,
                error=error,
            )
        ) from None
