"""How the class page groups students, and what it shows of a group."""

import json

import pytest
from grader_plugins.class_page.groups import EDITS
from grader_plugins.lines.questions import QUESTIONS

from grader import Counterexample, Diagnosis, Frame, Pointer

SOURCE = 'def f(x):\n    """Double it."""\n    if x > 1:\n        return 2 * x\n\nprint(f(1))\n'


@pytest.fixture
def a_class(publish, make_result):
    def write(*checks):
        results = (
            make_result(*own if isinstance(own, list) else [own], student=f"s{n}", sources=sources)
            for n, own in enumerate(checks)
        )
        return publish(*results, pages=False)

    sources = {"f.py": SOURCE}
    return write


def stored(folder):
    groups = json.loads((folder / "groups.json").read_bytes())["groups"]
    return {group["title"]: group["students"] for group in groups}


@pytest.mark.slow
def test_a_hint_comes_before_a_fact_an_edit_and_a_call(visit, a_class, make_check):
    edit = Pointer("edit_comparison", "Is this it?", Frame("f.py", 3))
    fact = Pointer("falls_off", "It ends here.", Frame("f.py", 3))
    kinds = [
        make_check(diagnosis=Diagnosis("one_forgotten", "Try 1."), pointers=(edit, fact)),
        make_check(pointers=(edit, fact)),
        make_check(pointers=(edit,)),
        make_check(),
    ]
    folder = a_class(*kinds, *kinds)
    assert stored(folder) == {
        "One forgotten": ["s0", "s4"],
        "Reaches the end of a function without a return": ["s1", "s5"],
        "The wrong comparison: f": ["s2", "s6"],
        "Wrong answer: f(1)": ["s3", "s7"],
    }
    page = visit(folder / "index.html")
    assert page.locator(".group summary strong").all_inner_texts() == list(stored(folder))
    assert page.locator(".here").all_text_contents() == ["    if x > 1:"] * 3


def test_every_kind_of_edit_has_a_title():
    assert EDITS.keys() >= QUESTIONS.keys()


@pytest.mark.slow
def test_without_a_line_a_group_shows_the_function(visit, a_class, make_check):
    check = make_check(location=Frame("f.py", 1))
    lines = visit(a_class(check, check) / "index.html").locator(".excerpt span")
    assert lines.all_text_contents() == ["def f(x):", "    if x > 1:", "        return 2 * x"]


def test_one_exception_on_different_calls_is_not_one_group(a_class, make_check):
    def raising(call, message="raised IndexError: list index", exception="IndexError"):
        example = Counterexample(call, "", "", exception=exception)
        return make_check(status="error", message=message, counterexample=example)

    other_words = raising("f([1])", "raised IndexError: tuple index out of range")
    own = raising("f(2)", "raised SampleNameError", "SampleNameError")
    earlier = raising("f(3)", exception="")  # As an earlier release stored it.
    empty = raising("f([])"), raising("f([])", "lanzó IndexError")
    assert stored(a_class(*empty, raising("f([1])"), other_words, own, own, earlier, earlier)) == {
        "Raises IndexError: f([])": ["s0", "s1"],
        "Raises IndexError: f([1])": ["s2", "s3"],
        "Error: f(2)": ["s4", "s5"],
        "Error: f(3)": ["s6", "s7"],
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    ("failures", "words", "shown"),
    [
        (["1 7", "1 7", "1 7"], "All 3 fail in just this way:", ["f(1)", "0", "7"]),
        (["1 7", "2 8", "2 8"], "Of the 3, 2 fail in just this way:", ["f(2)", "0", "8"]),
        (["1 7", "2 8", "2 9"], "Of the 3, 2 fail on this call, in different ways:", ["f(2)", "0"]),
        (["1 7", "2 7", "3 7"], "They fail on different calls, which their own pages show.", []),
    ],
)
def test_the_example_holds_for_most_of_a_group(visit, a_class, make_check, failures, words, shown):
    examples = (Counterexample(f"f({each[0]})", "0", each[-1]) for each in failures)
    checks = (make_check(counterexample=e, diagnosis=Diagnosis("d", "Look.")) for e in examples)
    page = visit(a_class(*checks) / "index.html")
    assert page.inner_text(".share") == words
    assert page.locator(".group .facts pre").all_inner_texts() == shown


@pytest.mark.slow
def test_missing_functions_are_one_group(visit, a_class, make_check):
    def lacking(names):
        return [make_check(f"{n}.a", "missing" if n in names else "passed") for n in "fgh"]

    page = visit(a_class(lacking("f"), lacking("f"), lacking("fg"), lacking("gf")) / "index.html")
    assert page.locator(".group").count() == 1
    assert page.locator(".group li").all_inner_texts() == ["f: 4 students", "g: 2 students"]
