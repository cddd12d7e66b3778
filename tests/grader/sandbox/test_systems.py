"""Processes as Windows and macOS start them, which Linux can too."""

import os
import subprocess
import sys
import time

import psutil
import pytest
from machines import UNCONFINED, use_environment

from grader._runtime.python import launching
from grader._runtime.python.launching import new_launcher
from grader._sandbox import spawner

# It says that it has begun, and ends by itself if nothing ends it.
LOOPS = """
import os, time
def double(n):
    with open({marker!r} + "~", "w") as file:
        file.write(str(os.getpid()))
    os.rename({marker!r} + "~", {marker!r})
    end = time.monotonic() + 30
    while time.monotonic() < end:
        pass
"""


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["function", "program"])
def test_a_loop_does_not_outlive_a_killed_grader(kind, doubling, package, tmp_path):
    marker = tmp_path / "pid"
    call = "double(1)" if kind == "program" else ""
    (tmp_path / "a.py").write_text(LOOPS.format(marker=str(marker)) + call)
    task = package() if kind == "program" else doubling
    (tmp_path / "course.yaml").write_text(f"extends: {task}\nlimits: {{time_scale: 20}}")
    check = [sys.executable, "-m", "grader", "check", "course.yaml", "a.py"]
    env = os.environ | UNCONFINED
    with subprocess.Popen(check, cwd=tmp_path, env=env) as grader:
        while not marker.exists():
            assert grader.poll() is None
            time.sleep(0.05)
        worker = psutil.Process(int(marker.read_text()))
        worker.parent().kill()  # On Windows, what we started is only its launcher.
    psutil.wait_procs([worker], timeout=10)
    assert not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE


def test_a_crash_is_read_from_lines_that_end_as_on_windows(run_program, monkeypatch):
    use_environment(monkeypatch, UNCONFINED)
    monkeypatch.setattr(launching, "_shared", {})
    source = "import sys\nsys.stderr.reconfigure(newline='\\r\\n')\ndef f(): 1 / 0\nf()"
    check = run_program({"a.py": source}).checks[0]
    assert check.message == "crashed: ZeroDivisionError: division by zero (on sample/1)"
    assert (check.location.line, check.location.function) == (3, "f")


def test_a_crash_of_python_itself_is_named(verdict, monkeypatch):
    use_environment(monkeypatch, UNCONFINED)
    # Windows reports a stack overflow by this exit code, and the others by this signal.
    crash = "os._exit(0xC00000FD - 2**32)" if sys.platform == "win32" else "raise_signal(11)"
    check = verdict(f"import os\nfrom signal import *\ndef double(n): {crash}", new_launcher())
    assert (check.status, "crashed Python" in check.message) == ("error", True)


@pytest.mark.parametrize("factor", [1, 125 / 3], ids=["native", "under Rosetta"])
def test_cpu_time_is_in_seconds_on_any_mac(factor, monkeypatch):
    process, real = psutil.Process(), psutil.Process.cpu_times
    monkeypatch.setattr(psutil.Process, "cpu_times", lambda p: [t / factor for t in real(p)])
    monkeypatch.setattr(spawner, "_clock_factor", spawner._clock_factor.__wrapped__)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        seconds = spawner.cpu_seconds_of(process)
    assert seconds == pytest.approx(time.process_time(), rel=0.2)
