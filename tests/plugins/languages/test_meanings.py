"""A program's common errors get a plain sentence, from what real compilers print."""

import shutil
import subprocess

import pytest
from grader_plugins.languages.c_family import CPP
from grader_plugins.languages.java import JAVA

C_ERRORS = [
    ("int f() { return m; }", "Nothing called `m`"),
    ("vector<int> v;", "`vector`"),
    ("int f() { int a = 1\n return a; }", "needs a `;`"),
    ("int f() { return (1; }", "needs a `)`"),
    ("void f() { int a; int a; }", "declared twice"),
    ("void g(int); void f() { g(); }", "do not fit"),
    ("struct P {}; int f(P p) { return p.x; }", "`x` is not a member"),
    ("struct P {}; void f(P p) { p + p; }", "is not defined"),
    ("void f(int a) { a + 1 = 2; }", "write `==`"),
    ('#include "heap.h"', "`heap.h` is not here"),
]
JAVA_ERRORS = [
    ("int f() { return m; }", "Nothing called `m`"),
    ("void f() { g(); }", "No method `g`"),
    ("int a = 1L;", "`long` may not fit in the type `int`"),
    ('int a = "1";', "`String` is used where the type `int`"),
    ("void f() { int a; int a; }", "`a` is declared twice"),
    ("int a; static int f() { return a; }", "`a` belongs to an object"),
    ("void f() { f(1); }", "do not fit"),
    ("int a = true + 1;", "`+` is not defined"),
    ("int f() { }", "meets no `return`"),
    ("int f() { int a; return a; }", "`a` gets no value"),
    ("void f() { System.in.read(); }", "`throws IOException`"),
    ("void f() { return; int a; }", "can never run"),
]
MAIN = "public class A { public static void main(String[] a) {\n%s\n} }"


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
@pytest.mark.parametrize(("source", "words"), C_ERRORS)
def test_gcc_and_clang(compiler, source, words):
    if not shutil.which(compiler):
        pytest.skip(f"{compiler} is not installed")
    command = [compiler, "-fsyntax-only", "-xc++", "-"]
    output = subprocess.run(command, input=source, capture_output=True, encoding="utf-8").stderr
    _, line, message = CPP.read_errors(output)[0]
    assert words in CPP.error_meaning(message, source, line), message


@pytest.mark.slow
def test_javac(needs, tmp_path):
    needs("A.java")
    lines = [f"class A{number} {{ {body} }}" for number, (body, _) in enumerate(JAVA_ERRORS)]
    (tmp_path / "A.java").write_text("\n".join(lines))
    command = ["javac", "-J-Duser.language=en", "-XDshould-stop.ifError=FLOW", "A.java"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr
    found = {line: JAVA.error_meaning(text, "", line) for _, line, text in JAVA.read_errors(output)}
    assert [words for n, (_, words) in enumerate(JAVA_ERRORS, 1) if words not in found[n]] == []


@pytest.mark.parametrize(
    ("file", "source", "words"),
    [
        ("a.py", "if 1:\n        a = 1\n\tb = 2", "line 3 is 1 tab, and that of line 2 is 8"),
        ("a.py", "input(); input()", "no line is left"),
        ("a.py", "print({}[int(input())])", "The key `1234`"),
        ("a.c", "int main(void) { return m; }", "Nothing called `m`"),
        ("a.cpp", "#include <vector>\nint main() { std::vector<int>().at(0); }", "out of range"),
        ("A.java", MAIN % "int n = 1", "needs a `;`"),
        ("A.java", MAIN % "new java.util.ArrayList<String>().get(0);", "out of range"),
    ],
)
def test_a_program_gets_the_sentence(file, source, words, run_program):
    assert words in run_program({file: source}).checks[0].meaning


@pytest.mark.parametrize(
    ("file", "source"),
    [
        ("a.py", "if input(): raise KeyError(1)"),
        ("A.java", MAIN % "var e = new NullPointerException();\nthrow e;"),
        ("a.cpp", '#include <stdexcept>\nint main() { throw std::out_of_range("empty"); }'),
    ],
)
def test_what_a_program_throws_itself_gets_none(file, source, run_program):
    check = run_program({file: source}).checks[0]
    assert (check.status, check.meaning) == ("error", "")
