"""What a student is told about a program that does not compile, or that crashes."""

import os
import shutil
import subprocess
import sys

import pytest

from grader import student_view

C = "#include <assert.h>\n#include <stdio.h>\nint a[4];\nint main(void) {\n%s\n}"
C = C.replace("{\n", '{ int n; scanf("%%d", &n);\n')
JAVA = "public class Sum {\n  public static void main(String[] args) {\n%s\n} }"


@pytest.mark.parametrize(
    ("file", "source", "line", "words"),
    [
        ("a.py", "n = 1\nprint(n", 2, "was never closed"),
        ("a.c", C % "return m;", 5, "undeclared"),
        (
            "a.cpp",
            "#include <set>\nstruct P {};\nint main() {\nstd::set<P>().insert(P()); }",
            4,
            "operator<",
        ),
        ("ana.java", JAVA % "int n = m;", 3, "cannot find symbol: variable m"),
    ],
)
def test_a_compile_error_is_shown_at_its_line(file, source, line, words, run_program):
    result = run_program({file: source})
    check = student_view(result).checks[0]
    assert (result.score, check.status) == (0, "error")
    assert (check.location.file, check.location.line) == (file, line)
    assert words in check.message


def test_later_errors_and_those_behind_hidden_checks_are_notes(run_program):
    result = run_program({"a.c": C % "x = 1;\ny = 2;"}, hidden=["program"])
    assert [note.partition(" does")[0] for note in student_view(result).notes] == [
        "line 5 of a.c",
        "line 6 of a.c",
        "it was compiled as C17, C23",
    ]


@pytest.mark.linux("GCC's messages and sanitisers")
def test_a_missing_function_is_named(run_program):
    result = run_program({"a.c": "int twice(int);\nint main(void) { return twice(1); }"})
    assert "undefined reference to `twice'" in result.checks[0].message


@pytest.mark.parametrize(
    ("file", "source", "status", "line", "words"),
    [
        ("a.c", C % 'printf("%d", n * 2000000);', "wrong", 5, "does not fit in the type `int`"),
        ("a.c", C % 'printf("%d", a[n / 300]);', "wrong", 5, "out of bounds"),
        ("a.c", C % "assert(n < 0);", "error", 5, "n < 0"),
        (
            "a.cpp",
            "#include <vector>\nint main() { std::vector<int> v;\nreturn v[3]; }",
            "error",
            3,
            "out of bounds",
        ),
        (
            "a.java",
            JAVA % "new Thread(() -> args[0].trim()).start();",
            "wrong",
            3,
            "ArrayIndexOutOfBounds",
        ),
    ],
)
@pytest.mark.linux("GCC's messages and sanitisers")
def test_a_checked_run_names_the_line(file, source, status, line, words, run_program):
    check = run_program({file: source}).checks[0]
    assert (check.status, check.location.line) == (status, line)
    assert words in check.pointers[0].text


@pytest.mark.linux("GCC's messages and sanitisers")
def test_like_checks_on_two_lines_are_told_apart(run_program):
    source = """#include <vector>
        int main(int n, char **) { std::vector<int> a(++n); int m = 0;
        for (int i = 0;; i = m) { int l = 2 * i + 1, r = 2 * i + 2;
            if (l < n && a[l] < a[m]) m = l;
            if (r <= n && a[r] < a[m]) m = r;
            if (m == i) return 0; } }"""
    assert run_program({"a.cpp": source}).checks[0].location.line == 5


@pytest.fixture(scope="module")
def brief(package):
    return package({"problem.yaml": "limits: {time_limit: 0.1}"})


@pytest.mark.slow
@pytest.mark.linux("GCC's messages and sanitisers")
@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("for (int i = 0; i < 4; i++) a[i] = n;\nfor (;;);", 6),
        (
            "while (n) {\nfor (int i = 0; i < 4; i++)\na[i] = n;\n"
            "for (int i = 0; i < 4; i++) a[i] = -n;\n}",
            5,
        ),
        ("do\nif (n) a[0] ^= 1;\nelse a[1] = 1;\nwhile (n);", 5),
        ("#define EVER for (;;)\n{ again: goto again; }", None),
        ("while (n > 0) n--;\nagain: goto again;", None),
    ],
)
def test_a_timeout_names_the_loop_that_it_stays_in(body, line, run_program, brief):
    check = run_program({"a.c": C % body}, brief).checks[0]
    assert check.status == "timeout"
    assert [(p.id, p.frame.line) for p in check.pointers] == ([("busy_loop", line)] if line else [])


def test_a_checked_run_never_changes_a_verdict(run_program):
    harmless = 'volatile int big = n * 2000000; printf("%d", 2 * n);'
    assert run_program({"a.c": C % harmless}).score == 100


@pytest.mark.parametrize(
    ("file", "source", "words"),
    [
        ("a.py", "def f():\n    return int('x')\nf()", "ValueError"),
        (
            "ana.java",
            'class A {\nstatic void f() { Integer.parseInt("x"); }\n'
            "public static void main(String[] a) { f(); } }",
            "NumberFormatException",
        ),
    ],
)
def test_an_exception_shows_only_the_students_frames(file, source, words, run_program):
    check = run_program({file: source}).checks[0]
    assert [(f.file, f.line) for f in check.counterexample.traceback] == [(file, 3), (file, 2)]
    assert (check.status, words in check.message) == ("error", True)


def test_a_right_answer_with_a_failing_exit_code_is_an_error(run_program):
    check = run_program({"a.py": "print(2 * int(input())); exit(3)"}).checks[0]
    assert (check.status, "code 3" in check.message) == ("error", True)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="the compiler here is a shell script")
@pytest.mark.parametrize("compiler", [None, "#!/bin/sh\nexit 1\n"], ids=["missing", "broken"])
def test_a_compiler_that_does_not_work_is_no_students_zero(compiler, package, command, tmp_path):
    (tmp_path / "a.c").write_text(C % 'printf("%d", 2 * n);')
    (tmp_path / "bin").mkdir()
    if compiler:
        (tmp_path / "bin/gcc").write_text(compiler)
        (tmp_path / "bin/gcc").chmod(0o755)
    bare = {"PATH": str(tmp_path / "bin")}
    done = command("check", package(), tmp_path / "a.c", env=bare)
    assert (done.returncode, "No score" in done.stdout) == (3, True)
    assert ("does not work here" if compiler else "needs gcc") in done.stderr
    assert "absent   c " in command("doctor", env=bare).stdout


PERL = """
from pathlib import Path
from grader import Language, Recipe, hookimpl

@hookimpl
def grader_languages():
    recipe = lambda sources, main, _: Recipe({main: main}, (PERL, f"./{main}"), reads=[Path(PERL)])
    return [Language("perl", "Perl", (".pl",), recipe, 'print "ok";')]
"""


@pytest.mark.skipif(not shutil.which("perl"), reason="perl is not installed")
def test_a_fifth_language_is_only_a_plugin(package, write_files, tmp_path):
    files = {
        "perl_plugin.py": f"PERL = {shutil.which('perl')!r}\n{PERL}",
        "perl_plugin-1.dist-info/METADATA": "Name: perl-plugin\nVersion: 1\n",
        "perl_plugin-1.dist-info/entry_points.txt": "[algograder]\nperl = perl_plugin\n",
        "work/a.pl": "print 2 * <STDIN>;",
    }
    write_files(tmp_path, files)
    arguments = [sys.executable, "-m", "grader", "check", package(), tmp_path / "work"]
    printed = subprocess.check_output(arguments, env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert b"Score: 100 / 100" in printed


def test_a_python_program_that_exits_with_a_code_has_no_line(run_program):
    check = run_program({"a.py": "raise SystemExit(3)"}).checks[0]
    assert (check.status, check.location, "3" in check.message) == ("error", None, True)


def test_a_file_that_cannot_be_saved_under_its_name_is_named(run_program):
    files = {"a.py": "import lib.b", "a.py/lib/b.py": ""}
    check = run_program(files).checks[0]
    assert "cannot be saved under that name" in check.message
