"""Marking without seeing who wrote the work."""

import pytest
from markers import HOSTILE, NAMES, type_until


@pytest.mark.slow
def test_two_tabs_lose_nothing_and_code_stays_text_without_names(room, start, tab):
    server = start("kim", "--hide-names")
    first, second = tab(server), tab(server)
    assert HOSTILE in first.inner_text("#code")
    assert first.locator("img").count() == 0
    assert not any(word in first.inner_text("body") for word in " ".join(NAMES).split()[:2])
    assert "By ••• •••" in first.inner_text("#code")
    second.keyboard.type("14")
    type_until(first, "11\n", "output.done")
    type_until(second, "\n", "#error:has-text('another tab')")
    assert room.table("marks/kim.csv")[1][1:3] == ["style", "11"]
    second.keyboard.press("Escape")
    assert second.input_value("[name=style]:focus") == "11"
    type_until(second, "14\n", "#status:text-is('Saved')")
    type_until(first, "cA draft", ".composer")
    first.click("#following")
    first.wait_for_selector("#error:has-text('Save your comment')")
    first.keyboard.press("Escape")
    assert first.input_value("textarea") == "A draft"
    type_until(first, "\n", ".said")
    first.click(".said")
    first.click("text=Remove")
    first.wait_for_selector(".said", state="detached")
    assert [row[1:3] for row in room.table("marks/kim.csv")[1:]] == [["style", "14"]]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "roster", "spellings"),
    [
        ("okaformira_4417_90_okafor_hw.py", "", ["Mira Okafor", "OKAFOR", "mokafor", "4417"]),
        ("mullerjose_77_91_pepe.py", "José Müller", ["Jose", "Mueller", "JoseMuller", "pepe.py"]),
    ],
)
def test_hidden_names_stay_hidden_however_they_are_spelt(room, start, tab, file, roster, spellings):
    code = f"# {' and '.join(spellings)}\nraise ValueError('{spellings[0]}')\n"
    room.remove("out")
    room.write({f"canvas/{file}": code, "r.csv": f"name\n{roster}"})
    options = ["--roster=r.csv"] if roster else []
    room.grade(*options, assignment="course.yaml", submissions="canvas")
    (student,) = room.rows()
    rows = f"{student},Thanks {spellings[0]},gone.py\n{spellings[1]}s,Who?,"
    room.write({"marks/lou.csv": f"student,comment,file\n{rows}"}, "out")
    page = tab(start())
    assert spellings[0] in page.inner_text("#code")
    type_until(page, "h", "option:text('Student 1') >> xpath=..")
    page.reload()
    page.wait_for_selector("#failures p")
    for each in (page, tab(start())):
        parts = each.locator("header, #code, #marking, #failures, #comments").all_text_contents()
        assert "ValueError" in "".join(parts)
        assert [name for name in spellings if name.lower() in "".join(parts).lower()] == []
