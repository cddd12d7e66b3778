from xml.etree import ElementTree

from grader_plugins.reports.listing import listings_of
from hypothesis import given
from hypothesis import strategies as st

from grader import Result

PIECES = ["'", '"', "'''", '"""', "\\", "\n", "#", "<", "&", "&lt;", "def ", "f", "1", " ", "<b>"]


def lines_of(source):
    result = Result(
        assignment="a", student="s", score=0, max_score=0, checks=(), sources={"a.py": source}
    )
    html = listings_of(result)["a.py"].html
    return ElementTree.fromstring(f"<ol>{html}</ol>")


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_highlighting_changes_no_text(source):
    lines = lines_of(source)
    assert ["".join(line.itertext()) for line in lines] == source.rstrip("\n").split("\n")
    assert {element.tag for element in lines.iter()} <= {"ol", "li", "span"}


def test_each_kind_of_token():
    lines = lines_of('def f1(x):  # "if"\n    """A\n#b"""\n    return r"\\"#" if x1 else 2.5')
    assert [(span.get("class"), span.text) for span in lines.iter("span")] == [
        ("keyword", "def"),
        ("name", "f1"),
        ("comment", '# "if"'),
        ("docstring", '"""A'),
        ("docstring", '#b"""'),
        ("keyword", "return"),
        ("string", 'r"\\"#"'),
        ("keyword", "if"),
        ("keyword", "else"),
        ("constant", "2.5"),
    ]
