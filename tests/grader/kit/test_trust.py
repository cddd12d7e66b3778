"""The whole grader, where a student's clone or a kit's wheel is."""

import subprocess
import sys

import pytest

MARKS_ITS_RUN = "\nopen('ran', 'w').close()\n"


@pytest.mark.parametrize("arguments", [(), ("pairs",), (".",), ("pairs.py",)])
@pytest.mark.parametrize("edited", ["judges.py", "figures.py", "checks.py"])
def test_an_edited_kit_runs_only_when_it_is_named(kit, instructor, wrong, edited, arguments):
    (kit / "pairs.py").write_text(wrong)
    with (kit / ".grader" / edited).open("a") as file:
        file.write(MARKS_ITS_RUN)
    done = instructor("check", *arguments, cwd=kit)
    assert (done.returncode, "`grader check .grader`" in done.stderr) == (2, True)
    assert not (kit / "ran").exists()


def test_work_that_looks_like_an_assignment_is_only_work(kit, instructor, right):
    (kit / "pairs.py").write_text(right)
    (kit / "checks.py").write_text(f"open({str(kit / 'ran')!r}, 'w').close()")
    for arguments in ((), (".",), (kit,), (".grader",)):
        assert instructor("check", *arguments, cwd=kit).returncode == 0
    assert not (kit / "ran").exists()


@pytest.mark.slow
@pytest.mark.posix("bin/python")
@pytest.mark.parametrize(("installed", "winner"), [("0.1.0", "there"), ("0.1.0+kit.h0", "kit")])
def test_a_kit_replaces_only_an_older_kit(pristine_kit, tmp_path, installed, winner):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    (packages,) = tmp_path.glob("lib/*/site-packages")
    (info := packages / f"algograder-{installed}.dist-info").mkdir()
    (info / "METADATA").write_text(f"Name: algograder\nVersion: {installed}\n")
    (info / "RECORD").write_text("grader/__init__.py,,\n")
    (packages / "grader").mkdir()
    (packages / "grader/__init__.py").write_text("WHOSE = 'there'")
    python = tmp_path / "bin/python"
    (wheel,) = pristine_kit.glob(".grader/*.whl")
    install = "-m", "pip", "--python", python, "install", "--quiet", "--no-deps", "--no-compile"
    subprocess.run([sys.executable, *install, wheel], check=True)
    which = "import grader; print(vars(grader).get('WHOSE', 'kit'))"
    assert subprocess.check_output([python, "-Ic", which], text=True).strip() == winner
