"""This project's own workflow."""

import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[1]
WORKFLOW = ".github/workflows/tests.yml"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def test_actionlint_passes():
    if not shutil.which("actionlint"):
        pytest.skip("actionlint is not installed")
    subprocess.run(["actionlint", WORKFLOW], cwd=ROOT, check=True)


def test_every_system_gets_the_oldest_and_newest_python():
    matrix = yaml.safe_load((ROOT / WORKFLOW).read_text())["jobs"]["tests"]["strategy"]["matrix"]
    ends = re.findall(r"^(?:OLD|NEW)EST \?= (.*)", (ROOT / "Makefile").read_text(), re.MULTILINE)
    assert [name.removesuffix("-latest") for name in matrix["os"]] == ["ubuntu", "macos", "windows"]
    assert (matrix["python"], PROJECT["requires-python"]) == (ends, f">={ends[0]}")


def test_every_dependency_has_a_lowest_version_to_test():
    extras = (each for extra in PROJECT["optional-dependencies"].values() for each in extra)
    needed = (*PROJECT["dependencies"], *extras)
    assert [each for each in needed if not re.match(r"[\w-]+[>=]=", each)] == []
