"""Programs that take arguments, read files and write them."""

import zipfile

import pytest
from machines import UNCONFINED

from grader import InputError, load_suite

CHECKS = """
from pathlib import Path
from hypothesis import strategies as st
from grader import Check, Program, Run
%s
functions = [Program("solution.py", [Check("all", "Is right", %s)], %s)]
"""
# Each multiplies the number in a named file by the given one, and prints its label and its input.
PYTHON = """\
import sys
n = int(open(sys.argv[1]).read()) * int(open("factor.txt").read())
open("out.txt", "w").write(f"total {n}\\n")
print(sys.argv[2], sys.stdin.read())
"""
RIGHT = {
    "a.py": PYTHON,
    "a.c": """#include <stdio.h>
        int main(int count, char **words) { int n, f; char line[99] = "";
            fscanf(fopen(words[1], "r"), "%d", &n); fscanf(fopen("factor.txt", "r"), "%d", &f);
            fprintf(fopen("draft", "a"), "total %d", n * f); rename("draft", "out.txt");
            scanf("%s", line); printf("%s %s", words[2], line); }""",
    "a.cpp": """#include <fstream>
        #include <iostream>
        int main(int count, char **words) { int n, f; std::string line; std::cin >> line;
            std::ifstream(words[1]) >> n; std::ifstream("factor.txt") >> f;
            std::ofstream("out.txt") << "total " << n * f; std::cout << words[2] << " " << line; }
        """,
    "A.java": """import java.nio.file.*;
        public class A {
            static int read(String name) throws Exception {
                return Integer.parseInt(Files.readString(Path.of(name))); }
            public static void main(String[] words) throws Exception {
                try (var out = new java.io.PrintWriter("draft")) {
                    out.println("total " + read(words[0]) * read("factor.txt")); }
                Files.copy(Path.of("draft"), Path.of("out.txt"));
                System.out.println(words[1] + " " + new String(System.in.readAllBytes())); } }""",
}
RUN = """Run("hi", arguments=["n.txt", "it's $é *"], files={"n.txt": "7"})"""
RUNS = f'examples=[{RUN}, Run(arguments=["d/m", "-c"], files={{"d/m": "123".zfill(30)}})]'
DRAWS = """count=15, draws=st.lists(st.just("1"), min_size=1, max_size=9).map(
    lambda digits: Run(arguments=["n.txt", "x"], files={"n.txt": "".join(digits)}))"""


@pytest.fixture
def task(tmp_path, write_files):
    def write(inputs=RUNS, options="writes='out.txt'", files=()):
        imports = "from . import judges" * ("judges.py" in files)
        usual = {"solution.py": PYTHON, "given_files/factor.txt": "3"}
        own = {"checks.py": CHECKS % (imports, inputs, options), **usual, **dict(files)}
        return write_files(tmp_path / "task", {k: v for k, v in own.items() if v is not None})

    return write


@pytest.mark.parametrize("file", RIGHT)
def test_each_language_reads_and_writes(task, run_program, file):
    result = run_program({file: RIGHT[file]}, task())
    assert (result.score, result.flags) == (100, ()), result.checks[0]


@pytest.mark.parametrize("file", RIGHT)
def test_each_language_does_so_where_nothing_forks(task, command, needs, tmp_path, file):
    needs(file)
    (tmp_path / file).write_text(RIGHT[file])
    done = command("check", task(), tmp_path / file, env=UNCONFINED)
    assert (done.returncode, "unconfined" in done.stderr) == (0, True), done.stdout


def test_python_may_look_beside_itself_and_leave_a_file_open_in_a_helper(task, run_program):
    helper = "out = open('out.txt', 'w')"
    main = PYTHON.replace('open("out.txt", "w")', "import helper; helper.out").replace(
        '"factor.txt"', '__file__.removesuffix("main.py") + "factor.txt"'
    )
    assert run_program({"main.py": main, "helper.py": helper}, task()).score == 100


def test_plain_inputs_are_stored_as_they_were(task):
    folder = task("examples=['1']", "", {"solution.py": "print(open('factor.txt').read())"})
    (case,) = load_suite(folder).stored.functions[0].checks[0].public
    assert (case.args, case.answer) == ('["1\\n"]', '"3\\n"')


def test_no_run_sees_what_another_was_given_or_wrote(task, run_program):
    lists = "import os; print(sorted(os.listdir()), open('factor.txt').read()); open('out', 'w')\n"
    inputs = "examples=[Run(files={'a': ''}), Run(files={'factor.txt': '4'}), 'a longer input' * 3]"
    folder = task(inputs, "writes='out'", {"solution.py": lists})
    answers = "".join(c.answer for c in load_suite(folder).stored.functions[0].checks[0].public)
    for seen in ("['a', 'factor.txt'] 3", "['factor.txt'] 4", "['factor.txt'] 3"):
        assert seen in answers
    spoils = lists + "open('factor.txt', 'w').write('9'); open('left', 'w')"
    assert run_program({"a.py": spoils}, folder).score == 100
    assert (folder / "given_files/factor.txt").read_text() == "3"


def test_a_file_from_a_path_keeps_its_bytes_unless_it_is_text(task):
    inputs = "examples=[Run(files={'a': Path('a.bin'), 'b': Path('b.txt')})]"
    folder = task(inputs, "", {"solution.py": "print([open(n, 'rb').read().hex() for n in 'ab'])"})
    (folder / "a.bin").write_bytes(b"\0\r\n\xff")
    (folder / "b.txt").write_bytes(b"a\r\n")
    assert (
        "['000d0aff', '610a']" in load_suite(folder).stored.functions[0].checks[0].public[0].answer
    )


@pytest.mark.parametrize(
    ("old", "new", "message", "hint"),
    [
        ('open("out.txt", "w").write', "print", "the program did not write the file out.txt", None),
        ("{n}", "{-n}", "line 1 of the file out.txt has '-21' where '21' was expected", None),
        ("{n}", "{n} 0", "line 1 of the file out.txt has '0' after the answer's end", None),
        (" {n}", "", "the file out.txt ends at line 1, before the expected '21'", None),
        ("total {n}", "", "the file out.txt is empty", None),
        ("total", "TOTAL", "of the file out.txt has 'TOTAL'", "letter_case"),
        ("print(", "print('Name:', ", "line 1 of the output has 'Name:'", "prints_a_prompt"),
    ],
)
def test_a_wrong_file_is_named(task, run_program, old, new, message, hint):
    result = run_program({"a.py": PYTHON.replace(old, new)}, task())
    check = result.checks[0]
    assert (check.status, check.diagnosis and check.diagnosis.id) == ("wrong", hint)
    assert message in check.message
    assert (check.pointers, result.flags) == ((), ())  # It is meant to open files.


def test_files_are_compared_with_the_same_options(task, run_program):
    folder = task(options="writes=['out.txt'], tolerance=0.1, exact=True")
    assert run_program({"a.py": PYTHON.replace("{n}", "{n}.01")}, folder).score == 100
    check = run_program({"a.py": PYTHON.replace("{n}", " {n}")}, folder).checks[0]
    assert "the file out.txt has the spacing" in check.message


def test_a_report_shows_the_command_the_input_and_the_files(task, run_program):
    example = run_program({"a.py": PYTHON.replace("{n}", "0")}, task()).checks[0].counterexample
    assert example.call == (
        """./program n.txt 'it'"'"'s $é *'\n==> standard input <==\nhi\n==> n.txt <==\n7\n"""
    )
    assert example.got == "==> out.txt <==\ntotal 0\n"
    assert example.expected[slice(*example.differs_at[0])] == "21"


def test_opening_a_file_is_still_suspect_with_only_arguments(task, run_program):
    files = {"solution.py": "print(1)", "given_files/factor.txt": None}
    folder = task("examples=[Run(arguments=['a'])]", "", files)
    assert run_program({"a.py": "open('in.txt')"}, folder).checks[0].pointers[0].id == "opens_file"


def test_a_crash_is_flagged_only_if_the_files_were_right(task, run_program):
    folder = task(f"examples=[{RUN}]")
    sources = PYTHON + "exit(1)", PYTHON.replace("{n}", "") + "exit(1)"
    assert [len(run_program({"a.py": each}, folder).flags) for each in sources] == [1, 0]


@pytest.mark.slow
def test_a_drawn_run_is_shrunk_and_its_mistake_recognised(task, run_program, command):
    wrong = PYTHON.replace("{n}", "{n % 1000}")
    folder = task(DRAWS, files={"mistakes/wraps.py": f"# Keep every digit.\n{wrong}"})
    check = run_program({"a.py": wrong}, folder).checks[0]
    assert check.counterexample.call == "./program n.txt x\n==> n.txt <==\n1111\n"
    assert check.diagnosis.hint == "Keep every digit."
    done = command("audit", folder)
    assert done.returncode == 0, done.stdout


def test_the_checked_run_has_the_same_arguments_and_files(task, run_program):
    source = RIGHT["a.c"].replace(
        "fprintf(", "int few[2] = {0};\nfew[n * f] = 1;\nn = few[0]; fprintf("
    )
    (pointer,) = run_program({"a.c": source}, task()).checks[0].pointers
    assert (pointer.id, pointer.frame.code) == ("checked_run", "few[n * f] = 1;")


@pytest.mark.slow
def test_a_kit_grades_with_its_own_engine(task, command, tmp_path):
    kit = tmp_path / "kit"
    assert command("kit", task(), "--out", kit).returncode == 0
    assert (kit / "factor.txt").read_text() == "3"
    (kit / "factor.txt").write_text("4")  # That copy is for the student's own runs.
    (kit / "task.py").write_text(PYTHON)
    with zipfile.ZipFile(next(kit.rglob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "engine")
    engine = {"PYTHONPATH": str(tmp_path / "engine")}
    assert command("check", cwd=kit, env=engine).returncode == 0
    (kit / "task.py").write_text(PYTHON.replace("out.txt", "other.txt"))
    assert "did not write the file out.txt" in command("check", cwd=kit, env=engine).stdout


def test_a_judge_gets_the_arguments_and_the_files(task, run_program):
    judges = """
        from grader import Wrong
        def large(case, output):
            (text, arguments, files), (printed, written) = case.args, output
            assert (case.facts, case.answer[1]) == (2, {"out.txt": "total 21\\n"})
            if int(written["out.txt"].split()[1]) <= int(files[arguments[0]]):
                raise Wrong("it is too small")
    """
    options = "writes='out.txt', judge=judges.large, facts=lambda text, words, files: len(words)"
    folder = task(f"examples=[{RUN}]", options, {"judges.py": judges})
    sources = [PYTHON.replace("{n}", "8"), PYTHON.replace("{n}", "7"), "pass"]
    checks = [run_program({"a.py": source}, folder).checks[0] for source in sources]
    assert checks[0].status == "passed"
    assert checks[1].message == "it is too small"
    assert checks[2].message == "the program did not write the file out.txt"


@pytest.mark.parametrize(
    ("run", "options", "words"),
    [
        ("files={'/tmp/a': ''}", "", "'/tmp/a' cannot name a file"),
        ("files={'a/../../b': ''}", "", "cannot name a file"),
        (r"files={'a\0': ''}", "", "cannot name a file"),
        ("files={'a': 1}", "", "must be text"),
        ("files=['a']", "", "must map each file's name"),
        ("files={'factor.txt/a': ''}", "", "both a file and a folder"),
        ("arguments=[1]", "", "the argument 1 must be text"),
        ("arguments='-n 1'", "", "must be a list"),
        (r"arguments=['\0']", "", "holds a NUL"),
        ("arguments=['a'] * 9999", "", "over 10,000 characters"),
        ("", "writes='..'", "cannot name a file"),
        ("", "writes='a/b'", "cannot make folders"),
        ("", "writes=True", "must be a file's name"),
        ("arguments=['a']", "writes='b'", r"did not write b, on .* the arguments \['a'\]"),
    ],
)
def test_a_bad_declaration_is_refused(task, run, options, words):
    with pytest.raises(InputError, match=words):
        load_suite(task(f"examples=[Run({run})]", options, {"solution.py": "print(1)"}))


def test_given_code_is_still_refused(task):
    with pytest.raises(InputError, match="gets no given code"):
        load_suite(task(files={"given.py": ""}))
