import json
import subprocess
import sys

import pytest
from machines import UNCONFINED

RIGHT, WRONG = "def double(n): return n + n", "def double(n): return n * n"


@pytest.fixture
def run(tmp_path, write_files, command):
    files = {
        "doubling/solution.py": 'def double(n):\n    """Return twice n."""\n    return 2 * n',
        "doubling/judges.py": """
            from grader import Wrong
            def twice(case, answer):
                if 1 / (answer + 1) and answer != case.answer:
                    raise Wrong("that is not twice n")
        """,
        "doubling/checks.py": """
            from hypothesis import strategies as st
            from grader import Check, Function
            from . import judges, solution
            checks = [Check("any", "Doubles", draws=st.integers(0), count=9)]
            functions = [Function(solution.double, checks, judge=judges.twice)]
        """,
        "right.py": RIGHT,
        "wrong.py": WRONG,
        "trips_the_judge.py": "def double(n): return -1",
    }
    write_files(tmp_path, files)
    return lambda *args, **options: command(*args, cwd=tmp_path, **options)


@pytest.mark.parametrize(
    ("file", "code"), [("right.py", 0), ("wrong.py", 1), ("trips_the_judge.py", 3)]
)
def test_exit_codes_and_plain_text_when_piped(run, file, code):
    done = run("check", "doubling", file)
    assert done.returncode == code
    assert "\x1b" not in done.stdout
    assert ("judges.py, line 4" in done.stderr) == (code == 3)


def test_one_run_writes_several_formats(run, tmp_path):
    done = run(
        "check", "doubling", "wrong.py", "--format=json", "--format=text=out/a.txt", "--html=a.html"
    )
    result = json.loads(done.stdout)
    assert [result[key] for key in ("schema", "assignment", "student", "score")] == [
        1,
        "doubling",
        "wrong",
        0,
    ]
    assert result["checks"][0]["counterexample"]["call"] == "double(1)"
    assert "grader check doubling wrong.py --only double" in (tmp_path / "out/a.txt").read_text()
    assert "double(1)" in (tmp_path / "a.html").read_text()


@pytest.mark.slow
def test_a_random_seed_is_told(run):
    done = run("check", "doubling", "right.py", "--seed", "random")
    assert (done.returncode, "drawing with --seed " in done.stderr) == (0, True)


def test_an_assignment_without_a_handout_is_shown_by_its_model(run):
    shown = run("show", "doubling").stdout
    assert 'def double(n):\n    """Return twice n."""\n    raise NotImplementedError' in shown
    assert "| `double.any` | Doubles | 100 |" in shown
    assert "Graded in this course" not in shown


def test_a_courses_handout_says_which_functions_it_grades(run, tmp_path):
    (tmp_path / "week.yaml").write_text("extends: doubling\nfunctions: [double]\n")
    title, notice, *_ = run("show", "week.yaml").stdout.split("\n\n")
    assert title.startswith("# ")
    assert notice.startswith("> **Graded in this course: `double`.**")


@pytest.mark.parametrize(
    ("course", "args", "words"),
    [
        ("", ["knapsak", "right.py"], "did you mean 'knapsack'?"),
        ("", ["doubling", "nowhere.py"], "nowhere.py does not exist"),
        ("", ["doubling", "right.py", "--format", "jsn"], "did you mean 'json'?"),
        ("", ["absent.yaml", "right.py"], "absent.yaml does not exist"),
        ("extends: [doubling", ["course.yaml", "right.py"], "line 1: not valid YAML"),
        (
            "extends: doubling\nlimits:\n\tseconds: 2",
            ["course.yaml", "right.py"],
            "indent with spaces",
        ),
        (
            "extends: doubling\nlimts: {}",
            ["course.yaml", "right.py"],
            "line 2: unknown key 'limts'",
        ),
        (
            "extends: doubling\nlimits:\n  seconds: 2s",
            ["course.yaml", "right.py"],
            "line 3: limits.seconds must be a number",
        ),
        ("extends: doubling\nseed: 1\nseed: 2", ["course.yaml", "right.py"], "seed is given twice"),
        (
            "extends: doubling\nallowed_packages: [numpi]",
            ["course.yaml", "right.py"],
            "nothing installed",
        ),
        ("title: Week 1", ["course.yaml", "right.py"], "extends is missing"),
    ],
)
def test_bad_input_gets_one_line(run, tmp_path, course, args, words):
    (tmp_path / "course.yaml").write_text(course)
    done = run("check", *args)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert words in done.stderr


@pytest.mark.slow
def test_without_confinement_check_says_so_and_grade_stops(run, tmp_path, write_files):
    spawn = UNCONFINED
    checked = run("check", "doubling", "right.py", env=spawn)
    assert (checked.returncode, checked.stderr.count("\n")) == (0, 1)
    assert "unconfined" in checked.stderr
    assert "MISSING  a submission can use the network" in run("doctor", env=spawn).stdout
    write_files(tmp_path / "class", {"a.py": RIGHT})
    refused = run("grade", "doubling", "class", "--out", "out", env=spawn)
    assert (refused.returncode, "Linux container" in refused.stderr) == (2, True)
    assert (
        run("grade", "doubling", "class", "--out", "out", "--unconfined", env=spawn).returncode == 0
    )
    result = json.loads((tmp_path / "out/results/a.json").read_bytes())
    assert (result["score"], result["confinement"]) == (100, [])


@pytest.mark.slow
def test_watch_grades_again_on_save(run, tmp_path):
    arguments = [sys.executable, "-m", "grader", "check", "doubling", "wrong.py", "--watch"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(arguments, cwd=tmp_path, text=True, **pipes) as watching:
        try:
            first = "".join(
                iter(lambda: next(watching.stdout), "Watching for changes. Ctrl-C stops.\n")
            )
            (tmp_path / "saved").write_text(RIGHT)
            (tmp_path / "saved").replace(tmp_path / "wrong.py")  # As editors do.
            second = next(line for line in watching.stdout if "Score" in line)
        finally:
            watching.kill()
    assert ("Score: 0 / 100" in first, "100 / 100" in second) == (True, True)


def test_a_students_folder_cannot_stand_in_for_an_installed_assignment(run, tmp_path):
    (tmp_path / "doubling").rename(tmp_path / "knapsack")
    by_name = run("show", "knapsack")
    assert ("best_value" in by_name.stdout, "write ./knapsack" in by_name.stderr) == (True, True)
    assert "double" in run("show", "./knapsack").stdout


def test_errors_are_in_the_same_encoding_as_reports(run):
    as_on_windows = {"PYTHONIOENCODING": "cp1252"}
    assert "año.py does not exist" in run("check", "doubling", "año.py", env=as_on_windows).stderr


@pytest.mark.slow
def test_a_fault_on_a_hidden_case_shows_the_case_only_on_release(command, package, tmp_path):
    validator = "import sys; n = open(sys.argv[1]).read(); sys.exit(42 if n[0] == '1' else n)"
    folder = package(
        {
            "problem.yaml": "validation: custom\nlimits: {time_limit: 5}",
            "output_validators/v/v.py": validator,
        }
    )
    (tmp_path / "work.py").write_text("print(2468)")
    for options, is_shown in (((), False), (("--release",), True)):
        done = command("check", folder, tmp_path / "work.py", *options)
        assert (done.returncode, "4321" in done.stdout + done.stderr) == (3, is_shown)
