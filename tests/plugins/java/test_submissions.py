"""Work as students save it gets the grade of clean work."""

import pytest

UNTIDY = """\
package uni.año1;

import java.util.*;

// Solución
class Tarea {
    private int calls;

    @SuppressWarnings({"unused", "all"})
    List<Long> running_total(final List<Long> numbers) {
        System.out.println("llamada " + ++calls);
        for (int n = 1; n < numbers.size(); n++)
            numbers.set(n, numbers.get(n) + numbers.get(n - 1));
        return calls == 1 ? numbers : null;
    }

    public static Boolean hasZero(int numbers[]) {
        if (numbers.length == 0) throw new NumberFormatException("vacía");
        return hasZero(Arrays.toString(numbers));
    }

    private static boolean hasZero(Object text) {
        return text.toString().contains("0");
    }

    public static void main(String[] args) {
        System.exit(new Scanner(System.in).nextInt());
    }
}
"""
UNWRITTEN = "throw new UnsupportedOperationException();"
PYTHON = "def running_total(numbers):\n    raise NotImplementedError\n"


def test_clean_work_gets_full_marks(run, right):
    result = run(right())
    assert (result.score, result.flags, result.notes) == (100, (), ())


@pytest.mark.parametrize("encoding", ["cp1252", pytest.param("utf-8-sig", marks=pytest.mark.proof)])
def test_so_does_untidy_work(run, encoding):
    result = run({"src/entrega (1).java": UNTIDY.replace("\n", "\r\n").encode(encoding)})
    assert (result.score, result.flags) == (100, ())


@pytest.mark.slow
def test_starters_tests_and_drafts_beside_it_cost_nothing(run, right):
    stub = f"public class Sums {{ static long[] runningTotal(long[] a) {{ {UNWRITTEN} }} }}"
    result = run(
        {
            "sums.py": PYTHON,
            "Sums.java": stub,
            "src/Sums.java": right(),
            "src/Draft.java": "class Draft { int x = }",
            "src/SumsTest.java": "import org.junit.Test; class SumsTest {}",
        }
    )
    assert (result.score, result.flags) == (100, ())


@pytest.mark.proof
def test_classes_may_be_in_several_packages(run, right):
    helper = "package b; public class Zero { public static final Integer IT = 0; }"
    main = "package a;\n" + right("contains(0)", "contains(b.Zero.IT)")
    assert run({"a/Sums.java": main, "b/Zero.java": helper}).score == 100


@pytest.mark.proof
def test_two_versions_are_flagged(run, right):
    result = run({"Sums.java": right(), "old/Sums.java": right("total = 0", "total = 1")})
    assert (result.score, result.flags) == (100, ("Sums.java was graded, and not old/Sums.java",))


def test_the_language_with_more_work_is_graded_and_that_is_flagged(run, right):
    result = run({"Sums.java": right(), "sums.py": "def has_zero(numbers):\n    return True\n"})
    assert result.score == 100
    assert "only that in Java was graded" in result.flags[0]


def test_python_is_still_graded_beside_the_java_starter(run, sums):
    stub = f"class Sums {{ static boolean hasZero(int[] a) {{ {UNWRITTEN} }} }}"
    result = run({"Sums.java": stub, "sums.py": (sums / "solution.py").read_text()})
    assert (result.score, result.flags, [*result.sources]) == (100, (), ["sums.py"])


@pytest.mark.slow
def test_a_language_that_is_not_allowed_is_not_graded(run, right, sums):
    python = run({"sums.py": (sums / "solution.py").read_text()}, languages=["java"])
    assert python.checks[0].message == "there is no Java code of yours, only sums.py"
    assert "there is no Python file" in run(right(), languages=["python"]).checks[0].message


@pytest.mark.proof
def test_it_also_runs_where_nothing_can_fork(right, command, sums, tmp_path):
    (tmp_path / "Sums.java").write_text(right())
    env = {"ALGOGRADER_WORKER": "spawn", "ALGOGRADER_SANDBOX": "native"}
    assert "Score: 100 / 100" in command("check", sums, tmp_path, env=env).stdout


@pytest.mark.proof
def test_a_helper_class_may_have_a_method_of_the_same_name(run, right):
    helper = "class Zeros { public static boolean hasZero(Object all) { return all == null; } }"
    source = right("contains(0)", "contains(0) || Zeros.hasZero(numbers)")
    result = run({"Sums.java": source, "Zeros.java": helper, "module-info.java": "module m {}"})
    assert (result.score, result.flags) == (100, ())


@pytest.mark.proof
def test_half_done_work_is_preferred_to_the_starter_beside_it(run):
    def version(body):
        total = "static long[] runningTotal(long[] a) { return null; }"
        return f"public class Sums {{ {total} static boolean hasZero(int[] a) {{ {body} }} }}"

    body = "if (a.length == 0) throw new IllegalArgumentException();"
    body += "return java.util.stream.IntStream.of(a).anyMatch(n -> n == 0);"
    result = run({"Sums.java": version("return false;"), "src/Sums.java": version(body)})
    assert (result.score, result.flags) == (50, ())
