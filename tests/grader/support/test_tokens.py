import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader import highlighted

PARTS = ["'", '"', '"""', "\\", "\n", "#", "#include", "/*", "*/", "//", "class ", "f", "1", " "]


@pytest.mark.parametrize("file", ["a.py", "a.cpp"])
@given(source=st.lists(st.sampled_from(PARTS)).map("".join))
def test_the_spans_add_up_to_the_source(file, source):
    assert "".join(text for _, text in highlighted(file, source)) == source


def test_each_kind_in_the_family_of_c():
    source = "#include <set>\nclass A { int n = 1'000; /* if */ char c = '\"'; }; // x"
    assert [span for span in highlighted("Main.CPP.txt", source) if span[0]] == [
        ("directive", "#include <set>"),
        ("keyword", "class"),
        ("name", "A"),
        ("keyword", "int"),
        ("constant", "1'000"),
        ("comment", "/* if */"),
        ("keyword", "char"),
        ("string", "'\"'"),
        ("comment", "// x"),
    ]
