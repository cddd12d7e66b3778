import json

import pytest

from grader._classroom.grading import student_grader

# A coin that no seed reaches stands for the noise near a time limit.
COIN = "import os\nLUCK = os.urandom(1)[0] % 2\n"
TELLS_ITS_NAME = "def double(n):\n    print(__file__, __name__)\n    raise KeyError(n)\n"


@pytest.fixture
def runs(room, monkeypatch):
    """Count how often any process grades something."""
    real, log = student_grader.grade, room.path / "runs"
    log.touch()

    def counting(suite, submission):
        with log.open("a") as file:
            file.write(".")
        return real(suite, submission)

    monkeypatch.setattr(student_grader, "grade", counting)
    return lambda: len(log.read_text())


def test_equal_files_are_graded_once(room, runs):
    work = COIN + room.RIGHT.replace("-n", "-n // LUCK")
    files = [f"pupil{n:02}.py" for n in range(12)]
    room.write(dict.fromkeys(files, work), "class")
    assert "12 graded now" in room.grade("--jobs=2")
    room.write({"class/later/tiny.py": work, "class/later/essay.pdf": ""})
    room.grade()
    assert (runs(), len(set(room.scores().values()))) == (1, 1)

    room.remove("out/results")
    room.grade()
    assert runs() == 2
    room.write(dict.fromkeys([*files, "later/tiny.py"], room.RIGHT), "class")
    room.grade()
    assert len(list(room.out.glob("verdicts/*"))) == 1


@pytest.mark.parametrize(
    "layout",
    [
        {"{}.py": TELLS_ITS_NAME},
        {"{0}/{0}/tiny.py": "from aid import *", "{0}/{0}/aid.py": TELLS_ITS_NAME},
    ],
)
def test_nothing_of_one_student_is_in_the_result_of_another(room, runs, layout):
    for student in ("alice", "bruno"):
        room.write({name.format(student): text for name, text in layout.items()}, "class")
    room.grade()
    assert runs() == 1
    for student, other in (("alice", "bruno"), ("bruno", "alice")):
        result = room.result(student)
        assert other not in json.dumps(result) + room.page(student)
        assert result["checks"][0]["location"]["file"] in result["sources"]
        assert all(file.startswith(student) for file in result["sources"])


def test_a_folder_that_the_code_imports_keeps_its_name(room):
    files = {"tiny.py": "from week1.aid import double, negate", "aid.py": room.RIGHT}
    room.write(files, "class/ana/work/week1")
    room.grade()
    assert room.scores() == {"ana": "100"}
