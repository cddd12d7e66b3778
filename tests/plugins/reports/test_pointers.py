"""The line to look at, and the evidence beside it, on a student's page and in the terminal."""

import pytest
from click import unstyle
from grader_plugins.reports.findings import problems_of

from grader import Counterexample, Diagnosis, Figure, Frame, Growth, Pointer, student_view
from grader.figures import board

SOURCE = "def f(x):\n    y = x + 1\n    print(y)\n"
EDIT = Pointer("edit_by_one", "Is `1` right?", Frame("f.py", 2, code="y = x + 1"))
FACT = Pointer("prints", "This line prints.", Frame("f.py", 3, code="print(y)"))
GROWTH = Growth((10, 20, 40, 80), (100, 400, 1600), (10, 20, 40, 80), "n²", "n")


@pytest.fixture
def both(visit, publish, render, make_result):
    """Give the student's page and the terminal's text."""

    def show(*checks, **options):
        result = make_result(*checks, sources={"f.py": SOURCE})
        page = visit(publish(result) / "reports/s.html", **options)
        return page, unstyle(render("text", student_view(result)))

    return show


@pytest.mark.slow
def test_every_line_is_shown_and_marked_with_the_best_first(both, make_check):
    page, text = both(make_check(pointers=(EDIT, FACT)))
    assert page.text_content(".pointer .here") == "    y = x + 1"
    assert page.inner_text(".pointer > p code") == "1"
    assert page.get_by_text("This line prints.").is_visible()
    page.get_by_role("link", name="f.py, line 2").click()
    assert page.text_content(".pointed:target") == "    y = x + 1"
    assert "  look at    f.py, line 2: y = x + 1\n             Is `1` right?\n" in text
    assert text.index("Is `1` right?") < text.index("This line prints.")


@pytest.mark.slow
def test_later_problems_are_folded_until_a_link_leads_to_them(both, make_check):
    page, _ = both(make_check("f.a"), make_check("g.a", pointers=(FACT,)))
    assert page.locator("#problem2 .pointer").is_hidden()
    page.get_by_role("link", name="Title of g.a").click()
    assert page.locator("#problem2 .pointer").is_visible()


def test_checks_that_point_at_one_line_are_one_problem(make_result, make_check):
    hint = Diagnosis("d", "Look.")
    crash = Counterexample("g()", "1", "", traceback=(EDIT.frame,))
    result = make_result(
        make_check("f.a", pointers=(EDIT,)),
        make_check("f.b", pointers=(FACT,)),
        make_check("g.a", "error", counterexample=crash),
        make_check("h.a", diagnosis=hint),
        make_check("h.b", diagnosis=hint, pointers=(EDIT,)),
    )
    problems = [[check.id for check in problem.checks] for problem in problems_of(result)]
    assert problems == [["h.b", "f.a", "g.a", "h.a"], ["f.b"]]


@pytest.mark.slow
def test_growth_is_plotted_and_tabulated(both, make_check):
    slow = make_check(status="timeout", kind="efficiency", growth=GROWTH)
    page, text = both(slow, viewport={"width": 320, "height": 640})
    assert page.locator(".legend li").all_inner_texts() == [
        "Your code: n²",
        "The model solution: n",
    ]
    yours, model = (page.locator(f"g.{name} circle") for name in ("yours", "model"))
    assert (yours.count(), model.count()) == (3, 4)
    assert yours.nth(2).bounding_box()["y"] < model.nth(2).bounding_box()["y"]
    assert "At size 80, yours took too many to count." in page.inner_text(".growth figcaption")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert "yours  100  400  1,600\n             model   10   20     40\n" in text
    assert "Your curve is n², and the model's is n." in text


@pytest.mark.slow
def test_a_passed_check_that_grows_fast_is_no_problem(both, make_check):
    page, _ = both(make_check(status="passed", growth=GROWTH, pointers=(EDIT,)))
    assert page.locator("#problem1").count() == 0
    page.click(".wasteful summary")
    assert page.locator(".growth").is_visible()
    assert page.locator(".pointer").is_visible()


@pytest.mark.parametrize("figure", [None, board(2, 2)])
def test_the_tree_of_calls_is_open_only_without_another_picture(both, make_check, figure):
    calls = Figure("<svg></svg>", "Your calls.", "\n".join(f"step({n})" for n in range(20)))
    example = Counterexample("f(1)", "2", "1", figure=figure, calls=calls)
    page, text = both(make_check(counterexample=example))
    assert page.locator(".calls figcaption").is_visible() == (figure is None)
    assert text.count("step(") == (0 if figure else 8)


@pytest.mark.parametrize(
    ("fields", "verdict"),
    [
        ({"credit": 0.5}, "Partial credit"),
        ({"over_budget": True}, "Over budget"),
        ({"status": "timeout", "hidden": True}, "Not passed"),
    ],
)
def test_a_verdict_is_not_always_a_wrong_answer(both, make_check, fields, verdict):
    page, text = both(make_check(**fields))
    assert page.locator(".verdict").all_inner_texts() == [verdict] * 2
    assert verdict.upper() in text


def test_calls_to_an_oracle_are_listed(both, make_check):
    asked = "\n".join(f"ask({n}) → 0" for n in range(9))
    page, text = both(make_check(counterexample=Counterexample("f(ask)", "2", "1", asked=asked)))
    assert page.inner_text(".asked pre") == asked
    assert text.count("→ 0") == 5


def test_a_missing_method_has_its_script_apart_from_a_missing_function(both, make_check):
    script = Counterexample("heap = Heap()\nheap.pop()", "1", "")
    page, text = both(
        make_check("Heap.a", "missing", message="Heap has no pop", counterexample=script),
        make_check("g.a", "missing", message="there is no g"),
    )
    assert page.locator("#problem1 pre").first.inner_text() == script.call
    assert page.inner_text("#problem2 strong") == "There is no g"
    assert "call       heap = Heap()\n             heap.pop()" in text


@pytest.mark.slow
@pytest.mark.parametrize("release", [False, True])
def test_only_the_instructor_sees_a_patch(visit, publish, render, make_result, make_check, release):
    result = make_result(make_check(patch="-y = x + 1\n+y = x + 987"))
    folder = publish(result, release=release)
    assert visit(folder / "instructor/s.html").inner_text(".patch ins") == "+y = x + 987"
    pages = [(folder / "reports/s.html").read_text("utf-8"), render("html", result)]
    assert not any("x + 987" in each for each in (*pages, render("text", result)))
