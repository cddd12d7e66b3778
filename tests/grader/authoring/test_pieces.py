"""A suite is built function by function, as it is needed, and always with the same cases."""

import json
import os

import psutil
import pytest

from grader import GraderFault, InputError, load_suite
from grader._support.machine import cores

SOLUTION = """
import os

def _note(name):
    if "BUILD_LOG" in os.environ:
        with open(os.environ["BUILD_LOG"], "a") as log:
            print(name, file=log)

def half(n):
    _note("half")
    return n // 2

def twice(n):
    _note("twice")
    return 2 * n
"""
CHECKS = """
from functools import cache
from hypothesis import strategies as st
from grader import Check, Function
from . import numbers
from .solution import half, twice

MOST, SHARED = 30, 7

@cache
def start():
    return 100

def some(random):
    return [start() + random.randrange(MOST) for _ in range(5)]

halving = [
    Check("given", "Given", examples=[1, 2, SHARED], sweep=(n for n in range(3))),
    Check("drawn", "Drawn", draws=st.integers(0, 50).map(lambda n: n + 1), count=5),
    Check("made", "Made", generate=some),
]
functions = [
    Function(half, halving),
    Function(twice, [Check("made", "Made", generate=lambda r: [SHARED, *numbers.odd()])]),
]
"""
FILES = {
    "solution.py": SOLUTION,
    "checks.py": CHECKS,
    "numbers.py": "END = 6\ndef odd(): return range(1, END, 2)",
    "mistakes/rounds_up.py": '"""Round down."""\ndef half(n): return (n + 1) // 2',
}
RIGHT = "def half(n): return n // 2\ndef twice(n): return 2 * n"


@pytest.fixture
def folder(tmp_path, write_files, monkeypatch):
    monkeypatch.setenv("ALGOGRADER_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("BUILD_LOG", str(tmp_path / "log"))
    return write_files(tmp_path / "halves", FILES)


@pytest.fixture
def built(tmp_path):
    """Name the functions whose models have been asked since the last time."""

    def names():
        log = tmp_path / "log"
        found = {*log.read_text().split()} if log.exists() else set()
        log.unlink(missing_ok=True)
        return found

    return names


@pytest.fixture
def check(folder, command, tmp_path):
    def run(source, *options):
        (tmp_path / "halves.py").write_text(source)
        done = command("check", folder, tmp_path / "halves.py", "--format", "json", *options)
        return json.loads(done.stdout)

    return run


def afresh(folder, monkeypatch):
    monkeypatch.setenv("ALGOGRADER_CACHE", str(folder.parent / "another cache"))
    return load_suite(folder).stored


@pytest.mark.slow
def test_only_what_is_asked_for_is_built(folder, check, built, monkeypatch):
    result = check(RIGHT, "--only", "twice")
    assert (result["score"], result["max_score"], built()) == (50, 50, {"twice"})
    assert (check(RIGHT)["score"], built()) == (100, {"half"})
    whole = load_suite(folder).stored
    assert not built()
    assert whole == afresh(folder, monkeypatch)


@pytest.mark.slow
def test_a_first_failure_gets_its_hint(check):
    result = check("def half(n): return -(-n // 2)", "--only", "half")
    assert result["checks"][0]["diagnosis"]["hint"] == "Round down."


@pytest.mark.slow
def test_an_edit_that_would_break_a_function_left_out_is_no_repair(check):
    source = "def twice(n):\n    return n + n\ndef half(n):\n    return twice(n) // 2 // 1\n"
    (first, *_) = check(source, "--only", "half")["checks"]
    assert first["pointers"] == check(source)["checks"][0]["pointers"]
    assert [pointer["frame"]["line"] for pointer in first["pointers"]] == [4]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "old", "new"), [("checks.py", "= 30", "= 3"), ("numbers.py", "= 6", "= 11")]
)
def test_an_edit_rebuilds_the_cases(folder, monkeypatch, file, old, new):
    before = load_suite(folder).stored
    (folder / file).write_text(FILES[file].replace(old, new, 1))
    after = load_suite(folder).stored
    assert after.digest != before.digest
    assert after == afresh(folder, monkeypatch)


@pytest.mark.slow
def test_an_edit_that_keeps_a_files_size_and_time_is_seen(folder, check, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    model = folder / "solution.py"
    assert check(RIGHT)["score"] == 100
    saved = model.stat()
    model.write_text(SOLUTION.replace("2 * n", "3 * n"))
    os.utime(model, ns=(saved.st_atime_ns, saved.st_mtime_ns))
    assert check(RIGHT.replace("2 * n", "3 * n"))["score"] == 100


@pytest.mark.slow
def test_an_edit_to_a_known_mistake_changes_its_hint_and_no_case(folder):
    before = load_suite(folder).stored
    mistake = folder / "mistakes/rounds_up.py"
    mistake.write_text(mistake.read_text().replace("Round down.", "Down!"))
    after = load_suite(folder).stored
    assert (after.functions[0].mistakes[0].hint, after.digest) == ("Down!", before.digest)


@pytest.mark.slow
def test_checks_that_share_a_stream_of_numbers_are_built_in_order(folder, check):
    checks = """
from itertools import count, islice
from grader import Check, Function
from .solution import half, twice
stream = count()
checks = [Check(name, "Next", generate=lambda _: [*islice(stream, 1)]) for name in "ab"]
functions = [Function(half, checks), Function(twice, checks)]
"""
    (folder / "checks.py").write_text(checks)
    check(RIGHT, "--only", "twice")
    functions = load_suite(folder).stored.functions
    firsts = [each.public[0].args for function in functions for each in function.checks]
    assert firsts == ["[0]", "[2]", "[4]", "[6]"]


@pytest.mark.slow
@pytest.mark.linux("a choice of cores")
def test_one_core_builds_what_several_do(folder, monkeypatch):
    several, everywhere = load_suite(folder).stored, os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(everywhere)[:1])
    try:
        assert afresh(folder, monkeypatch) == several
    finally:
        os.sched_setaffinity(0, everywhere)


@pytest.mark.slow
def test_a_cache_that_is_emptied_during_a_build_only_costs_time(folder, check, tmp_path):
    empties = f"__import__('shutil').rmtree({str(tmp_path / 'cache')!r}, ignore_errors=True)"
    (folder / "solution.py").write_text(SOLUTION.replace('_note("half")', empties))
    check(RIGHT, "--only", "twice")
    assert check(RIGHT)["score"] == 100


@pytest.mark.slow
def test_a_cache_that_cannot_be_written_only_costs_time(check, tmp_path):
    (tmp_path / "cache").write_text("not a folder")
    assert check("def half(n): return -(-n // 2)")["checks"][0]["diagnosis"]


THREE_CHECKS = """
from grader import Check, Function
def half(n): {}
functions = [Function(half, [Check(name, "Some", examples=[2]) for name in ("a", "b", "c")])]
"""


@pytest.mark.parametrize(
    ("body", "error", "words"),
    [
        ("raise KeyError(n)", InputError, r"KeyError: 2, in half\(2\) for half.a;"),
        ("raise GeneratorExit", GraderFault, r"GeneratorExit\(\) \(.*checks.py, line 3"),
        ("__import__('os')._exit(0)", GraderFault, "building halves failed"),
    ],
)
def test_a_model_that_fails_in_several_processes_gets_one_message(folder, body, error, words):
    (folder / "checks.py").write_text(THREE_CHECKS.format(body))
    (folder / "mistakes/rounds_up.py").unlink()
    with pytest.raises(error, match=words):
        load_suite(folder)


@pytest.mark.proof
@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return all(time.process_time() < 90 for _ in iter(int, 1))", "takes over 10 s"),
        ("return len([b'x' * (2**28 + n) for _ in range(36)]), time.sleep(5)", "takes over 8 GB"),
    ],
)
def test_a_model_that_runs_away_is_stopped_and_named(folder, body, words):
    if "GB" in words and psutil.virtual_memory().available < min(3, cores()) * 10 * 2**30:
        pytest.skip("needs 10 GB of free memory for each core, in case its guard fails")
    if "GB" in words:  # Filling that much memory can itself take ten seconds.
        (folder / "assignment.yaml").write_text("limits: {seconds: 15}")
    (folder / "checks.py").write_text("import time" + THREE_CHECKS.format(body))
    with pytest.raises(InputError, match=rf"the model {words}.* on half\(2\); mend it"):
        load_suite(folder)


SPINS = """
import time
from hypothesis import strategies as st
from grader import *
def spin(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass
def half(n):
    spin({})
    return 0
functions = [Function(half, [{}])]
"""


@pytest.mark.slow
def test_a_model_that_loops_on_one_tiny_input_is_stopped_and_named(folder):
    check = "Check('a', 'A', draws=st.integers(0, 10**9), count=2)"
    (folder / "checks.py").write_text(SPINS.format("15 if n == 27 else 0", check))
    with pytest.raises(InputError, match=r"half.a: the model takes over 10 s on half\(27\); mend"):
        load_suite(folder)


@pytest.mark.proof
@pytest.mark.parametrize(
    "check",
    [
        "Check('a', 'A', examples=['x' * 5_000])",
        "Efficiency('a', 'A', examples=[10**9])",
        "Check('a', 'A', examples=[12], seconds=15)",
    ],
)
def test_a_model_that_is_slow_with_reason_is_waited_for(folder, check):
    (folder / "checks.py").write_text(SPINS.format(11, check))
    (folder / "mistakes/rounds_up.py").unlink()
    assert load_suite(folder).stored.functions[0].checks[0].public[0].answer == "0"
