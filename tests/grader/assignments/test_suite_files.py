"""A suite of version 1 keeps all that it held, in the stored form of its kind."""

import gzip
import json
from pathlib import Path

import msgspec
import pytest

from grader import InputError
from grader._assignments.suite_files import read_suite, write_suite

RELEASES = Path(__file__).parents[2] / "releases"
KINDS = {
    "1/graded/suite": "function",
    "2/line-graded/suite": "class",
    "2/pairs-graded/suite": "program",
    "2/sums-graded/suite": "package",
}
KEYS = {"function": "in_place", "class": "methods", "program": "model", "package": "validators"}


def kept(old, new):
    """Later releases add keys, and add to the end of a case."""
    if isinstance(old, dict):
        return all(kept(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) <= len(new) and all(map(kept, old, new))
    return old == new


@pytest.mark.parametrize("folder", KINDS)
def test_nothing_is_lost_in_the_migration(folder, tmp_path):
    file = RELEASES / folder / "suite.json.gz"
    (old,), stored = json.loads(gzip.decompress(file.read_bytes()))["functions"], read_suite(file)
    (new,) = json.loads(msgspec.json.encode(stored.functions))
    old |= {"kind": KINDS[folder], "tiny_cases": old["miniatures"], **old.get("program", {})}
    assert kept({key: old[key] for key in old.keys() & new.keys()}, new)
    assert {"checks", "probes", "mistakes", "tiny_cases", KEYS[new["kind"]]} <= new.keys()
    write_suite(stored, tmp_path / "again")
    assert read_suite(tmp_path / "again") == stored


def test_a_packages_statement_is_shown_once(command):
    handout = command("show", RELEASES / "2/sums-graded/suite").stdout
    assert (handout.count("# Sums"), handout.count("## Sample 1")) == (1, 1)


@pytest.mark.parametrize("content", [b"[]", b"{}", b'{"schema": 3, "functions": []}', b"{"])
def test_anything_else_is_refused(tmp_path, content):
    (tmp_path / "suite").write_bytes(gzip.compress(content))
    with pytest.raises(InputError, match="damaged, or from a later release"):
        read_suite(tmp_path / "suite")
