"""Four usual assignments, each with a right solution and two subtly wrong ones."""

import pytest

pytestmark = pytest.mark.proof

FILES = {
    "grid": {
        "Percolation.java": "alternatives/two_forests.java",
        "Islands.java": "solution/Islands.java",
    },
    "tree_map": {"SearchTree.java": "alternatives/nodes.java"},
    "hash_map": {"Table.java": "alternatives/probing.java"},
    "bag": {"RandomisedQueue.java": "alternatives/array.java"},
}
BACKWASH = "fromTop.find(row * side + col) == fromTop.find(top)"
ROUNDED = "(int) Math.round(Math.random() * (size - 1))"
# The task, what is changed, the first check that fails, and the most lines that may show it.
BUGS = [
    ("grid", BACKWASH, BACKWASH.replace("fromTop", "through"), "Percolation.flow", 7),
    ("grid", "if (land[row * side + col]) return;", "", "Islands.land", 4),
    ("tree_map", "node.value = successor.value;", "", "SearchTree.numbers", 6),
    ("tree_map", "node.key.equals(key)", "node.key == key", "SearchTree.numbers", 3),
    ("hash_map", "Math.floorMod(key, keys.length)", "key % keys.length", "Table.keeps", 2),
    ("hash_map", "keys[slot = (slot + 1) % keys.length] != null", "size < 0", "Table.removes", 7),
    ("bag", "random.nextInt(size)", ROUNDED, "RandomisedQueue.dequeues", 7),
    ("bag", "random.nextInt(n + 1)", "random.nextInt(size)", "RandomisedQueue.iterates", 5),
]


def work(folder):
    return {name: (folder / file).read_text() for name, file in FILES[folder.name].items()}


@pytest.mark.parametrize("task", FILES)
def test_a_right_solution_gets_full_marks(task, sample, run):
    result = run(work(sample(task)), sample(task))
    assert (result.score, result.flags, result.notes) == (100, (), ())


@pytest.mark.parametrize(("task", "old", "new", "check", "lines"), BUGS)
def test_a_subtle_bug_is_shown_in_a_few_lines(task, old, new, check, lines, sample, run, failed):
    files = {name: text.replace(old, new) for name, text in work(sample(task)).items()}
    result = run(files, sample(task))
    assert (failed(result).id, result.flags) == (check, ())
    assert len(failed(result).counterexample.call.splitlines()) <= lines


@pytest.mark.parametrize("task", FILES)
def test_each_passes_its_audit(task, sample, command):
    done = command("audit", sample(task))
    assert done.returncode == 0, done.stdout + done.stderr
    assert "starter in java" in done.stdout


def test_a_class_that_does_not_compile_costs_only_its_own_checks(sample, run, edit):
    files = work(sample("grid"))
    files["Islands.java"] = edit(files["Islands.java"], "count++;", "count++")
    flow, land = run(files, sample("grid")).checks
    assert (flow.status, land.status) == ("passed", "error")
    assert land.message == "line 19 of Islands.java does not compile: ';' expected"
