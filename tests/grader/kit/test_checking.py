import json
import shutil

import pytest

pytestmark = pytest.mark.slow


def verdicts(done):
    keys = ("id", "status", "score", "max_score", "message", "diagnosis")
    return [[check[key] for key in keys] for check in json.loads(done.stdout)["checks"]]


def test_the_students_python_has_no_answers(student, kit):
    absent = "reference_solutions grader_assignments grader.strategies grader._authoring hypothesis"
    script = f"import importlib.util as u; print(*filter(u.find_spec, '{absent}'.split()))"
    assert student(f'python -c "{script}"', kit).stdout == "\n"


def test_the_starter_fails_and_a_right_solution_gets_100(student, kit, right):
    done = student("grader check", kit)
    assert (done.returncode, "Score: 0 / 100" in done.stdout) == (1, True)
    (kit / "pairs.py").write_text(right)
    done = student("grader check --html report.html", kit)
    assert (done.returncode, "Score: 100 / 100" in done.stdout) == (0, True)
    assert "<html" in (kit / "report.html").read_text()


def test_verdicts_and_hints_are_the_instructors(student, instructor, kit, wrong):
    (kit / "pairs.py").write_text(wrong)
    theirs = verdicts(student("grader check --format json", kit))
    assert theirs == verdicts(instructor("check", "pairs", kit, "--format", "json"))
    assert theirs[0][-1]["id"] == "pairs_a_number_with_itself"


def test_only_the_students_own_files_are_read(student, kit, right, write_files):
    litter = ("venv/pyvenv.cfg", "venv/lib/pairs.py", ".venv/pairs.py")
    write_files(kit, dict.fromkeys(litter, right) | {"sub/folder/notes.txt": ""})
    result = json.loads(student("grader check --format json", kit / "sub/folder").stdout)
    assert (result["score"], result["notes"], [*result["sources"]]) == (0, [], ["pairs.py"])


def test_the_kits_tests_are_not_graded_when_the_work_is_gone(student, kit):
    (kit / "pairs.py").unlink()
    assert "there is no pairs.py, only the kit's own tests" in student("grader check", kit).stdout


@pytest.mark.parametrize("arguments", ["other.py", "pairs other.py"])
def test_a_file_can_be_named(arguments, student, kit, right):
    (kit / "other.py").write_text(right)
    assert student(f"grader check {arguments}", kit).returncode == 0


def test_the_suggested_command_runs(student, kit):
    first = student("grader check", kit).stdout
    assert student(first.rpartition("alone: ")[2], kit).stdout == first


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("grader check pair.py", "pair.py does not exist"),
        ("grader check queens pairs.py", "this kit is for pairs, not queens"),
        ("grader check --seed 3", "cannot draw new ones"),
        ("cd .. && grader check", "not in a kit"),
        ("sed -i '/schema/s/1/2/' .grader/kit.json && grader check", "from a later release"),
    ],
)
def test_a_mistake_gets_one_line(line, cause, student, kit):
    done = student(line, kit)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cause in done.stderr


def test_every_command_that_is_offered_works(student, kit):
    listed = student("grader --help", kit).stdout.partition("Commands:\n")[2].splitlines()
    assert [line.split()[0] for line in listed] == ["check", "doctor", "plugins"]
    done = student("grader plugins; grader doctor", kit)
    assert ("junit" in done.stdout, "a submission" in done.stdout, done.stderr) == (True, True, "")


def test_an_instructor_who_names_the_assignment_runs_nothing_of_a_clones(desk, instructor, kit):
    (kit / ".grader/judges.py").write_text("def adds_up(case, pair): pass")
    (kit / "pairs.py").write_text("def find_pair(numbers, target): return 0, 0")
    assert "Score: 0 / 100" in instructor("check", desk / "pairs", cwd=kit).stdout


@pytest.mark.proof
def test_a_checkout_with_windows_line_ends_and_no_fork(student, git, kit, right, tmp_path):
    (kit / "pairs.py").write_text(right)
    (tmp_path / "ignore").write_text("*.gz\n*.whl\n")  # As many people's own settings have.
    git("init", cwd=kit)
    git("-c", f"core.excludesFile={tmp_path / 'ignore'}", "add", ".", cwd=kit)
    git("commit", "-m", "Work", cwd=kit)
    git("clone", "-c", "core.autocrlf=true", kit, "clone", cwd=tmp_path)
    shutil.rmtree(kit)
    clone = tmp_path / "clone"
    assert b"\r\n" in (clone / ".grader/assignment.yaml").read_bytes()
    line = "pip install -q -r requirements.txt && grader check"
    assert student(line, clone, ALGOGRADER_WORKER="spawn").returncode == 0
