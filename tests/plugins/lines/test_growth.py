import math

import pytest
from grader_plugins.lines.growth import curve_of

from grader import InputError

SHIFTS = """
def drain(items):
    taken = []
    while items:
        taken.append(items.pop(0))
    return taken
"""
RECURSIVE = "def ways(n):\n    if n < 2:\n        return 1\n    return ways(n - 1) + ways(n - 2)"


@pytest.mark.slow
def test_a_slow_line_is_named_with_its_cause(graded, failed):
    check = failed(graded("drain", SHIFTS))
    assert (check.status, check.location.line) == ("timeout", 4)
    assert check.pointers[0].text.startswith("`items.pop(0)` moves the whole list, 1,024 times")
    assert check.growth.curve == "n²"
    assert (check.growth.model_curve, check.growth.size_is) == ("n", "`len(items)`")
    assert (check.diagnosis.id, check.diagnosis.hint) == ("advice", "Use a deque.")


def test_exponential_recursion_is_slow_and_not_endless(graded, failed):
    check = failed(graded("ways", RECURSIVE))
    assert [(p.id, p.frame.line) for p in check.pointers] == [("hot_line", 4), ("repeated_call", 4)]
    assert "again and again" in check.pointers[1].text
    assert check.growth.curve == "exponential"


def test_a_loop_that_sticks_only_on_a_large_input_is_endless(graded, failed):
    source = RECURSIVE.replace("    if n", "    while n > 50:\n        pass\n    if n")
    assert [pointer.id for pointer in failed(graded("ways", source)).pointers] == ["endless_loop"]


@pytest.mark.parametrize("body", ["items[:1] + items[1:]", "[x for x in drain2(items)]"])
def test_linear_code_gets_no_note(graded, body):
    result = graded(
        "drain", f"def drain2(a): return a[1:] and a or a\ndef drain(items): return {body}"
    )
    assert (result.score, result.notes, result.flags) == (result.max_score, (), ())


@pytest.mark.slow
def test_code_that_only_copies_gets_its_line_where_a_check_has_no_family(written):
    run = written(
        solution="def total(items): return sum(items)",
        checks="""
            from grader import Efficiency, Function
            from .solution import total
            large = Efficiency("large", "Large", generate=lambda _: [[1] * 300_000], seconds=0.2)
            functions = [Function(total, [large])]
        """,
    )
    (check,) = run("""\
        def total(items):
            found = 0
            while items:
                found, items = found + items[0], items[1:]
            return found
    """).checks
    assert (check.status, check.location.line) == ("timeout", 4)


@pytest.mark.parametrize(
    "take", ["first = items.pop(0)", "first = items[0]; del items[0]", "first, *items = items"]
)
def test_code_in_time_that_grows_faster_gets_a_note_and_loses_nothing(graded, take):
    source = SHIFTS.replace("taken.append(items.pop(0))", f"{take}; taken.append(first)")
    stays_in_time = source.replace("[]", "[]\n    if len(items) > 2000: return items")
    result = graded("drain", stays_in_time)
    assert result.score == result.max_score
    assert "grow as n² where n is possible" in result.notes[0]


@pytest.mark.parametrize(
    ("steps", "name"),
    [
        (lambda n: 7, "constant"),
        (lambda n: 3 * n + 5, "n"),
        (lambda n: round(n * math.log(n)), "n log n"),
        (lambda n: n * (n - 1) // 2, "n²"),
        (lambda n: n**4, "n⁴"),
        (lambda n: n**6, ""),
        (lambda n: 2**n, "exponential"),
        (lambda n: n if n < 60 else n**3, ""),
    ],
)
def test_a_curve_is_named_only_if_the_counts_follow_it(steps, name):
    for sizes in (8, 16, 32, 64), (40, 50, 60, 70):
        assert curve_of(sizes, [steps(n) for n in sizes]) == name


def test_two_counts_name_no_curve():
    assert curve_of((8, 16), (64, 256)) == ""


def test_what_is_done_once_is_not_the_slow_line(graded, failed):
    source = "def ways(n):\n    big = [0] * (n // 80 * 3_000_000)\n    a = b = 1\n"
    source += "    for _ in range(n):\n        a, b = b, a + b\n"
    source += "        for _ in range(100):\n            for _ in range(n // 80 * 100):\n"
    source += "                for _ in range(100):\n                    pass\n    return a"
    assert failed(graded("ways", source)).pointers[0].frame.line == 8


@pytest.mark.parametrize(
    ("judge", "words"),
    [
        ("def dead(value): pass", "it takes a case and a value"),
        ("def dead(case, value): raise Wrong('Dead.')", "the model goes past its own dead end"),
    ],
)
def test_a_faulty_judge_of_dead_ends_is_refused(written, judge, words):
    checks = """
    from grader import *
    from .judges import dead
    from .solution import double
    functions = [Function(double, [Efficiency("a", "A", examples=[9], dead_end=(1, dead))])]
    """
    model = "def double(n: int) -> int:\n    twice = 2 * n\n    return twice"
    with pytest.raises(InputError, match=words):
        written(solution=model, checks=checks, judges=f"from grader import Wrong\n{judge}")
