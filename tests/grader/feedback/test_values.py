"""A message quotes a value as the student or the model gave it."""

import pytest

from grader import grade, load_suite, submission_from

FILES = {
    "solution.py": """
        def halves(n: int) -> list[float]:
            return [0.3, n / 2]

        def parts(n: int):
            return [[], [n]]

        class Box:
            def half(self, n: int) -> float:
                return n / 2
    """,
    "checks.py": """
        from grader import Check, Class, Function
        from .solution import Box, halves, parts

        functions = [
            Function(halves, [Check("a", "Halves", examples=[3])]),
            Function(parts, [Check("a", "Parts", examples=[3])], any_order=True),
            Class(Box, [Check("a", "Box", examples=[[("half", 3)]])]),
        ]
    """,
}
BOX = "class Box:\n def half(self, n): return "


@pytest.fixture(scope="module")
def checked(tmp_path_factory, write_files):
    suite = load_suite(write_files(tmp_path_factory.mktemp("values") / "task", FILES))

    def run(source):
        name = source.split()[1].partition("(")[0].rstrip(":")
        return grade(suite, submission_from("s", {"task.py": source.encode()}), only=[name]).checks[
            0
        ]

    return run


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def halves(n): return [0.3, n // 2]", "returned 1 at [1], expected 1.5"),
        ("def halves(n): return [0.3, 1.5, 2]", "returned 3 items, expected 2"),
        ("def parts(n): return [[n]]", "your answer is missing []"),
        ("def parts(n): return [[], [n], [n]]", "your answer repeats [3]"),
        (BOX + "n // 2", "returned 1, expected 1.5"),
        (BOX + "self", "returned an object of type Box, expected 1.5"),
    ],
)
def test_the_message(source, message, checked):
    assert checked(source).message == message


def test_a_difference_that_was_accepted_is_not_marked(checked):
    example = checked("def halves(n): return [0.1 + 0.2, n // 2]").counterexample
    assert example.got[slice(*example.differs_at[1])] == "1"
