import pytest

from grader import Adjustment, Counterexample, Diagnosis, Frame
from grader.figures import board

SOURCE = '\n\ndef f(x):\n    """Two\n\n    lines."""\n    return x[1]\n'


@pytest.fixture
def result(make_result, make_check):
    wrong = Counterexample(
        "g([1, 2])", "[1, 2, 3]", "[1, 5, 3]", figure=board(12, 12), differs_at=((4, 5), (4, 5))
    )
    crash = Counterexample("f([])", "0", "", traceback=(Frame("f.py", 7, "f", "return x[1]"),))
    return make_result(
        make_check("g.a", counterexample=wrong, diagnosis=Diagnosis("d", "Look at `x < y`.")),
        make_check("g.b", counterexample=Counterexample(f"g({[0] * 900})", "1", "2")),
        make_check("f.a", "error", message="raised IndexError", counterexample=crash),
        make_check("h.a", "passed", kind="efficiency", cpu_seconds=0.25, cpu_limit=2),
        sources={"f.py": SOURCE},
        adjustments=(Adjustment("late by a day", -2.5),),
        score=7.5,
    )


@pytest.fixture
def report(publish, result):
    return publish(result) / "reports" / "s.html"


@pytest.mark.slow
def test_the_score_comes_with_the_first_thing_to_fix(visit, report):
    page = visit(report)
    assert page.inner_text(".score").strip() == "7.5 / 40"
    assert page.locator(".adjustments td").all_inner_texts() == ["10", "-2.5", "7.5"]
    assert page.locator("#problem1 mark").all_inner_texts() == ["2", "5"]
    assert page.inner_text("#problem1 .hint code") == "x < y"
    assert page.locator("#problem1 svg").is_visible()
    assert "grader check sample --only g" in page.inner_text("#problem1")
    assert "0.25 s of 2 s allowed" in page.text_content(".cpu")


@pytest.mark.slow
def test_the_call_is_copied_by_keyboard(visit, report):
    page = visit(report, permissions=["clipboard-read", "clipboard-write"])
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.get_by_text("Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == "g([1, 2])"


@pytest.mark.slow
def test_a_traceback_links_to_its_highlighted_line(visit, report):
    page = visit(report)
    page.press("#problem3 summary", "Enter")
    page.get_by_role("link", name="f.py, line 7").press("Enter")
    assert page.text_content("li.blamed:target") == "    return x[1]"
    assert page.text_content(":target .keyword") == "return"
    assert page.locator(".source li").all_text_contents() == SOURCE.splitlines()


def test_a_phone_needs_no_sideways_scrolling(visit, report):
    page = visit(report, viewport={"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == 320


@pytest.mark.slow
def test_the_dark_page_prints_light_and_unfolded(visit, report):
    page = visit(report, color_scheme="dark")
    scheme = "getComputedStyle(document.documentElement).colorScheme"
    assert page.evaluate(scheme) == "dark"
    assert not page.locator(".cpu").is_visible()
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.evaluate(scheme) == "light"
    assert page.locator(".cpu").is_visible()


@pytest.mark.parametrize("name", ["reports/s.html", "instructor/s.html", "index.html"])
def test_a_students_text_stays_text(visit, publish, hostile, hostile_result, name):
    folder = publish(hostile_result, absent=((hostile, hostile),), remarks=((hostile, hostile),))
    page = visit(folder / name)
    text = page.text_content("main")
    assert "<script>alert(1)</script><img src=x>\\x1b[2J\\r\\u202e\\udcff" in text
    assert not {"\x1b", "\u202e"} & set(page.content())
    assert page.locator("script, img").count() == 1


def test_a_hidden_failure_is_for_the_instructor_until_released(publish, make_result, make_check):
    secret = Counterexample("f(987654)", "2", "1", printed="987654")
    result = make_result(make_check(counterexample=secret, message="not 987654", hidden=True))
    folder = publish(result)
    assert "987654" not in (folder / "reports/s.html").read_text("utf-8")
    assert "f(987654)" in (folder / "instructor/s.html").read_text("utf-8")
    assert 'href="instructor/s.html"' in (folder / "index.html").read_text("utf-8")

    publish(result, release=True)
    assert "f(987654)" in (folder / "reports/s.html").read_text("utf-8")
    assert not (folder / "instructor/s.html").exists()
    assert 'href="reports/s.html"' in (folder / "index.html").read_text("utf-8")


def test_long_source_is_cut_and_lines_past_the_cut_are_not_linked(render, make_result, make_check):
    crash = make_check("f.a", "error", location=Frame("f.py", 3001))
    sources = {f"{n}.py": "y" * 10_000 for n in range(30)} | {"f.py": "x = 1\n" * 100_000}
    page = render("html", make_result(crash, sources=sources))
    assert len(page) < 200_000
    assert page.count("too long to show") == 20
    assert "11 more files" in page
    assert "f.py, line 3001" in page
    assert "#source0-3001" not in page
