import json
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest
from grader_plugins.executors import cluster as executor
from machines import UNCONFINED

distributed = pytest.importorskip("distributed")


@pytest.fixture
def dask(room):
    """Start a part of a real cluster, on loopback, away from the class and the suite cache."""
    with ExitStack() as stack:
        home = room.path / "elsewhere"
        home.mkdir()

        def start(*arguments, **environment):
            process = subprocess.Popen(
                [
                    sys.executable,
                    "-m",
                    "dask",
                    *arguments,
                    "--host=127.0.0.1",
                    "--no-dashboard",
                    "--dashboard-address=127.0.0.1:0",
                ],
                cwd=home,
                env=os.environ | {"ALGOGRADER_CACHE": str(home), "TMPDIR": str(home)} | environment,
                stderr=subprocess.DEVNULL,
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        file = home / "scheduler.json"
        start.scheduler = start("scheduler", "--port=0", f"--scheduler-file={file}")
        for _ in range(1200):
            if file.exists() and file.read_text().endswith("}"):
                break
            time.sleep(0.05)
        start.address = json.loads(file.read_text())["address"]
        yield start


@pytest.mark.slow
def test_a_worker_with_no_shared_disk_grades_and_cleans_up(room, dask):
    dask("worker", dask.address, "--no-nanny")
    expected = room.mixed_class(3)
    room.run("grade", "tiny", "class", "--out=out", f"--cluster={dask.address}")
    assert room.scores() == expected
    assert not list(room.path.glob("elsewhere/algograder-*"))


@pytest.mark.slow
def test_equal_files_get_one_verdict_on_a_cluster(room, dask):
    dask("worker", dask.address, "--no-nanny")
    work = "import os\nLUCK = os.urandom(1)[0] % 2\n" + room.RIGHT.replace("-n", "-n * LUCK")
    room.write({f"s{n}/tiny.py": work for n in range(12)}, "class")
    room.grade(f"--cluster={dask.address}")
    assert len(set(room.scores().values())) == 1


@pytest.mark.proof
def test_a_cluster_that_loses_a_worker_gives_the_local_grades(room, dask):
    workers = [dask("worker", dask.address, "--no-nanny", "--nthreads=2") for _ in range(2)]
    expected = room.mixed_class(60)
    room.grade()
    local = (room.out / "grades.csv").read_bytes(), room.result("s00001")
    room.remove("out")
    with distributed.Client(dask.address) as client:
        client.wait_for_workers(2, timeout=60)
    process = room.start(f"--cluster={dask.address}")
    room.wait_for_results(10, process)
    assert len(list(room.path.glob("elsewhere/algograder-*/checks.py"))) in (1, 2)
    room.remove("tiny")  # Whatever the workers need, they have been sent.
    workers[0].kill()
    assert len(list(room.out.glob("results/*.json"))) < 50
    output = process.communicate(timeout=120)
    assert process.returncode == 0, output
    assert room.scores() == expected
    assert (room.out / "grades.csv").read_bytes() == local[0]
    for key in ("confinement", "suite_digest", "grading_digest"):
        assert room.result("s00001")[key] == local[1][key]
    assert room.page("s00059")


@pytest.mark.proof
def test_a_cluster_that_cannot_grade_says_why(room, dask, monkeypatch):
    room.mixed_class(300)
    with monkeypatch.context() as patch:
        patch.setattr(executor, "WORKER_SECONDS", 1)
        assert "has no worker" in room.grade(f"--cluster={dask.address}", code=2)

    dask("worker", dask.address, "--no-nanny", **UNCONFINED)
    output = room.run("grade", "tiny", "class", "--out=out", f"--cluster={dask.address}", code=2)
    assert "a worker of the cluster cannot confine code" in output

    process = room.start(f"--cluster={dask.address}")
    room.wait_for_results(1, process)
    dask.scheduler.kill()
    assert "scheduler is gone" in process.communicate(timeout=120)[1]
    assert process.returncode == 2
    assert all(room.result(file.stem)["score"] is not None for file in room.out.glob("results/*"))


def test_an_absent_scheduler_is_named(room, monkeypatch):
    monkeypatch.setattr(executor, "CONNECT_SECONDS", 0.2)
    room.mixed_class(1)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # Held, but not listening.
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        assert f"no Dask scheduler answers at {address}" in room.grade(
            f"--cluster={address}", code=2
        )
