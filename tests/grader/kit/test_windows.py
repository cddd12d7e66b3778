"""A kit and a class on Windows. On Linux, wine and a Windows Python stand in."""

import json
import os
import platform
import queue
import re
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from pathlib import Path
from zipfile import ZipFile

import psutil
import pytest

pytestmark = pytest.mark.proof
IS_WINDOWS = sys.platform == "win32"
PYTHON = "3.11"  # Later ones call CopyFile2 and WMI, which wine 8 lacks.
# Asked for another process's CPU time, wine 8 gives the asker's own. Its threads' times are right.
WINES_CLOCK = """
import psutil
psutil.Process.cpu_times = lambda p: [sum(t.user_time + t.system_time for t in p.threads()), 0]
"""
# Rust's programs take random numbers from a library of Windows that wine 8 lacks.
WINES_RANDOM = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
LOOPS = "def find_pair(numbers, target):\n    while True:\n        pass\n"


def readme_lines(kit, shell):
    readme = (kit / "README.md").read_text("utf-8")
    return re.search(rf"```{shell}\n(.*?)```", readme, re.DOTALL)[1].splitlines()


def in_wine(path):
    return "Z:" + str(path).replace("/", "\\")


def download_wheels(wheel, folder):
    """pip would judge the wheel's own markers by this system, so name what Windows needs."""
    with ZipFile(wheel) as archive:
        (name,) = (name for name in archive.namelist() if re.fullmatch("[^/]+/METADATA", name))
        pattern = r"Requires-Dist: ([^;\n]+)(?:;.*win32.*)?\n"
        needed = re.findall(pattern, archive.read(name).decode())
    target = ["--platform=win_amd64", f"--python-version={PYTHON}", "--only-binary=:all:"]
    download = [sys.executable, "-m", "pip", "download", "--quiet", f"--dest={folder}", *target]
    subprocess.run([*download, *needed, "colorama"], check=True)


@pytest.fixture(scope="module")
def whole_grader(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    ignored = shutil.ignore_patterns(".venv*", ".git", "*_cache", "__pycache__")
    source = shutil.copytree(Path(__file__).parents[3], folder / "source", ignore=ignored)
    shutil.rmtree(source / "build", ignore_errors=True)  # An earlier one's files would be packed.
    build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder]
    subprocess.run([*build, source], check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def windows(pristine_kit, whole_grader, tmp_path_factory):
    """Give what goes before a Windows program's name, and its environment."""
    env = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "PYTEST"))}
    home = tmp_path_factory.mktemp("windows")
    if IS_WINDOWS:
        (home / "py.bat").write_text(f'@"{sys._base_executable}" %*\n')  # Or it picks the newest.
        yield [], env | {"PATH": f"{home};{env['PATH']}"}
        return
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        pytest.skip("needs Windows, or wine on x86-64 Linux")
    for tool in ("wine", "micromamba"):
        if not shutil.which(tool):
            pytest.skip(f"{tool} is not installed")
    # Both keep their downloads, so only the first run waits for them.
    create = ["micromamba", "create", "--yes", "--quiet", "--channel=conda-forge"]
    python = [f"--prefix={home / 'python'}", "--platform=win-64", f"python={PYTHON}"]
    subprocess.run([*create, *python], check=True)
    for wheel in (*pristine_kit.glob(".grader/*.whl"), whole_grader):
        download_wheels(wheel, home / "wheels")
    (home / "py.bat").write_text(f'@"{in_wine(home / "python/python.exe")}" %*\n')
    env = {k: v for k, v in env.items() if not k.startswith(("PIP_", "ALGOGRADER_"))} | {
        "LC_ALL": "C.UTF-8",
        "PIP_FIND_LINKS": in_wine(home / "wheels"),
        "PIP_NO_INDEX": "1",
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=",  # No downloads, and no debugger.
        "WINEPATH": in_wine(home),
        "WINEPREFIX": str(home / "wine"),
    }
    quiet = {"env": env, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    # Started apart, or its services would hold the first command's pipes open.
    (home / "wine").mkdir()
    subprocess.run(["wineserver", "--persistent=60"], check=True, **quiet)
    subprocess.run(["wine", "winecfg", "-v", "win10"], check=True, **quiet)
    yield ["wine"], env
    subprocess.run(["wineserver", "--kill"], check=False, **quiet)  # Only this prefix's.
    shutil.rmtree(home)  # Over a gigabyte, and pytest keeps three runs.


@pytest.fixture(scope="module")
def work(pristine_kit, tmp_path_factory):
    return shutil.copytree(pristine_kit, tmp_path_factory.mktemp("user") / "José María")


@pytest.fixture(scope="module")
def terminal(windows, work):
    """Start a line in a new cmd, in which the README's second line has been run."""
    prefix, env = windows

    def stop(process):
        if IS_WINDOWS:
            for each in psutil.Process(process.pid).children(recursive=True):
                with suppress(psutil.Error):
                    each.kill()
        else:  # Wine's processes are not each other's children.
            subprocess.run(["wineserver", "--kill"], env=env, check=False)
        process.kill()

    @contextmanager
    def start(*lines):
        script = [f"@call {line}" for line in lines] + ["@exit %errorlevel%"]
        (work.parent / "typed.bat").write_text("\n".join(script), "ascii", newline="\r\n")
        # Under wine, Python cannot start unless all three streams are pipes.
        with subprocess.Popen(
            [*prefix, "cmd", "/c", r"..\typed.bat"],
            cwd=work,
            env=env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",  # pip and pytest write our folder's name in the system's encoding.
        ) as process:
            try:
                yield process
            finally:
                if process.poll() is None:
                    stop(process)

    def set_up(*lines):
        with start(*lines) as process:
            printed = process.communicate(timeout=900)
        assert process.returncode == 0, printed

    create, activate, install = readme_lines(work, "bat")
    set_up(create)
    if not IS_WINDOWS:  # The script asks for UTF-8 with chcp, which wine's cmd ignores.
        (work / ".venv/Scripts/activate.bat").write_bytes(
            (work / ".venv/Scripts/activate.bat").read_bytes().decode().encode("cp437")
        )
    set_up(activate, install)
    if not IS_WINDOWS:
        (work / ".venv/Lib/site-packages/sitecustomize.py").write_text(WINES_CLOCK)
    return lambda line: start(activate, line)


@pytest.fixture
def cmd(terminal, work):
    def run(line, solution):
        (work / "pairs.py").write_text(solution, "utf-8-sig", newline="\r\n")  # As Notepad may.
        with terminal(line) as process:
            out, errors = process.communicate(timeout=300)
        assert "Traceback" not in out + errors, out + errors
        return subprocess.CompletedProcess(line, process.returncode, out, errors)

    return run


def test_a_right_solution_gets_100(cmd, work, right):
    done = cmd("grader check --html report.html", right)
    assert (done.returncode, "Score: 100 / 100" in done.stdout) == (0, True), done
    assert "unconfined" in done.stderr
    assert "Two numbers with a given sum" in (work / "report.html").read_text("utf-8")
    assert " on Windows " in cmd("grader doctor", right).stdout


def test_a_wrong_solution_gets_the_instructors_verdicts_and_hint(cmd, instructor, work, wrong):
    def verdicts(done):
        keys = ("id", "status", "score", "message", "diagnosis")
        return [[check[key] for key in keys] for check in json.loads(done.stdout)["checks"]]

    done = cmd("grader check --format json", wrong)
    result = json.loads(done.stdout)
    assert (done.returncode, result["score"], [*result["sources"]]) == (1, 0, ["pairs.py"])
    assert result["checks"][0]["status"] == "wrong"
    assert result["checks"][0]["diagnosis"]["id"] == "pairs_a_number_with_itself"
    assert verdicts(done) == verdicts(instructor("check", "pairs", work, "--format", "json"))


def test_a_looping_solution_is_stopped_and_shown_its_line(cmd):
    done = cmd("grader check --format json", LOOPS)
    result = json.loads(done.stdout)
    first = result["checks"][0]
    assert (done.returncode, result["score"], first["status"]) == (1, 0, "timeout")
    assert "ran out of time" in first["message"]
    assert first["counterexample"]["call"].startswith("find_pair(")
    assert first["pointers"][0]["frame"]["line"] == 2


def test_a_slow_solution_loses_only_the_points_for_speed(cmd, desk):
    slow = (desk / "pairs/slow/every_pair.py").read_text()
    result = json.loads(cmd("grader check --format json", slow).stdout)
    failed = [(c["kind"], c["status"]) for c in result["checks"] if c["status"] != "passed"]
    assert (result["score"], failed) == (60, [("efficiency", "timeout")])


def test_deep_recursion_and_the_standard_library_work(cmd, right):
    deep = "from functools import cache\nimport asyncio\n"
    deep += "@cache\ndef down(n): return n and 1 + down(n - 1)\n"
    deep += "answer = find_pair\n"
    deep += "def find_pair(numbers, target): return answer(numbers, target + down(50_000) - 50_000)"
    done = cmd("grader check", f"{right}\n{deep}")
    assert (done.returncode, "skipped" in done.stdout) == (0, False), done


def test_pytest_shows_the_checks(cmd, right, wrong):
    done = cmd("pytest", right)
    assert (done.returncode, "Score: 100 / 100" in done.stdout) == (0, True), done
    done = cmd("pytest", wrong)
    assert (done.returncode, "same position twice" in done.stdout) == (1, True), done


def test_spanish_keeps_its_accents_on_both_streams(cmd, wrong):
    done = cmd("grader check --language es", wrong)
    assert ("Puntuación: 0 / 100" in done.stdout, "máquina" in done.stderr) == (True, True)


def test_the_suggested_command_runs(cmd, work, right, wrong):
    (work / ".old tries").mkdir()
    (work / ".old tries/pairs.py").write_text(wrong)
    first = cmd(r'grader check ".old tries\pairs.py"', right).stdout
    assert "Score: 0 / 100" in first
    assert cmd(first.rpartition("alone: ")[2].strip(), right).stdout == first


def test_watch_grades_again_on_save(terminal, work, right, wrong):
    (work / "pairs.py").write_text(wrong)
    printed = queue.Queue()

    def until(words):
        return next(line for line in iter(lambda: printed.get(timeout=120), None) if words in line)

    with terminal("grader check --watch 2>&1") as process:
        threading.Thread(target=lambda: [*map(printed.put, process.stdout)], daemon=True).start()
        assert "Score: 0 / 100" in until("Score")
        until("Watching for changes")
        (work / "pairs.py").write_text(right)
        assert "Score: 100 / 100" in until("Score")


def test_a_class_is_graded_confined(windows, whole_grader, right, wrong, write_files, tmp_path):
    prefix, env = windows

    def run(*words):
        pipes = {"input": "", "capture_output": True, "encoding": "utf-8", "errors": "replace"}
        done = subprocess.run([*prefix, *words], cwd=tmp_path, env=env, check=False, **pipes)
        assert done.returncode == 0, done.stdout + done.stderr

    if not IS_WINDOWS:
        if not (linker := shutil.which("x86_64-w64-mingw32-ld")):
            pytest.skip("MinGW's linker is not installed")
        write_files(tmp_path, {"random.def": WINES_RANDOM})
        library = Path(env["WINEPREFIX"], "drive_c/windows/system32/bcryptprimitives.dll")
        subprocess.run(
            [linker, "--shared", "-e0", tmp_path / "random.def", "-o", library], check=True
        )
    snoops = f"def find_pair(*_): return open({str(whole_grader)!r})"
    work = {"right.py": right, "wrong.py": wrong, "loops.py": LOOPS, "snoops.py": snoops}
    write_files(tmp_path / "class", work)
    run("cmd", "/c", "py", "-m", "venv", "tools")
    run("tools/Scripts/python.exe", "-m", "pip", "install", shutil.copy(whole_grader, tmp_path))
    run("tools/Scripts/grader.exe", "new", "pairs")
    run("tools/Scripts/grader.exe", "grade", "pairs", "class", "--out", "out")
    results = [json.loads(path.read_bytes()) for path in tmp_path.glob("out/results/*.json")]
    statuses = {each["student"]: each["checks"][0]["status"] for each in results}
    assert statuses == {"right": "passed", "wrong": "wrong", "loops": "timeout", "snoops": "error"}
    assert {(each["sandbox"], len(each["confinement"])) for each in results} == {("wasm", 6)}


@pytest.mark.skipif(not shutil.which("powershell") or not IS_WINDOWS, reason="wine has none")
def test_powershell_finds_the_grader_under_its_default_policy(windows, terminal, work, right):
    (work / "pairs.py").write_text(right)
    lines = [*readme_lines(work, "powershell")[1:], "grader check", "(Get-Command grader).Path"]
    done = subprocess.run(
        ["powershell", "-NoProfile", "-ExecutionPolicy", "Restricted", "-Command", "-"],
        input="\n".join(lines).encode() + b"\n",
        cwd=work,
        env=windows[1],
        capture_output=True,
        check=True,
    )
    assert b"Score: 100 / 100" in done.stdout
    assert rb"\.venv\Scripts\grader.exe" in done.stdout
