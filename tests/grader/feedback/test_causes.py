"""What a result says of a failure as data, for reporters to word."""

import msgspec
import pytest

from grader import grade, load_suite, student_view, submission_from

FILES = {
    "given.py": """
        class Node:
            def __init__(self, value, next=None):
                self.value, self.next = value, next
    """,
    "solution.py": """
        from given import Node

        def rows(n: int):
            return [[1, 12], [n, "x"]]

        def numbers(n: int) -> list[int]:
            return list(range(n))

        def chain(n: int) -> Node:
            return Node(1, Node(n))

        def secret(n: int) -> list[int]:
            return [n, n]

        class Bag:
            def items(self) -> list[int]:
                return [1, 2]
    """,
    "checks.py": """
        from grader import Check, Class, Function
        from . import solution

        functions = [
            Function(solution.rows, [Check("a", "Rows.", examples=[3])]),
            Function(solution.numbers, [Check("a", "Numbers.", examples=[5000])]),
            Function(solution.chain, [Check("a", "Chain.", examples=[2])]),
            Function(solution.secret, [Check("a", "Secret.", examples=[7], hidden=True)]),
            Class(solution.Bag, [Check("a", "Bag.", examples=[[("items",)]])]),
        ]
    """,
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory, write_files):
    suite = load_suite(write_files(tmp_path_factory.mktemp("causes") / "sample", FILES))

    def run(name, body):
        start = "class Bag:\n  def items(self):" if name == "Bag" else f"def {name}(n):"
        code = f"from given import Node\n{start}\n    {body}\n"
        return grade(suite, submission_from("s", {"sample.py": code.encode()}), only=[name])

    return run


@pytest.mark.parametrize(
    ("name", "answer", "marks"),
    [
        ("rows", "[[1, 13], [4, 'x']]", ["12", "13"]),
        ("rows", "([1, 12], (3, 'y'))", ["'x'", "'y'"]),
        ("rows", "[[1], [3, 'x']]", ["12", "]"]),
        ("rows", "[[1, 12]]", ["[3, 'x']", "]"]),
        ("rows", "7", []),
        ("numbers", "[-1 if i == 2500 else i for i in range(n)]", ["2500", "-1"]),
        ("chain", "Node(1, Node(9))", ["2", "9"]),
        ("Bag", "[1, 3]", ["2", "3"]),
    ],
)
def test_the_first_difference_is_found_in_both_answers(graded, name, answer, marks):
    example = graded(name, f"return {answer}").checks[0].counterexample
    pairs = zip((example.expected, example.got), example.differs_at, strict=False)
    assert [text[start:end] for text, (start, end) in pairs] == marks
    assert (example.cause, example.exception, example.unwritten) == ("answer", "", False)


@pytest.mark.parametrize("name", ["rows", "Bag"])
@pytest.mark.parametrize("exception", ["KeyError", "NotImplementedError"])
def test_an_exception_is_named_and_a_stub_is_unwritten(graded, name, exception):
    example = graded(name, f"raise {exception}").checks[0].counterexample
    assert (example.cause, example.exception) == ("no_answer", exception)
    assert example.unwritten == (exception == "NotImplementedError")


def test_a_hidden_check_shows_a_student_none_of_it(graded):
    bodies = "return [n, 0]", "raise KeyError", "raise NotImplementedError"
    results = [graded("secret", body) for body in bodies]
    assert all(result.checks[0].counterexample.cause for result in results)
    assert len({msgspec.json.encode(student_view(result).checks) for result in results}) == 1
