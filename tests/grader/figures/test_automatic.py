"""The pictures that need no figures.py: given objects, and the tree of calls."""

from itertools import pairwise
from xml.etree import ElementTree

from grader._drawing.outline import outline
from grader._drawing.svg import LEAST_SCALE, PHONE_WIDTH
from grader.figures._objects import objects


class Node:
    def __init__(self, **fields):
        vars(self).update(fields)


def chain(length):
    nodes = [Node(value=n, next=None) for n in range(length)]
    for node, following in pairwise(nodes):
        node.next = following
    return nodes


def drawn(figure):
    svg = ElementTree.fromstring(figure.svg)
    assert float(svg.get("width")) * LEAST_SCALE <= PHONE_WIDTH
    return list(svg.itertext())


def test_a_long_list_with_a_cycle_fits_a_phone():
    nodes = chain(25)
    nodes[-1].next = nodes[3]
    figure = objects(nodes[0], "Yours")
    assert drawn(figure) == ["Yours", *map(str, range(25))]
    assert figure.svg.count("<polygon") == 25


def test_every_list_of_several_is_drawn():
    assert len(drawn(objects([chain(8)[0], chain(8)[0]], ""))) == 16


def test_a_record_is_not_drawn_but_a_lone_node_is():
    assert objects(Node(start=(0, 0), size=3), "") is None
    assert drawn(objects(chain(1)[0], "")) == ["0"]


def test_long_calls_are_wrapped_with_nothing_lost():
    call, result = "place(columns=[0, 2, 4, 1, 3], row=5, seen={0, 1, 2})", "→ [0, 2, 4]  +31 calls"
    figure = outline([(depth, call, result) for depth in range(10)], "")
    assert " ".join(drawn(figure)).split() == f"{call} {result}".split() * 10
    assert figure.text.splitlines()[1] == f"  {call} {result}"


def test_the_nodes_of_a_graph_may_have_one_label():
    last = Node(key=1, onward=[])
    first = Node(key=1, onward=[Node(key=1, onward=[last]), last])
    assert drawn(objects(first, "")) == ["1", "1", "1"]
