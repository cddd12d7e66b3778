import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from types import ModuleType

import psutil
import pytest

from grader import hookimpl
from grader._classroom.grading import student_grader as work
from grader._plugins.registry import installed
from grader._support.machine import machine


@contextmanager
def plugin(function):
    module = ModuleType("mine")
    module.grader_student_graded = hookimpl(function)
    installed().register(module, "mine")
    try:
        yield
    finally:
        installed().manager.unregister(name="mine")


def test_a_rerun_does_only_what_changed(room, monkeypatch):
    room.mixed_class(3)
    room.grade()
    before = room.snapshot()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fork", None)  # No pool.
        patch.setenv("ALGOGRADER_CACHE", "elsewhere")
        assert "0 graded now" in room.grade()
    assert room.snapshot() == before
    assert not (room.path / "elsewhere").exists()

    room.write({"class/s00002.py": room.RIGHT})
    (room.path / "class/s00001.py").unlink()
    output = room.grade()
    assert "1 graded now" in output
    assert "s00001: has a result from an earlier run" in output
    assert room.scores() == {"s00000": "100", "s00002": "100"}
    assert all(
        room.snapshot()[file] == was
        for file, was in before.items()
        if "s00002" not in file.name and "s0" in file.name
    )

    (room.out / "reports/s00000.html").unlink()
    (room.out / "results/s00002.json").write_text('{"schema": 1, "assig')
    assert "1 graded now" in room.grade()
    assert room.page("s00000")

    output = room.grade(assignment=room.course("name: other"), code=2)
    assert "holds the results of tiny" in output


@pytest.mark.slow
def test_points_rescore_and_whatever_decides_a_verdict_regrades(room):
    room.write({"bob.py": room.HALF}, "class")
    room.grade()
    text = "title: Week one\npoints: {double: 3, negate: 7}\n"
    assert "0 graded now" in room.grade(assignment=room.course(text))
    assert room.scores() == {"bob": "7"}
    assert "Week one" in room.page("bob")
    for line in (
        "limits: {seconds: 5}",
        "allowed_packages: [click]",
        "forbidden: [itertools]",
        "hidden: [negate]",
        "functions: [negate]",
        "seed: 5",
    ):
        text += f"{line}\n"
        assert "1 graded now" in room.grade(assignment=room.course(text)), line
    room.write({"tiny/solution.py": room.RIGHT.replace("-n", "1 - n")})
    assert "1 graded now" in room.grade(assignment="course.yaml")
    assert room.scores() == {"bob": "0"}


@pytest.mark.slow
def test_a_class_keeps_the_speed_that_it_began_with(room, command):
    def limit_of(student, reading):
        work = f"{room.RIGHT}# {student}"
        room.write({f"cache/speed/{machine()}": reading, f"class/{student}.py": work})
        arguments = "grade", "tiny", "class", "--out=out", "--unconfined"
        assert command(*arguments, env={"ALGOGRADER_CACHE": "cache"}).returncode == 0
        return room.result(student)["checks"][0]["cpu_limit"]

    assert limit_of("ana", "2") == limit_of("bo", "1") == 6
    assert json.loads((room.out / "class.json").read_bytes())["speeds"] == {machine(): 2}


def test_a_failing_reporter_costs_no_grade_and_is_tried_again(room):
    def broken(folder):
        raise KeyError("oops")

    room.write({"ana.py": room.RIGHT}, "class")
    with plugin(broken):
        assert "plugin mine failed (KeyError: 'oops')" in room.grade(code=3)
    assert room.scores() == {"ana": "100"}
    assert room.page("ana")
    with plugin(lambda folder: (folder / "mine").touch()):
        assert "0 graded now" in room.grade()
    assert (room.out / "mine").exists()


def test_a_dying_process_leaves_a_blank_that_the_next_run_fills(room, monkeypatch):
    real = work.grade

    def deadly(suite, submission):
        student = submission.files["submission.py"].split()[-1].decode()
        first = not (room.path / student).exists()
        (room.path / student).touch()
        if student == "s00000" or (student == "s00001" and first):
            os._exit(9)
        return real(suite, submission)

    expected = room.mixed_class(3)
    with monkeypatch.context() as patch:
        patch.setattr(work, "grade", deadly)
        assert "no grade for s00000;" in room.grade(code=3)
    assert room.scores() == expected | {"s00000": ""}
    assert room.result("s00000")["score"] is None
    assert "1 graded now" in room.grade()
    assert room.scores() == expected


@pytest.mark.slow
def test_after_a_full_disk_the_same_command_carries_on(room):
    resource = pytest.importorskip("resource", reason="needs limits on files")
    expected = room.mixed_class(2)
    room.grade()
    room.write({"class/s00001.py": room.RIGHT + "#" * 300_000})
    process = room.start(
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))
    )
    assert "the same command will carry on" in process.communicate()[1]
    assert process.returncode == 2
    assert room.result("s00001")["score"] == 50
    assert "was cut short" in room.run("report", "out", code=2)
    room.grade()
    assert room.scores() == expected | {"s00001": "100"}


@pytest.mark.slow
@pytest.mark.posix("SIGSTOP")
def test_a_second_run_on_one_folder_is_refused(room):
    expected = room.mixed_class(10)
    first = room.start("--jobs=1")
    room.wait_for_results(1, first)
    first.send_signal(signal.SIGSTOP)
    try:
        assert "another run is using" in room.grade(code=2)
    finally:
        first.send_signal(signal.SIGCONT)
        first.communicate()
    assert room.scores() == expected


@pytest.mark.slow
@pytest.mark.parametrize("stops", [2, pytest.param(25, marks=pytest.mark.proof)])
@pytest.mark.posix("process groups")
def test_a_run_stopped_at_random_ends_with_the_same_grades(room, stops):
    expected = room.mixed_class(12 * stops + 12)
    room.grade()
    unbroken = (room.out / "grades.csv").read_bytes()
    room.remove("out")
    chance = random.Random(stops)
    for stop in range(stops):
        process = room.start("--jobs=2", start_new_session=True, preexec_fn=heed_interrupts)
        room.wait_for_results(
            len(list(room.out.glob("results/*.json"))) + chance.randint(1, 5), process
        )
        family = psutil.Process(process.pid).children(recursive=True)
        if stop % 3 == 1:
            os.killpg(process.pid, signal.SIGINT)  # As a terminal does.
            assert process.communicate()[1] == "grader: interrupted\n"
        else:
            process.kill()
            process.communicate()
        assert all(map(has_ended, family))
    room.grade("--jobs=2")
    assert (room.out / "grades.csv").read_bytes() == unbroken
    assert room.scores() == expected
    assert all(room.page(student).rstrip().endswith("</html>") for student in expected)
    assert not list(room.out.rglob("*.partial"))


def heed_interrupts():
    """Tests that run in the background inherit an order to ignore Ctrl-C."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def has_ended(process):
    for _ in range(500):
        try:
            if process.status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.01)
    return False


# A child's peak starts at its parent's size, so a small process stands between it and pytest.
MEASURED = """
import resource, subprocess, sys
subprocess.run([sys.executable, *"-m grader grade tiny class --out=out --unconfined".split()])
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print("CPU seconds", usage.ru_utime + usage.ru_stime, "largest process", usage.ru_maxrss)
"""


@pytest.mark.proof
@pytest.mark.posix("getrusage")
def test_ten_times_the_class_takes_at_most_twice_the_memory(room):
    peaks = {}
    room.write({"tiny/assignment.yaml": "functions: [negate]"})
    room.mixed_class(1)
    room.grade()  # Builds the suite, whose memory is not the class's.
    room.remove("out")
    for size in (1_000, 10_000):
        room.mixed_class(size)
        output = subprocess.check_output([sys.executable, "-c", MEASURED], text=True)
        assert len(room.scores()) == size
        peaks[size] = int(output.split()[-1])
        print(size, output.splitlines()[-1])
        room.remove("out")
    assert peaks[10_000] <= 2 * peaks[1_000]


@pytest.mark.parametrize("content", [b"{", b'{"assignment": "caf\xe9"}'])
def test_a_damaged_result_is_made_again_and_a_damaged_record_is_named(room, content):
    expected = room.mixed_class(2)
    room.grade()
    room.write({"out/results/s00000.json": content})
    assert "1 graded now" in room.grade()
    assert room.scores() == expected
    room.write({"out/class.json": content})
    assert "class.json is damaged" in room.grade(code=2)


def test_a_function_that_a_course_adds_later_gets_its_cases(room):
    room.write({"bob.py": room.HALF}, "class")
    room.grade(assignment=room.course("functions: [negate]"))
    assert room.scores() == {"bob": "100"}
    room.grade(assignment=room.course("functions: [double, negate]"))
    assert room.scores() == {"bob": "50"}
    assert {check["status"] for check in room.result("bob")["checks"]} == {"passed", "wrong"}


def test_a_kept_suite_can_grade_a_function_that_its_class_left_out(room):
    room.write({"bob.py": room.HALF}, "class")
    room.grade(assignment=room.course("functions: [negate]"))
    shutil.copytree(room.out / "suite", room.out.with_name("kept"))
    room.remove("out")
    room.write({"later.yaml": "extends: ./kept\nfunctions: [double]\npoints: {double: 10}"})
    room.grade(assignment="later.yaml")
    assert room.scores() == {"bob": "0"}
