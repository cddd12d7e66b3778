import pytest

from grader import InputError, load_suite
from grader._assignments.suite_files import read_suite
from grader._authoring.cache.staleness import is_current
from grader._classroom.grading.remote_grader import files_of
from grader._model.suite import public_part

SOLUTION = "def half(n: int) -> int:\n    return 100 // (2 * n)\n"
HEAD = """
from hypothesis import strategies as st
from grader import Check, Function
from .solution import half
"""
GOOD = 'Check("some", "Halves", draws=st.integers(1, 10**6), count=9)'


@pytest.fixture
def build(tmp_path, write_files):
    def run(function=f"Function(half, [{GOOD}])", **files):
        files = {
            name.replace("__", "/").replace("_dot_", "."): text for name, text in files.items()
        }
        base = {"solution.py": SOLUTION, "checks.py": f"{HEAD}functions = [{function}]\n"}
        return load_suite(write_files(tmp_path / "halves", base | files))

    return run


JUDGE = "from grader import Wrong\ndef never(case, answer):\n    {}\n"
JUDGED = f'Function(half, [{GOOD}], judge=__import__(__package__ + ".judges").judges.never)'


@pytest.mark.slow
@pytest.mark.parametrize(
    ("function", "files", "words"),
    [
        (
            'Function(half, [Check("zero", "Zero", examples=[0])])',
            {},
            ["solution.py, line 2: ZeroDivisionError", "half(0) for half.zero", "mend the model"],
        ),
        (
            'Function(half, [Check("odd", "Odd", draws=st.fractions())])',
            {},
            ["checks.py: half.odd", "type Fraction", "use None, bools"],
        ),
        ('Function(half, [Check("none", "None")])', {}, ["half.none", "has no input"]),
        ('Function(half, [Check("a", "A", draws=st.integers)])', {}, ["half.a", "call it"]),
        ('Function(half, [Check("a", "A", drws=1)])', {}, ["checks.py, line 5", "drws"]),
        (f"Function(half, [{GOOD}, {GOOD}])", {}, ["half.some", "declared 2 times"]),
        (f"Function(half, [{GOOD}], in_place='m')", {}, ["in_place='m' is not a parameter"]),
        (f"Function(half, [{GOOD}], judge=lambda c, a: None)", {}, ["judges.py", "move it"]),
        (f"Function(divmod, [{GOOD}])", {}, ["divmod.some", "should be a tuple (x, y)"]),
        (
            'Function(half, [Check("a", "A", examples=[(1,)])])',
            {},
            ["half((1,))", "argument itself"],
        ),
        ('Function(half, [Check("a", "A", examples="12")])', {}, ["must be a list of inputs"]),
        ('Function(half, [Check("a", "A", sweep=iter(()), examples=[1])])', {}, ["used up"]),
        ("", {}, ["define `functions = "]),
        (
            JUDGED,
            {"judges_dot_py": JUDGE.format("raise Wrong('no')")},
            ["fails its own judge", "(no)"],
        ),
        (JUDGED, {"judges_dot_py": JUDGE.format("len(answer)")}, ["judges.py, line 3: TypeError"]),
        (
            JUDGED,
            {"judges_dot_py": JUDGE.format("return True")},
            ["a judge returns nothing", "refuse an answer; mend the judge"],
        ),
        (
            f"Function(half, [{GOOD}])",
            {"solution_dot_py": "def half(n) -> int:\n    return [n]"},
            ["expected an int", "annotation"],
        ),
        (
            f"Function(half, [{GOOD}])",
            {"mistakes__quiet_dot_py": "def half(n): return 0"},
            ["quiet.py has no hint"],
        ),
        (
            f"Function(half, [{GOOD}])",
            {"assignment_dot_yaml": "points:\n  half.sum: 5"},
            ["assignment.yaml, line 2", "did you mean 'half.some'"],
        ),
        (
            f"Function(half, [{GOOD}, Check('one', 'One', examples=[1])])",
            {"assignment_dot_yaml": "points:\n  half.some: 5"},
            ["points has nothing for half.one", "`half: N`"],
        ),
    ],
)
def test_an_authors_mistake_is_named_in_one_line(build, function, files, words):
    with pytest.raises(InputError) as caught:
        build(function, **files)
    assert "\n" not in str(caught.value)
    for word in words:
        assert word in str(caught.value)


@pytest.mark.slow
def test_the_same_folder_gives_the_same_cases_and_another_seed_adds_others(
    build, tmp_path, monkeypatch
):
    first = build().stored
    monkeypatch.setenv("ALGOGRADER_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    assert build(unrelated_dot_py="LIMIT = 777").stored.digest == first.digest
    other = load_suite(tmp_path / "halves", seed=5).stored
    assert other.digest != first.digest
    assert public_part(other).functions == public_part(first).functions
    assert sorted(path.name for path in tmp_path.iterdir()) == ["cache", "halves"]


@pytest.mark.slow
def test_a_damaged_cache_is_built_again_and_an_edit_is_noticed(build, tmp_path, monkeypatch):
    monkeypatch.setenv("ALGOGRADER_CACHE", str(tmp_path / "cache"))
    first = build().stored
    for piece in sorted((tmp_path / "cache/suites").iterdir()):
        piece.write_bytes(piece.read_bytes()[:50])
        assert build().stored == first
    assert build(solution_dot_py="def half(n): return n").stored.digest != first.digest


@pytest.mark.parametrize(
    ("file", "content", "reading"),
    [
        ("data/n.yaml", "{}", "int((HERE / 'data/n.yaml').read_text())"),
        ("cases.yaml", "{}", "int((HERE / 'cases.yaml').read_text())"),
        ("../beside.md", "{}", "int((HERE.parent / 'beside.md').read_text())"),
        ("loose/n.py", "N = {}", "import_module('.loose.n', __package__).N"),
        ("more/{}.txt", "", "max(int(file.stem) for file in HERE.glob('more/*'))"),
    ],
)
def test_an_edit_to_whatever_the_build_read_is_noticed(
    tmp_path, write_files, file, content, reading
):
    checks = HEAD + "from importlib import import_module\nfrom pathlib import Path\n"
    checks += "HERE = Path(__file__).parent\n"
    checks += f"functions = [Function(half, [Check('one', 'One', examples=[{reading}])])]"
    folder = write_files(tmp_path / "halves", {"solution.py": SOLUTION, "checks.py": checks})
    for number in (3, 44):
        write_files(folder, {file.format(number): content.format(number)})
        assert load_suite(folder).stored.functions[0].checks[0].public[0].args == f"[{number}]"


@pytest.mark.parametrize(
    ("file", "padding"), [("make.py", 0), ("tools/deep/make.py", 0), ("make.py", 1_100_000)]
)
def test_an_edit_to_what_only_a_subprocess_read_is_noticed(tmp_path, write_files, file, padding):
    checks = HEAD + "import pathlib, subprocess, sys\n"
    checks += f"command = [sys.executable, pathlib.Path(__file__).parent / {file!r}]\n"
    checks += "def made(random): return [int(subprocess.check_output(command))]\n"
    checks += "functions = [Function(half, [Check('one', 'One', generate=made)])]"
    folder = write_files(tmp_path / "halves", {"solution.py": SOLUTION, "checks.py": checks})
    for number in (3, 4):
        write_files(folder, {file: f"print({number})  #" + "-" * padding})
        assert load_suite(folder).stored.functions[0].checks[0].public[0].args == f"[{number}]"


def test_what_serves_no_build_rebuilds_nothing(build, tmp_path, monkeypatch, write_files):
    monkeypatch.setenv("ALGOGRADER_CACHE", str(cache := tmp_path / "halves/cache"))
    build(handout_dot_md="# Halves")
    written = {piece: piece.stat().st_mtime_ns for piece in (cache / "suites").iterdir()}
    others = ("handout.es.md", "locale/es.po", ".git/HEAD", "checks.py~", "report.html")
    others += ("kit/.grader/kit.json", "kit/halves.py", "out/class.json", "out/grades.csv")
    settings = {"assignment.yaml": "title: Halves", "terms/spring.yaml": "extends: .."}
    write_files(tmp_path / "halves", dict.fromkeys(others, "") | settings)
    build(handout_dot_md="# Halves, again")
    assert written
    assert {piece: piece.stat().st_mtime_ns for piece in written} == written


@pytest.mark.slow
def test_a_class_inside_the_folder_is_graded_once_and_not_shipped(build, command, write_files):
    folder = build(class__ana_dot_py=SOLUTION).assignment.folder
    grade = ("grade", ".", "class", "--out=out", "--unconfined", "--jobs=1")
    assert "1 graded now" in command(*grade, cwd=folder).stdout
    write_files(folder, {"class/bo.py": "def half(n): return 0", "notes.txt": "Bo was late."})
    assert "1 graded now" in command(*grade, cwd=folder).stdout
    kept = read_suite(folder / "out/suite/suite.json.gz")
    suite = load_suite(folder)
    assert is_current(kept, suite.assignment)
    assert files_of(suite).keys() == {"checks.py", "solution.py"}


@pytest.mark.parametrize("source", ["sweep={}", "examples={}", "generate=lambda r: {}"])
def test_a_shared_generator_serves_every_check(build, source):
    check = f"Check('a', 'A', {source.format('shared')})"
    checks = HEAD + "shared = (n for n in range(1, 6))\ndef twice(n): return 2 * n\n"
    checks += f"functions = [Function(half, [{check}]), Function(twice, [{check}])]"
    for function in build(checks_dot_py=checks).stored.functions:
        assert {case.args for case in function.checks[0].public} == {f"[{n}]" for n in range(1, 6)}


@pytest.mark.parametrize(
    ("function", "warning"),
    [
        ("Function(len, [Check('a', 'A', examples=[([],), ([1],)])])", "a tuple of one item"),
        (
            "Function(half, [Check('a', 'A', examples=[__import__('signal').SIGINT])])",
            "holds a Signals, which students and the model get as a plain int",
        ),
        (
            "Function(half, [Check('a', 'A', examples=[1, 2]),"
            " Check('b', 'B', examples=[2, 3], hidden=True)])",
            "half.b is hidden, but 1 of its 2 cases",
        ),
        ("Function(len, [Check('a', 'A', examples=[(1,), (1, 2)])])", ""),
    ],
)
def test_inputs_that_may_not_be_as_meant_get_a_warning(build, command, function, warning):
    said = command("show", build(function).assignment.folder).stderr
    assert warning in said
    assert bool(said) == bool(warning)


def test_the_tiny_cases_of_a_hidden_check_stay_out_of_kits(build):
    hidden = 'Check("secret", "Secret", draws=st.integers(777, 780), hidden=True)'
    stored = build(f"Function(half, [{GOOD}, {hidden}])").stored
    assert list(stored.functions[0].tiny_cases) == ["some", "secret"]
    assert list(public_part(stored).functions[0].tiny_cases) == ["some"]
