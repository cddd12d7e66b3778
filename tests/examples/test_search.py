"""The example with two files, a given package, tests and a declared check."""

from pathlib import Path

import pytest

from grader import grade, load_suite, submission_from

FOLDER = Path(__file__).parents[2] / "examples/search"
RIGHT = {path.name: path.read_text() for path in (FOLDER / "solution").glob("*.py")}


@pytest.fixture(scope="module")
def graded():
    suite = load_suite(FOLDER)
    return lambda files: grade(
        suite, submission_from("a", {k: v.encode() for k, v in files.items()})
    )


@pytest.mark.slow
def test_right_work_in_a_folder_with_its_own_copy_of_the_package(graded):
    files = {f"project/{name}": text for name, text in RIGHT.items()}
    result = graded(files | {"project/puzzles/maze.py": "broken("})
    assert (result.score, result.notes, result.flags) == (100, (), ())


@pytest.mark.slow
@pytest.mark.parametrize("search", [{}, {"search.py": "def a_star(:"}])
def test_one_file_that_is_missing_or_broken_costs_only_its_own_checks(graded, search):
    result = graded({"frontier.py": RIGHT["frontier.py"], **search})
    assert result.score == 40
    assert "search.py" in result.checks[-1].message


@pytest.mark.slow
def test_a_drawn_maze_is_shrunk_and_can_be_pasted(graded):
    wrong = RIGHT["search.py"].replace("cost + step + ", "")
    check = next(c for c in graded(RIGHT | {"search.py": wrong}).checks if "relaxing" in c.id)
    assert check.counterexample.call.startswith("from puzzles.maze import Maze\nfrom search import")
    assert "a_star(Maze(['111', '191']))" in check.counterexample.call


@pytest.mark.proof
def test_its_audit_passes(command):
    done = command("audit", FOLDER, "--margins")
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
