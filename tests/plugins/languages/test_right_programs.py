"""Right programs, written in the ways that students write them. Each must get full marks."""

import sys

import pytest

C_MAIN = '#include <stdio.h>\n%s\nint main(void) { int n; scanf("%%d", &n); printf("%%d\\n", %s); }'
JAVA_BODY = "System.out.println(%s * new java.util.Scanner(System.in).nextInt());"
JAVA_MAIN = "public static void main(String[] args) throws Exception { %s }"
JAVA = JAVA_MAIN % (JAVA_BODY % 2)

PYTHON = {
    "buffer": "import sys\nsys.stdout.buffer.write(b'%d' % (2 * int(sys.stdin.buffer.read())))",
    "open_0": "print(2 * int(open(0).read()))",
    "dev_stdin": "print(2 * int(open('/dev/stdin').read()))",
    "size_of_input": "import os\nprint(2 * int(os.read(0, os.fstat(0).st_size)))",
    "unflushed_file": "out = open(1, 'w')\nout.write(str(2 * int(input())))",
    "exit_handler": "import atexit\natexit.register(print, 2 * int(input()))",
    "exits": "print(2 * int(input()))\nexit()\n1 / 0",
    "guarded": "if __name__ == '__main__':\n    print(2 * int(input()))",
    "dataclass": "import dataclasses\n@dataclasses.dataclass\nclass A: n: 'int'\n"
    "print(2 * A(int(input())).n)",
    "noisy": "import sys\nsys.stderr.write('x' * 3_000_000)\nprint(2 * int(input()))",
    "crlf_output": "print(2 * int(input()), end='\\r\\n')",
    "deep_in_a_thread": """
        import resource, sys, threading
        sys.setrecursionlimit(10**6)
        resource.setrlimit(resource.RLIMIT_STACK, (-1, -1))
        threading.stack_size(2**27)
        depth = lambda n: n and 1 + depth(n - 1)
        threading.Thread(target=lambda: print(int(input()) * depth(400_000) // 200_000)).start()
    """,
}
PROGRAMS = {
    **{name: {"a.py": text} for name, text in PYTHON.items()},
    "python_module": {
        "run.py": "import lib\nprint(lib.f(int(input())))",
        "lib-1.py": "f = (2).__mul__",
    },
    "named_like_a_module": {"heapq.py": "from random import *\nprint(2 * int(input()))"},
    "latin_1": {"a.py": b"# coding: latin-1\nprint(2 * int(input()) * len('\xe9'))"},
    "c_saved_by_notepad": {
        "A (1).c.txt": (C_MAIN % ("", "2 * n")).replace("\n", "\r\n").encode("utf-16")
    },
    "c_deep": {
        "a.c": C_MAIN
        % (
            "int f(int n) { volatile int a[8] = {1}; return n ? f(n - 1) + a[0] : 0; }",
            "f(2000000) / 1000000 * n",
        )
    },
    "c_several_files": {
        "src/main.c": C_MAIN % ('#include "twice.h"', "twice(n)"),
        "src/twice.c": "int twice(int n) { return 2 * n; }",
        "include/twice.h": "int twice(int);",
        "src/test_twice.c": "int main(void) { return 1; }",
    },
    "c_beside_a_broken_draft": {"a.c": C_MAIN % ("", "2 * n"), "draft.c": "int twice( {"},
    "cpp_with_a_name_that_20_takes": {
        "a.cpp": "#include <bits/stdc++.h>\nusing namespace std;\nint numbers[1];\n"
        "int main() { cin >> numbers[0]; thread([] { cout << 2 * numbers[0]; }).join(); }"
    },
    "c_with_local_input": {"a.c": C_MAIN % ("#ifndef ONLINE_JUDGE\n#error\n#endif", "2 * n")},
    "cpp_20": {"a.cpp": C_MAIN % ("consteval int two() { return 2; }", "two() * n")},
    "java_in_a_misnamed_file": {"ana_17.java": f"// Zoë's\npublic class Solution {{ {JAVA} }}"},
    "java_packages": {
        "src/App.java": "package a.b; import a.Two;\nclass Other {}\n"
        f"class App {{ static class Start {{ {JAVA_MAIN % (JAVA_BODY % 'Two.VALUE')} }} }}",
        "src/Two.java": "package a; public class Two {"
        f" public static int VALUE = 2; {JAVA_MAIN % ''} }}",
    },
    "java_deep_and_large": {
        "Main.java": "public class Main { static int f(int n) { return n == 0 ? 0 : 1 + f(n - 1); }"
        + JAVA_MAIN
        % (
            "int[] a = new int[45_000_000];"
            'Thread t = new Thread(null, () -> { %s }, "", 1 << 27); t.start();'
            % (JAVA_BODY % "(a[9] + f(500_000) / 250_000)")
        )
        + "}"
    },
}
LINUX_ONLY = {
    "dev_stdin": "/dev/stdin",
    "deep_in_a_thread": "an unlimited stack",
    "cpp_with_a_name_that_20_takes": "GCC's bits/stdc++.h",
}


@pytest.mark.slow
@pytest.mark.parametrize("name", PROGRAMS)
def test_a_right_program_gets_full_marks(name, run_program):
    if name in LINUX_ONLY and sys.platform != "linux":
        pytest.skip(f"needs {LINUX_ONLY[name]}")
    result = run_program(PROGRAMS[name])
    assert (result.score, result.flags) == (100, ()), result.checks[0].message


def test_java_is_not_charged_for_starting(run_program):
    result = run_program({"Main.java": f"class Main {{ {JAVA} }}"}, languages={"java": 0.001})
    assert result.score == 100


@pytest.mark.slow
def test_a_large_output_is_judged_whole(run_program, package):
    answer = "".join(f"{n}\n" for n in range(400_000))
    task = package(
        {"data/secret/1.ans": answer, "data/sample/1.in": None, "data/sample/1.ans": None}
    )
    source = "print(*range(%d), sep='\\n')"
    assert run_program({"a.py": source % 400_000}, task).score == 100
    assert run_program({"a.py": source % 399_999}, task).score == 0
