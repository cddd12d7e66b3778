import pytest

from grader import InputError, load_suite
from grader._suite import public_part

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
        ("", {}, ["define `functions = "]),
        (
            JUDGED,
            {"judges_dot_py": JUDGE.format("raise Wrong('no')")},
            ["fails its own judge", "(no)"],
        ),
        (JUDGED, {"judges_dot_py": JUDGE.format("len(answer)")}, ["judges.py, line 3: TypeError"]),
        (JUDGED, {"judges_dot_py": JUDGE.format("return True")}, ["a judge returns nothing"]),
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
    ],
)
def test_an_authors_mistake_is_named_in_one_line(build, function, files, words):
    with pytest.raises(InputError) as caught:
        build(function, **files)
    assert "\n" not in str(caught.value)
    for word in words:
        assert word in str(caught.value)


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


def test_a_damaged_cache_is_built_again_and_an_edit_is_noticed(build, tmp_path, monkeypatch):
    monkeypatch.setenv("ALGOGRADER_CACHE", str(tmp_path / "cache"))
    first = build().stored
    (cached,) = (tmp_path / "cache/suites").iterdir()
    cached.write_bytes(cached.read_bytes()[:50])
    assert build().stored == first
    assert build(solution_dot_py="def half(n): return n").stored.digest != first.digest


def test_an_edit_to_any_kind_of_data_file_is_noticed(build):
    examples = 'examples=[int(open(__file__[:-9] + "data/n.yaml").read())]'
    for number in (3, 4):
        suite = build(
            f'Function(half, [Check("one", "Halves", {examples})])', data__n_dot_yaml=str(number)
        )
        assert suite.stored.functions[0].checks[0].public[0].args == f"[{number}]"


def test_the_miniatures_of_a_hidden_check_stay_out_of_kits(build):
    hidden = 'Check("secret", "Secret", draws=st.integers(777, 780), hidden=True)'
    stored = build(f"Function(half, [{GOOD}, {hidden}])").stored
    assert list(stored.functions[0].miniatures) == ["some", "secret"]
    assert list(public_part(stored).functions[0].miniatures) == ["some"]
