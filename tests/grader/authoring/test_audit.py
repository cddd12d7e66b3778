import pytest

from grader import InputError, load_suite
from grader._authoring.audit.mutants import mutants
from grader._authoring.audit.verdicts import Audit
from grader._grading import outcomes
from grader._pipeline.grade import graded
from grader._support.machine import quiet_reading

SOUND = {
    "solution.py": "def size(n: int) -> int:\n    return abs(n)\n",
    "checks.py": """
        from grader import Check, Efficiency, Function
        from .solution import size

        def fresh(random, rounds=iter([[1], [-77]])):
            return next(rounds)

        functions = [Function(size, [
            Check("small", "Small", sweep=range(-3, 4), generate=fresh),
            Efficiency("large", "Large", examples=[10**9], seconds=0.1),
        ])]
    """,
    "mistakes/keeps_the_sign.py": '"""Mind the sign."""\ndef size(n): return n',
    "slow/counts.py": "def size(n): return sum(1 for _ in range(abs(n)))",
    "alternatives/larger.py": "def size(n): return max(n, -n)",
}
BURNS = "import time\ndef size(n):\n    end = time.process_time() + {} * (n == 10**9)\n"
BURNS += "    while time.process_time() < end: pass\n    return abs(n)"


@pytest.fixture
def problems(tmp_path, write_files):
    def audit(changes, **options):
        suite = load_suite(write_files(tmp_path / "sizes", SOUND | changes))
        findings = Audit(suite, graded, **options).findings()
        return [f"{finding.subject}: {finding.text}" for finding in findings if finding.problem]

    return audit


def test_a_sound_assignment_passes(problems):
    assert problems({}) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (
            {"alternatives/other.py": "def size(n): return -n"},
            "other.py: is right, but fails size.small",
        ),
        ({"starter.py": "def size(n): return abs(n)"}, "starter.py: earns 100 points"),
        ({"starter.py": "# Write it here."}, "starter.py: there is no top-level function"),
        ({"starter.py": ""}, "holds no code"),
        (
            {"mistakes/rare.py": '"""Rare."""\ndef size(n): return abs(n) + (n == 9)'},
            "rare.py: is not caught",
        ),
        (
            {"mistakes/rare.py": '"""Rare."""\ndef size(n): return abs(n) + (n == -77)'},
            "by no public case",
        ),
        (
            {"mistakes/twin.py": '"""Another hint."""\ndef size(n): return +n'},
            "answers like keeps_the_sign",
        ),
        ({"slow/quick.py": "def size(n): return abs(n)"}, "quick.py: is slow, but gets full marks"),
        ({"slow/wrong.py": "def size(n): return n"}, "wrong.py: is right, but fails size.small"),
        (
            {"judges.py": "from .solution import size"},
            "line 1: students get this file, but not solution",
        ),
        ({"figures.py": "def f():\n    import networkx"}, "line 2: a kit has no networkx"),
        ({"figures.py": "def size(case, answer): 1 / 0"}, "could not be drawn"),
    ],
)
def test_each_weakness_is_found(problems, changes, words):
    assert any(words in problem for problem in problems(changes))


@pytest.mark.parametrize("file", ["figures.py", "starter.py", "mistakes/_aid.py", "slow/_aid.py"])
def test_a_file_that_does_not_parse_is_named(problems, file):
    users = {
        name: f"{SOUND[name]}\nimport _aid"
        for name in ("mistakes/keeps_the_sign.py", "slow/counts.py")
    }
    helpers = {"mistakes/_aid.py": "", "slow/_aid.py": ""}
    with pytest.raises(InputError, match=f"{file}, line 1: SyntaxError"):
        problems(users | helpers | {file: "def f(:"})


@pytest.mark.slow
def test_a_course_that_uses_some_of_the_functions_can_be_audited(tmp_path, write_files, command):
    changes = {
        "solution.py": SOUND["solution.py"] + "def twice(n: int) -> int:\n    return 2 * n\n",
        "checks.py": SOUND["checks.py"].replace("import size", "import size, twice")
        + '    functions.append(Function(twice, [Check("small", "Small", sweep=range(3))]))',
    }
    write_files(tmp_path / "sizes", SOUND | changes)
    write_files(tmp_path, {"course.yaml": "extends: sizes\nfunctions: [twice]"})
    done = command("audit", "course.yaml", "--mutants", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "0 of 4 mutants survived" in done.stdout


def test_a_check_that_a_constant_passes_is_found(problems):
    checks = """
        from grader import Check, Function
        from .solution import size
        checks = [Check("a", "A", sweep=range(3)), Check("b", "B", sweep=range(-3, 0))]
        functions = [Function(size, checks)]
    """
    assert "constants: `return n` earns 50%, from size.a" in problems({"checks.py": checks})[0]


@pytest.mark.proof
@pytest.mark.parametrize(
    ("shelf", "share", "words"),
    [("alternatives", 0.6, "times within the limit"), ("slow", 1.7, "passes with 3 times")],
)
def test_a_thin_margin_is_found(problems, monkeypatch, shelf, share, words):
    monkeypatch.setattr(outcomes, "lasting_load", lambda: 1)  # No load slows this sample.
    changes = {f"{shelf}/near.py": BURNS.format(share * 0.1 * quiet_reading())}
    assert problems(changes) == []
    (problem,) = problems(changes, margins=True)
    assert words in problem


@pytest.mark.slow
def test_the_command_exits_with_1_and_shows_a_surviving_mutant(tmp_path, write_files, command):
    changes = {
        "alternatives/larger.py": "def size(n):\n    return -n if n < 0 else n",
        "slow/counts.py": "def size(n): return abs(n)",
        "checks.py": SOUND["checks.py"].replace(", generate=fresh", ""),
    }
    done = command("audit", write_files(tmp_path / "sizes", SOUND | changes), "--mutants")
    assert done.returncode == 1
    assert "-    return -n if n < 0 else n\n+    return -n if n <= 0 else n" in done.stdout
    assert "2 of 6 mutants survived" in done.stdout
    assert "but is wrong" not in done.stdout
    assert "Every case is public, so keep the points low, for: size" in done.stdout


def test_mutants_cover_comparisons_off_by_one_and_dropped_statements():
    bodies = {
        mutant.source.splitlines()[1].strip() for mutant in mutants("def f(n):\n    return n < 2")
    }
    assert bodies == {"pass", "return n <= 2", "return n > 2", "return n < 3", "return n < 1"}


@pytest.mark.slow
def test_a_new_assignment_passes_its_audit_and_is_never_overwritten(tmp_path, command):
    assert command("new", "pairs", cwd=tmp_path).returncode == 0
    done = command("audit", "pairs", cwd=tmp_path)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "The audit passed.")
    again = command("new", "pairs", cwd=tmp_path)
    assert (again.returncode, "already exists" in again.stderr) == (2, True)


def test_mutants_flip_a_truth_value_and_drop_a_not():
    sources = {mutant.source for mutant in mutants("a = True\nb = not a")}
    assert sources == {"a = False\nb = not a", "a = True\nb = a"}


def test_mutants_change_products_remainders_and_bit_masks():
    sources = {mutant.source for mutant in mutants("a = b * c % d & e")}
    assert sources == {"a = (b + c) % d & e", "a = b * c // d & e", "a = b * c % d | e"}


def test_a_mutant_divides_with_floats():
    assert {mutant.source for mutant in mutants("a = b // c")} == {"a = b / c", "a = b % c"}
