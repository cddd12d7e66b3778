import json
import re

import pytest

from grader._support import machine


def with_reading(tmp_path, reading):
    """Make a cache that has measured this machine."""
    (tmp_path / "speed").mkdir(exist_ok=True)
    (tmp_path / "speed" / machine.machine()).write_text(str(reading))
    return {"ALGOGRADER_CACHE": str(tmp_path)}


@pytest.mark.parametrize(("reading", "limit"), [(0.3, 5), (0.88, 5), (1.15, 5), (1.9, 10)])
def test_a_stated_limit_is_never_shortened(tmp_path, command, package, reading, limit):
    (tmp_path / "work.py").write_text("print(2 * int(input()))")
    arguments = "check", package(), tmp_path / "work.py", "--format=json"
    done = command(*arguments, env=with_reading(tmp_path, reading))
    assert json.loads(done.stdout)["checks"][0]["cpu_limit"] == limit


@pytest.mark.slow
@pytest.mark.parametrize("damage", ["", "nan", "-1"])
def test_the_machine_is_measured_once(tmp_path, command, damage):
    environment, file = with_reading(tmp_path, damage), tmp_path / "speed" / machine.machine()
    seen = set()
    for _ in range(2):
        factor = re.search(r"multiplied by (\S+)", command("doctor", env=environment).stdout)[1]
        seen.add((factor, float(file.read_text())))
    ((factor, reading),) = seen
    assert 0 < reading <= 1.2 * float(factor)


def test_load_is_measured_against_the_kept_speed(monkeypatch):
    quiet = machine.quiet_reading()
    monkeypatch.setattr(machine, "_PATIENCE_SECONDS", 0.1)
    monkeypatch.setitem(machine._in_use, machine.machine(), quiet / 10)
    assert machine.lasting_load() == 2
    monkeypatch.setitem(machine._in_use, machine.machine(), quiet * 10)
    assert machine.lasting_load() == 1
