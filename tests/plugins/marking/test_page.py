"""Marking with the keyboard, in a real browser."""

import zipfile

import pytest
from markers import at, marks, type_until

pytestmark = pytest.mark.slow


def test_every_saved_mark_outlives_a_kill_and_reaches_the_upload(room, start, tab):
    server = start()
    page = tab(server)
    page.click(".line[data-number='3']")
    type_until(page, "=Say what <b>this</b> does.\t2\n", "body:has(#code .said) #marks input:focus")
    type_until(page, "\n7,5\n", at("Bo Lee"))
    type_until(page, "a", "#comments .said")  # The same comment, with its points.
    type_until(page, "cCheck the factor.\t1", ".composer")
    page.select_option("[name=item]", "proof")
    page.select_option("[name=scope]", index=1)
    page.click("text=Save Enter")
    page.wait_for_selector("#marks input:focus")
    type_until(page, "15\n\n", at("Cy Ito"))
    type_until(page, "12\n", "output.done")
    assert (page.inner_text("#status"), page.inner_text("#count")) == ("Saved", "2 of 4 marked")

    server.process.kill()
    server.process.wait()
    type_until(page, "9\n", "#status:text-is('Not saved')")
    assert page.input_value("[name=proof]") == "9"
    room.run("report", "out")
    assert list(room.scores().values()) == ["125.5", "72", "", ""]
    assert room.rows()["Cy Ito_2"]["style mark"] == "12"
    assert [row[2] for row in room.table("moodle-worksheet.csv")[1:]] == ["125.50", "72.00", "", ""]
    with zipfile.ZipFile(room.out / "moodle-feedback.zip") as archive:
        pages = [archive.read(name).decode() for name in archive.namelist()]
    assert pages == [room.page("Ana Ruiz_0"), room.page("Bo Lee_1")]
    assert '<aside class="said">=Say what &lt;b&gt;this&lt;/b&gt; does.' in pages[0]
    assert "'=Say" in (room.out / "marks/kim.csv").read_text()

    page = tab(start())  # It opens at the first item that is still to mark.
    type_until(page, "9\n", at("Di Roy"))
    type_until(page, "\n\n", "#finished")
    room.run("report", "out")
    assert list(room.scores().values()) == ["125.5", "72", "70", "79"]


def test_the_page_its_scripts_and_its_server_speak_spanish(room, start, tab):
    page = tab(start("kim", "--language=es"))
    assert page.get_attribute("html", "lang") == "es"
    assert page.inner_text("#count") == "Calificados: 0 de 4"
    assert page.inner_text("#unmarked").startswith("Siguiente sin calificar")
    type_until(page, "7,5\n", "output:text('7,5 / 20')")
    type_until(page, "11\n", "#error:has-text('No se guardó. Los puntos de proof van de 0 a 10')")
    assert room.table("marks/kim.csv")[1][:3] == ["Ana Ruiz_0", "style", "7.5"]


def test_marks_and_comments_typed_far_ahead_of_a_slow_server_all_arrive(room, start, tab):
    page = tab(start(), delay=150)
    page.keyboard.type("2.5\n8\n12.5\n3\ncÑo test")
    page.keyboard.press("Backspace")
    type_until(page, "\t1.5\n\n7\na19\n0.5\n", "#finished")
    assert marks(room) == ["2.5", "12.5", "18.5", "17.5"]
    assert marks(room, "proof") == ["8", "3", "7", "0.5"]
    assert [each["text"] for each in room.result("Di Roy_3")["comments"]] == ["Ño tes"]
    type_until(page, "4\n", "#error:has-text('click its box')")  # One too many.
    assert marks(room)[3] == "17.5"


def test_keys_typed_after_a_refused_mark_reach_no_other_box(room, start, tab):
    page = tab(start(), delay=150)
    type_until(page, "25\n8\n", "#error:has-text('from 0 to 20')")
    type_until(page, "12\n", "#error:has-text('not used: 8 Enter 12 Enter')")
    assert not (room.out / "marks/kim.csv").exists()
    page.keyboard.press("Escape")
    type_until(page, "15\n8\n", at("Bo Lee"))
    assert (marks(room)[0], marks(room, "proof")[0]) == ("15", "8")


def test_a_comment_keeps_its_key_through_a_reload_and_a_restart(start, tab):
    server = start()
    page = tab(server, delay=50)
    type_until(page, "cRare\ncCommon\njsjs", "body:has(option:checked:text('Cy Ito')) .said")
    keys = page.locator("#reusable button").all_text_contents()
    assert keys == ["aRare", "sCommon"]
    page.reload()
    page.wait_for_selector("#reusable button")
    for each in (page, tab(start())):
        assert each.locator("#reusable button").all_text_contents() == keys


def test_a_bonus_on_full_marks_leaves_full_marks_and_no_plus_sign(room, start, tab):
    page = tab(start(), delay=100)
    type_until(page, "cNeat\t+1\n\n\n", at("Bo Lee"))
    type_until(page, "a15\n\n", at("Cy Ito"))
    assert page.inner_text("#count") == "2 of 4 marked"
    assert marks(room)[:2] == ["20", "16"]
    assert "+" not in (room.out / "marks/kim.csv").read_text()


def test_a_narrow_window_takes_marks_and_shows_their_boxes(room, start, tab):
    room.write({"Ana Ruiz_0_assignsubmission_file/tiny.py": room.RIGHT + "# More\n" * 99}, "class")
    room.grade("--gradebook=sheet.csv", assignment="course.yaml")
    page = tab(start(), delay=100, width=600)
    assert page.locator("[name=proof]").bounding_box()["y"] < 700
    page.click("#code h3")  # This takes the focus from the box.
    type_until(page, "14\n6\n", at("Bo Lee"))
    assert (marks(room)[0], marks(room, "proof")[0]) == ("14", "6")
