"""What each change leaves in the marker's table."""

import pytest
from markers import marks

pytestmark = pytest.mark.slow


def test_a_comment_is_changed_everywhere_and_marks_are_confirmed_for_new_work(room, start, grade):
    server = start()
    bo, comment = server.student(1), {"text": "Why?", "item": "style", "points": -1}
    server.change(bo, "SetMark", item="style", points=20, was=None)
    bo = server.change(bo, "AddComment", comment=comment, group=bo["groups"][0][0])[1]["student"]
    revised = {"row": bo["comments"][0]["row"], "comment": comment | {"points": -3}}
    server.change(bo, "Revise", **revised, everywhere=True)
    assert [row[2:4] for row in room.table("marks/kim.csv")[1:]] == [["20", "0"], *[["", "-3"]] * 3]
    room.write({"Bo Lee_1_assignsubmission_file/tiny.py": room.RIGHT}, "class")
    assert "marked on earlier work" in grade()
    assert server.change(bo, "Confirm")[0] == 409  # The marker has not seen the new work.
    assert server.change(server.student(1), "Confirm")[0] == 200
    assert "earlier work" not in grade()
    assert room.rows()["Bo Lee_1"]["style mark"] == "17"


def test_a_team_is_marked_once(room, start):
    room.write({"teams/Red.py": room.RIGHT, "r.csv": "student,team\nana,Red\nbo,Red"})
    room.grade(
        "--roster=r.csv",
        "--replace",
        assignment=room.course("manual: {style: 5}"),
        submissions="teams",
    )
    server = start()
    server.change(server.student(0), "SetMark", item="style", points=4, was=None)
    room.run("report", "out")
    assert room.scores() == {"ana": "104", "bo": "104"}


def test_changes_that_are_stale_or_repeated_leave_the_table_and_a_mark_outlives_its_comment(
    room, start
):
    table = "student,item,points,comment\nAna Ruiz,style,15,Neat\nBo Lee,style,9,Untidy"
    room.write({"marks/kim.csv": table}, "out")
    server = start()
    ana, bo, why = server.student(0), server.student(1), {"text": "Why?"}
    for kind, fields, words in [
        ("AddComment", {"comment": {"text": " "}}, "needs some text"),
        ("AddComment", {"comment": why, "group": "Gone"}, "That group has changed"),
        ("Revise", {"row": "gone", "comment": why}, "changed in another tab"),
        ("SetMark", {"item": "tests", "points": 1, "was": None}, "no manual item 'tests'"),
    ]:
        status, reply = server.change(ana, kind, **fields)
        assert (status, words in str(reply)) == (409, True)
    assert (room.out / "marks/kim.csv").read_text() == table

    def saved():
        return [row[1:4] for row in room.table("marks/kim.csv")[1:]]

    server.change(ana, "Revise", row=ana["comments"][0]["row"], comment=why)
    server.change(ana, "AddComment", comment=why)
    server.change(bo, "Revise", row=bo["comments"][0]["row"], comment=None)
    assert saved() == [["style", "15", ""], ["style", "9", ""], ["", "", "Why?"]]
    server.change(bo, "SetMark", item="style", points=None, was=9)
    assert saved() == [["style", "15", ""], ["", "", "Why?"]]


def test_a_comment_on_two_lines_costs_the_same_when_it_is_confirmed(room, start, grade):
    server = start()
    server.mark(1, "style", 20)
    for line in (2, 3):
        server.comment(1, "Name this", -2, file="tiny.py", line=line)
    room.write({"Bo Lee_1_assignsubmission_file/tiny.py": room.RIGHT}, "class")
    grade()
    assert [each["points"] for each in room.result("Bo Lee_1")["comments"]] == [-2, -2]
    server.change(server.student(1), "Confirm")
    assert marks(room)[1] == "16"


def test_an_older_table_loses_its_plus_signs_and_keeps_its_meaning(room, start):
    table = "student,item,points,comment\nAna Ruiz,style,9,\nAna Ruiz,style,+1,Neat\n"
    room.write({"marks/kim.csv": table + "Bo Lee,style,2,\nBo Lee,style,2,Tidy"}, "out")
    server = start()
    server.mark(2, "style", 5)
    assert "+" not in (room.out / "marks/kim.csv").read_text()
    assert marks(room)[:3] == ["10", "", "5"]
    bo = server.student(1)
    assert server.change(bo, "SetMark", item="style", points=3, was=2)[0] == 409
    server.change(bo, "Revise", **{key: bo["comments"][0][key] for key in ("row", "comment")})
    assert marks(room)[1] == "4"
