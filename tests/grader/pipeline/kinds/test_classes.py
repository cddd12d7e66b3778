import pytest

from grader import InputError, load_suite, student_view
from grader._authoring import shrink

STACK = """
class Stack:
    def __init__(self):
        self._items = []
    def push(self, item):
        self._items.append(item)
    def pop(self):
        return self._items.pop()
    def peek(self):
        return self._items[-1]
    @property
    def size(self):
        return len(self._items)
"""
HEAD = """
from hypothesis import strategies as st
from grader import *
from grader.strategies import scripts
from .solution import Stack
push = ("push", st.integers(0, 9))
"""
CHECKS = f"""{HEAD}
long = dict(min_steps=300, max_steps=400)
functions = [Class(Stack, [
    Check("peek", "Peeks", draws=scripts(push, "peek"), count=20, seconds=0.3),
    Check("pop", "Pops", draws=scripts(push, push, "pop", "size", **long), count=3),
    Check("secret", "Secret", examples=[[("push", 777), ("pop",)]], hidden=True),
    Efficiency("many", "Is fast", examples=[[("push", 1)] * 999 + [("pop",)]]),
], raises=IndexError)]
"""


@pytest.fixture
def stack(written):
    run = written(solution=STACK, checks=CHECKS)
    return lambda old, new: run(STACK.replace(old, new))


def lost(result):
    return {c.id.partition(".")[2]: c for c in result.checks if c.status != "passed"}


def last_result(source, lines):
    names = {}
    exec("\n".join([source, *lines[:-1]]), names)
    return eval(lines[-1], names)


@pytest.mark.slow
def test_a_long_script_is_cut_to_one_that_pastes_and_has_no_step_to_spare(stack):
    slip = "self._items.pop()", "self._items.pop(-1 if len(self._items) < 4 else 0)"
    example = lost(stack(*slip))["pop"].counterexample
    lines = example.call.splitlines()
    wrong = STACK.replace(*slip)
    assert len(lines) == 6
    assert (repr(last_result(STACK, lines)), repr(last_result(wrong, lines))) == (
        example.expected,
        example.got,
    )
    for index in range(1, len(lines) - 1):
        fewer = lines[:index] + lines[index + 1 :]
        assert last_result(STACK, fewer) == last_result(wrong, fewer)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("new", "status", "words"),
    [
        ("def peak(self):", "missing", "Stack has no peek; did you mean to call peak that?"),
        ("def peek(self, extra):", "error", "missing 1 required positional argument"),
        ("def peek(self):\n        while self._items: pass", "timeout", "ran out of time"),
        (
            "def peek(self):\n        if not self._items: return",
            "wrong",
            "should have raised IndexError",
        ),
    ],
)
def test_one_bad_method_costs_only_the_checks_that_use_it(stack, new, status, words):
    ((name, check),) = lost(stack("def peek(self):", new)).items()
    assert (name, check.status) == ("peek", status)
    assert words in check.message
    assert len(check.counterexample.call.splitlines()) <= 3


@pytest.mark.slow
def test_state_shared_by_objects_is_shown_by_two_of_them(stack):
    check = lost(stack("    def __init__(self):\n        self._items = []", "    _items = []"))[
        "peek"
    ]
    assert check.diagnosis.id == "kept_state"
    assert [line.partition("(")[0] for line in check.counterexample.call.splitlines()] == [
        *("stack = Stack", "stack.push"),
        *("stack = Stack", "stack.peek"),
    ]


def test_a_method_in_place_of_a_property(stack):
    check = lost(stack("    @property\n", ""))["pop"]
    assert "an object of type method" in check.message
    assert check.counterexample.call.endswith("stack.size")


@pytest.mark.slow
def test_a_hidden_script_stays_hidden(stack):
    result = stack("self._items.append(item)", "self._items.append(item % 100)")
    assert list(lost(result)) == ["secret", "many"]
    assert "777" in repr(result.checks)
    assert "777" not in repr(
        [(c.message, c.counterexample, c.pointers) for c in student_view(result).checks]
    )


def test_a_missing_class_is_named(stack):
    assert (
        "no top-level class Stack; did you mean to call Stak"
        in stack("Stack", "Stak").checks[0].message
    )


@pytest.mark.parametrize(
    ("declared", "words"),
    [
        ("Class(Stack, [Check('a', 'A', examples=[('push', 1)])])", "should be a tuple, such as"),
        (
            "Class(Stack, [Check('a', 'A', examples=[[('psuh', 1)]])])",
            "has no method or attribute 'psuh'",
        ),
        (
            "Class(Stack, [Check('a', 'A', examples=[[('push',), ('size',)]])])",
            "every step 'push' is dropped",
        ),
        ("Class(Stack, [Check('a', 'A', examples=[[('b.size',)]])])", "no step has kept"),
        (
            "Class(Stack, [Check('a', 'A', examples=[[('size',)]])], invariant=len)",
            "its invariant must be",
        ),
        ("Class(len, [Check('a', 'A', examples=[[]])])", "it is not a class"),
        (
            "Class(Stack, [Quality('a', 'A', examples=[[]], value=len, bounds=len)])",
            "a judge of them",
        ),
    ],
)
def test_an_authors_mistake_is_named_at_the_build(written, declared, words):
    with pytest.raises(InputError, match=words):
        written(solution=STACK, checks=f"{HEAD}functions = [{declared}]")


@pytest.mark.slow
def test_an_invariant_is_drawn_and_safe_from_what_students_build(graded, failed):
    check = failed(graded("avl_tree", "mistakes/single_rotations_only.py"))
    assert check.counterexample.figure.svg.count("<svg") == 2
    for line, words in [
        ("self.root.left = self.root", "following left goes round in a circle"),
        ("self.root.left = 5", "the left of a Node is 5 (an int)"),
        ("del self.root", "AVLTree has no root"),
    ]:
        source = f"""
            import solution
            class AVLTree(solution.AVLTree):
                def insert(self, key):
                    super().insert(key)
                    {line}
        """
        result = graded("avl_tree", source)
        assert (result.score, result.flags) == (0, ())
        assert words in failed(result).message


def test_properties_that_are_set_and_steps_that_raise(written):
    model = """
class Tank:
    def __init__(self): self._level = 0
    @property
    def level(self): return self._level
    @level.setter
    def level(self, level):
        if level < 0: raise ValueError
        self._level = level
    def copy(self): return Tank()
"""
    checks = """
    from grader import *
    from .solution import Tank
    steps = [("level", 3), ("level",), ("level", -1), ("other = copy",), ("other.level",)]
    functions = [Class(Tank, [Check("a", "A", examples=[steps])], raises=[ValueError, KeyError])]
    """
    run = written(solution=model, checks=checks, assignment_dot_yaml="suggest_edits: false")
    assert run(model).score == 100
    for old, new, words in [
        ("self._level = level", "pass", "returned 0, expected 3"),
        ("raise ValueError", "raise KeyError", "raised KeyError, but should have raised ValueE"),
        ("return Tank()", "raise KeyError", "raised KeyError, but should have returned"),
        ("return self._level", "return self._levle", "raised AttributeError"),
        ("class Tank:", "Tank = 0\nclass Vat:", "Tank is not a class"),
    ]:
        result = run(model.replace(old, new))
        assert (result.score, result.flags) == (0, ())
        assert words in result.checks[0].message


@pytest.mark.slow
def test_a_script_that_cannot_be_shortened_still_gets_its_verdict(written, monkeypatch):
    model = """
class Pile:
    def __init__(self): self._size = 0
    def add(self): self._size += 1
    def size(self): return self._size
"""
    checks = """
    from hypothesis import strategies as st
    from grader import *
    from .solution import Pile
    steps = [("add",)] * 20_000 + [("size",)]
    draws = st.just([("size",)])
    functions = [Class(Pile, [Check("a", "A", examples=[[("size",)], steps], draws=draws)])]
    """
    real, asked = shrink.answered, []

    def counted(*arguments):
        asked.append(None)
        assert len(asked) < 50  # Far fewer than its steps, each of which was once tried.
        return real(*arguments)

    monkeypatch.setattr(shrink, "answered", counted)
    run = written(solution=model, checks=checks, assignment_dot_yaml="suggest_edits: false")
    result = run(model.replace("+= 1", "= (self._size + 1) % 20_000"))
    assert (result.checks[0].status, result.flags, bool(asked)) == ("wrong", (), True)


CHAIN = """
class Link:
    def __init__(self, item, rest):
        self.item, self.rest = item, rest
    def first(self):
        return self.item
class Chain:
    def __init__(self):
        self.top = None
    def add(self, item):
        self.top, self.last = Link(item, self.top), item
    def item(self):
        return self.last
"""
CHAIN_CHECKS = """
from grader import Check, Class
from . import judges, solution
steps = [("add", 7), %s]
functions = [Class(solution.Chain, [Check("a", "A", examples=[steps])], %s)]
"""


@pytest.mark.parametrize("steps", ['("link = top",), ("link.first",)', '("last",)'])
def test_a_step_may_need_what_an_earlier_one_made(written, steps):
    run = written(solution=CHAIN, judges="", checks=CHAIN_CHECKS % (steps, ""))
    assert run(CHAIN).score == 100
    assert run(CHAIN.replace("Link(item, self.top), item", "Link(0, self.top), 0")).score == 0


@pytest.mark.parametrize(
    ("steps", "option", "words"),
    [
        ("", "invariant=judges.is_fine", "takes top, and so gets .* Link; move that .* given.py"),
        ('("top",)', "", "top returns .* Link; keep it, .* or move that class to given.py"),
        ('("link = top",), ("link.frist",)', "", "Link has no method or attribute 'frist'"),
        ('("link = top",), ("link.item",), ("item",)', "", "both call item and read it"),
    ],
)
def test_a_mistake_about_the_models_own_nodes_is_named(written, steps, option, words):
    with pytest.raises(InputError, match=words):
        written(
            solution=CHAIN, judges="def is_fine(top): pass", checks=CHAIN_CHECKS % (steps, option)
        )


@pytest.mark.parametrize(
    ("old", "new", "has_hint"),
    [("__init__(self)", "__init__(self, size)", False), ("top = None", "top = -None", True)],
)
def test_a_mistake_left_from_another_task_gives_no_hint(tmp_path, write_files, old, new, has_hint):
    files = {"solution.py": CHAIN, "judges.py": "", "checks.py": CHAIN_CHECKS % ('("last",)', "")}
    files["mistakes/old.py"] = '"""A hint."""' + CHAIN.replace(old, new)
    (chain,) = load_suite(write_files(tmp_path / "chains", files)).stored.functions
    assert bool(chain.mistakes) == has_hint
