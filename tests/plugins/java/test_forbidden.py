import pytest

from grader import InputError

ZERO = "numbers.contains(0)"
LINKED = "new LinkedList<>(numbers).contains(0)"


def test_a_banned_class_costs_the_function_that_uses_it(run, right):
    *totals, zero = run(right(ZERO, LINKED), forbidden=["java.util.LinkedList"]).checks
    assert [check.status for check in totals] == ["passed", "passed"]
    assert (
        zero.message
        == "line 14 of Sums.java uses java.util.LinkedList, which this assignment forbids"
    )


def test_a_left_over_main_and_a_class_of_ones_own_cost_nothing(run, right):
    extra = """
        static class Stack {}
        public static void main(String[] args) { System.out.println(new LinkedList<>()); }
        public static boolean hasZero"""
    source = right("public static boolean hasZero", extra, "long total", "new Stack(); long total")
    result = run(source, forbidden=["java.util.LinkedList", "java.util.Stack"])
    assert (result.score, result.flags) == (100, ())


@pytest.mark.proof
@pytest.mark.parametrize(
    ("entry", "code", "helper"),
    [
        ("java.util", LINKED, "{}"),
        ("java.util.concurrent", "new java.util.concurrent.SynchronousQueue<>().isEmpty()", "{}"),
        ("java.util.Collections.frequency", "Collections.frequency(numbers, 0) > 0", "{}"),
        ("java.util.Stack", "Helper.n() > 0", "{ static int n() { return new Stack().size(); } }"),
        ("java.util.Stack", "new Helper().addAll(numbers)", "extends Stack<Integer> {}"),
    ],
)
def test_packages_methods_and_helpers_are_covered(run, right, entry, code, helper):
    result = run(right(ZERO, code) + f"class Helper {helper}", forbidden=[entry], only=["has_zero"])
    assert "which this assignment forbids" in result.checks[0].message


@pytest.mark.proof
def test_a_name_that_only_a_string_holds_is_flagged(run, right):
    source = right("long total = 0", 'long total = "java.util.Stack".indexOf("j")')
    result = run(source, forbidden=["java.util.Stack"])
    assert result.score == 100 and "may use something forbidden" in result.flags[0]


@pytest.mark.proof
def test_a_misspelt_ban_gives_no_score(run, right):
    result = run(right(), forbidden=["java.util.LinkdList"])
    assert result.score is None
    assert "forbidden names java.util.LinkdList, which Java does not have" in result.flags[0]


def test_a_name_of_no_language_is_refused(run, right):
    with pytest.raises(InputError, match="forbidden names 'LinkedList'"):
        run(right(), forbidden=["LinkedList"])


@pytest.mark.proof
def test_a_method_of_ones_own_may_share_a_banned_ones_name(run, right):
    extra = """
        static void sort(long[] all) {}
        public static void main(String[] args) { Arrays.sort(args); }
        public static boolean hasZero"""
    sorting = "sort(numbers); Sums.sort(numbers); long total"
    source = right("public static boolean hasZero", extra, "long total", sorting)
    result = run(source, forbidden=["java.util.Arrays.sort"])
    assert (result.score, result.flags) == (100, ())


@pytest.mark.proof
def test_a_banned_method_that_is_called_on_a_subclass_is_flagged(run, right):
    result = run(right(ZERO, LINKED), forbidden=["java.util.List.contains"], only=["has_zero"])
    assert "see java.util.LinkedList.contains" in result.flags[0]


@pytest.mark.proof
def test_a_ban_that_is_for_python_means_nothing_in_java(run, right):
    source = right("long total = 0", "new ArrayList<Integer>().sort(null); long total = 0")
    result = run(source, forbidden=["list.sort", "sorted"])
    assert (result.score, result.flags) == (100, ())
