import pytest

from grader import Adjustment, Counterexample, Diagnosis


@pytest.fixture
def index(publish, make_result, make_check):
    def student(id, check, **fields):
        return make_result(check, make_check("g.a", "passed"), student=id, **fields)

    def returning(got, **fields):
        return make_check(counterexample=Counterexample("f(1)", "2", got), **fields)

    greedy = Diagnosis("greedy_choice", "Look further.")
    broken = {"message": "does not parse", "counterexample": None}
    results = [
        student("a #1%", make_check(status="passed"), name="Álpha"),
        student("b", returning("3", diagnosis=greedy), flags=("two files could be the one",)),
        student("c", returning("4", diagnosis=greedy)),
        student("d", returning("5", diagnosis=greedy)),
        student("e", returning("6"), score=2, adjustments=(Adjustment("late", -8),)),
        student("f", returning("6")),
        student("g", returning("7")),
        student("h", make_check(status="grader_error", message="the judge raised"), score=None),
        make_result(*(make_check(i, "error", **broken) for i in ("f.small", "g.a")), student="i"),
    ]
    run = {"absent": (("j", "Absent Sample"),), "remarks": (("notes.txt", "was not graded"),)}
    return publish(*results, **run) / "index.html"


def names(page):
    return page.locator("#table tbody a").all_inner_texts()


@pytest.mark.slow
def test_what_needs_the_instructor_comes_first(visit, index):
    page = visit(index)
    assert page.locator("h2").first.inner_text() == "Needs your attention"
    assert page.locator(".attention li").all_inner_texts() == [
        "h: the judge raised",
        "i: does not parse",
        "b: two files could be the one",
        "Absent Sample (j)",
        "notes.txt: was not graded",
    ]


@pytest.mark.slow
def test_the_figures_leave_out_a_fault_of_the_grader(visit, index):
    page = visit(index)
    assert page.locator(".statistics dd").all_inner_texts() == ["9", "10", "9", "20"]
    counts = [int(count or 0) for count in page.locator(".count").all_inner_texts()]
    assert counts == [1, 1, 0, 0, 0, 5, 0, 0, 0, 0, 1]
    assert page.locator(".rates .number").all_inner_texts() == ["13%", "89%"]


@pytest.mark.slow
def test_students_are_grouped_by_mistake_or_by_failing_alike(visit, index):
    page = visit(index)
    known, unknown = page.locator(".group").all()
    assert known.locator(".members a").all_text_contents() == ["b", "c", "d"]
    assert "Look further." in known.inner_text()
    unknown.locator("summary").press("Enter")
    assert unknown.locator("summary strong").inner_text() == "Wrong answer: f(1)"
    assert unknown.locator(".returned pre").inner_text() == "6"
    unknown.locator("[data-group]").press("Enter")
    assert names(page) == ["e", "f"]
    page.press("#ungroup", "Enter")
    assert len(names(page)) == 9


@pytest.mark.slow
def test_the_table_sorts_searches_and_links_by_keyboard(visit, index):
    page = visit(index)
    final = page.get_by_role("button", name="Final")
    final.press("Enter")
    assert names(page)[:4] == ["h", "i", "e", "b"]
    cells = page.locator("#table tbody tr").nth(3).locator("td").all_text_contents()
    assert cells == ["e", "10", "-8 late", "2", "f: wrong answer"]
    final.press("Enter")
    assert names(page)[0] == "Álpha"
    page.fill("#search", "greedy")
    assert names(page) == ["b", "c", "d"]
    page.fill("#search", "alpha")
    with page.expect_navigation():
        page.press("#table tbody a", "Enter")
    assert page.inner_text("h1") == "Álpha"


@pytest.mark.slow
def test_a_phone_needs_no_sideways_scrolling(visit, index):
    page = visit(index, viewport={"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_class_of_nobody_has_a_page(visit, publish):
    assert visit(publish() / "index.html").inner_text("#count") == "Showing 0 of 0"


@pytest.mark.slow
def test_a_large_class_shows_some_rows_and_searches_all(visit, publish, make_result, make_check):
    results = [make_result(make_check(), student=f"s{n:04}") for n in range(5000)]
    index = publish(*results, pages=False) / "index.html"
    assert index.stat().st_size < 1_000_000
    page = visit(index)
    assert page.inner_text("#count") == "Showing 100 of 5000"
    page.click("#more")
    assert len(names(page)) == 600
    page.fill("#search", "s4999")
    assert names(page) == ["s4999"]


def test_without_scripts_every_row_shows(visit, publish, make_result, make_check):
    results = [make_result(make_check(), student=f"s{n}") for n in range(101)]
    page = visit(publish(*results, pages=False) / "index.html", java_script_enabled=False)
    assert page.locator("#table tbody tr").last.is_visible()


@pytest.mark.slow
def test_show_more_moves_the_focus_to_the_first_new_row(visit, publish, make_result, make_check):
    results = [make_result(make_check(), student=f"s{n:03}") for n in range(120)]
    page = visit(publish(*results, pages=False) / "index.html")
    page.press("#more", "Enter")
    assert page.evaluate("document.activeElement.textContent") == "s100"


@pytest.mark.slow
def test_back_keeps_the_group_the_order_and_the_search(visit, index):
    page = visit(index)
    page.locator("[data-group]").first.click()
    for _ in range(2):
        page.get_by_role("button", name="Student").click()
    page.fill("#search", "f:")
    with page.expect_navigation():
        page.click("#table tbody a")
    page.go_back()
    assert names(page) == ["d", "c", "b"]
    assert page.input_value("#search") == "f:"
    assert page.inner_text("#ungroup") == "Greedy choice ✕"
    assert page.locator("[aria-sort=descending]").inner_text() == "Student"


@pytest.mark.slow
def test_search_finds_names_by_their_plain_letters(visit, publish, make_result, make_check):
    typed = {"Łukasz": "lukasz", "Bjørn": "bjorn", "Đorđe": "dorde", "Is\u0131k": "isik"}
    typed |= {"Weiß": "weiss", "O’Hara": "o'hara"}
    results = [
        make_result(make_check(), student=str(n), name=f"{name} Sample")
        for n, name in enumerate(typed)
    ]
    page = visit(publish(*results, pages=False) / "index.html")
    for name, plain in typed.items():
        for words in (name, plain):
            page.fill("#search", words)
            assert names(page) == [f"{name} Sample"]


@pytest.mark.slow
def test_adjustments_stay_apart_and_sort_by_their_sum(visit, publish, make_result, make_check):
    late, bonus = Adjustment("late", -8), Adjustment("bonus", 7)
    page = visit(
        publish(
            make_result(make_check(), student="a", adjustments=(late, bonus)),
            make_result(make_check(), student="b", adjustments=(Adjustment("late", -2),)),
        )
        / "index.html"
    )
    page.get_by_role("button", name="Adjusted").click()
    assert page.locator("#table td p").all_text_contents() == ["-2 late", "-8 late", "+7 bonus"]


@pytest.mark.slow
def test_an_absent_student_is_in_the_table(visit, index):
    page = visit(index)
    page.fill("#search", "absent")
    cells = page.locator("#table td").all_text_contents()
    assert cells == ["Absent Sample j", "–", "", "–", "handed in nothing"]
