"""Faults that only a long script finds, and how such a script is then made short."""

from contextlib import closing, contextmanager
from functools import partial

import pytest

from grader import Submission, grade, load_suite
from grader._authoring.catalogue import runner_of
from grader._authoring.shrink import answered
from grader._grading.cases import CaseRunner
from grader._kinds.classes.feedback import ScriptFeedback
from grader._kinds.classes.shortening import fewest_steps, up_to_failure
from grader._model.values.codec import decode

pytestmark = pytest.mark.slow

TREE = """
from given import Node
def height(node):
    return node.height if node else 0
def measured(node):
    node.height = 1 + max(height(node.left), height(node.right))
    return node
def rotated(node, heavy, light):
    top = getattr(node, heavy)
    setattr(node, heavy, getattr(top, light))
    setattr(top, light, measured(node))
    return measured(top)
def balanced(node):
    for heavy, light in ("left", "right"), ("right", "left"):
        child = getattr(node, heavy)
        if height(child) - height(getattr(node, light)) > 1:
            if height(getattr(child, light)) > height(getattr(child, heavy)):
                setattr(node, heavy, rotated(child, light, heavy))
            return rotated(node, heavy, light)
    return measured(node)
def inserted(node, key):
    if not node or key == node.key:
        return node or Node(key)
    side = "left" if key < node.key else "right"
    setattr(node, side, inserted(getattr(node, side), key))
    return balanced(node)
def without_least(node):
    if not node.left:
        return node.right, node.key
    node.left, key = without_least(node.left)
    return balanced(node), key
def removed(node, key):
    if not node:
        return None
    if key != node.key:
        side = "left" if key < node.key else "right"
        setattr(node, side, removed(getattr(node, side), key))
    elif node.left and node.right:
        node.right, node.key = without_least(node.right)
    else:
        return node.left or node.right
    return balanced(node)
class Tree:
    def __init__(self):
        self.root = None
    def insert(self, key):
        self.root = inserted(self.root, key)
    def remove(self, key):
        self.root = removed(self.root, key)
    def __contains__(self, key):
        node = self.root
        while node and node.key != key:
            node = node.left if key < node.key else node.right
        return bool(node)
"""
CHECKS = """
from hypothesis import strategies as st
from grader import Check, Class
from grader.strategies import scripts
from .judges import is_balanced
from .solution import Tree
keys = st.integers(0, 100)
draws = scripts(("insert", keys), ("remove", keys), ("__contains__", keys))
functions = [Class(Tree, [Check("mixed", "Stays balanced", draws=draws)], invariant=is_balanced)]
"""
# Only a removal leaves a child with subtrees of one height, and a double rotation seldom harms it.
ROTATES_TWICE = TREE.replace("light)) > height", "light)) >= height")
HANGS = TREE.replace(
    "    return measured(node)", "    while node.height > 3: pass\n    return measured(node)"
)


@pytest.fixture(scope="module")
def suite(tmp_path_factory, write_files, folder_of):
    files = {name: (folder_of("avl_tree") / name).read_text() for name in ("given.py", "judges.py")}
    files |= {"solution.py": TREE, "checks.py": CHECKS, "assignment.yaml": "suggest_edits: false"}
    return load_suite(write_files(tmp_path_factory.mktemp("long") / "tree", files))


def work(source):
    return Submission("sample", {"tree.py": source.encode()})


@contextmanager
def long_failure(suite, source):
    (function,) = suite.stored.functions
    cases = [case for case in function.checks[0].public if len(decode(case.args)[0]) == 200]
    with runner_of(suite.assignment, work(source), function) as runner:
        with closing(runner.runtime.start()) as session:
            failure = runner.first_failure(session, cases, 0.7)
        assert len(steps_of(failure)) == 200
        yield runner, failure


def steps_of(failure):
    return decode(failure.case.args)[0]


def test_a_rare_wrong_rotation_is_caught_and_shown_in_few_steps(suite):
    (check,) = grade(suite, work(ROTATES_TWICE)).checks
    lines = check.counterexample.call.splitlines()
    assert (check.status, lines[-1].partition("(")[0]) == ("wrong", "tree.remove")
    assert len(lines) <= 20


def test_a_slow_but_right_class_has_time_to_spare(suite):
    slow = TREE.replace(
        "node.height if node", "1 + max(height(node.left), height(node.right)) if node"
    )
    result = grade(suite, work(slow))
    assert (result.score, result.flags) == (100, ())


def test_a_script_is_cut_after_the_failing_step_as_the_model_would_answer_it(suite):
    with long_failure(suite, ROTATES_TWICE) as (runner, failure):
        cut = up_to_failure(failure, runner.judge.given)
        assert len(steps_of(cut)) == failure.trail[0] + 1 < 200
        assert cut.case.answer == answered(runner, cut.case.args).answer
        assert runner.judge.verdict(cut.case, cut.seen) == failure.verdict


@pytest.mark.parametrize("source", [ROTATES_TWICE, HANGS], ids=["wrong", "hangs"])
def test_with_no_model_the_start_of_a_stored_script_is_shown(suite, source):
    with long_failure(suite, source) as (runner, failure):
        short, _ = fewest_steps(runner, failure, (), 3, None)
        stored = [decode(case.args)[0] for case in runner.function.checks[0].public]
        steps = steps_of(short)
        assert len(steps) < 200
        assert any(script[: len(steps)] == steps for script in stored)
        assert runner.replay((), short.case, 0.5).kind == failure.kind


def test_a_script_that_hangs_is_shortened_with_few_tries_that_hang(suite, monkeypatch):
    real, hung = CaseRunner.first_failure, []

    def counted(*arguments):
        found = real(*arguments)
        hung.extend([arguments[3]] if found else [])
        return found

    with long_failure(suite, HANGS) as (runner, failure):
        monkeypatch.setattr(CaseRunner, "first_failure", counted)
        short, _ = fewest_steps(runner, failure, (), 3, partial(answered, runner))
    assert len(steps_of(short)) <= 20
    assert sum(hung) < 0.6


def test_a_script_that_is_merely_slow_is_not_blamed_on_its_first_steps(suite):
    waiting = "end = now() + 0.05\n        while now() < end: pass\n        self.root = None"
    slow = "from time import process_time as now" + TREE.replace("self.root = None", waiting)
    with long_failure(suite, slow) as (runner, failure):
        assert fewest_steps(runner, failure, (), 3, partial(answered, runner))[0] == failure


def test_even_a_failure_that_is_not_shortened_ends_at_its_step(suite, monkeypatch):
    real, shown = ScriptFeedback.counterexample, []

    def noted(self, failure, earlier):
        shown.append(failure)
        return real(self, failure, earlier)

    monkeypatch.setattr(ScriptFeedback, "counterexample", noted)
    monkeypatch.setattr(ScriptFeedback, "with_fewest_steps", lambda _, *given: given[:2])
    grade(suite, work(ROTATES_TWICE))
    assert [len(steps_of(failure)) - failure.trail[0] for failure in shown] == [1]
