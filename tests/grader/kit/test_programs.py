"""Kits of a contest package."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

SUMS = Path(__file__).parents[2] / "samples/sums"


@pytest.fixture(scope="module")
def sums(tmp_path_factory):
    folder = shutil.copytree(SUMS, tmp_path_factory.mktemp("desk") / "sums")
    (folder / "problem.yaml").write_text("limits: {time_limit: 5}\nlanguages: [c, python3]")
    return folder


def test_a_kit_checks_the_samples_and_holds_no_secret(
    sums, command, everything_in, needs, tmp_path
):
    needs("a.c")
    kit = tmp_path / "kit"
    assert command("kit", sums, "--out", kit).returncode == 0
    files = everything_in(kit)
    assert not any(b"1987654321" in content for content in files.values())
    assert "algograder_kit/engine/grader_plugins/languages/c_family.py" in files
    assert b"install -y -qq gcc libc6-dev\n" in files[".gitlab-ci.yml"]
    assert b"## Sample 1" in files["README.md"]
    shutil.copy(sums / "submissions/accepted/adds.c", kit)
    assert command("check", cwd=kit).returncode == 0
    assert subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=kit).returncode == 0
    (kit / "adds.c").write_text("int main(void) {}")
    assert command("check", cwd=kit).returncode == 1  # Though the samples are worth no points.


def test_gradescope_installs_the_compilers(sums, command, tmp_path):
    assert command("kit", sums, "--for", "gradescope", cwd=tmp_path).returncode == 0
    with zipfile.ZipFile(tmp_path / "sums-gradescope.zip") as archive:
        assert b"apt-get install -y gcc libc6-dev\n" in archive.read("setup.sh")
