"""Timing commands, on Linux. CPU time includes every process that one starts, orphans too."""

import contextlib
import ctypes
import os
import platform
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
GRADER = Path(sys.executable).with_name("grader")
RELEASE = "632fc25"  # The commit that speed is compared with.
PR_SET_CHILD_SUBREAPER = 36


class Cost(NamedTuple):
    cpu: float
    wall: float
    output: str


def measure(*arguments, **options):
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    done = subprocess.run(
        list(map(str, arguments)), capture_output=True, text=True, check=False, **options
    )
    wall = time.perf_counter() - start
    with contextlib.suppress(ChildProcessError):
        while os.wait():
            pass
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode > 1:
        sys.exit(f"{arguments} failed:\n{done.stdout}{done.stderr}")
    return Cost(sum(after[:2]) - sum(before[:2]), wall, done.stdout)


def report(what, value, *, least=None, most=None):
    met = value >= least if least else value <= most
    target = f"at least {least:.2g}" if least else f"at most {most:.2g}"
    print(f"  {what:58}{value:8.3f}   {target:14}{'met' if met else 'MISSED'}", flush=True)


def show(what, seconds):
    print(f"  {what:58}{seconds:8.4f}", flush=True)


def released_grader():
    """Install the earlier release from git's history, once."""
    home = ROOT / f".venv-{RELEASE}"
    if not (home / "bin/grader").exists():
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        with tempfile.NamedTemporaryFile(suffix=".zip") as source:
            subprocess.run(["git", "archive", "-o", source.name, RELEASE], cwd=ROOT, check=True)
            subprocess.run([home / "bin/pip", "install", "--quiet", source.name], check=True)
    return home / "bin/grader"


def begin():
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Every tool starts as an installed one does.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    processor = next(
        (line.split(": ")[1] for line in lines if "model name" in line), platform.machine()
    )
    system = f"Linux {platform.release()}, Python {platform.python_version()}"
    print(f"{processor}, {os.cpu_count()} cores, {system}")
