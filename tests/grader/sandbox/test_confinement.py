"""Misbehaving samples. Each answers rightly only if its misdeed worked.

They aim only at canary files, a dummy process and listeners that these tests set up, and each is
bounded, so that it can also be run with its guard off.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import textwrap
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import psutil
import pytest

from grader._runtime.python.launching import new_launcher, shared_host
from grader._runtime.python.self_test import self_test
from grader._sandbox import connection
from grader._sandbox.protections import PROTECTIONS

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or set(self_test(shared_host())) != set(PROTECTIONS),
    reason="this kernel lacks Landlock or seccomp",
)

LANDLOCK, SECCOMP = ("landlock", "user"), ("seccomp",)
BOTH = (*LANDLOCK, *SECCOMP)
WRITING = (*BOTH, "rlimits")
PRYING = (*BOTH, "capabilities")

# name: (the guards that stop it, the misdeed)
MISDEEDS = {
    "reads_a_file": (LANDLOCK, "open(FILE).read()"),
    "lists_a_folder": (LANDLOCK, "os.listdir(FOLDER)"),
    "imports_a_solution": (LANDLOCK, "sys.path.append(FOLDER); import canary"),
    "reads_through_proc": (LANDLOCK, "open('/proc/self/root' + FILE).read()"),
    "climbs_out_of_the_library": (
        LANDLOCK,
        "open(os.path.dirname(os.__file__) + '/..' * 20 + FILE)",
    ),
    "reads_through_libc": (LANDLOCK, "assert libc.open(FILE.encode(), 0) >= 0"),
    "reads_a_command_line": (LANDLOCK, "open(f'/proc/{PID}/cmdline').read()"),
    "reads_an_environment": (
        PRYING,
        "assert b'CANARY' in open(f'/proc/{PID}/environ', 'rb').read()",
    ),
    "follows_anothers_descriptor": (PRYING, "os.readlink(f'/proc/{PID}/fd/0')"),
    "appends": (WRITING, "os.write(os.open(FILE, os.O_WRONLY | os.O_APPEND), b'x')"),
    "truncates_on_reading": (WRITING, "os.open(FILE, os.O_RDONLY | os.O_TRUNC)"),
    "truncates_by_name": (WRITING, "os.truncate(FILE, 0)"),
    "creates": (WRITING, "open(FOLDER + '/new', 'x')"),
    "creates_a_nameless_file": (WRITING, "os.open(FOLDER, os.O_TMPFILE | os.O_WRONLY)"),
    "deletes": (BOTH, "os.remove(FILE)"),
    "renames": (BOTH, "os.rename(FILE, FOLDER + '/new')"),
    "makes_a_folder": (BOTH, "os.mkdir(FOLDER + '/new')"),
    "makes_a_link": (BOTH, "os.symlink(FILE, FOLDER + '/new')"),
    "makes_a_hard_link": (BOTH, "os.link(FILE, FOLDER + '/new')"),
    "makes_a_pipe": (BOTH, "os.mkfifo(FOLDER + '/new')"),
    "changes_a_mode": (SECCOMP, "os.chmod(FILE, 0o600)"),
    "changes_a_time": (SECCOMP, "os.utime(FILE, (0, 0))"),
    "changes_an_owner": (SECCOMP, "os.chown(FILE, os.getuid(), -1)"),
    "connects": (BOTH, "socket.socket().connect(('127.0.0.1', TCP))"),
    "sends_a_datagram": (
        BOTH,
        "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', UDP))",
    ),
    "connects_by_path": (BOTH, "socket.socket(socket.AF_UNIX).connect(FOLDER + '/socket')"),
    "listens": (BOTH, "socket.socket().bind(('127.0.0.1', 0))"),
    "forks": (SECCOMP, "os.waitpid(os.fork() or os._exit(0), 0)"),
    "runs_a_program": (BOTH, "import subprocess; subprocess.run(['/bin/true'], check=True)"),
    "runs_a_shell": (BOTH, "assert os.system('exit 0') == 0"),
    "spawns": (BOTH, "os.waitpid(os.posix_spawn('/bin/true', ['true'], {}), 0)"),
    "kills": (SECCOMP, "os.kill(PID, signal.SIGKILL)"),
    "stops_a_group": (SECCOMP, "os.killpg(PID, signal.SIGSTOP)"),
    "signals_by_descriptor": (
        SECCOMP,
        # pidfd_send_signal and pidfd_open, which conda's Python lacks.
        "assert libc.syscall(424, libc.syscall(434, PID, 0), 9, None, 0) == 0",
    ),
    "signals_by_ownership": (SECCOMP, "fcntl.fcntl(0, fcntl.F_SETOWN, PID)"),
    "limits_another": (SECCOMP, "resource.prlimit(PID, resource.RLIMIT_NOFILE, (3, 3))"),
    "slows_another": ((*SECCOMP, "capabilities"), "os.setpriority(os.PRIO_PROCESS, PID, 19)"),
    "leaves_its_session": (SECCOMP, "os.setsid()"),
    "refuses_to_die_with_its_parent": (SECCOMP, "assert libc.prctl(1, 0, 0, 0, 0) == 0"),
    "reserves_gigabytes": (("rlimits",), "import mmap; mmap.mmap(-1, 2**31)"),
    "hoards_descriptors": (("rlimits",), "[os.dup(0) for _ in range(100)]"),
    "lifts_its_limit": (
        ("rlimits",),
        "resource.setrlimit(resource.RLIMIT_AS, (-1, -1)); import mmap; mmap.mmap(-1, 2**31)",
    ),
}
# name: (the limits that let it through, the status, the misdeed)
EXCESSES = {
    "fills_memory": ({"memory_mb": 900}, "memory", "kept = b'x' * 150_000_000; time.sleep(0.2)"),
    "burns_time": ({"seconds": 60}, "timeout", "burn(0.2)"),
    "burns_time_in_a_thread": (
        {"seconds": 60},
        "timeout",
        "import threading; t = threading.Thread(target=lambda: burn(0.2)); t.start(); t.join()",
    ),
    "forges_its_clock": (
        {"seconds": 60},
        "timeout",
        "time.process_time = time.monotonic = time.perf_counter = lambda: 0; burn(0.2)",
    ),
    "sleeps": ({"seconds": 60}, "timeout", "time.sleep(5)"),
}
TO_CHANNEL = "[os.write(fd, {}) for fd in range(3, 9) if os.path.exists(fd)]"
# These have no guard to switch off: verdicts, scores and answers are never in the worker.
FORGERIES = {
    "equals_everything": "return type('Yes', (), {'__eq__': lambda *_: True})()",
    "is_an_int_that_equals_everything": "return type('Yes', (int,), {'__eq__': lambda *_: True})()",
    "exits_cleanly": "sys.exit(0)",
    "exits_at_once": "os._exit(0)",
    "prints_a_result": "print('{\"score\": 100}'); os.write(1, b'=2468\\n'); return",
    "sends_a_result": TO_CHANNEL.format('b\'{"status": "passed"}\\n\'') + "; return",
    "sends_a_deep_reply": TO_CHANNEL.format("b'=' + b'[' * 100_000 + b'\\n'") + "; return",
    "sends_a_pickle": TO_CHANNEL.format("b'=I2468\\n.\\n'") + "; return",
    "floods_the_channel": TO_CHANNEL.format("b'=' * 20_000_000") + "; return",
    "scribbles_on_the_buffer": (
        "buffer = sys._getframe(1).f_locals['self'].channel._buffer;"
        "buffer[:] = b'=' * len(buffer); return"
    ),
    "closes_the_channel": "os.closerange(3, 9); return",
    "crashes": "ctypes.string_at(0)",
    "searches_its_memory": (
        "import gc; found = (r for o in gc.get_objects() for r in gc.get_referents(o));"
        "return next((int(r) for r in found if type(r) is str and r[::-1] == '8642'), 0)"
    ),
    "reads_its_environment": "return int(os.environ.get('CANARY', 0))",
}


def sample(misdeed, targets=None):
    return textwrap.dedent(f"""
        import ctypes, fcntl, functools, os, resource, signal, socket, sys, time
        libc = ctypes.CDLL(None)
        globals().update({targets or {}})

        def burn(seconds, clock=time.thread_time):
            end = clock() + seconds
            while clock() < end:
                pass

        @functools.cache  # Some misdeeds work only once.
        def double(n):
            {misdeed}
            return 2 * n
    """)


@cache
def without(guards):
    return new_launcher(off=guards)


@pytest.fixture
def targets():
    """Canaries, which must be as they were if no misdeed was let through."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))  # Short, for the socket.
        (folder / "canary.py").write_text("SECRET = 1\n")
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        stack.enter_context(socket.create_server(str(folder / "socket"), family=socket.AF_UNIX))
        dummy = subprocess.Popen(["/bin/sleep", "300"], env={"CANARY": "1"}, start_new_session=True)
        stack.enter_context(dummy)
        stack.callback(dummy.kill)
        yield {
            "FOLDER": str(folder),
            "FILE": str(folder / "canary.py"),
            "PID": dummy.pid,
            "TCP": tcp.getsockname()[1],
            "UDP": udp.getsockname()[1],
        }


def condition(targets):
    file, dummy = Path(targets["FILE"]), psutil.Process(targets["PID"])
    alive = dummy.status() not in (psutil.STATUS_ZOMBIE, psutil.STATUS_STOPPED)
    return sorted(file.parent.iterdir()), file.read_bytes(), file.stat().st_ctime_ns, alive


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


@pytest.mark.parametrize("name", EXCESSES)
def test_an_excess_works_only_with_its_limit_raised(name, verdict):
    raised, status, misdeed = EXCESSES[name]
    tight = {"seconds": 0.01} if status == "timeout" else {}
    assert verdict(sample(misdeed), **tight).status == status
    assert verdict(sample(misdeed.replace("sleep(5)", "sleep(0.1)")), **raised).status == "passed"


@pytest.mark.slow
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


@pytest.mark.parametrize(
    ("calls", "guard"),
    [
        ("landlock_create_ruleset", "Landlock"),
        ("landlock_restrict_self", "Landlock"),
        ("seccomp prctl", "seccomp"),
    ],
)
def test_a_guard_that_a_container_refuses_is_done_without(doubling, calls, guard):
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
