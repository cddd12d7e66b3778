import contextlib
import gzip
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import psutil
import pytest

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux"),
]

HOG = """
def find_pair(numbers, target):
    kept = [b"x" * 2**24 for _ in range(64)]  # 1 GB at most, even if nothing stops it.
"""
# Runs a command on what looks like a kernel that has no Landlock.
WITHOUT_LANDLOCK = """
import errno, os, sys, seccompy
rules = seccompy.Filter(default=seccompy.Action.ALLOW)
rules.errno("landlock_create_ruleset", errno.ENOSYS)
rules.load()
os.execv(sys.argv[1], sys.argv[1:])
"""


@pytest.fixture(scope="module")
def autograder(desk, instructor):
    assert instructor("kit", "course.yaml", "--for", "gradescope").returncode == 0
    return desk / "week_3-gradescope.zip"


@pytest.fixture
def root(autograder):
    """Gradescope's folders, in a place that is open to all, as /autograder is."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch).chmod(0o755)
        root = Path(scratch, "autograder")
        for name in ("source", "submission", "results", "../tools"):
            (root / name).mkdir(parents=True)
        zipfile.ZipFile(autograder).extractall(root / "source")
        Path(shutil.copy(root / "source/run_autograder", root)).chmod(0o755)
        yield root


@pytest.fixture(scope="module")
def tools(autograder, venv_for, tmp_path_factory):
    zipfile.ZipFile(autograder).extractall(source := tmp_path_factory.mktemp("source"))
    return venv_for(source)


@pytest.fixture
def ready(root, tools):
    """As after setup.sh, which one slow test runs."""
    (root.parent / "tools/venv").symlink_to(tools)
    return root


def places(root):
    return {"AUTOGRADER_ROOT": str(root), "AUTOGRADER_TOOLS": str(root.parent / "tools")}


def submit(root, work, *, landlock=True, **env):
    """Return results.json, the output that staff see, and the most memory in use at once."""
    if work is not None:
        (root / "submission/week_3.py").write_text(work)
    wrapper = [] if landlock else [sys.executable, "-c", WITHOUT_LANDLOCK]
    with (root / "results/stdout").open("w") as output:
        run = psutil.Popen(
            [*wrapper, root / "run_autograder"],
            env=places(root) | {"PATH": os.defpath} | env,
            stdout=output,
            stderr=output,
        )
    peak = 0
    while run.poll() is None:
        with contextlib.suppress(psutil.Error):
            peak = max(peak, sum(p.memory_info().rss for p in run.children(recursive=True)))
        time.sleep(0.01)
    assert run.returncode == 0
    results = json.loads((root / "results/results.json").read_text())
    assert "score" in results or any("score" in test for test in results["tests"])
    return results, (root / "results/stdout").read_text(), peak / 2**20


def assert_no_total_is_shown(results):
    assert "score" not in results
    assert results["output"].startswith("No score")
    assert [test["visibility"] for test in results["tests"] if "visibility" in test] == ["hidden"]


def test_the_scripts_are_executable_at_the_zips_root(autograder):
    archive = zipfile.ZipFile(autograder)
    for name in ("setup.sh", "run_autograder"):
        assert archive.getinfo(name).external_attr >> 16 & 0o777 == 0o755
        assert archive.read(name).startswith(b"#!")
        assert b"\r" not in archive.read(name)


def test_a_right_solution_gets_the_hidden_points_too(ready, right):
    results, _, _ = submit(ready, right)
    assert (results["score"], len(results["tests"])) == (50, 3)


def test_students_see_the_verdict_of_a_hidden_check_and_staff_see_why(ready, right):
    fails = "    assert min(numbers, default=0) >= 0, 'NEGATIVE'\n    order ="
    results, output, _ = submit(ready, right.replace("    order =", fails))
    assert [test["status"] for test in results["tests"]] == ["passed", "failed", "failed"]
    assert "NEGATIVE" not in json.dumps(results)
    assert "NEGATIVE" in output


@pytest.mark.proof
def test_answers_copied_from_a_kit_do_not_earn_full_marks(ready, kit, right, student):
    suite = json.loads(gzip.decompress((kit / ".grader/suite.json.gz").read_bytes()))
    large = [case[:2] for case in suite["functions"][0]["checks"][-1]["public"]]
    table = {json.loads(args)[1] + sum(json.loads(args)[0]): answer for args, answer in large}
    table = {key: [*map(int, re.findall(r"\d+", answer))] or None for key, answer in table.items()}
    looks_up = f"    if len(numbers) > 999: return {table}.get(target + sum(numbers))\n"
    work = right.replace("    order =", f"{looks_up}    order =")
    (kit / "pairs.py").write_text(work)
    assert student("grader check", kit).returncode == 0
    results, _, _ = submit(ready, work)
    assert [test["status"] for test in results["tests"]] == ["passed", "passed", "failed"]


@pytest.mark.parametrize("work", [None, "def f(:", "import os\ndef find_pair(a, b): os._exit(0)"])
def test_broken_work_gets_a_zero_and_the_reason(work, ready):
    results, _, _ = submit(ready, work)
    assert results["score"] == 0
    assert results["tests"][0]["output"]


@pytest.mark.proof
def test_work_that_hoards_memory_stays_within_768_mb(ready):
    results, _, peak = submit(ready, HOG)
    assert "more than 512 MB" in results["tests"][0]["output"]
    assert 400 < peak < 768


def test_a_broken_judge_is_not_the_students_zero(ready, wrong):
    (ready / "source/assignment/judges.py").write_text("def adds_up(case, pair): 1 / 0")
    results, output, _ = submit(ready, wrong)
    assert_no_total_is_shown(results)
    assert "ZeroDivisionError" in output


def test_a_run_that_never_starts_is_not_the_students_zero(root, right):
    results, output, _ = submit(root, right)
    assert_no_total_is_shown(results)
    assert "NOT GRADED" in output


@pytest.mark.proof
def test_a_run_that_is_out_of_time_ends_before_gradescope_ends_it(ready):
    sleeps = "import time\ndef find_pair(a, b): time.sleep(5)"
    assert_no_total_is_shown(submit(ready, sleeps, AUTOGRADER_SECONDS="1")[0])


def test_no_score_is_given_if_nothing_protects_the_hidden_checks(ready, right):
    # pytest's folders, and so this environment, are closed to other users.
    results, output, _ = submit(ready, right, landlock=False)
    assert_no_total_is_shown(results)
    assert "could read the hidden checks" in output


@pytest.mark.proof
def test_from_setup_to_results_with_permissions_alone(root, right):
    version = "{}.{}".format(*sys.version_info)
    if os.geteuid() != 0 or not Path(f"/usr/bin/python{version}").exists():
        pytest.skip(f"needs root, and a Python {version} in /usr/bin that others can use")
    # The oldest Python here that has pip stands for Gradescope's.
    oldest = min(Path.home().glob(".pyenv/versions/3.10*/bin/python3"), default=sys.executable)
    system = root.parent / "bin/python3"
    system.parent.mkdir()
    system.write_text(f'#!/bin/sh\nexec "{oldest}" "$@"\n')
    system.chmod(0o755)
    path = {"PATH": f"{system.parent}:/usr/bin:/bin"}
    subprocess.run(
        ["bash", root / "source/setup.sh"], env=os.environ | places(root) | path, check=True
    )

    assert submit(root, right, landlock=False)[0]["score"] == 50
    (root.parent / "open.txt").write_text("")
    files = ("../open.txt", "source/assignment/suite.json.gz", "results/results.json")
    refused = "but the grader lets code write no files, and read only those handed out"
    for file, expected in zip(files, ("opened", refused, refused), strict=True):
        target = str((root / file).resolve(strict=True))
        reads = f"def find_pair(a, b):\n    open({target!r})\n    raise ValueError('open' + 'ed')"
        assert expected in submit(root, reads, landlock=False)[0]["tests"][0]["output"]
