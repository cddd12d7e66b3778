import json
import os
import subprocess

import pytest
from machines import UNCONFINED, use_environment

from grader import Person
from grader._classroom.collecting.people import Directory, unique_ids
from grader._support import processes


def test_a_plain_class_gets_results_pages_and_grades(room):
    room.write(
        {
            "ana.py": room.RIGHT,
            "bob/tiny.py": room.HALF,
            "Zoë.zip": room.zipped({"work/tiny.py": room.NONE}),
            "copies.py": "from ana import double, negate\n",
            "=cmd().py": room.RIGHT,
            "essay.pdf": "%PDF",
            "empty/.DS_Store": "",
        },
        "class",
    )
    room.write({"roster.csv": "student,name\nana,Ana Ruiz\ndan,=HYPERLINK(1)\n"})
    output = room.grade("--roster=roster.csv", "--jobs=2")
    assert room.scores() == {
        "ana": "100",
        "bob": "50",
        "Zoë": "0",
        "copies": "0",
        "_cmd()": "100",
        "dan": "",
        "empty": "",
    }
    rows = room.rows()
    assert (rows["ana"]["name"], rows["dan"]["name"]) == ("Ana Ruiz", "'=HYPERLINK(1)")
    assert (rows["bob"]["double points"], rows["bob"]["negate points"]) == ("0", "50")
    assert "it is empty" in rows["empty"]["notes"]
    assert (room.out / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,score,max_score")
    assert "essay.pdf: is not graded" in output
    assert "essay.pdf" in (room.out / "index.html").read_text(encoding="utf-8")
    assert "Grading" not in output
    assert all(room.result("ana")[key] for key in ("submission_digest", "suite_digest"))


def test_hidden_checks_follow_release_and_report_needs_only_the_folder(room):
    room.write({"bob.py": room.RIGHT.replace("2 * n", "2 * n % 1000")}, "class")
    room.grade()
    assert "987654" in json.dumps(room.result("bob"))
    assert "987654" not in room.page("bob")
    assert "0 graded now" in room.grade("--release")
    assert "987654" in room.page("bob")
    room.remove("class")
    room.remove("tiny")
    (room.out / "grades.csv").unlink()
    room.run("report", "out")
    assert "987654" not in room.page("bob")
    assert room.scores() == {"bob": "75"}


def test_an_appeal_replays_on_the_kept_suite(room):
    room.write({"bob.py": room.HALF}, "class")
    room.grade(assignment=room.course("points: {double: 1, negate: 2}"))
    room.remove("tiny")
    replay = json.loads(room.run("check", "out/suite", "class/bob.py", "--format=json", code=1))
    stored = room.result("bob")
    assert (replay["score"], replay["max_score"]) == (stored["score"], 3) == (2, 3)
    assert replay["suite_digest"] == stored["suite_digest"]


def test_without_confinement_grade_stops_before_writing(room, monkeypatch):
    room.write({"ana.py": room.RIGHT}, "class")
    use_environment(monkeypatch, UNCONFINED)
    process = room.start()
    process.communicate()
    assert process.returncode == 0
    assert room.result("ana")["confinement"] == []
    command = [argument for argument in process.args if argument != "--unconfined"]
    room.remove("out")
    refused = subprocess.run(command, capture_output=True, text=True, check=False)
    assert refused.returncode == 2
    assert "--unconfined" in refused.stderr
    assert not room.out.exists()


def test_a_pool_works_without_fork(room, monkeypatch):
    monkeypatch.setattr(processes, "START_METHOD", "spawn")
    expected = room.mixed_class(3)
    room.grade(assignment=room.course("due: 2026-10-02 23:59\ntimezone: Europe/Madrid"))
    assert room.scores() == expected


@pytest.mark.posix("pseudo-terminals")
def test_a_terminal_gets_a_progress_bar(room):
    room.write({"ana.py": room.RIGHT}, "class")
    ours, theirs = os.openpty()
    room.start(stderr=theirs).communicate()
    shown = os.read(ours, 10_000)
    os.close(ours)
    os.close(theirs)
    assert b"Grading" in shown
    assert b"1/1" in shown


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        ({}, "grade tiny nowhere --out out", "nowhere does not exist"),
        ({"class/a.pdf": ""}, "grade tiny class --out out", "holds no submission (a.pdf"),
        ({"a.py": ""}, "grade tiny a.py --out out", "not a zip archive"),
        ({"class/a.py": ""}, "grade tiny class --out class", "a folder of its own"),
        ({"class/a.py": "", "grades.csv": ""}, "grade tiny class --out .", "overwritten"),
        ({"class/a.py": ""}, "grade tiny class --out out --source canvs", "mean 'canvas'"),
        ({"g.csv": "a,b"}, "grade tiny class --out out --gradebook g.csv", "not a gradebook"),
        ({"r.csv": "a,b"}, "grade tiny class --out out --roster r.csv", "needs a header"),
        ({}, "report nowhere", "has no class.json"),
        ({"out/class.json": '{"schema": 2}'}, "report out", "from a later release"),
    ],
)
def test_bad_input_gets_one_line(room, files, arguments, message):
    room.write(files)
    output = room.run(*arguments.split(), *["--unconfined"] * ("--out" in arguments), code=2)
    assert message in output
    assert output.count("\n") == 1


def test_ids_are_safe_and_unique_on_any_file_system():
    wanted = ["Ana", "ana", "ana-1", "../up", "CON", "", "a\nb\udcff", "x.", "é", "e\u0301", "@a"]
    assert unique_ids(wanted) == [
        *("Ana-2", "ana-3", "ana-1", "_._up", "_CON", "_", "a b_", "x_", "é-1", "é-2", "_a")
    ]
    long = unique_ids(["語" * 200 + "a", "語" * 200 + "b"])
    assert long == ["語" * 33 + "-1", "語" * 33 + "-2"]


@pytest.mark.parametrize(
    ("who", "found"),
    [
        (Person("", {"canvas": "7"}), [0]),  # Not the one whose other id is 7.
        (Person("", {"student": "MOKAFOR"}), [0]),
        (Person("", {"sid": "42"}), [0]),
        (Person("Zoe Nunez", {}), [2]),
        (Person("okaformira", {}), [0, 1]),
        (Person("Zoë Núñez", {"canvas": "99"}), []),
        (Person("", {"canvas": "42"}), []),
    ],
)
def test_people_are_matched_without_guessing(who, found):
    people = [
        Person("Okafor, Mira", {"canvas": "7", "sid": "0042", "login": "mokafor"}),
        Person("Okafor, Mira", {"canvas": "8", "sid": "7"}),
        Person("Núñez, Zoë", {"canvas": "9"}),
    ]
    assert Directory(people).find(who) == found
