"""The files that a package includes."""

import subprocess
import zipfile

import pytest

from grader import InputError

JAVA = "public class A { public static void main(String[] a) throws Exception { %s } }"
PRINTS = "System.out.println(%s * new java.util.Scanner(System.in).nextInt());"


def test_a_driver_may_have_any_name(package, run_program):
    driver = (
        '#include <cstdio>\nint f(int);\nint main() { int n; scanf("%d", &n); printf("%d", f(n)); }'
    )
    task = package({"include/cpp/grader.cpp": driver})
    assert run_program({"f.cpp": "int f(int n) { return 2 * n; }"}, task).score == 100


@pytest.mark.parametrize(
    ("file", "source"),
    [
        ("a.py", "print(open('table.bin', 'rb').read()[2] * int(input()))"),
        ("src/a.py", "print(int(open('two.txt').read()) * int(input()))"),
        (
            "A.java",
            JAVA % (PRINTS % 'new java.util.Scanner(new java.io.File("two.txt")).nextInt()'),
        ),
    ],
)
def test_data_is_there_byte_for_byte(package, run_program, file, source):
    task = package({"include/default/two.txt": "2"})
    (task / "include/default/table.bin").write_bytes(b"\0\r\2\xff")
    result = run_program({file: source}, task)
    assert (result.score, result.flags) == (100, ())


@pytest.mark.slow
def test_a_jar_is_on_the_class_path(package, run_program, needs, tmp_path):
    needs("A.java")
    (tmp_path / "Two.java").write_text("public class Two { public static int get() { return 2; } }")
    subprocess.run(["javac", "Two.java"], cwd=tmp_path, check=True)
    task = package({"include/java/notes.txt": "The library is in two.jar."})
    with zipfile.ZipFile(task / "include/java/two.jar", "w") as jar:
        jar.write(tmp_path / "Two.class", "Two.class")
    assert run_program({"A.java": JAVA % (PRINTS % "Two.get()")}, task).score == 100


@pytest.mark.parametrize(
    "name", ["include/cpp/libtwo.a", "include/java/lib/two.jar", "include/a.h"]
)
def test_what_would_not_be_used_is_refused(package, run_program, name):
    with pytest.raises(InputError, match=name.rpartition("/")[2]):
        run_program({"a.py": "1"}, package({name: "x"}))
