"""Runs that are stopped at an odd moment, and files that are damaged afterwards."""

import errno
import os
import re
import signal
import subprocess
import sys

import pytest

GRADE = ("grade", "tiny", "class.zip", "--out=out", "--unconfined", "--jobs=2")
# Each has the real program signal itself at one exact moment.
MOMENTS = {
    "importing": "sys.addaudithook(lambda e, a: e == 'import' and a[0] == 'click' and stop())",
    "listing commands": "import click\nclick.Group.format_commands = stop\nsys.argv[1:] = ['-h']",
    "ending the pool": "from multiprocessing.process import BaseProcess as P\n"
    "join = P.join\nP.join = lambda *a: (join(*a), stop())",
    "in a finaliser": "sys.addaudithook(lambda e, a: e == 'os.fork' and "
    "type('Doomed', (), {'__del__': stop})())",
    "forking": "sys.addaudithook(lambda e, a: e == 'os.fork' and stop())",
}
PROGRAM = """
import os, runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
pending, main = [{number}], os.getpid()
def stop(*_):
    if pending and os.getpid() == main:
        signal.raise_signal(pending.pop())
{moment}
runpy.run_module("grader", run_name="__main__")
"""


@pytest.fixture
def stopped(room):
    room.zip("class.zip", {"ana.py": room.RIGHT, "bob.py": room.HALF})
    (room.path / "temp").mkdir()

    def run(moment, number):
        program = PROGRAM.format(moment=MOMENTS.get(moment, ""), number=int(number))
        return subprocess.run(
            [sys.executable, "-c", program, *GRADE],
            env=os.environ | {"TMPDIR": str(room.path / "temp")},
            capture_output=True,
            text=True,
            timeout=30,
        )

    return run


@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.linux("a pool that forks")
def test_ctrl_c_at_any_moment(stopped, moment):
    done = stopped(moment, signal.SIGINT)
    assert (done.returncode, done.stderr) == (130, "grader: interrupted\n")


@pytest.mark.linux("a pool that forks")
def test_sigterm_leaves_no_work_behind(room, stopped):
    assert stopped("forking", signal.SIGTERM).returncode == 143
    assert not list(room.path.glob("temp/algograder-*"))


@pytest.mark.slow
@pytest.mark.linux("a pool that forks")
def test_the_next_run_removes_what_a_killed_one_unpacked(room, stopped):
    stopped("forking", signal.SIGKILL)
    assert list(room.path.glob("temp/*/ana.py"))
    assert stopped("never", 0).returncode == 0
    assert not list(room.path.glob("temp/algograder-*"))


def test_a_running_class_keeps_what_it_unpacked(room):
    from grader._support.files import remove_abandoned, temporary_folder

    with temporary_folder() as folder:
        remove_abandoned()
        assert folder.exists()


@pytest.mark.parametrize(
    "name",
    ["index.html", "reports/ana.html", "moodle-worksheet.csv", "suite/suite.json.gz"],
)
def test_a_damaged_output_is_written_again(room, name):
    sheet = "Identifier,Full name,Grade,Maximum grade\nParticipant 1,Ana,,10"
    room.write({"class/ana.py": room.RIGHT, "sheet.csv": sheet})
    room.grade("--gradebook=sheet.csv")
    whole = (room.out / name).read_bytes()
    (room.out / name).write_bytes(whole[:20])
    room.grade("--gradebook=sheet.csv")
    assert (room.out / name).read_bytes() == whole


def test_a_failed_write_names_its_file_and_its_own_fix(room):
    resource = pytest.importorskip("resource", reason="needs limits on files")
    room.write({"class/ana.py": room.RIGHT + "#" * 300_000})
    limit = (200_000, 200_000)
    process = room.start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit))
    message = r"cannot write out/\S+json \(File too large\); raise the limit"
    assert re.search(message, process.communicate()[1])


def test_a_read_only_disk_is_not_said_to_be_full(room, monkeypatch):
    def refuse(path, *_):
        raise OSError(errno.EROFS, "Read-only file system", str(path))

    room.write({"class/ana.py": room.RIGHT})
    monkeypatch.setattr(os, "mkdir", refuse)  # Mounting one takes root.
    assert "cannot write out (Read-only file system); make that disk writable" in room.grade(code=2)
