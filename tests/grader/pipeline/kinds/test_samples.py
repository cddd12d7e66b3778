"""Each sample has a right solution and two subtly wrong ones, which the audit holds it to."""

import pytest

from grader import load_suite

SAMPLES = ["lru_cache", "deque", "avl_tree", "reorder_list"]
SAMPLES += ["randomised_queue", "guessing", "salesman"]
SAMPLES += [pytest.param(name, marks=pytest.mark.proof) for name in ("heap", "union_find", "maze")]


@pytest.mark.slow
@pytest.mark.parametrize("name", SAMPLES)
def test_the_audit_passes_and_each_mistake_has_its_hint(command, folder_of, name):
    done = command("audit", folder_of(name))
    assert done.returncode == 0, done.stdout + done.stderr
    assert (done.stdout.count("alternatives/"), done.stdout.count("mistakes/")) == (1, 2)
    assert "hint is not given" not in done.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "mistake", "lines"),
    [
        ("deque", "takes_the_others_items", 6),
        ("avl_tree", "single_rotations_only", 4),
        ("guessing", "asks_once_more", 5),
        ("randomised_queue", "rounds_a_float", 7),
    ],
)
def test_a_kit_grades_alike(command, folder_of, graded, failed, tmp_path, name, mistake, lines):
    assert command("kit", folder_of(name), "--out", tmp_path).returncode == 0
    kit = load_suite(tmp_path / ".grader")
    assert graded(name, "solution.py", kit).score == 100
    check = failed(graded(name, f"mistakes/{mistake}.py", kit))
    assert check.diagnosis.id == mistake
    assert len(check.counterexample.call.splitlines()) <= lines
    assert (tmp_path / "given.py").exists() == (folder_of(name) / "given.py").exists()


@pytest.mark.proof
def test_the_scaffold_of_a_class_passes_its_audit(command, tmp_path):
    assert command("new", "line", "--kind", "class", cwd=tmp_path).returncode == 0
    assert command("audit", "line", cwd=tmp_path).returncode == 0
