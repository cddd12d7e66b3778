"""Reports speak Java."""

from pathlib import Path

import pytest

DEQUE = Path(__file__).parents[3] / "examples/generic_deque"
TOTAL = "numbers[n] = total += numbers[n];"


def by_id(result):
    return {check.id: check for check in result.checks}


@pytest.mark.slow
def test_a_python_mistakes_hint_is_given_with_a_call_that_compiles(run, right, failed, paste):
    source = right(TOTAL, "")
    check = failed(run(source, only=["running_total"]))
    assert check.diagnosis.hint == "Each total holds all the numbers before it."
    assert check.counterexample.call == "Sums.runningTotal(new long[] {2, 0});"
    assert paste(check.counterexample.call, {"Sums.java": source}).returncode == 0


@pytest.mark.slow
def test_values_and_exceptions_have_their_java_names(run, right):
    source = right(
        "return numbers;", "return null;", "throw new IllegalArgumentException()", "return true"
    )
    checks = by_id(run(source))
    assert checks["running_total.small"].message == "returned null, expected a list of ints"
    check = checks["has_zero.small"]
    assert check.message == "returned, but should have thrown IllegalArgumentException"
    example = check.counterexample
    assert (example.call, example.got) == ("Sums.hasZero(new ArrayList<>());", "true")
    assert example.expected == "throws IllegalArgumentException"


@pytest.mark.slow
def test_an_exception_shows_the_students_own_frames_and_prints(run, right, failed):
    last = 'static int last(List<Integer> l) { System.out.println("olé"); return l.get(l.size()); }'
    zero = "public static boolean"
    source = right("numbers.contains(0)", "last(numbers) == 0", zero, f"{last}\n{zero}")
    check = failed(run(source, only=["has_zero"]))
    assert check.message.startswith("threw IndexOutOfBoundsException: Index 1 out of bounds")
    assert check.meaning.startswith("An index is out of range.")
    assert [(f.function, f.line) for f in check.counterexample.traceback] == [
        ("hasZero", 15),
        ("last", 12),
    ]
    assert check.counterexample.printed == "olé\n"


@pytest.mark.slow
def test_the_compilers_first_error_is_shown(run, right):
    result = run(right("long total = 0;", "long total = 0"))
    assert {check.message for check in result.checks} == {
        "line 5 of Sums.java does not compile: ';' expected"
    }
    assert result.checks[0].location.code == "long total = 0"


def test_a_missing_or_mistyped_method_costs_only_its_own_checks(run, right):
    checks = by_id(run(right("long[]", "int[]", "long total", "int total", "hasZero", "hasZeros")))
    assert checks["running_total.small"].status == "passed"
    assert checks["running_total.wide"].message == (
        "its type int cannot hold 1099511627776; the task asks for "
        "public static List<Long> runningTotal(long[] numbers)"
    )
    assert checks["has_zero.small"].message == (
        "there is no method hasZero; the task asks for public static boolean "
        "hasZero(int[] numbers); did you mean to call hasZeros that?"
    )


@pytest.mark.proof
def test_other_parameters_or_another_result_are_named(run, right):
    source = right(
        "Integer> numbers",
        "Integer> numbers, int n",
        "static long[]",
        "static void",
        "return numbers;",
        "",
    )
    checks = by_id(run(source))
    assert checks["has_zero.small"].message.startswith(
        "yours is public static boolean hasZero(List<Integer> numbers, int n); the task asks for"
    )
    assert checks["running_total.small"].message.endswith("List<Long> runningTotal(long[] numbers)")


@pytest.mark.slow
def test_the_loop_that_never_ends_is_named(run, right, failed):
    check = failed(run(right("n++) {", "n *= 2) {"), only=["running_total"]))
    assert (check.status, check.pointers[0].id, check.location.line) == ("timeout", "busy_loop", 6)


def test_static_state_is_noticed(run, right, failed):
    source = right("long total = 0;", "", "class Sums {", "class Sums { static long total;")
    check = failed(run(source, only=["running_total"]))
    assert check.message.startswith("state is kept between calls")
    assert "`static` field" in check.diagnosis.hint
    assert len(check.counterexample.call.splitlines()) == 2


@pytest.mark.proof
def test_a_changed_argument_and_endless_recursion_are_named(run, right):
    source = right(
        "contains(0)",
        "remove((Integer) 0)",
        "long total = 0;",
        "long total = runningTotal(numbers)[0];",
    )
    checks = by_id(run(source))
    assert checks["has_zero.small"].message.startswith("changed its argument numbers")
    assert checks["running_total.small"].message == "threw StackOverflowError"


@pytest.mark.proof
def test_reports_are_in_spanish_too(run, right, failed):
    check = failed(run(right("hasZero", "other"), language="es"))
    assert check.message.startswith("no hay ningún método hasZero; la tarea pide public static")


@pytest.mark.proof
class TestScripts:
    @pytest.fixture
    def linked(self, edit):
        return lambda *changes: edit((DEQUE / "alternatives/linked.java").read_text(), *changes)

    def test_one_is_short_and_fails_again_when_pasted(self, run, linked, failed, paste):
        files = {"Deque.java": linked("        else next.previous = node;\n", "")}
        check = failed(run(files, DEQUE))
        lines = check.counterexample.call.splitlines()
        assert lines[0] == "Deque<Integer> deque = new Deque<>();" and len(lines) <= 5
        assert "NullPointerException" in paste(check.counterexample.call, files).stderr

    def test_shared_state_is_shown_on_two_objects(self, run, linked, failed, paste):
        files = {"Deque.java": linked("private int size", "private static int size")}
        check = failed(run(files, DEQUE))
        assert check.message.startswith("state is shared between objects")
        assert check.counterexample.call.count("new Deque<>()") == 2
        assert paste(check.counterexample.call, files).returncode == 0

    def test_the_wrong_exception_is_named(self, run, linked, failed, paste):
        files = {
            "Deque.java": linked("if (coming == null) throw new NoSuchElementException();", "")
        }
        check = failed(run(files, DEQUE))
        assert check.id == "Deque.iterators" and "NullPointerException" in check.message
        assert "NullPointerException" in paste(check.counterexample.call, files).stderr

    def test_a_missing_method_costs_only_the_checks_that_use_it(self, run, linked, failed):
        result = run({"Deque.java": linked("isEmpty", "empty")}, DEQUE)
        assert result.score == 70
        assert failed(result).message == (
            "Deque has no isEmpty; the task asks for public boolean isEmpty(); "
            "did you mean to call empty that?"
        )

    def test_a_result_that_was_not_asked_for_costs_nothing(self, run, linked):
        chained = "link(last, item, null);"
        source = linked("void addLast", "Deque<Item> addLast", chained, f"{chained} return this;")
        assert run({"Deque.java": source}, DEQUE).score == 100

    def test_an_iterator_that_never_ends_is_stopped(self, run, linked, failed):
        check = failed(run({"Deque.java": linked("coming = coming.next;", "")}, DEQUE))
        assert (check.id, check.status) == ("Deque.iterators", "wrong")


GREEDY = """
import java.util.*;
public class Knapsack {
    static long bestValue(long[] values, long[] weights, long room) {
        Integer[] items = new Integer[values.length];
        Arrays.setAll(items, item -> item);
        Arrays.sort(items, Comparator.comparingLong(item -> -values[item]));
        long total = 0;
        for (int item : items) {
            if (weights[item] > room) continue;
            room -= weights[item];
            total += values[item];
        }
        return total;
    }
}
"""


@pytest.mark.proof
def test_the_built_in_assignments_give_java_the_hints_of_python(run, failed, edit):
    greedy = run(GREEDY, "knapsack", ["best_value"], languages=["java"])
    assert failed(greedy).diagnosis.id == "greedy_by_value"
    plain = (DEQUE.parents[1] / "assignments/queens/alternatives/plain.java").read_text()
    rooks = edit(plain, " || apart == lower - upper", "")
    result = run(rooks, "queens", ["is_solution"], languages=["java"])
    assert failed(result).diagnosis.id == "no_diagonal_test"
