import math
from collections import Counter, deque, namedtuple
from enum import IntEnum
from types import ModuleType

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from grader._model.values.codec import MAX_DEPTH, NotPlain, decode, decode_untrusted, encode
from grader._model.values.compare import difference
from grader._model.values.display import literal, show_answer, show_call
from grader._model.values.objects import Given

atoms = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.integers(-9, 9).map(lambda n: n * 10**5000)
    | st.floats(allow_nan=False)
    | st.text()
    | st.binary()
)
keys = st.recursive(
    atoms, lambda inner: st.lists(inner).map(tuple) | st.frozensets(inner), max_leaves=4
)
plain = st.recursive(
    keys | st.sets(keys, max_size=3),
    lambda inner: (
        st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(keys, inner, max_size=3)
    ),
    max_leaves=6,
)


def typed(value):
    if isinstance(value, dict):
        return dict, tuple(map(typed, value.items()))
    if isinstance(value, set | frozenset):
        return type(value), frozenset(map(typed, value))
    return type(value), tuple(map(typed, value)) if isinstance(value, list | tuple) else value


@pytest.mark.slow
@given(plain)
def test_plain_data_keeps_its_types_and_can_be_pasted(value):
    text = encode(value)
    assert "\n" not in text
    assert typed(decode_untrusted(text)) == typed(value)
    assert typed(eval(literal(value))) == typed(value)


def test_nan_survives():
    assert math.isnan(decode(encode((math.nan,)))[0])
    assert math.isnan(eval(literal(math.nan)))


def test_other_sequences_and_subclasses_become_plain():
    square, one = namedtuple("square", "row col")(1, 2), IntEnum("digit", "one").one
    value = [deque([1]), range(2), (n for n in [3]), {4: 5}.keys(), square, one, Counter("a")]
    assert typed(decode(encode(value, lenient=True))) == typed(
        [[1], [0, 1], [3], [4], (1, 2), 1, {"a": 1}]
    )


def nested(depth):
    value = []
    for _ in range(depth - 1):
        value = [value]
    return value


def test_the_deepest_value_allowed_crosses():
    assert decode_untrusted(encode(nested(MAX_DEPTH))) == nested(MAX_DEPTH)


def doubled(times):
    value = [0]
    for _ in range(times):
        value = [value, value]
    return value


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (object(), "type object"),
        (nested(MAX_DEPTH + 1), "nested"),
        (range(10**6), "far larger"),
        (doubled(20), "far larger"),
        ("x" * 2000, "far larger"),
    ],
    ids=["object", "deep", "long", "shared parts", "long text"],
)
def test_what_cannot_cross_is_named(value, words):
    with pytest.raises(NotPlain, match=words):
        encode(value, limit=1000, lenient=True)


fragments = st.sampled_from(
    [*'[]{},:"-.e0 ', '{"t":', '{"s":', '{"d":', '{"i":', '{"b":', '"f"', "null", "[1]"]
)
nests = st.builds(
    lambda pair, depth: pair[0] * depth + "0" + pair[1] * depth,
    st.sampled_from([("[", "]"), ('{"t":[', "]}"), ('{"f":[', "]}"), ('{"d":[[0,', "]]}")]),
    st.integers(0, 700) | st.just(100_000),
)


@pytest.mark.slow
@settings(max_examples=600)
@given(
    st.binary().map(lambda b: b.decode(errors="replace")) | st.lists(fragments).map("".join) | nests
)
@example("9" * 100_000)
@example('{"s":[[]]}')
@example('{"i":5}')
@example("{}")
def test_any_reply_is_decoded_or_refused(text):
    try:
        value = decode_untrusted(text)
    except NotPlain:
        return
    assert isinstance(show_answer(value), str)
    assert encode(decode(encode(value))) == encode(value)


def test_keys_made_to_collide_are_refused():
    colliding = ",".join(str(n * (2**61 - 1)) for n in range(3000))
    with pytest.raises(NotPlain):
        decode_untrusted(f'{{"s":[{colliding}]}}')


def test_a_long_answer_is_abridged_around_the_difference():
    shown = show_answer([list(range(5000)), 7], around=(0, 4321))
    assert "4320, 4321, 4322" in shown
    assert len(shown) < 300


def test_only_a_very_large_call_is_abridged():
    assert show_call("f", [[1, (2,)], "a"]) == ("f([1, (2,)], 'a')", False)
    call, abridged = show_call("f", [list(range(100_000))])
    assert abridged
    assert call.endswith("…99,976 more])")


@pytest.mark.parametrize(
    "text",
    [
        '{"g":[[],{"q":["ask",0,null]}]}',
        '{"v":1}',
        '{"z":[]}',
        pytest.param('{"g":[[],' + "[" * 601 + "]" * 601 + "]}", id="deep beside a table"),
    ],
)
def test_a_reply_that_no_answer_gives_is_refused(text):
    with pytest.raises(NotPlain, match="not plain data"):
        decode_untrusted(text)


def test_the_limit_counts_every_character():
    assert encode([1234, 5678], limit=11) == "[1234,5678]"
    with pytest.raises(NotPlain, match="far larger"):
        encode([1234, 5678], limit=10)


CLASSES = """
import dataclasses, enum, typing
class Colour(enum.Enum): RED = 1
class Pair(typing.NamedTuple): a: int
class Word(str): pass
class Leaf:
    def __init__(self, value): self.value = value
class Fork:
    def __init__(self, children): self.children = list(children)
class Cell:
    def __init__(self, item): self.value = item
@dataclasses.dataclass(frozen=True)
class Frozen: inner: object
"""


def given_module():
    exec(compile(CLASSES, "given.py", "exec"), vars(module := ModuleType(__name__)))
    return module


def test_a_students_copy_of_a_given_class_counts_as_that_class():
    ours, theirs = given_module(), given_module()
    classes = Given(ours)
    text = encode([theirs.Colour.RED, theirs.Pair(1), ours.Word("a")], given=classes)
    assert [(type(each), each) for each in decode_untrusted(text, classes)] == [
        (ours.Colour, ours.Colour.RED),
        (ours.Pair, (1,)),
        (str, "a"),
    ]


def test_a_call_with_shared_objects_can_be_pasted():
    module = given_module()
    leaf = module.Leaf(1)
    args = [module.Fork([leaf, leaf]), module.Cell(2)]
    call, abridged = show_call("keep", args)
    pasted = []
    exec(call, vars(module) | {"keep": lambda *values: pasted.extend(values)})
    assert (abridged, difference(args, pasted, 0)) == (False, None)
    assert show_call("keep", [module.Frozen(leaf), leaf])[1]  # Its link cannot be set later.
