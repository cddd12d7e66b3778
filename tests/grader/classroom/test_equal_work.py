import json

import pytest

# A coin that no seed reaches stands for the noise near a time limit.
COIN = "import os\nLUCK = os.urandom(1)[0] % 2\n"


def test_equal_files_get_one_verdict_in_a_run(room):
    work = COIN + room.RIGHT.replace("-n", "-n // LUCK")
    room.write({f"pupil{n:02}.py": work for n in range(12)}, "class")
    room.grade("--jobs=2")
    assert len(set(room.scores().values())) == 1
    assert not any("pupil00" in room.page(f"pupil{n:02}") for n in range(1, 12))


@pytest.mark.parametrize("change", ["class/ana.py", "class/zoe/notes.txt"])
def test_the_first_verdict_stands_on_later_runs(room, change):
    room.write({"class/zoe/zoe.py": room.RIGHT})
    room.grade()
    unlucky = room.result("zoe")
    where = {"file": "zoe.py", "line": 5}
    unlucky["checks"][-1] |= {"status": "timeout", "location": where, "message": "in zoe.py"}
    room.write({"out/results/zoe.json": json.dumps(unlucky), change: room.RIGHT})
    assert "1 graded now" in room.grade()
    assert set(room.scores().values()) == {"50"}
    later = min(room.scores())
    assert "the same files got another verdict on negate.small" in room.rows()[later]["notes"]
    assert room.result(later)["checks"][-1]["location"]["file"] == f"{later}.py"
    assert room.result(later)["checks"][-1]["message"] == f"in {later}.py"
    before = room.snapshot()
    room.grade()
    assert room.snapshot() == before
