import pytest
from grader_plugins.programs.choosing import program_in

from grader import read_submission, submission_from
from grader._model.submission import Ungradable

MAIN = b"int main() {}"


def chosen(files, **options):
    code, rivals = program_in(submission_from("sample", files), "sums", **options)
    return code.language, code.main, rivals


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"x.C": MAIN}, ("cpp", "x.C", [])),
        ({"X.JAVA": b"class X {}"}, ("java", "X.JAVA", [])),
        ({"a.c": b"// int main() {}\nint f;", "b.c": MAIN}, ("c", "b.c", [])),
        ({"old.c": MAIN + b";", "sums.c": MAIN}, ("c", "sums.c", ["old.c"])),
        ({"sums.py": b"n = 0\r\n", "mine.cpp": MAIN}, ("cpp", "mine.cpp", [])),
        ({"tree.py": b"x = 1", "go.py": b"import tree"}, ("python", "go.py", [])),
    ],
)
def test_the_language_and_the_main_file_follow_from_the_files(files, expected):
    assert chosen(files, starters=["n = 0\n"]) == expected


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a.c": MAIN, "b.c": MAIN + b";"}, "several files"),
        ({"a.rs": b"fn main() {}"}, "no program in C or Java, only a.rs"),
        ({"a.py": b"print(1)"}, "allows only C or Java"),
        ({"a.c": b"\x7fELF\0\0\x01\x80\0"}, "not plain text"),
        ({"a.c": b"\n"}, "holds no code"),
        ({f"{n}.c": b" " * 900_000 for n in range(3)}, "more than 2 MB"),
    ],
)
def test_what_cannot_be_graded_is_explained(files, words):
    with pytest.raises(Ungradable, match=words):
        chosen(files, allowed=["c", "java"])


def test_a_file_brings_along_those_that_it_names(tmp_path, write_files):
    files = {
        "a.cpp": '#include "heap.h"',
        "heap.h": "",
        "heap.cpp": "",
        "ben.cpp": "",
        "heap.py": "",
    }
    found = read_submission(write_files(tmp_path, files) / "a.cpp")
    assert sorted(found.files) == ["a.cpp", "heap.cpp", "heap.h"]


def test_other_languages_are_not_work_on_python_functions(doubling):
    from grader import grade, load_suite

    files = {f"{n}.java": b"class A {}" for n in range(250)}
    files["src/doubling.py"] = b"double = lambda n: 2 * n"
    assert grade(load_suite(doubling), submission_from("sample", files)).score == 100


@pytest.mark.parametrize(
    ("files", "words"),
    [({}, "the submission is empty: hand in a program in C"), ({"a.zip": b"PK"}, "is damaged")],
)
def test_a_submission_with_nothing_to_read_says_why(files, words):
    with pytest.raises(Ungradable, match=words):
        chosen(files, allowed=["c"])
