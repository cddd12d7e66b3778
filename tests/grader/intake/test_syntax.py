import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader import Language, Syntax, highlighted
from grader._intake import names
from grader._plugins.languages import languages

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


def test_a_header_has_its_languages_syntax_and_a_comment_ends_a_directive():
    spans = highlighted("a.hxx", "#include <set> /* a\nb */ def")
    assert [span for span in spans if span[0]] == [
        ("directive", "#include <set> "),
        ("comment", "/* a\nb */"),
    ]


@pytest.mark.parametrize(
    ("fields", "kinds"),
    [
        ({}, ["comment", "string"]),
        (
            {"syntax": Syntax(frozenset({"end"}), comment="--[^\n]*")},
            ["comment", "string", "keyword"],
        ),
    ],
)
def test_a_plugins_language_is_not_taken_for_python(monkeypatch, fields, kinds):
    monkeypatch.setitem(languages(), "lua", Language("lua", "Lua", (".lua",), None, "", **fields))
    names._language_suffix.cache_clear()
    try:
        spans = highlighted("a.lua", "-- Mine.\npass(#'a') end")
        assert [kind for kind, _ in spans if kind] == kinds
    finally:
        names._language_suffix.cache_clear()
