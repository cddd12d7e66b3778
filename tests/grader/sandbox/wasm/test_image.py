"""Preparing WebAssembly, and whether two machines then agree."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import grader_samples
import pytest

pytestmark = pytest.mark.proof

BUSY = "import time\nwhile time.process_time() < 600: pass"


def environment(cache):
    return {"ALGOGRADER_SANDBOX": "wasm", "ALGOGRADER_CACHE": str(cache)}


def test_preparing_survives_a_kill_a_second_run_and_damage(command, tmp_path):
    def start():
        doctor, env = [sys.executable, "-m", "grader", "doctor"], environment(tmp_path)
        pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(doctor, env=os.environ | env, text=True, **pipes)

    with start() as killed:
        assert "packing" in killed.stderr.readline()
        killed.kill()
    said = [run.communicate() for run in (start(), start())]
    assert all("Sandbox: wasm" in output for output, _ in said)
    assert sorted("packing" in notices for _, notices in said) == [False, True]

    (image,) = tmp_path.glob("wasm/*.image")
    os.truncate(image, 1_000_000)
    assert "; run this again" in command("doctor", env=environment(tmp_path)).stderr
    assert command("doctor", env=environment(tmp_path)).returncode == 0


def test_a_class_gets_the_same_results_from_another_image_under_load(command, tmp_path):
    work = shutil.copytree(Path(grader_samples.__path__[0], "knapsack"), tmp_path / "class")

    def results(name):
        out, env = tmp_path / name, environment(tmp_path / f"cache of {name}")
        assert command("grade", "knapsack", work, "--out", out, env=env).returncode == 0
        return {path.name: json.loads(path.read_bytes()) for path in out.glob("results/*.json")}

    quiet = results("quiet")
    with ExitStack() as stack:
        for _ in range(min(4, os.cpu_count())):
            stack.callback(stack.enter_context(subprocess.Popen([sys.executable, "-c", BUSY])).kill)
        assert results("loaded") == quiet
    assert {check["status"] for each in quiet.values() for check in each["checks"]} >= {
        "passed",
        "wrong",
        "timeout",
    }
