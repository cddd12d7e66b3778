from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.figures import bars, board, counts, graph, grid, side_by_side, tree

SVG = "{http://www.w3.org/2000/svg}"
HOSTILE = '"><script>&\x1b\u202e'


def elements(figure, name):
    return list(ElementTree.fromstring(figure.svg).iter(SVG + name))


def places(figure):
    return {e.text: (float(e.get("x")), float(e.get("y"))) for e in elements(figure, "text")}


@pytest.mark.parametrize(
    "draw",
    [
        lambda s: tree([[]], labels=[s], notes={0: s}, title=s),
        lambda s: graph([s, 1], [(s, 1, s)], notes={s: s}, title=s),
        lambda s: board(1, 1, {(0, 0): s}, title=s),
        lambda s: grid([[s]], row_names=[s], col_names=[s], title=s),
        lambda s: bars({s: [(s, 1)]}, limit=(s, 1), title=s),
    ],
)
def test_labels_stay_text(draw):
    figure = draw(HOSTILE)
    assert '"><script>&\\x1b\\u202e' in places(figure)
    assert not elements(figure, "script")
    assert "\x1b" not in figure.text


def test_a_caption_with_control_characters_leaves_the_svg_well_formed():
    assert elements(board(1, 1, caption=HOSTILE), "rect")


@pytest.mark.parametrize(
    "figure",
    [
        tree([[v + 1] for v in range(40)] + [[]]),
        tree([[1], [0]]),
        tree([[5]]),
        tree([]),
        graph(range(21), []),
        graph([], []),
        board(41, 1),
        board(0, 3),
        grid([[0] * 17]),
        grid([]),
        counts(1, None),
        bars({}),
        bars({"a": [("", 1)] * 41}),
        bars({"a": [("", -1)]}),
        bars({"a": [("", float("nan"))]}),
        bars({"a": [("", 10**400)]}),
        side_by_side(None, None),
    ],
)
def test_what_cannot_be_drawn_is_none(figure):
    assert figure is None


def test_a_number_too_long_to_print_is_cut():
    assert "..." in places(grid([[10**5000]]))


def test_an_empty_place_puts_an_only_child_to_one_side():
    at = places(tree([[None, 1], [2, None], []]))
    assert at["0"][0] < at["1"][0] > at["2"][0]
    assert at["0"][1] < at["1"][1] < at["2"][1]


@given(st.lists(st.integers(0, 100), max_size=39))
def test_a_trees_nodes_lie_apart_and_in_view(choices):
    children = [[]]
    for node, choice in enumerate(choices, 1):
        children[choice % node].append(node)
        children.append([])
    figure = tree(children)
    at = [place for label, place in places(figure).items() if label.isdigit()]
    left, top, width, height = map(float, elements(figure, "svg")[0].get("viewBox").split())
    assert len(at) == len(children)
    assert all(left < x - 15 and x + 15 < left + width and top < y < top + height for x, y in at)
    assert all(abs(complex(*a) - complex(*b)) > 30 for a, b in combinations(at, 2))


def test_a_graph_draws_each_edge_once_with_its_weights():
    edges = [("a", "b", 4), ("b", "a", 7), ("a", "a"), ("a", "unlisted")]
    directed, undirected = graph("ab", edges), graph("ab", edges, directed=False)
    assert len(elements(directed, "path")) == len(elements(directed, "polygon")) == 3
    assert {"4", "7"} < places(directed).keys()
    assert (len(elements(undirected, "path")), len(elements(undirected, "polygon"))) == (2, 0)
    assert "4, 7" in places(undirected)


def test_a_board_as_text_leaves_out_what_is_off_it():
    far = (10**400, -1)
    figure = board(
        2,
        3,
        {(0, 0): "♛", far: "x"},
        path=[far, (0, 0)],
        clashes=[(far, (0, 0))],
        boxed=[(0, 0), far],
        circled=[(1, 2)],
    )
    assert figure.text.splitlines() == ["   0  1  2", "0 [Q] .  .", "1  .  . (.)"]


def test_a_grid_as_text_rules_its_blocks():
    assert grid([[1, None], [3, 4]], block=1).text.splitlines() == [
        "   0   1",
        "0  1 | .",
        "  ---+---",
        "1  3 | 4",
    ]


def test_a_large_board_is_drawn_without_labels():
    figure = board(40, 40, {(0, 0): "label"})
    assert "label" not in places(figure)
    assert figure.text == ""


def test_bars_are_to_scale_with_their_limit():
    figure = bars({"bag": [("a", 1), ("b", 3)]}, limit=("limit", 2))
    parts = [rect for rect in elements(figure, "rect") if rect.get("stroke")]
    first, second = (float(part.get("x")) + float(part.get("width")) for part in parts)
    limit = float(elements(figure, "polyline")[0].get("points").split(",")[0])
    assert [first / limit, second / limit] == pytest.approx([0.5, 2], abs=0.02)


def test_parts_of_no_size_are_still_named():
    assert "a, b" in places(bars({"bag": [("a", 0), ("b", 0)]}, limit=("limit", 0)))


def test_side_by_side_joins_the_text_too():
    figure = side_by_side(grid([[1]], title="A"), None, grid([[2]], title="B"), caption="both")
    assert figure.svg.count("<svg") == 2
    assert figure.text.splitlines() == ["A       B", "   0       0", "0  1    0  2"]
    assert figure.caption == "both"


@pytest.mark.slow
@pytest.mark.parametrize(
    "children",
    [
        [list(range(1, 40))] + [[]] * 39,
        [[2 * v + 1, 2 * v + 2] if v < 15 else [] for v in range(31)],
        [[None, v + 1] for v in range(9)] + [[]],
    ],
)
def test_a_wide_tree_is_legible_on_a_phone(browser, children):
    figure = tree(children, notes=dict.fromkeys(range(len(children)), "12th"))
    page = browser.new_page()
    page.set_content(f"<style>svg {{max-width:300px; height:auto}}</style>{figure.svg}")
    assert page.locator("svg").bounding_box()["width"] <= 300
    assert page.get_by_text("12th").first.bounding_box()["height"] >= 10
    page.close()


@pytest.mark.parametrize("got", [-(10**5000), -1, 10**5000], ids=["low", "negative", "high"])
def test_a_wild_count_leaves_the_right_one_in_view(got):
    right, _ = elements(counts(3, got), "rect")
    assert float(right.get("width")) >= 10


def test_the_line_of_a_limit_breaks_for_a_name():
    rows = {"A name that reaches past the line": [("a", 9)], "B": [("b", 1)]}
    svg = ElementTree.fromstring(bars(rows, limit=("limit", 2)).svg)
    (name,) = (float(each.get("y")) for each in svg if each.text in list(rows)[:1])
    lines = [each.get("points").split() for each in svg if each.get("points")]
    spans = [[float(point.split(",")[1]) for point in points] for points in lines]
    assert len(spans) == 2
    assert spans[0][1] <= name - 13 < name < spans[1][0]
