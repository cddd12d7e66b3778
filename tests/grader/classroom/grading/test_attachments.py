"""Files that are not code are part of a student's work. Names are invented."""

import json

import pytest
from documents import pdf

from grader import read_submission
from grader._intake import reading

EARLIER = "was marked on earlier work"


@pytest.fixture
def grade(room):
    room.write({"ana/tiny.py": room.RIGHT, "ana/proof.pdf": pdf("One")}, "class")
    room.write({"bo/tiny.py": room.RIGHT}, "class")
    course = room.course("manual: {proof: 10}")
    return lambda *more: room.grade(*more, assignment=course)


def mark(room):
    room.write({"marks/kim.csv": "student,points\nana,2\nbo,5"}, "out")
    room.run("report", "out")


def kept(room):
    return sorted(file.read_bytes() for file in room.out.glob("attachments/*"))


def test_a_revised_or_a_first_proof_is_new_work_but_runs_no_code(room, grade):
    grade()
    mark(room)
    assert room.result("bo")["submission_digest"] == read_submission("class/bo").digest
    room.write({"ana/proof.pdf": pdf("Two")}, "class")
    assert "0 graded now" in grade()
    assert [EARLIER in row["notes"] for row in room.rows().values()] == [True, False]
    assert (room.scores(), kept(room)) == ({"ana": "102", "bo": "105"}, [pdf("Two")])
    room.write({"bo/proof.txt": "Trivial."}, "class")
    grade()
    assert EARLIER in room.rows()["bo"]["notes"]


def test_a_new_name_or_a_compilers_output_is_no_new_work_and_a_lost_copy_returns(room, grade):
    grade()
    mark(room)
    (room.path / "class/ana/proof.pdf").rename(room.path / "class/ana/proof (1).pdf")
    room.write({"ana/a.out": "x", "bo/Main.class": "x"}, "class")
    room.remove("out/attachments")
    assert EARLIER not in grade()
    assert kept(room) == [pdf("One")]


def test_marks_from_before_attachments_were_kept_hold_until_one_changes(room, grade):
    grade()
    old = room.result("ana") | {"submission_digest": read_submission("class/ana").digest}
    del old["attachments"]
    room.write({"results/ana.json": json.dumps(old)}, "out")
    mark(room)
    assert EARLIER not in grade() + grade()
    room.write({"ana/proof.pdf": pdf("Two")}, "class")
    assert EARLIER in grade()


def test_an_attempt_with_only_a_proof_gets_a_remark(room, grade):
    room.write({"ana/proof.pdf": pdf("Two")}, "second")
    grade("second")
    assert "markers do not see its proof.pdf" in room.rows()["ana"]["notes"]
    assert kept(room) == [pdf("One")]


def test_a_revised_proof_is_a_new_attempt_and_a_repeated_one_is_not(room, grade):
    grade()
    mark(room)
    for download in ("second", "third"):
        room.write({"ana/tiny.py": room.RIGHT, "ana/proof.pdf": pdf("Two")}, download)
    assert "0 graded now" in grade("second", "third")
    ana = room.rows()["ana"]
    assert (ana["attempt"], ana["score"], EARLIER in ana["notes"]) == ("2", "102", True)
    assert kept(room) == [pdf("Two")]


def test_loose_files_as_canvas_gives_them_are_kept(room):
    room.write({"ruiz_1_10_tiny.py": room.RIGHT, "ruiz_1_11_proof.pdf": pdf("One")}, "class")
    room.grade("--source=canvas")
    assert kept(room) == [pdf("One")]


def test_attachments_have_limits_of_their_own_and_only_a_class_reads_them(room, monkeypatch):
    monkeypatch.setattr(reading, "MAX_ATTACHMENT_BYTES", 10)
    monkeypatch.setattr(reading, "MAX_ATTACHED_BYTES", 12)
    monkeypatch.setattr(reading, "MAX_ATTACHMENTS", 3)
    files = {"a.png": "x" * 11, "b.txt": "x" * 8, "c.txt": "x" * 8, "d.txt": "x", "e.txt": "x"}
    room.zip("ana.zip", files | {"proof.pdf": "pdf", "tiny.py": room.RIGHT})
    assert not read_submission("ana.zip").attachments
    with reading.with_attachments():
        work = read_submission("ana.zip")
    sizes = {name: len(content) for name, content in work.attachments.items()}
    assert sizes == {"a.png": 0, "b.txt": 8, "c.txt": 0, "d.txt": 0, "proof.pdf": 3}
    assert ([*work.files], work.notes) == (["tiny.py"], ())
