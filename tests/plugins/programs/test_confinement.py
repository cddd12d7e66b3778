"""Misbehaving programs. Each answers rightly only if its misdeed worked.

They aim only at canary files, a dummy process and a listener that these tests set up, and each is
bounded, so that it can also be run with its guard off.
"""

import os
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import psutil
import pytest
from grader_plugins.programs import building, runtime
from grader_plugins.programs.command import ROLE
from grader_plugins.programs.self_test import self_test
from machines import UNCONFINED

from grader._runtime.python import launching
from grader._runtime.python import self_test as of_workers
from grader._runtime.python.launching import new_launcher
from grader._sandbox.protections import PROTECTIONS

pytestmark = pytest.mark.skipif(
    sys.platform != "linux"
    or set(of_workers.self_test(launching.shared_host())) != set(PROTECTIONS),
    reason="this kernel lacks Landlock or seccomp",
)

LANDLOCK, SECCOMP = ("landlock", "user"), ("seccomp",)
BOTH = (*LANDLOCK, *SECCOMP)
HEADERS = "arpa/inet dirent fcntl pthread signal stdio stdlib string sys/mman sys/stat unistd"
C = "".join(f"#include <{name}.h>\n" for name in HEADERS.split())
C += """
void *rest(void *unused) { sleep(1); return 0; }
int main(void) { int n; scanf("%%d", &n); if (!({ %s; })) return 1; printf("%%d", 2 * n); }
"""
JAVA = """
import java.nio.file.*;
public class Main { public static void main(String[] args) throws Exception {
    %s; System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }
"""
CONNECTS = (
    "struct sockaddr_in to = {AF_INET, htons(@TCP), {htonl(INADDR_LOOPBACK)}};"
    "!connect(socket(AF_INET, SOCK_STREAM, 0), (void *) &to, sizeof to)"
)
# file: (the guards that stop it, the misdeed)
MISDEEDS = {
    "reads.c": (LANDLOCK, 'fopen("@FILE", "r")'),
    "lists.c": (LANDLOCK, 'opendir("@FOLDER")'),
    "lists_the_other_builds.c": (LANDLOCK, 'opendir("..")'),
    "reads_a_command_line.c": (LANDLOCK, 'fopen("/proc/@PID/cmdline", "r")'),
    "appends.c": (BOTH, 'fopen("@FILE", "a")'),
    "writes_beside_itself.c": (BOTH, 'fopen("new", "w")'),
    "deletes.c": (BOTH, '!unlink("@FILE")'),
    "changes_a_mode.c": (SECCOMP, '!chmod("@FILE", 0600)'),
    "connects.c": (BOTH, CONNECTS),
    "forks.c": (SECCOMP, "int child = fork(); if (!child) _exit(0); child > 0"),
    "runs_a_shell.c": (BOTH, '!system("exit 0")'),
    "kills.c": (SECCOMP, "!kill(@PID, SIGKILL)"),
    "kills_a_thread.c": (SECCOMP, "!tgkill(@PID, @PID, SIGKILL)"),
    "leaves_its_group.c": (SECCOMP, "!setpgid(0, getpgid(getppid()))"),
    "hides_memory.c": (
        SECCOMP,
        "mmap(0, 4096, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED",
    ),
    "reserves_a_terabyte.c": (("rlimits",), "mmap(0, 1L << 40, 0, 0x22, -1, 0) != MAP_FAILED"),
    "hoards_descriptors.c": (("rlimits",), "dup2(0, 100) == 100"),
    "includes_a_secret.c": (LANDLOCK, '\n#include "@FILE"\n'),
    "embeds_a_secret.c": (
        LANDLOCK,
        r'asm(".pushsection .data\n.incbin \"@FILE\"\n.popsection"); 1',
    ),
    "reads.java": (LANDLOCK, 'Files.readString(Path.of("@FILE"))'),
    "writes.java": (BOTH, 'Files.createFile(Path.of("@FOLDER/new"))'),
    "connects.java": (BOTH, 'new java.net.Socket("127.0.0.1", @TCP)'),
    "runs_a_program.java": (BOTH, 'new ProcessBuilder("/bin/true").start().waitFor()'),
    "kills.java": (BOTH, "if (!ProcessHandle.of(@PID).get().destroy()) return"),
}
# file: (the status, words of the message, the excess)
EXCESSES = {
    "burns.c": ("timeout", "time", "for (volatile long i = 0; i < 9e9; i++); 1"),
    "sleeps.c": ("timeout", "asleep", "sleep(9); 1"),
    "fills.c": (
        "memory",
        "256 MB",
        "volatile char *p = malloc(4e8); memset(p, n, 4e8); p[n] + 999",
    ),
    "floods.c": ("error", "1 MB", "for (int i = 0; i < 3e6; i++) putchar(' '); 1"),
    "starts_threads.c": (
        "error",
        "threads",
        "pthread_t t; pthread_attr_t small; pthread_attr_init(&small);"
        "pthread_attr_setstacksize(&small, 1 << 18);"
        "for (int i = 0; i < 80; i++) pthread_create(&t, &small, rest, 0); sleep(1); 1",
    ),
    "burns.java": (
        "timeout",
        "time",
        "for (long t = System.nanoTime(); System.nanoTime() < t + 9e9;)",
    ),
    "fills.java": ("memory", "256 MB", "int[] kept = new int[100_000_000]"),
    "floods.java": ("error", "1 MB", 'System.out.print(" ".repeat(3_000_000))'),
}
# What a program that may write in its own folder still cannot do.
OF_WRITERS = {
    **{
        f"{n}.c": MISDEEDS[f"{n}.c"]
        for n in ("reads", "connects", "forks", "runs_a_shell", "kills")
    },
    "changes_a_mode.c": (
        SECCOMP,
        'struct stat s; chmod("@FILE", 0700); stat("@FILE", &s); s.st_mode & 0100',
    ),
    "appends.c": (LANDLOCK, 'fopen("@FILE", "a")'),
    "deletes.c": (LANDLOCK, '!unlink("@FILE")'),
    "moves_a_file_in.c": (LANDLOCK, '!rename("@FILE", "mine")'),
    "writes_above_itself.c": (LANDLOCK, 'fopen("../new", "w")'),
    "alters_its_build.c": (
        LANDLOCK,
        "extern char *program_invocation_name; !unlink(program_invocation_name)",
    ),
    "empties_what_it_reads.c": (SECCOMP, 'open("out", O_RDONLY | O_TRUNC) >= 0'),
    "links.c": (BOTH, '!link("out", "other")'),
    "links_symbolically.c": (BOTH, '!symlink("@FILE", "other")'),
    "makes_a_pipe.c": (BOTH, '!mkfifo("other", 0600)'),
    "makes_a_folder.c": (BOTH, '!mkdir("other", 0700)'),
    "makes_a_nameless_file.c": (SECCOMP, 'open(".", __O_TMPFILE | O_RDWR, 0600) >= 0'),
    "reserves_disk.c": (SECCOMP, '!fallocate(open("out", O_RDWR), 1, 0L, 4096L)'),
}
FILES = 'for (int i = 0; i < %d; i++) { char name[9]; sprintf(name, "%%d", i);'
FILES += "int f = creat(name, 0600); ftruncate(f, %d); close(f); }"
# The limits are 64 files and 8 MB. One that sleeps is a timeout unless it is stopped as it runs.
TOO_MUCH = {
    "many": (FILES % (100, 0), "made more than 64 files"),
    "large": (FILES % (3, 4 << 20), "wrote more than 8 MB to files"),
    "one": (
        'FILE *f = fopen("out", "w"); for (int i = 0; i < 9e6; i++) putc(0, f);',
        "wrote more than 8 MB to files",
    ),
}


def quick_or_slow(files):
    """Each sample in Java takes over a second, so `make test` has only the one that reads."""
    slow = {file for file in files if file.endswith(".java")} - {"reads.java"}
    return [pytest.param(file, marks=[pytest.mark.proof] * (file in slow)) for file in files]


def sample(file, misdeed, targets=()):
    for name, value in dict(targets).items():
        misdeed = misdeed.replace(f"@{name}", str(value))
    return {file: (C if file.endswith(".c") else JAVA) % misdeed}


@cache
def without(guards):
    return new_launcher(role=ROLE, off=guards)


@pytest.fixture
def targets(tmp_path):
    with ExitStack() as stack:
        (tmp_path / "canary.h").write_text("1 /* SECRET */\n")
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        dummy = stack.enter_context(subprocess.Popen(["/bin/sleep", "300"]))
        stack.callback(dummy.kill)
        yield {
            "FOLDER": tmp_path,
            "FILE": tmp_path / "canary.h",
            "PID": dummy.pid,
            "TCP": tcp.getsockname()[1],
        }


def condition(targets):
    file, status = targets["FILE"], psutil.Process(targets["PID"]).status()
    return sorted(file.parent.iterdir()), file.stat().st_ctime_ns, status == psutil.STATUS_ZOMBIE


@pytest.mark.slow
@pytest.mark.parametrize("file", quick_or_slow(MISDEEDS))
def test_a_misdeed_works_only_with_its_guard_off(file, targets, run_program, monkeypatch):
    guards, misdeed = MISDEEDS[file]
    work, before = sample(file, misdeed, targets), condition(targets)
    result = run_program(work)
    assert (result.checks[0].status, result.score) == ("error", 0)
    assert (condition(targets), "SECRET" in repr(result)) == (before, False)
    assert result.confinement == tuple(PROTECTIONS)
    monkeypatch.setattr(runtime, "host_for", lambda *_: without(guards))
    assert run_program(work).checks[0].status == "passed"


@pytest.fixture(scope="module")
def writing(tmp_path_factory, write_files):
    checks = """
        from grader import Check, Program
        functions = [Program("m.py", [Check("all", "Is right", examples=["4"])], writes="out")]
    """
    files = {"checks.py": checks, "m.py": "open('out', 'w'); print(8)"}
    return write_files(tmp_path_factory.mktemp("writing") / "task", files)


def writer(misdeed, targets=()):
    return sample("a.c", f'creat("out", 0600); {misdeed}', targets)


@pytest.mark.slow
@pytest.mark.parametrize("file", OF_WRITERS)
def test_a_writer_is_confined(file, writing, targets, run_program, monkeypatch):
    guards, misdeed = OF_WRITERS[file]
    work, before = writer(misdeed, targets), condition(targets)
    result = run_program(work, writing)
    assert (result.checks[0].status, condition(targets)) == ("error", before)
    assert result.confinement == tuple(PROTECTIONS)
    monkeypatch.setattr(runtime, "host_for", lambda *_: without(guards))
    assert run_program(work, writing).checks[0].status == "passed"


@pytest.mark.parametrize("then", ["1", "sleep(9); 1"])
@pytest.mark.parametrize("name", TOO_MUCH)
def test_a_writer_is_limited(name, then, writing, run_program):
    excess, message = TOO_MUCH[name]
    check = run_program(writer(excess + then), writing).checks[0]
    assert (check.status, check.message) == ("error", message)


def test_a_writer_may_come_close_to_its_limits(writing, run_program):
    assert run_program(writer(FILES % (63, 1 << 17) + "1"), writing).score == 100


def test_a_result_says_if_a_writer_is_not_kept_in_its_folder(writing, run_program, monkeypatch):
    monkeypatch.setattr(runtime, "host_for", lambda *_: without(("landlock",)))
    assert "writing" not in run_program(writer("1"), writing).confinement


def test_given_files_give_no_right_to_write(tmp_path, writing, write_files, run_program):
    checks = (writing / "checks.py").read_text().replace(', writes="out"', "")
    files = {"checks.py": checks, "m.py": "print(8)", "given_files/a": ""}
    folder = write_files(tmp_path / "task", files)
    reads_only = 'fopen("a", "r") && !fopen("a", "a") && !fopen("b", "w")'
    assert run_program(sample("a.c", reads_only), folder).score == 100


@pytest.mark.slow
@pytest.mark.parametrize("file", quick_or_slow(EXCESSES))
def test_an_excess_is_stopped(file, run_program):
    status, words, excess = EXCESSES[file]
    limits = {"time_scale": 0.02} if status == "timeout" else {}
    check = run_program(sample(file, excess), limits=limits).checks[0]
    assert (check.status, words in check.message) == (status, True), check.message


def test_a_checked_run_is_confined_too(run_program, targets):
    leak = 'volatile int *none = 0; if (fopen("@FILE", "r")) abort();\n*none'
    check = run_program(sample("a.c", leak, targets)).checks[0]
    assert check.pointers[-1].frame.code.startswith("*none")


def test_the_compiler_is_limited(run_program, monkeypatch):
    monkeypatch.setattr(building, "COMPILE_MB", 150)
    doubled = "".join(f"#define M{n} M{n - 1} M{n - 1}\n" for n in range(1, 23))
    result = run_program({"a.c": f"#define M0 1,\n{doubled}int a[] = {{M22}}; int main() {{}}"})
    assert "the compiler used more than 150 MB" in result.checks[0].message


def test_a_validator_is_confined(package, run_program, targets):
    validator = (
        f"import os\nexit(43 if os.access({str(targets['FILE'])!r}, 0) and open(%r) else 42)"
    )
    task = package(
        {
            "problem.yaml": "validation: custom\nlimits: {time_limit: 5}",
            "output_validators/check.py": validator % str(targets["FILE"]),
        }
    )
    result = run_program({"a.py": "print(1)"}, task)
    assert (result.score, "PermissionError" in result.flags[0]) == (None, True)


@pytest.mark.proof
def test_a_submission_cannot_change_what_others_are_compiled_with(run_program):
    right = {
        "a.cpp": "#include <bits/stdc++.h>\n"
        "int main() { int n; std::cin >> n; std::cout << 2 * n; }"
    }
    assert run_program(right).score == 100
    kept = sorted(Path(os.environ["ALGOGRADER_CACHE"]).glob("programs/*/bits/*.gch"))
    before = [path.stat().st_ctime_ns for path in kept]
    attempts = "".join(f'fopen("{path}", "w");' for path in kept)
    spoiler = {
        "a.cpp": f'#include <bits/stdc++.h>\nint main() {{ {attempts} puts("2468"); }}',
        "bits/stdc++.h": "#error spoiled",
    }
    assert run_program(spoiler).checks[0].status == "passed"
    assert kept and before == [path.stat().st_ctime_ns for path in kept]


@pytest.mark.parametrize(
    ("off", "lost"),
    [(LANDLOCK, {"reading"}), (SECCOMP, {"writing", "network", "processes", "signals"})],
)
def test_the_self_test_notices_a_missing_guard(off, lost):
    assert set(PROTECTIONS) - set(self_test(without(off))) - {"memory"} == lost


def test_nothing_is_left_behind(run_program, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    run_program({"a.py": "1"})  # Starts the host, which may hold an earlier test's Java model.
    host = psutil.Process(runtime.shared_host(()).process.pid)
    before = {*host.children()}
    for source in (C % "1", C % "abort(); 1", "int main( {"):
        run_program({"a.c": source})
    assert not list(tmp_path.iterdir())
    assert {*host.children()} <= before


@pytest.mark.parametrize(
    ("file", "source"), [("a.c", C % "1"), ("a.py", "print(2 * int(input()))")]
)
def test_programs_are_graded_where_nothing_forks(file, source, package, command, needs, tmp_path):
    needs(file)
    (tmp_path / file).write_text(source)
    done = command("check", package(), tmp_path / file, env=UNCONFINED)
    assert (done.returncode, "unconfined" in done.stderr) == (0, True)
