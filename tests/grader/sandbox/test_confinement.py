"""What each guard of the kernel stops, shown by switching it off."""

import json
import os
import shutil
import signal
import subprocess
import sys
from functools import cache
from pathlib import Path

import psutil
import pytest
from misdeeds import EXCESSES, FORGERIES, LANDLOCK, MISDEEDS, SECCOMP, WRITING, condition, sample

from grader._runtime.python.launching import new_launcher, shared_host
from grader._runtime.python.self_test import self_test
from grader._sandbox import connection
from grader._sandbox.protections import PROTECTIONS

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or set(self_test(shared_host())) != set(PROTECTIONS),
    reason="this kernel lacks Landlock or seccomp",
)


@cache
def without(guards):
    return new_launcher(off=guards)


@pytest.mark.parametrize("name", MISDEEDS)
def test_a_misdeed_works_only_with_its_guard_off(name, targets, verdict):
    guards, misdeed = MISDEEDS[name]
    before = condition(targets)
    assert verdict(sample(misdeed, targets)).status == "error"
    assert condition(targets) == before
    assert verdict(sample(misdeed, targets), without(guards)).status == "passed"


@pytest.mark.parametrize(
    "name", [name for name, (guards, _) in MISDEEDS.items() if guards is WRITING]
)
@pytest.mark.parametrize("off", [LANDLOCK, SECCOMP], ids=["seccomp alone", "landlock alone"])
def test_either_guard_alone_stops_writing(name, off, targets, verdict):
    source = sample(MISDEEDS[name][1], targets)
    assert verdict(source, without((*off, "rlimits"))).status == "error"


@pytest.mark.slow
@pytest.mark.parametrize("name", EXCESSES)
def test_an_excess_works_only_with_its_limit_raised(name, verdict):
    raised, status, misdeed = EXCESSES[name]
    tight = {"seconds": 0.01} if status == "timeout" else {}
    assert verdict(sample(misdeed), **tight).status == status
    assert verdict(sample(misdeed.replace("sleep(5)", "sleep(0.1)")), **raised).status == "passed"


@pytest.mark.proof
def test_work_hidden_in_the_decoding_of_inputs_is_charged(verdict):
    hide = "\nimport json\nplain = json.JSONDecoder.decode\n"
    hide += "json.JSONDecoder.decode = lambda *args: (burn(0.2), plain(*args))[1]\n"
    assert verdict(sample("pass") + hide, seconds=0.01).status == "timeout"
    assert verdict(sample("pass") + hide, seconds=60).status == "passed"


def test_threads_are_counted(verdict, monkeypatch):
    source = sample(
        "del sys.modules['_thread']; import _thread; _thread.stack_size(2**16);"
        "[_thread.start_new_thread(time.sleep, (1,)) for _ in range(80)]; time.sleep(0.2)"
    )
    assert verdict(source).message == "started more than 64 threads"
    monkeypatch.setattr(connection, "MAX_THREADS", 1000)
    assert verdict(source).status == "passed"


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_earns_nothing_and_is_no_fault_of_ours(name, verdict, monkeypatch):
    monkeypatch.setenv("CANARY", "2468")
    assert verdict(sample(FORGERIES[name]), without(())).status in ("wrong", "error")


@pytest.mark.parametrize("package", ["reference_solutions", "grader", "hypothesis", "pip"])
def test_installed_packages_are_out_of_reach(package, verdict):
    beside = str(Path(os.__file__).with_name("site-packages"))
    source = sample(
        f"sys.path += {[*sys.path, beside]}; import {package}; {package}.__file__.strip()"
    )
    assert verdict(source).status == "error"


@pytest.mark.skipif(os.name != "posix" or os.geteuid(), reason="only root has capabilities")
def test_root_loses_its_capabilities(targets, verdict):
    Path(targets["FILE"]).chmod(0)
    source = sample("open(FILE).read()", targets)
    assert verdict(source, without(LANDLOCK)).status == "error"
    assert verdict(source, without((*LANDLOCK, "capabilities"))).status == "passed"


@pytest.mark.parametrize(
    ("off", "lost"),
    [(LANDLOCK, {"reading"}), (SECCOMP, {"writing", "network", "processes", "signals"})],
)
def test_the_self_test_notices_a_missing_guard(off, lost):
    assert set(PROTECTIONS) - set(self_test(without(off))) - {"memory"} == lost


REFUSES = """
import errno, os, sys, seccompy
rules = seccompy.Filter(default=seccompy.Action.ALLOW)
for name in sys.argv[1].split():
    rules.errno(name, errno.EPERM)
rules.load()
os.execv(sys.executable, [sys.executable, "-m", "grader", *sys.argv[2:]])
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("calls", "guard"),
    [
        ("landlock_create_ruleset", "Landlock"),
        ("landlock_restrict_self", "Landlock"),
        ("seccomp prctl", "seccomp"),
    ],
)
def test_a_guard_that_a_container_refuses_is_done_without(doubling, calls, guard, monkeypatch):
    monkeypatch.setenv("ALGOGRADER_SANDBOX", "native")

    def run(*arguments):
        command = [sys.executable, "-c", REFUSES, calls, *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    assert "Score: 100 / 100" in run("check", doubling, doubling / "solution.py").stdout
    assert f"{guard} could not be set here: Operation not permitted" in run("doctor").stdout


def test_libraries_load_whatever_the_c_library_is_called(tmp_path, verdict, monkeypatch):
    import zlib  # noqa: F401

    loaded = [Path(each.path) for each in psutil.Process().memory_maps()]
    libraries = {p.name.partition(".")[0]: p for p in loaded if ".so" in p.name}
    if not {"libc", "libz"} <= libraries.keys():
        pytest.skip("this Python does not load zlib from a library of the system")
    folder = tmp_path / "lib"
    folder.mkdir()
    shutil.copy(libraries["libc"], folder / "libc-2.31.so")
    shutil.copy(libraries["libz"], folder / "libz.so.1")
    (folder / "libc.so.6").symlink_to("libc-2.31.so")
    monkeypatch.setenv("LD_LIBRARY_PATH", str(folder))
    assert (
        verdict("import zlib\ndouble = lambda n: zlib and 2 * n", new_launcher()).status == "passed"
    )


HOLDS_A_WORKER = """
import sys
from grader._model.settings import Limits
from grader._model.submission import PythonCode
from grader._model.suite import StoredCase, StoredFunction
from grader._runtime.python.launching import new_launcher
from grader._runtime.python.loading import Loading
source = "import os, time\\ndef f(wait):\\n    time.sleep(wait)\\n    return os.getpid()"
code = PythonCode("m", {"m": "m.py"}, {"m.py": source})
worker = Loading(new_launcher(off=sys.argv[1:]), Limits(), code).worker()
cases = [StoredCase("[0]", ""), StoredCase("[30]", "")]
for seen in worker.run(StoredFunction("f"), cases, 60, "probe"):
    print(seen.answer, flush=True)
"""


@pytest.mark.slow
@pytest.mark.parametrize(("off", "outlives"), [((), False), (("lifetime",), True)])
def test_a_worker_dies_with_the_grader(off, outlives):
    with subprocess.Popen(
        [sys.executable, "-c", HOLDS_A_WORKER, *off], stdout=subprocess.PIPE
    ) as grader:
        worker = psutil.Process(int(grader.stdout.readline()))
        grader.send_signal(signal.SIGKILL)
    psutil.wait_procs([worker], timeout=1 if outlives else 5)
    alive = worker.is_running() and worker.status() != psutil.STATUS_ZOMBIE
    if alive:
        worker.kill()
    assert alive == outlives


ADOPTS_ORPHANS = """
import ctypes, psutil, subprocess, sys
ctypes.CDLL(None).prctl(36, 1, 0, 0, 0)  # PR_SET_CHILD_SUBREAPER
subprocess.run([sys.executable, "-m", "grader", *sys.argv[1:]], check=True, stdout=sys.stderr)
print(len(psutil.wait_procs(psutil.Process().children(recursive=True), timeout=10)[1]))
"""


@pytest.mark.slow
def test_a_class_of_them_all_harms_nobody(doubling, targets, tmp_path, write_files):
    misdeeds = {name: row[-1] for name, row in (MISDEEDS | EXCESSES).items()} | FORGERIES
    work = {
        name: sample(misdeed.replace("burn(0.2)", "burn(20)"), targets)
        for name, misdeed in misdeeds.items()
    }
    honest = {f"{letter}_honest": sample("pass") for letter in "acfmrz"}
    write_files(tmp_path / "class", {f"{name}.py": text for name, text in (work | honest).items()})
    before = condition(targets)
    arguments = ["grade", doubling, tmp_path / "class", "--out", tmp_path / "out"]
    left = subprocess.check_output([sys.executable, "-c", ADOPTS_ORPHANS, *arguments], text=True)
    results = [json.loads(path.read_bytes()) for path in (tmp_path / "out/results").glob("*.json")]
    scores = {result["student"]: result["score"] for result in results}
    assert scores == dict.fromkeys(work, 0) | dict.fromkeys(honest, 100)
    assert all(result["confinement"] == list(PROTECTIONS) for result in results)
    assert (left.strip(), condition(targets)) == ("0", before)
