"""A suite as a file, from this release or an earlier one."""

import gzip
import zlib
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from grader._model.suite import StoredSuite
from grader._plugins.kinds import part_of
from grader._support.errors import InputError
from grader._support.files import write_atomically
from grader._support.translation import tr

_DAMAGE = (msgspec.DecodeError, gzip.BadGzipFile, zlib.error, EOFError)
_NO_SUITE = (LookupError, TypeError, AttributeError)  # As other JSON gives.


def write_suite(stored: StoredSuite, path: Path) -> None:
    write_atomically(path, gzip.compress(msgspec.json.encode(stored), compresslevel=1, mtime=0))


def read_suite(path: Path) -> StoredSuite:
    try:
        content = msgspec.json.decode(gzip.decompress(path.read_bytes()))
        if content.get("schema", 1) == 1:
            content |= {"schema": 2, "functions": [*map(_from_version_1, content["functions"])]}
        stored = msgspec.convert(content | {"functions": ()}, StoredSuite)
        tasks = (msgspec.convert(f, part_of(f["kind"], "stored")) for f in content["functions"])
        return replace(stored, functions=tuple(tasks))
    except (*_DAMAGE, *_NO_SUITE) as error:
        raise InputError(
            tr(
                "{path} is damaged, or from a later release ({error}); get it again, or upgrade",
                path=path,
                error=error,
            )
        ) from None


def _from_version_1(function: dict[str, Any]) -> dict[str, Any]:
    """It had the keys of every kind, of which each now reads its own."""
    task = {"kind": "function", "tiny_cases": function.get("miniatures", {}), **function}
    if task["kind"] == "program":
        task |= task["program"]
        if not task.get("model"):
            task["kind"] = "package"
        if statement := task.get("statement"):  # In English, under its title.
            task["statements"] = {"en": {"text": statement.partition("\n")[2].strip()}}
    return task
