"""Python's common errors get a plain sentence, which is true whenever it is given."""

import pytest
from grader_plugins import ci, reports, services

from grader import grade, load_suite, student_view, submission_from
from grader._runtime.python.meanings import meaning_of_exception, meaning_of_syntax_error

EXCEPTIONS = [
    ("[][0]", "out of range"),
    ("a = []; a[0] = 1", "never makes a list longer"),
    ("[].pop()", "is empty"),
    ("set().pop()", "is empty"),
    ("{}.popitem()", "is empty"),
    ("{}[1, 2]", "The key `(1, 2)`"),
    ("a = None; a[0]", "None is used as if"),
    ("a = None; a[0] = 1", "None is used as if"),
    ("a, b = None", "None is used as if"),
    ("1 in None", "None is used as if"),
    ("len(None)", "None is used as if"),
    ("[*map(abs, None)]", "None is used as if"),
    ("None + 1", "in a calculation"),
    ("max(1, None)", "in a calculation"),
    ("len[0]", "To call it"),
    ("a = 1; a[0]", "type `int`, which cannot"),
    ("sum(1)", "use `range`"),
    ("sum(1.5)", "`float` is used where several"),
    ("len(1)", "its length"),
    ("a = []; a(0)", "`list` is called"),
    ("a = 'x'; a[0] = 'y'", "`str` cannot be changed"),
    ("a, b = 1", "has no items"),
    ("{[]}", "`list` can change"),
    ("{{}: 1}", "`dict` can change"),
    ("def f(a): pass\nf()", "`f` is called with too few"),
    ("class A:\n def f(): pass\nA().f()", "`f` is called with more"),
    ("class A: pass\nA(1)", "no `__init__`"),
    ("a = [1]; a[1 / 1]", "`/` gives a float"),
    ("range(1 / 1)", "`/` gives a float"),
    ("a = [1]; a['0']", "`str` is used as an index"),
    ("range([])", "`list` is used where a whole"),
    ("'a' + 1", "Text and a number"),
    ("1 < 'a'", "Text and a number"),
    ("[] + 1", "joins a list"),
    ("[] - []", "`-` does not work"),
    ("a = 2; a **= []", "`**=` does not work"),
    ("{} < {}", "have no order"),
    ("''.join([1])", "`join`"),
    ("None.next", "`.next` is used on None"),
    ("[].push", "nothing called `push`"),
    ("def f(): n += 1\nf()", "`n` is used while"),
    ("totl", "Nothing is called `totl`"),
    ("1 % 0", "divided by zero"),
    ("1.0 // 0", "divided by zero"),
    ("a, b = 1, 2, 3", "more items"),
    ("a, b = [1]", "fewer items"),
    ("int('1 2')", "`split`"),
    ("int('x')", "not one whole number"),
    ("float('x')", "to a float"),
    ("max([])", "`max` is given no items"),
    ("[].index(1)", "not there"),
    ("[].remove(1)", "not there"),
    ("import math; math.sqrt(-1)", "no answer"),
    ("import math; math.log(0)", "no answer"),
    ("d = {1: 1}\nfor k in d: d[2] = 1", "while a loop"),
    ("s = {1}\nfor k in s: s.add(2)", "while a loop"),
    ("next(iter([]))", "no item is left"),
]
SYNTAX = [
    ("if x\n  pass", "needs a `:`"),
    ("x = (1", "`(` is opened"),
    ("x = 1}", "`}` has no opening"),
    ("x = (1]", "`]` comes while a `(`"),
    ("x = 'a", "closing quote"),
    ("if x = 1: pass", "write `==`"),
    ("f(a b)", "Is a comma"),
    ("print 1", "round brackets"),
    ("return 1", "not inside a function"),
    ("continue", "not inside a loop"),
    ("x = 1 \u2212 2", "does not know the character"),
    ("x = 2n", "runs straight into"),
    ("try: pass\nx = 1", "needs an `except`"),
    ("x = = 1", "cannot read"),
    ("if x:\n        a\n\tb", "line 3 is 1 tab, and that of line 2 is 8 spaces."),
    ("if x:\n\ta\n    \tb", "line 3 is 4 spaces and then 1 tab, and that of line 2 is 1 tab."),
    ("if x:\n# note\ny", "line 3 is 0 spaces, and that of line 1 is 0 spaces."),
    ("x = (1,\n     2)\n y", "line 3 is 1 space, and that of line 1 is 0 spaces."),
    ("if x:\n    if y:\n        a\n   b", "line 4 is 3 spaces, and that of line 2 is 4 spaces."),
]


@pytest.mark.parametrize(("code", "words"), EXCEPTIONS)
def test_an_exception_in_this_pythons_words(code, words):
    with pytest.raises(Exception) as caught:
        exec(code, {})
    message = f"{caught.typename}: {caught.value}".removesuffix(": ")
    assert words in meaning_of_exception(message)


@pytest.mark.parametrize(("code", "words"), SYNTAX)
def test_a_syntax_error_in_this_pythons_words(code, words):
    with pytest.raises(SyntaxError) as caught:
        compile(code, "a.py", "exec")
    message = f"{caught.typename}: {caught.value.msg}"
    assert words in meaning_of_syntax_error(message, code, caught.value.lineno)


@pytest.fixture(scope="module")
def graded(doubling):
    suite = load_suite(doubling)

    def run(body):
        source = f"def double(n):\n    {body}\n".encode()
        return grade(suite, submission_from("sample", {"doubling.py": source}))

    return run


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return {}[n]", "The key `1234`"),
        ("raise ValueError([][n])", "out of range"),
        ("return nn", "Nothing is called `nn`"),
        ("if n:\n\treturn 1", "line 3 is 1 tab, and that of line 2 is 4 spaces."),
    ],
)
def test_a_function_gets_the_sentence(body, words, graded):
    assert words in graded(body).checks[0].meaning


@pytest.mark.parametrize(
    "body",
    [
        "raise KeyError(n)",
        "raise IndexError('list index out of range')",
        "return eval('1 +')",
        "return double(n)",
        "return input()",
        "print n",
    ],
)
def test_none_is_given_for_the_students_own_words_or_for_ours(body, graded):
    check = graded(body).checks[0]
    assert (check.status, check.meaning) == ("error", "")


def test_every_report_shows_it_but_not_for_a_hidden_check(written):
    run = written(
        solution="class Box:\n    def get(self, n: int) -> int:\n        return n",
        checks="""
            from grader import Check, Class
            from .solution import Box
            shown = Check("a", "Shown", examples=[[("get", 1234)]])
            hidden = Check("b", "Hidden", examples=[[("get", 98765)]], hidden=True)
            functions = [Class(Box, [shown, hidden])]
        """,
    )
    result = run("class Box:\n    def get(self, n):\n        return {}[n]")
    assert "98765" in result.checks[1].meaning
    for reporter in (r for plugin in (ci, reports, services) for r in plugin.grader_reporters()):
        if reporter.name == "classroom50":  # It runs only there, and quotes the same text.
            continue
        text = reporter.render(student_view(result))
        assert "is looked for" in text, reporter.name
        assert "`98765`" not in text
        assert ">98765<" not in text
