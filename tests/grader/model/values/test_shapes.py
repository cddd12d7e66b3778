from dataclasses import dataclass

import pytest

from grader._model.values.compare import difference, misshapen, unordered_difference
from grader._model.values.shapes import Misshapen, from_annotation, from_examples, normalise


@pytest.mark.parametrize(
    ("annotation", "given", "normal"),
    [
        (int, 7.0, 7),
        (bool, 1, True),
        (float, 2, 2.0),
        (list[tuple[int, int]], ([0, 1],), [(0, 1)]),
        (tuple[int, ...], [1, 2, 3], (1, 2, 3)),
        (list[int] | None, None, None),
        (bool | int, 1, 1),
        (set[tuple[int, int]], [[0, 1]], {(0, 1)}),
        (dict[str, list[bool]], {"a": (0,)}, {"a": [False]}),
    ],
)
def test_accepted_forms(annotation, given, normal):
    assert repr(normalise(given, from_annotation(annotation))) == repr(normal)


@pytest.mark.parametrize(
    ("annotation", "given", "message"),
    [
        (int, True, "returned True (a bool), expected an int"),
        (int, 7.5, "returned 7.5 (a float), expected an int"),
        (bool, 2, "returned 2 (an int), expected True or False"),
        (list[int], None, "returned None, expected a list of ints"),
        (list[int], {1}, "returned {1} (a set), expected a list of ints"),
        (list[int] | None, [0, "1"], "returned '1' (a str) at [1], expected an int"),
        (list[int] | None, False, "returned False (a bool), expected a list of ints or None"),
        (tuple[int, int], [1], "returned [1] (a list), expected a tuple of 2 items"),
        (set[int], [1, 1], "returned [1, 1] (a list), which repeats an item"),
    ],
)
def test_refused_forms(annotation, given, message):
    with pytest.raises(Misshapen) as caught:
        normalise(given, from_annotation(annotation))
    assert misshapen(caught.value).message == message


def test_a_set_will_do_only_at_the_top_of_an_unordered_answer():
    shape = from_annotation(list[list[int]])
    assert normalise({(1, 2)}, shape, any_order=True) == [[1, 2]]
    with pytest.raises(Misshapen):
        normalise([{1, 2}], shape, any_order=True)


def test_a_shape_is_found_from_answers():
    assert from_examples([[], [(1, 2)], None]) == from_annotation(list[tuple[int, int]] | None)


@pytest.mark.parametrize(
    ("expected", "got", "message"),
    [
        ([[1, 2]], [[1, 3]], "returned 3 at [0][1], expected 2"),
        ([1, 2], [1], "returned 1 item, expected 2"),
        (1, "1", "returned '1' (a str), expected 1 (an int)"),
        ({"a": 1}, {}, "your answer is missing the key 'a'"),
        (1.0, 1.001, "returned 1.001, expected 1.0"),
        ("a" * 500 + "b", "a" * 500 + "c", "the text first differs at index 500"),
    ],
)
def test_the_first_difference_is_named(expected, got, message):
    assert difference(expected, got, 1e-9).message == message


def test_floats_are_equal_within_the_tolerance_in_any_order():
    assert difference([0.3, float("nan")], [0.1 + 0.2, float("nan")], 1e-9) is None
    assert unordered_difference([0.3, 1.0], [1.0, 0.1 + 0.2], 1e-9) is None


def test_repeats_are_wrong_where_order_is_free():
    assert unordered_difference([1, 2], [2, 1, 1], 0).message == "your answer repeats 1"


@dataclass(frozen=True)
class Point:
    x: int


class Node:
    def __init__(self, value, next=None):
        self.value, self.next = value, next


def without_next():
    del (node := Node(1)).next
    return node


@pytest.mark.parametrize(
    ("expected", "got", "message"),
    [
        ({1, 2}, frozenset({2, 1}), None),
        ([{1, 2}], [{1}], "your answer at [0] is missing 2"),
        ({"a": 0.3}, {"a": 0.1 + 0.2}, None),
        ({"a": 1, "b": 2}, {"b": 3, "a": 1}, "returned 3 at ['b'], expected 2"),
        ({None, 0.3}, {None, 0.1 + 0.2}, None),
        ({None, 1}, {"a", 2}, "which does not belong"),
        pytest.param(1.0, 10**400, "expected 1.0", id="too large for a float"),
        ([Point(1)] * 2, [Point(1), Point(1)], None),
        ([Point(1), Point(2)], [Point(1)] * 2, "returned 1 at [1].x, expected 2"),
        (Node(1), without_next(), "the Node has no next"),
        ({Node(1), Node(2)}, {Node(2), Node(1)}, None),
        ({Point(1)}, {Point(2)}, "your answer has Point(2), which does not belong"),
        ({Node(1): "a"}, {Node(1): "a"}, None),
        ({Point(1): "a"}, {Point(1): "b"}, "your answer has (Point(1), 'b'), which"),
        ({"a": Node(1)}, {}, "your answer is missing the key 'a'"),
    ],
)
def test_sets_dicts_and_objects_are_compared_by_what_they_hold(expected, got, message):
    found = difference(expected, got, 1e-9)
    assert message in found.message if message else found is None


@pytest.mark.parametrize(
    ("expected", "got", "is_right"),
    [
        ([{1}, {2, 3}], [{3, 2}, {1}], True),
        ([{1}, {2, 3}], [{1, 2}, {3}], False),
        ([{"a": [0.3]}, {}], [{}, {"a": [0.1 + 0.2]}], True),
        ([{"a": 1}, {"b": 2}], [{"a": 2}, {"b": 1}], False),
    ],
)
def test_items_in_any_order_may_be_sets_and_dicts(expected, got, is_right):
    assert (unordered_difference(expected, got, 1e-9) is None) == is_right


def test_what_says_nothing_of_a_shape_lets_any_value_through():
    for shape in from_annotation(list[object]), from_examples([[]]):
        assert normalise((1, "a", None), shape) == [1, "a", None]
