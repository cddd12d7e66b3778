import copy
import datetime
import inspect
import io
import json
import math
import random
import subprocess
import sys
import threading
import unittest
from collections import Counter, abc, deque
from contextlib import redirect_stdout
from fractions import Fraction
from pathlib import Path
from unittest import mock

import pytest
import shapes
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule

import crossing
from crossing import *

VALUES = [None, -0.0, 10**700, "é\ud800", b"\0", (1, [2]), {1: {2}}, frozenset([(1,)]), 1j, range(3)]
VALUES += [datetime.datetime(2020, 1, 2, tzinfo=datetime.UTC), Path("a"), bytearray(b"a"), int, ...]
VALUES += [shapes.Colour.RED, shapes.Pair(1, 2), shapes.Link]


@pytest.mark.parametrize("value", VALUES, ids=range(len(VALUES)))
def test_values(value):
    assert repr(same(value)) == repr(value) and type(same(value)) is type(value)


def test_standard_collections():
    counts, lists, recent, third, keys = collections()
    assert counts == Counter("aba") and counts["z"] == 0 and lists["z"] == []
    assert (recent, recent.maxlen, third) == (deque([1]), 2, Fraction(1, 3)) and keys == {1}


def test_identity():
    items, marker = [1], object()
    assert same(items) is items and copied(items) is not items and same(marker) is marker


def test_changed_arguments():
    row = [2, 1]
    sort_rows([row, row])
    assert row == [1, 2]


def test_a_large_argument_changes_between_calls():
    grid = [[3, 2, 1] for _ in range(2_000)]
    sort_rows(grid)
    grid[5][0] = 9
    sort_rows(grid)
    assert grid[5] == [2, 3, 9]


def test_a_returned_container_is_shared():
    bag = Bag()
    items = bag.items
    items.append(1)
    bag.add(2)
    assert bag.size() == 2 and items == [1, 2] and bag.first == 1


def test_a_module_s_variable_is_shared():
    register("a")
    assert "a" in REGISTRY


def test_classes():
    bag, square = Bag(items=[1, 2]), Square()
    assert type(bag) is Bag and isinstance(bag, abc.Iterable) and not isinstance(bag, abc.Sized)
    assert isinstance(square, shapes.Shape) and issubclass(Square, shapes.Shape)
    assert square.doubled() == 8 and 2 in bag and Bag.made > 0 and Bag.unit() == 1
    assert Bag.__name__ == "Bag" and not hasattr(bag, "missing") and bag.__dict__ == {"items": [1, 2]}
    with copy.deepcopy(bag) as other:
        assert list(other) == [1, 2]
    assert (list(other), list(bag)) == ([], [1, 2])


def test_operators():
    assert Money(1) + Money(2) == 3 * Money(1) != Money(4)
    assert sorted([Money(2), Money(1)]) == [Money(1), Money(2)] and repr(Money(1)) == "Money(cents=1)"
    assert purses()[Money(-2)] == "b"


def test_named_tuples_and_enums():
    assert points() == {(-1, 0), (-2, 0), (None, 1)} and isinstance(Point(1, 2), tuple)
    assert Point(1, 2).y == 2 and Point(1, 2) < (1, 3)
    assert [suit.value for suit in Suit] == ["h", "s"] and Suit("h") is Suit.HEARTS is Suit["HEARTS"]


def test_generators():
    numbers = count_up()
    assert inspect.isgenerator(numbers) and [next(numbers), next(numbers)] == [1, 2]


def test_exceptions():
    with pytest.raises(Problem, match="problem 7") as caught:
        fail(7)
    assert caught.value.code == 7 and isinstance(caught.value, ValueError)
    with pytest.raises(shapes.Refused):
        refuse()
    with pytest.raises(json.JSONDecodeError):
        parse("{")
    with pytest.raises(SystemExit) as caught:
        leave()
    assert caught.value.code == 3


def test_callbacks():
    class Own(Exception):
        pass

    seen = []
    apply(seen.append, Money(1))
    assert seen == [Money(1)] and apply(math.sqrt, 4) == 2 and apply(Bag([1]).size) == 1
    assert apply(lambda: apply(lambda n: n + 1, 1)) == 2
    with pytest.raises(Own):
        apply(mock.Mock(side_effect=Own))


def test_fakes():
    class Fake:
        offset = 1

        def fetch(self, key):
            return len(key)

    service = mock.Mock(offset=2, **{"fetch.return_value": 5})
    assert (ask(Fake()), ask(service)) == (4, 7)
    service.fetch.assert_called_once_with("key")


def test_patches(monkeypatch):
    with mock.patch("crossing.inner", return_value=1), mock.patch("shapes.helper", lambda: 2):
        monkeypatch.setattr(shapes, "LIMIT", 4)
        assert outer() == (1, 2, 4)
    monkeypatch.setattr(Bag, "unit", lambda: 5)
    with mock.patch.object(Bag, "size", lambda self: self.first):
        assert (Bag([7]).size(), Bag.unit()) == (7, 5)
    monkeypatch.undo()
    assert outer() == ("inner", "real", 3) and (Bag().size(), Bag().unit()) == (0, 1)


def test_patches_of_the_standard_library():
    with mock.patch("heapq.heapify") as heapify, mock.patch("random.randint", return_value=4):
        assert (least([2, 1]), roll(), heapify.call_count) == (2, 4, 1)
    with mock.patch("builtins.open", mock.mock_open(read_data="x y")):
        assert words("none.txt") == ["x", "y"]
    assert least([2, 1]) == 1


def test_input_and_output(capsys, monkeypatch):
    with mock.patch("builtins.input", return_value="Ana"):
        greet()
    assert capsys.readouterr() == ("Hello, Ana\n", "done\n")
    monkeypatch.setattr("sys.stdin", io.StringIO("Bo\n"))
    with redirect_stdout(io.StringIO()) as screen:
        greet()
    assert screen.getvalue() == "Name? Hello, Bo\n"


def test_seeds():
    random.seed(5)
    assert roll() == random.Random(5).randint(1, 10**9)


def test_given_objects():
    first = last = shapes.Link(0)
    for number in range(1, 3_000):
        first = shapes.Link(number, first)
    assert reverse(first) is last and last.next.value == 1 and first.next is None


def test_files(tmp_path):
    (tmp_path / "a.txt").write_text("e ")
    save(tmp_path / "a.txt", "f")
    save("out.txt", "g")
    assert words() == ["a", "b"] and words(Path(__file__).with_name("data") / "in.txt") == ["c", "d"]
    assert words(str(tmp_path / "a.txt")) == ["e", "f"] and Path("out.txt").read_text() == "g"
    assert (size(tmp_path / "a.txt"), size("out.txt"), size(tmp_path / "none.txt")) == (3, 1, None)
    with pytest.raises(FileNotFoundError):
        words(tmp_path / "none.txt")


def test_a_program():
    done = subprocess.run(
        [sys.executable, "crossing.py", "x"], input="1 2", capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (0, "> 3 x\n")


def test_python_s_limit_on_recursion():
    assert depth(500) == 500 and len(nested(5_000)) == 1
    with pytest.raises(RecursionError):
        depth(5_000)


def test_threads(shared_bag):
    threads = [threading.Thread(target=shared_bag.add, args=[n]) for n in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert shared_bag.size() == 9


@settings(max_examples=20, deadline=1)
@given(st.builds(Bag, st.lists(st.integers())), st.data())
def test_drawn_objects(bag, data):
    bag.add(item := data.draw(st.integers()))
    assert item in bag


class Machine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.bag, self.count = Bag(), 0

    @rule(item=st.integers())
    def add(self, item):
        self.bag.add(item)
        self.count += 1
        assert self.bag.size() == self.count


TestMachine = Machine.TestCase
TestMachine.settings = settings(max_examples=3, stateful_step_count=5)


class TestUnittest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.bag = Bag([1])

    def test_sub_tests(self):
        for number in range(3):
            with self.subTest(number=number):
                self.assertAlmostEqual(same(number), number)
        self.assertIn(1, self.bag)
        self.assertCountEqual(self.bag, [1])
        self.assertTrue(crossing.__doc__ and Bag.__init__.__doc__)
