"""Functions that go wrong in ways that could cost more than their own points."""

import msgspec
import pytest

from grader._model.result import student_view


def size(result):
    return len(msgspec.json.encode(result))


@pytest.mark.slow
def test_an_endless_loop_costs_one_function_and_names_the_input(hand_in, failure):
    result = hand_in(
        "def total(numbers):\n    while numbers == [1, 2]: pass\n    return sum(numbers)"
    )
    check = failure(result)
    assert (result.score, check.status) == (60, "timeout")
    assert check.counterexample.call == "total([1, 2])"


def test_a_list_that_keeps_growing(hand_in, failure):
    work = "def total(numbers):\n    kept = [b'x' * 10**6 for _ in range(400)]\n    while 1: pass"
    result = hand_in(work, limits={"seconds": 3, "memory_mb": 64})
    assert (result.score, failure(result).status) == (60, "memory")


@pytest.mark.parametrize(
    "noise",
    [
        "print('x' * 1_250_000)",
        "sys.stdout.buffer.write(b'\\xff')",
        "print('\\udcff', file=sys.stderr)",
    ],
)
def test_right_code_may_print_anything(hand_in, noise):
    result = hand_in(f"import sys\ndef total(numbers):\n    {noise}\n    return sum(numbers)")
    assert result.score == 100
    assert size(result) < 20_000


@pytest.mark.slow
def test_wrong_code_has_an_excerpt_of_its_output_shown(hand_in, failure):
    check = failure(hand_in("def total(numbers):\n    print('x' * 50_000_000)\n    return 9"))
    assert check.counterexample.printed.startswith("xxx")
    assert len(check.counterexample.printed) < 1_000


@pytest.mark.parametrize(
    ("work", "status", "words"),
    [
        pytest.param(
            "def ordered(numbers): return list(range(10**7))",
            "wrong",
            "far larger",
            marks=pytest.mark.proof,
        ),
        ("def total(numbers): return total(numbers[1:])", "error", "the recursion does not end"),
        ("def zeros(numbers): pass", "wrong", "returned None, expected a list"),
        ("def total(numbers): return str(sum(numbers))", "wrong", "'0' (a str)"),
        ("def ordered(xs): return sorted(xs)[:299] + xs[299:] * 2", "wrong", "301"),
        ("def ordered(xs): return sorted(x + (x == 299) for x in xs)", "wrong", "at [299]"),
        ("def totl(numbers): pass\ndel total", "missing", "totl"),
        ("def total(numbers, n): pass", "missing", "called as total(numbers)"),
        ("def total(numbers): exit(0)", "error", "ended the program"),
        ("def total(numbers): __import__('os')._exit(0)", "error", "ended the program"),
        ("class A:\n    def __eq__(s, o): return True\ndef total(xs): return A()", "wrong", "A"),
    ],
)
def test_a_short_true_message(hand_in, failure, work, status, words):
    result = hand_in(work, limits={"seconds": 3})
    check = failure(result)
    assert (check.status, check.score) == (status, 0)
    assert words in check.message
    assert size(result) - size(hand_in("")) < 6_500


def test_an_exception_shows_the_students_own_line_alone(hand_in, failure):
    check = failure(hand_in("def total(numbers):\n    raise RuntimeError('empty')"))
    assert check.message == "raised RuntimeError: empty"
    assert [(f.file, f.line) for f in check.counterexample.traceback] == [("lists.py", 13)]


def test_thirty_tenths_make_three(hand_in):
    result = hand_in("", functions=["is_empty"])
    assert [check.score for check in result.checks] == [0.1] * 30
    assert result.score == result.max_score == 3


def test_a_failed_hidden_check_stays_hidden_until_released(hand_in):
    work = "def total(xs):\n    print(xs)\n    assert sum(xs) < 99, xs\n    return sum(xs)"
    result = hand_in(work)
    assert result.score == 80
    assert b"777, 778" not in msgspec.json.encode(student_view(result))
    assert b"777, 778" in msgspec.json.encode(student_view(result, release=True))
