"""A class's folder remembers what graded it."""

import json
import shutil

import pytest

LATE = "due: 2026-10-02 23:59\ntimezone: UTC\nlate: {percent_per_day: 10}\n"
EXPORT = """\
Student,ID,SIS Login ID,Section,Other (8),Week (9)
Points Possible,,,,5,100
"Ito, Cy",1,cy,A,,
"Roy, Dee",2,dee,A,,
"""
TABLES = ("--adjustments=late.csv", "--adjustments=appeals.csv", "--roster=roster.csv")
SCORES = {"cy": "70", "dee": "80", "eli": ""}


def again(room, *arguments, code=0):
    return room.run("grade", *arguments, "--out=out", "--unconfined", code=code)


def uploaded(room):
    return [row[-1] for row in room.table("canvas-gradebook.csv")[2:]]


@pytest.fixture
def week(room):
    room.write({"cy.py": room.RIGHT, "dee.py": room.NONE}, "class")
    room.write(
        {
            "late.csv": "student,submitted\ncy,2026-10-05 10:00",
            "appeals.csv": "student,score,reason\ndee,80,Appeal",
            "roster.csv": "student\ncy\ndee\neli",
            "export.csv": EXPORT,
        }
    )
    room.grade(*TABLES, "--gradebook=export.csv", "--column=Week", assignment=room.course(LATE))
    assert room.scores() == SCORES
    return room


@pytest.mark.parametrize(
    "arguments", [(), ("course.yaml",), ("course.yaml", "class", "--adjustments=late.csv")]
)
def test_whatever_is_left_out_is_still_used(week, arguments):
    week.write({"class/cy.py": week.HALF})
    output = again(week, *arguments)
    assert (week.scores(), uploaded(week)) == (SCORES | {"cy": "20"}, ["20.00", "80.00"])
    assert "appeals.csv" in output.splitlines()[0]


def test_inputs_are_found_from_elsewhere_and_after_a_move(week, monkeypatch):
    monkeypatch.chdir(week.path / "class")
    week.run("grade", "--out=../out", "--unconfined")
    monkeypatch.chdir(week.path)
    shutil.copytree("out", "archive/deeper/out")
    assert "0 graded now" in week.run("grade", "--out=archive/deeper/out", "--unconfined")
    (week.path / "term").mkdir()
    for name in ("out", "tiny", "class", "course.yaml", "late.csv", "appeals.csv", "roster.csv"):
        shutil.move(name, "term")
    (week.path / "export.csv").unlink()  # The folder has its own copy.
    output = week.run("grade", "--out=term/out", "--unconfined")
    assert "0 graded now, mean 75.0" in output
    assert "To upload" in output


def test_a_table_that_is_gone_stops_the_run_and_replace_drops_it(week):
    (week.path / "appeals.csv").unlink()
    assert "appeals.csv, which is gone" in again(week, code=2)
    last = "grader grade course.yaml class --out out --roster roster.csv --adjustments late.csv"
    assert last in again(week, "--replace", code=2)
    assert week.scores() == SCORES
    output = again(week, "course.yaml", "class", "--adjustments=late.csv", "--replace")
    assert "dee: 80 → 0, no longer has (score set to 80: Appeal)" in output
    assert "No longer using: roster.csv, appeals.csv, export.csv" in output
    assert not list(week.out.glob("*gradebook*"))
    again(week)
    assert week.scores() == {"cy": "70", "dee": "0"}


def test_two_versions_of_a_table_do_not_add_up(week):
    week.write({f"v{n}.csv": f"student,bonus,reason\ncy,{n},Extra part" for n in (2, 3)})
    again(week, "--adjustments=v2.csv")
    assert "both set the bonus" in again(week, "--adjustments=v3.csv", code=2)
    week.write({"v3.csv": "student,bonus,reason\ncy,3,The extra part"})
    assert "both give a bonus" in again(week, "--adjustments=v3.csv", code=2)
    assert week.scores()["cy"] == "72"
    again(week, "--adjustments=v2.csv", "--adjustments=v3.csv")
    assert (again(week).count("changed"), week.scores()["cy"]) == (0, "75")


@pytest.mark.slow
def test_each_changed_score_is_listed_with_its_cause(week):
    week.write({"class/cy.py": week.HALF})
    assert "cy: 70 → 20, other work counts" in again(week)
    week.course(LATE + "points: {double: 10, negate: 90}")
    assert "cy: 20 → 60, the checks give other points" in again(week)
    week.write({"tiny/solution.py": week.HALF})
    assert "cy: 60 → 70, graded again" in again(week)
    (week.path / "class/cy.py").unlink()
    assert "cy: 70 → no score, has no work" in again(week)
    assert "changed" not in again(week)
    assert [row[1:3] for row in week.table("changes.csv")[1:]] == [
        ["cy", was] for was in ("70", "20", "60", "70")
    ]


def test_a_changed_mark_is_listed_too(room):
    room.write({"class/cy.py": room.RIGHT, "out/marks/kim.csv": "student,points\ncy,5"})
    room.grade(assignment=room.course("manual: {style: 10}"))
    room.write({"out/marks/kim.csv": "student,points\ncy,7"})
    assert "cy: 105 → 107, the marks changed" in room.run("report", "out")


@pytest.mark.parametrize("rule", ["best", "last"])
def test_no_download_is_dropped_or_moved(room, rule):
    room.write({"fri/bo.py": room.RIGHT, "fri/cy.py": room.HALF, "mon/bo.py": room.NONE})
    room.write({"tue/bo.py": room.HALF})
    again(room, room.course(f"attempts: {rule}"), "fri", "mon")
    before = room.snapshot()
    for downloads, words in (
        (["mon"], "with fri, which this run would drop"),
        (["mon", "fri"], "in the order fri mon"),
        (["tue", "fri", "mon"], "in the order fri mon"),
        (["tue", "mon"], "in the earlier fri, which this run would drop"),
    ):
        assert words in again(room, "course.yaml", *downloads, code=2)
    assert room.snapshot() == before
    room.zip("fri.zip", {"bo.py": room.RIGHT, "cy.py": room.HALF})
    assert "changed" not in again(room, "course.yaml", "fri.zip", "mon")
    again(room, "course.yaml", "mon", "--replace")
    assert room.scores() == {"bo": "0"}


@pytest.mark.slow
def test_the_course_file_cannot_be_forgotten(room):
    room.write({"class/bo.py": room.NONE})
    room.grade(assignment=room.course("hidden: [negate]"))
    before = room.snapshot()
    assert "was graded with course.yaml" in room.grade(code=2)
    assert room.snapshot() == before
    room.grade("--replace")
    assert not room.result("bo")["checks"][-1]["hidden"]


@pytest.mark.slow
def test_a_course_file_names_the_inputs(week):
    named = "submissions: ../class\nroster: ../roster.csv\ngradebook: ../export.csv\ncolumn: 9\n"
    named += "adjustments: [../late.csv, ../appeals.csv]\n"
    week.write({"weeks/one.yaml": "extends: ../tiny\n" + LATE + named})
    week.remove("out")
    again(week, "weeks/one.yaml")
    assert (week.scores(), uploaded(week)) == (SCORES, ["70.00", "80.00"])
    week.run("kit", "weeks/one.yaml", "--out=kit")
    assert not any(b"appeals" in content for _, content in week.snapshot("kit").values())
    (week.path / "late.csv").unlink()
    assert "one.yaml, line 9: weeks/../late.csv does not" in again(week, "weeks/one.yaml", code=2)


def test_a_folder_that_recorded_no_inputs_still_refuses_to_lose_them(week):
    week.write({"more/cy.py": week.HALF})
    again(week, "course.yaml", "class", "more")
    record = json.loads((week.out / "class.json").read_bytes())
    del record["inputs"]
    week.write({"out/class.json": json.dumps(record)})
    assert "with --adjustments" in again(week, "course.yaml", "class", "more", code=2)
    assert "with 2 downloads" in again(week, "course.yaml", "more", *TABLES, code=2)
    assert "To upload" in again(week, "course.yaml", "class", "more", *TABLES)


def test_a_table_of_ours_that_was_edited_by_hand_is_kept(week):
    edited = (week.out / "grades.csv").read_bytes().replace(b"cy,70", b"cy,75")
    week.write({"out/grades.csv": edited})
    assert "grades.csv: was edited by hand" in again(week)
    assert [copy.read_bytes() for copy in week.out.glob("*-edited-*")] == [edited]
    assert (week.scores(), "edited" in week.run("report", "out")) == (SCORES, False)


def test_a_zip_that_is_overwritten_does_not_lose_a_best_attempt(room):
    room.zip("fri.zip", {"bo.py": room.RIGHT, "cy.py": room.NONE})
    again(room, room.course("attempts: best"), "fri.zip")
    room.zip("mon.zip", {"bo.py": room.HALF, "cy.py": room.HALF})
    again(room, "fri.zip", "mon.zip")
    assert room.scores() == {"bo": "100", "cy": "50"}
    shutil.copy("mon.zip", "fri.zip")
    assert "work of bo in the earlier fri.zip" in again(room, code=2)


def test_a_moved_class_keeps_its_inputs_among_others_of_the_same_names(week):
    week.write({"next/appeals.csv": "student,score,reason\ndee,1,Another week"})
    shutil.move("out", "next")
    assert "mean 75.0" in week.run("grade", "--out=next/out", "--unconfined")


def test_the_same_points_out_of_another_maximum_are_a_change(room):
    room.write({"class/bo.py": room.HALF})
    room.grade(assignment=room.course("points: {double: 50, negate: 50}"))
    room.course("points: {double: 30, negate: 50}")
    assert "bo: 50 → 50, the maximum went from 100 to 80" in again(room)


def test_a_student_whose_name_changes_keeps_their_id_and_marks(room):
    room.write({"old/ruizana_7_11_tiny.py": room.RIGHT, "new/gilana_7_11_tiny.py": room.RIGHT})
    room.write({"out/marks/kim.csv": "student,points\nruizana_7,5"})
    for download in ("old", "new"):
        again(room, room.course("manual: {style: 5}"), download)
        assert room.scores() == {"ruizana_7": "105"}


def test_a_report_says_which_input_is_newer_than_the_grades(week):
    assert "Changed since" not in week.run("report", "out")
    week.write({"appeals.csv": "student,score,reason\ndee,90,Appeal"})
    assert "`grader grade --out out`: appeals.csv" in week.run("report", "out")


def test_a_class_is_not_graded_into_a_kit(room):
    room.write({"class/bo.py": room.HALF})
    room.run("kit", "tiny", "--out=out")
    assert "but students get" in room.grade(code=2)
