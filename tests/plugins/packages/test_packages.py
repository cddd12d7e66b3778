import re
import shutil
from pathlib import Path

import pytest
from grader_plugins.packages.authoring.audit import package_findings
from grader_plugins.packages.authoring.suite import stored_package

from grader import InputError, load_suite, student_view
from grader._assignments.finding import from_folder
from grader._pipeline.grade import graded

SUMS = Path(__file__).parents[2] / "samples/sums"
LIMIT = "limits: {time_limit: 5}\n"
CURRENT = f"problem_format_version: 2025-09\n{LIMIT}"
RIGHT = {"a.py": "print(2 * int(input()))"}


def right_below(bound):
    return {"a.py": f"n = int(input())\nprint(2 * n * (n < {bound} or n == 1234))"}


def groups(**numbers):
    files = {"data/secret/1.in": None, "data/secret/1.ans": None}
    for group, inputs in numbers.items():
        for n in inputs:
            files |= {
                f"data/secret/{group}/{n}.in": f"{n}",
                f"data/secret/{group}/{n}.ans": f"{2 * n}",
            }
    return files


@pytest.mark.slow
def test_the_audit_holds_each_submission_to_its_folder(command, needs, tmp_path):
    needs("a.c")
    copy = shutil.copytree(SUMS, tmp_path / "sums")
    (copy / "submissions/accepted/other.rs").write_text("fn main() {}")
    done = command("audit", copy)
    assert (done.returncode, done.stdout.count("  ok  "), done.stdout.count("skipped")) == (0, 5, 1)
    assert re.search(r"accepted, and used \d+% of the time limit", done.stdout)
    (copy / "submissions/wrong_answer/overflows.c").rename(copy / "submissions/run_time_error/a.c")
    shutil.rmtree(copy / "submissions/time_limit_exceeded")
    done = command("audit", copy)
    assert (done.returncode, "being judged: wrong answer" in done.stdout) == (1, True)


def test_samples_are_public_and_secret_data_is_hidden(run_program):
    result = run_program({"a.py": "print(2468)"})
    assert [(c.id, c.status, c.max_score) for c in result.checks] == [
        ("program.sample", "passed", 0),
        ("program.secret", "wrong", 100),
    ]
    assert result.checks[1].counterexample.call == "4321\n"
    assert "4321" not in repr(student_view(result)) and "8642" not in repr(student_view(result))


def test_failing_only_a_sample_earns_nothing(run_program):
    assert run_program({"a.py": "print(8642)"}).score == 0


def test_groups_score_alone_unless_one_requires_another(package, run_program):
    task = package(
        groups(a=[9], b=[1, 2, 7, 8], c=[3])
        | {
            "problem.yaml": f"{CURRENT}type: scoring",
            "data/secret/a/test_group.yaml": "max_score: 50",
            "data/secret/b/test_group.yaml": "max_score: 40\nscore_aggregation: sum",
            "data/secret/c/test_group.yaml": "max_score: 10\nrequire_pass: secret/a",
        }
    )
    assert [run_program(right_below(n), task).score for n in (5, 9, 10)] == [20, 40, 100]
    hog = {"a.py": "n = int(input())\nif n == 9: raise MemoryError\nprint(2 * n)"}
    assert run_program(hog, task).score == 40


@pytest.mark.parametrize(("on_reject", "score"), [("continue", 7), ("break", 0)])
def test_legacy_groups_inherit_their_rules(package, run_program, on_reject, score):
    task = package(
        groups(a=[1, 9], b=[2, 3])
        | {
            "problem.yaml": f"{LIMIT}type: scoring",
            "data/testdata.yaml": "grader_flags: ignore_sample\naccept_score: 7",
            "data/secret/testdata.yaml": f"on_reject: {on_reject}\ngrader_flags: always_accept",
            "data/secret/a/testdata.yaml": "grader_flags: min\naccept_score: 30",
            "data/secret/b/testdata.yaml": "grader_flags: min",
        }
    )
    result = run_program(right_below(5), task)
    assert (result.score, result.max_score) == (score, 37)


def test_flags_may_differ_by_group(package, run_program):
    task = package({"data/secret/testdata.yaml": "output_validator_flags: float_tolerance 1e-2"})
    result = run_program({"a.py": "n = int(input())\nprint(2 * n + (n > 2000))"}, task)
    assert result.score == 100
    assert run_program({"a.py": "print(2 * int(input()) + 1)"}, task).score == 0


VALIDATOR = """
import sys
given, answer, feedback, step = sys.argv[1:]
if int(input()) % int(step) == {{zero}}:
    exit(42)
open(feedback + "teammessage.txt", "w").write("that is odd")
open(feedback + "judgemessage.txt", "w").write("the answer was " + open(answer).read())
exit(43)
"""


def test_a_validator_decides_and_words_the_verdict(package, run_program):
    task = package(
        {
            "problem.yaml": f"{CURRENT}constants: {{zero: 0}}",
            "output_validator/check.py": VALIDATOR,
            "data/sample/test_group.yaml": "output_validator_args: [2]",
            "data/secret/test_group.yaml": "output_validator_args: [4]",
        }
    )
    assert run_program({"a.py": "print(8)"}, task).score == 100
    assert run_program(RIGHT, task).score == 0  # An answer file need not be a valid output.
    odd = run_program({"a.py": "print(7)"}, task)
    assert odd.checks[0].message.startswith("that is odd")
    assert "the answer was" in odd.flags[0] and "the answer was" not in repr(student_view(odd))
    assert run_program({"a.py": "print('x')"}, task).score is None


def test_included_files_replace_the_students(package, run_program):
    task = package({"include/python3/main.py": "from work import f\nprint(f(int(input())))"})
    assert run_program({"work.py": "def f(n): return 2 * n"}, task).score == 100


@pytest.mark.slow
def test_the_limit_comes_from_the_accepted_solutions(package, needs):
    needs("a.c")
    burn = "import time\nwhile time.process_time() < 0.2: pass\n"
    files = {
        "problem.yaml": "limits: {time_multiplier: 200}",
        "submissions/accepted/a.py": burn + RIGHT["a.py"],
        "submissions/accepted/old.py": "#!/usr/bin/python2\nprint 2 * input()",
        "submissions/accepted/a.c": 'int main() { int n; scanf("%d", &n); printf("%d", 2 * n); }',
    }
    (function,) = load_suite(package(files)).stored.functions
    assert list(function.paces) == ["python"]  # Which has a longer one of its own.
    assert function.checks[0].seconds % 1 == 0


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"problem.yaml": "validation: custom interactive"}, "line 1: the kind interactive is not"),
        ({"problem.yaml": f"{CURRENT}type: [scoring, multi-pass]"}, "multi-pass is not supported"),
        ({"data/secret/testdata.yaml": "grading: custom"}, "a custom grader is not supported"),
        ({"problem.yaml": "problem_format_version: 2031-01"}, "version 2031-01"),
        ({"problem.yaml": "limits: {memory: lots}"}, "limits.memory must be a whole number"),
        ({"problem.yaml": "validator_flags: float_tolerence 1"}, "did you mean 'float_tolerance'"),
        ({"problem.yaml": "validation: custom"}, "has no validator"),
        ({"problem.yaml": ""}, "set limits.time_limit"),
        ({"data/secret/1.ans": None}, "has no answer"),
        ({"data/secret/1.in": None}, "has no test case"),
    ],
)
def test_what_cannot_be_graded_is_refused(package, changes, words):
    with pytest.raises(InputError, match=words):
        load_suite(package(changes))


def test_links_may_not_lead_out_of_the_package(package, tmp_path):
    task = package()
    (task / "data/secret/2.in").symlink_to("../sample/1.in")
    (task / "data/secret/2.ans").symlink_to("../sample/1.ans")
    assert len(load_suite(task).stored.functions[0].checks[1].public) == 2
    (tmp_path / "outside").write_text("1")
    (task / "data/sample/3.in").symlink_to(tmp_path / "outside")
    with pytest.raises(InputError, match="not a file of the package"):
        load_suite(task)


def test_an_edit_to_the_data_is_noticed(package, run_program):
    task = package()
    assert run_program(RIGHT, task).score == 100
    (task / "data/secret/1.ans").write_text("0")
    assert run_program(RIGHT, task).score == 0


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"languages": ["jav"]}, "did you mean 'java'"),
        ({"forbidden": ["heapq"]}, "cannot be enforced"),
    ],
)
def test_a_courses_mistakes_are_refused(run_program, keys, words):
    with pytest.raises(InputError, match=words):
        run_program(RIGHT, **keys)


def test_a_course_chooses_languages_and_scales_their_time(run_program):
    assert "allows only C++" in run_program(RIGHT, languages=["C++"]).checks[0].message
    usual, scaled = (run_program(RIGHT, languages={"python": n}).checks[0] for n in (1, 3))
    assert scaled.cpu_limit == pytest.approx(3 * usual.cpu_limit, rel=1e-3)


SCORED = {"problem.yaml": f"{CURRENT}type: scoring"}
LEGACY = {"problem.yaml": f"{LIMIT}type: scoring"}
GROUP = "data/secret/a/test_group.yaml"
CUSTOM = {"problem.yaml": CURRENT}


def stored(folder):
    """Build it in this process, which saves starting one. Gives the program, and warnings."""
    return stored_package(from_folder(folder))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"problem.yaml": "allow_file_writing: true"}, "line 1: a program that writes files"),
        ({"problem.yaml": "grading: {objective: min}"}, "as low as possible is not supported"),
        ({"problem.yaml": "languages: [cobol]"}, "none of its languages is installed"),
        ({"data/secret/1.yaml": "args: [-v]"}, "1.in: a case with arguments or files"),
        ({"data/secret/1.files/a.txt": ""}, "1.in: a case with arguments or files"),
        ({"problem.yaml": "validator_flags: float_tolerance"}, "such as 1e-6, not ''"),
        ({"problem.yaml": "validator_flags: float_tolerance -1"}, "such as 1e-6, not '-1'"),
        ({"data/secret/" + "a/" * 9 + "1.in": ""}, "over 10 folders deep"),
        ({"problem.yaml": "", ".timelimit": "2 s"}, "must hold only a number of seconds"),
        ({"problem.yaml": "", "domjudge-problem.ini": "color=red"}, "states no time limit"),
        (
            {"problem.yaml": "", "submissions/accepted/a.py": "print(0)"},
            "accepted/a.py does not count towards the time limit: it fails on sample/1",
        ),
        (CUSTOM | {"output_validator/run": ""}, "a validator with a build or run script"),
        (CUSTOM | {"output_validator/check.rs": "fn"}, "cannot be used as a validator"),
        (SCORED | groups(a=[1]) | {GROUP: ""}, "a group with no max_score"),
        (SCORED | groups(a=[1]) | {GROUP: "max_score: unbounded"}, "a group with no max_score"),
        (SCORED | groups(a=[1]) | {GROUP: "max_score: -1"}, "from 0 to 1,000,000, not -1"),
        (SCORED | groups(a=[1], b=[2]) | {GROUP: "max_score: 9"}, "2.in is in no group"),
        (
            SCORED | groups(a=[1]) | {GROUP: "max_score: 9\nrequire_pass: secret/a"},
            "require_pass names a, which is no earlier group",
        ),
        (SCORED | {"data/secret/test_group.yaml": "score_aggregation: avg"}, "or min, not 'avg'"),
        (
            SCORED | {"data/secret/test_group.yaml": "static_validation_score: 5"},
            "static validator",
        ),
        (LEGACY | {"data/secret/testdata.yaml": "grader_flags: max"}, "scores by max"),
        (LEGACY | {"data/secret/testdata.yaml": "reject_score: 1"}, "or by reject_score"),
    ],
)
def test_a_rule_that_cannot_be_followed_is_refused(package, changes, words):
    with pytest.raises(InputError, match=words):
        stored(package(changes))


@pytest.mark.parametrize(
    ("changes", "checks"),
    [
        (LEGACY, {"sample": (0, ()), "secret": (2, ("program.sample",))}),
        (
            LEGACY | {"data/testdata.yaml": "on_reject: continue\ngrader_flags: always_accept"},
            {"sample_1": (1, ()), "secret_1": (1, ())},
        ),
        (LEGACY | {"data/sample/1.in": None, "data/sample/1.ans": None}, {"secret": (1, ())}),
        (
            SCORED
            | groups(**{"a-b": [1], "a_b": [2]})
            | {
                "data/secret/a-b/test_group.yaml": "max_score: 30",
                "data/secret/a_b/test_group.yaml": "max_score: 70",
            },
            {"sample": (0, ()), "a_b": (30, ()), "a_b_": (70, ())},
        ),
    ],
)
def test_groups_become_checks_with_their_points_and_requirements(package, changes, checks):
    found = stored(package(changes))[0].checks
    assert {c.id.removeprefix("program."): (c.points, c.requires) for c in found} == checks


@pytest.mark.parametrize(
    ("file", "text"), [(".timelimit", "2.5\n"), ("domjudge-problem.ini", "a=b\ntimelimit='2.5'")]
)
def test_a_time_limit_may_be_stated_as_other_judges_do(package, file, text):
    function, _ = stored(package({"problem.yaml": "", file: text}))
    assert {check.seconds for check in function.checks} == {2.5}


def test_files_included_for_a_language_that_we_lack_are_not_the_default(package):
    task = package({"include/cobol/a.cob": "x", "include/default/b.txt": "y"})
    assert stored(task)[0].included_data == {"": {"b.txt": b"y"}}


def test_the_audit_follows_submissions_yaml(package):
    rules = """
        wrong_answer: {permitted: [AC, RTE], required: [RTE]}
        accepted/{low,other}*: {score: [10, 20]}
        accepted/pypy.py: {language: cobol}
    """
    files = {
        "wrong_answer/crashes.py": "1 / 0",
        "accepted/low.py": RIGHT["a.py"],
        "accepted/right.py": RIGHT["a.py"],
        "accepted/pypy.py": RIGHT["a.py"],
        "accepted/unparsed.py": "print(",
        "partially_accepted/full.py": RIGHT["a.py"],
        "drafts/a.py": RIGHT["a.py"],
        "submissions.yaml": rules,
    }
    task = package(SCORED | {f"submissions/{name}": text for name, text in files.items()})
    _, *lines = package_findings(load_suite(task), graded, margins=False)
    assert {line[0]: line[1].partition(":")[0] for line in lines if line.problem} == {
        "accepted/low.py": "does not get the score that is filed",
        "accepted/unparsed.py": "cannot be judged",
        "partially_accepted/full.py": "does not get the score that is filed",
    }
    assert [line[0] for line in lines if line.skipped] == ["accepted/pypy.py", "drafts/a.py"]
    assert len(lines) == 7


def test_the_audit_follows_rules_for_some_cases(package):
    rules = """
        wrong_answer/a.py:
            message: too low
            sample: {permitted: [AC]}
            secret/*: {permitted: [AC]}
            secret/big: {required: [WA]}
    """
    files = {"submissions/wrong_answer/a.py": "print(2468)", "submissions/submissions.yaml": rules}
    task = package(CUSTOM | files)
    _, _, *lines = package_findings(load_suite(task), graded, margins=False)
    assert [(line.text, line.problem) for line in lines] == [
        ("breaks its rule for secret/*, being judged: wrong answer", True),
        ("has a rule for secret/big, which matches no case", True),
        ("its message from the validator is not tested", False),
    ]


@pytest.mark.parametrize(
    ("validator", "words"),
    [
        ("import sys\nopen(sys.argv[3] + 'score.txt', 'w').close()\nexit(42)", "scores of its own"),
        ("exit(42", "does not compile"),
    ],
)
def test_a_validator_that_cannot_decide_gives_no_score(package, run_program, validator, words):
    result = run_program(RIGHT, package(CUSTOM | {"output_validator/check.py": validator}))
    assert result.score is None
    assert words in " ".join(result.flags)
