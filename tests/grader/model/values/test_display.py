from dataclasses import dataclass

import pytest

from grader._model.values.display import Field, show_answer
from grader.translation import speaking


@dataclass(eq=False)
class Node:
    key: int
    next: "Node | None" = None


@pytest.mark.parametrize(
    ("language", "again"), [("en", "<Node(7, …) again>"), ("es", "<otra vez Node(7, …)>")]
)
def test_a_cycle_names_the_object_that_comes_again(language, again):
    ring = Node(7)
    ring.next = ring
    with speaking(language):
        assert show_answer(ring) == f"Node(7, {again})"


def test_objects_that_start_alike_are_told_apart():
    last = Node(7)
    last.next = last
    shown = show_answer(Node(1, Node(7, last)))
    assert shown == "Node(1, Node(7, Node(7, <Node(7, …) again, number 2 from the left>)))"


@pytest.mark.parametrize(("language", "verb"), [("en", "is"), ("es", "es")])
def test_a_long_list_is_shown_from_just_before_its_difference(language, verb):
    head = None
    for key in reversed(range(12)):
        head = Node(key, head)
    with speaking(language):
        shown = show_answer(head, (Field("next"),) * 12)
    assert shown == f"….next×9 {verb} Node(9, Node(10, Node(11, None)))"
