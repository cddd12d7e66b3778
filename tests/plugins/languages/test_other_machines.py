"""A program is graded as its author's machine would run it, or the cause is named and flagged."""

import os
import shutil
import subprocess

import pytest
from machines import UNCONFINED

from grader import InputError

C_MAIN = '%s\n#include <stdio.h>\nint main(void) { int n; scanf("%%d", &n); printf("%%d", %s); }'
TWICE = {
    "main.cpp": C_MAIN % ('#include "twice.h"', "twice(n)"),
    "twice.h": "int twice(int);",
    "twice.cpp": "int twice(int n) { return 2 * n; }",
}
JAVA = "System.out.println(2 * new java.util.Scanner(System.in).nextInt());"
OLD_C = """
    #include <stdio.h>
    #include <stdlib.h>
    int order(const int *a, const int *b) { return *a - *b; }
    main() { int n; scanf("%d", &n); qsort(&n, 1, sizeof n, order); printf("%d", twice(n)); }
    int twice(int n) { return 2 * n; }
"""
VISUAL_STUDIO = """
    #include "stdafx.h"
    #include <conio.h>
    #include <Windows.h>
    int _tmain(int argc, _TCHAR *argv[]) {
        char first[2]; int rest;
        scanf_s("%1s%d", first, 2, &rest);
        printf_s("%d", 2 * (1000 * (first[0] - '0') + rest));
        _getch();
        return 0;
    }
"""
RIGHT = {
    "a_scratch_file": TWICE | {"tempCodeRunnerFile.cpp": "return 2 * n;"},
    "a_copy": TWICE | {"twice - Copy.cpp": TWICE["twice.cpp"]},
    "a_draft_of_any_name": TWICE | {"second_try.cpp": TWICE["twice.cpp"]},
    "unit_tests": TWICE | {"tests/all.cpp": "#include <gtest/gtest.h>"},
    "a_header_in_another_case": {"main.cpp": TWICE["main.cpp"], "lib/Twice.h": TWICE["twice.cpp"]},
    "a_backslash": {
        "main.cpp": C_MAIN % (r'#include "lib\twice.h"', "twice(n)"),
        "lib/twice.h": TWICE["twice.cpp"],
    },
    "visual_studio": {
        "a.cpp": VISUAL_STUDIO,
        "stdafx.h": "#include <SDKDDKVer.h>\n#include <tchar.h>",
    },
    "void_main_in_c": {"a.c": (C_MAIN % ("", "2 * n")).replace("int main", "void main")},
    "void_main_in_cpp": {"a.cpp": (C_MAIN % ("", "2 * n")).replace("int main", "void main")},
    "cpp_23": {"a.cpp": C_MAIN % ("#include <string>", 'n << std::string("a").contains("a")')},
    "its_own_provisions": {
        "a.cpp": C_MAIN
        % (
            "typedef long long __int64;\nstruct Menu { void main() {} };\n"
            "#if __has_include(<windows.h>)\n#include <windows.h>\nDWORD d;\n#endif",
            "2 * n",
        )
    },
    "a_scratch_program": {"a.py": "print(2 * int(input()))", "tempCodeRunnerFile.py": "print(2)"},
    "a_backup_folder": TWICE | {"backup/twice.cpp": TWICE["twice.cpp"]},
    "a_helper_with_its_own_test": TWICE
    | {"twice.cpp": TWICE["twice.cpp"] + "\n#ifdef TEST\nint main() {}\n#endif"},
    "old_c": {"a.c": OLD_C},
    "py3": {"a.py3": "from aid import two\nprint(two * int(input()))", "aid.py3": "two = 2"},
}


@pytest.mark.parametrize("name", RIGHT)
def test_what_runs_at_home_runs_here(name, run_program):
    result = run_program(RIGHT[name])
    assert (result.score, result.flags) == (100, ()), result.checks[0].message


@pytest.mark.parametrize(
    ("file", "source", "words"),
    [
        ("a.c", C_MAIN % ("", '(freopen("out.txt", "w", stdout), 2 * n)'), "line 3 of a.c opens"),
        (
            "a.py",
            "# open('old.txt')\nprint(2 * int(open('in.txt').read()))",
            "line 2 of a.py opens",
        ),
        (
            "A.java",
            f"class A {{ public static void Main(String[] a) {{ {JAVA} }} }}",
            "no class has",
        ),
        ("a.c", C_MAIN.replace("; }", "; return 1; }") % ("", "2 * n"), "exited with the code 1"),
        ("a.py", "print(2 * int(input()))\ninput()", "EOFError"),
        ("a.py", "import msvcrt_of_another_system", "ModuleNotFoundError"),
    ],
)
def test_a_habit_that_cannot_work_is_named_and_flagged(run_program, file, source, words):
    result = run_program({file: source})
    assert result.score == 0
    assert any(words in flag for flag in result.flags), result.flags


@pytest.mark.parametrize("spare", ["attic/twice.h", "include/twice_v2.h"])
def test_two_versions_of_a_helper_are_named_and_flagged(run_program, spare):
    files = {"src/main.cpp": TWICE["main.cpp"], "include/twice.h": TWICE["twice.cpp"]}
    result = run_program(files | {spare: TWICE["twice.cpp"].replace("2", "3")})
    assert (result.score, spare in result.flags[0]) == (100, True)


@pytest.mark.slow
def test_a_missing_return_gets_its_line_however_it_ends(run_program):
    show = (
        '#include <cstdio>\nint show(int n) {\nfor (int i = 0; i < n; i++) if (i == 9) puts("");\n}'
    )
    check = run_program(
        {"a.cpp": C_MAIN % (show, "(show(n), 2 * n)")}, limits={"time_scale": 0.1}
    ).checks[0]
    assert "its end without a `return`" in check.pointers[0].text


def test_a_file_that_only_the_students_compiler_opens_is_not_blamed(run_program):
    local = '#ifndef ONLINE_JUDGE\nFILE *own = fopen("in.txt", "r");\n#endif'
    result = run_program({"a.cpp": C_MAIN % (local, "3 * n")})
    assert (result.score, result.flags, result.checks[0].pointers) == (0, (), ())


@pytest.mark.slow
def test_a_course_chooses_versions_and_flags(run_program):
    chosen = {"C++": {"version": "c++14", "flags": "-DTWO=2"}, "java": {"version": 11}}
    assert run_program({"a.cpp": C_MAIN % ("", "TWO * n")}, compilers=chosen).score == 100
    for files, built_as in (
        (RIGHT["cpp_23"], "C++14 -DTWO=2"),
        (
            {"A.java": "record A() { public static void main(String[] a) { " + JAVA + " } }"},
            "Java 11",
        ),
    ):
        result = run_program(files, compilers=chosen)
        assert (result.score, result.notes[-1]) == (0, f"it was compiled as {built_as}")
    strict = {"c": {"flags": ["-Wall", "-Werror"]}}
    assert run_program({"a.c": OLD_C}, compilers=strict).score == 0


@pytest.mark.parametrize(
    "compilers", [{"c": {"flags": "--no-such-flag"}}, {"java": {"version": 39}}]
)
def test_a_choice_that_this_machine_lacks_costs_no_student(run_program, compilers):
    files = {"a.c": OLD_C} if "c" in compilers else {"A.java": "class A {}"}
    assert run_program(files, compilers=compilers).score is None


@pytest.mark.parametrize(
    ("compilers", "words"),
    [
        ({"cpp": {"version": 19}}, "choose from 98, 11"),
        ({"python": {"version": 3}}, "no version or flags"),
        ({"rust": {}}, "no installed language"),
    ],
)
def test_an_impossible_choice_is_refused(run_program, compilers, words):
    with pytest.raises(InputError, match=words):
        run_program({"a.py": "1"}, compilers=compilers)


@pytest.mark.slow
def test_the_rerun_with_sanitisers_keeps_to_the_memory_limit(run_program):
    """With their padding, these nodes need over 256 MB. Only then would the bad index be found."""
    top = "#include <list>\nint a[1];"
    for nodes, is_found in ((1, True), (6_000_000, False)):
        source = C_MAIN % (top, f"(std::list<int>({nodes}).size() > 0 ? a[n / 1234] : 0)")
        check = run_program({"a.cpp": source}).checks[0]
        assert (check.status, bool(check.pointers)) == ("wrong", is_found)


def other_tools(variable):
    if not (folder := os.environ.get(variable)):
        pytest.skip(f"set {variable} to the folder that holds its programs")
    return f"{folder}{os.pathsep}{os.environ['PATH']}"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variable", "file", "source"),
    [
        ("ALGOGRADER_TEST_NEW_GCC", "a.c", OLD_C),
        ("ALGOGRADER_TEST_NEW_JDK", "a.java", f"public record P() {{}}\nvoid main() {{ {JAVA} }}"),
    ],
)
def test_a_newer_compiler_gives_the_same_grade(command, package, tmp_path, variable, file, source):
    (tmp_path / file).write_text(source)
    done = command("check", package(), tmp_path / file, env={"PATH": other_tools(variable)})
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.slow
@pytest.mark.posix("a shell script as the compiler")
def test_clangs_own_library_gets_gccs_header(command, package, tmp_path):
    clang = [shutil.which("clang++") or "false", "-stdlib=libc++"]
    if subprocess.run([*clang, "-fsyntax-only", "-xc++", "-"], input=b"#include <map>").returncode:
        pytest.skip("Clang with libc++ is not installed")
    (tmp_path / "g++").write_text(f'#!/bin/sh\nexec {" ".join(clang)} "$@"')
    (tmp_path / "g++").chmod(0o755)
    (tmp_path / "a.cpp").write_text(C_MAIN % ("#include <bits/stdc++.h>", "std::max(0, 2 * n)"))
    environment = {"PATH": f"{tmp_path}:{os.environ['PATH']}", **UNCONFINED}
    assert command("check", package(), tmp_path / "a.cpp", env=environment).returncode == 0
