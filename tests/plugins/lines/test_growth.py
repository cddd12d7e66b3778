import pytest

SHIFTS = """
def drain(items):
    taken = []
    while items:
        taken.append(items.pop(0))
    return taken
"""
RECURSIVE = "def ways(n):\n    if n < 2:\n        return 1\n    return ways(n - 1) + ways(n - 2)"


def test_a_slow_line_is_named_with_its_cause(graded, failed):
    check = failed(graded("drain", SHIFTS))
    assert (check.status, check.location.line) == ("timeout", 4)
    assert check.pointers[0].text.startswith("`items.pop(0)` moves the whole list, 1,024 times")
    assert check.growth.curve == "n²"
    assert check.growth.model_curve == "n"


def test_exponential_recursion_is_slow_and_not_endless(graded, failed):
    check = failed(graded("ways", RECURSIVE))
    assert [(pointer.id, pointer.frame.line) for pointer in check.pointers] == [("hot_line", 4)]
    assert check.growth.curve == "exponential"


def test_a_loop_that_sticks_only_on_a_large_input_is_endless(graded, failed):
    source = RECURSIVE.replace("    if n", "    while n > 50:\n        pass\n    if n")
    assert [pointer.id for pointer in failed(graded("ways", source)).pointers] == ["endless_loop"]


def test_code_in_time_that_grows_faster_gets_a_note_and_loses_nothing(graded):
    result = graded(
        "drain",
        SHIFTS.replace("    taken = []", "    if items[2000:]: return items\n    taken = []"),
    )
    assert result.score == result.max_score
    assert "grow as n² where n is possible" in result.notes[0]


@pytest.mark.parametrize("body", ["items[:1] + items[1:]", "[x for x in drain2(items)]"])
def test_linear_code_gets_no_note(graded, body):
    result = graded(
        "drain", f"def drain2(a): return a[1:] and a or a\ndef drain(items): return {body}"
    )
    assert (result.score, result.notes, result.flags) == (result.max_score, (), ())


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


@pytest.mark.parametrize("take", ["first = items[0]; del items[0]", "first, *items = items"])
def test_other_ways_of_taking_the_first_item_are_counted(graded, take):
    source = SHIFTS.replace("taken.append(items.pop(0))", f"{take}; taken.append(first)")
    stays_in_time = source.replace("[]", "[]\n    if len(items) > 2000: return items")
    result = graded("drain", stays_in_time)
    assert "grow as n² where n is possible" in result.notes[0]
