"""Nothing of a hidden test reaches a kit or a report."""

import base64
import gzip
import json
import subprocess
import sys
import zipfile

import msgspec
import pytest

from grader import InputError, grade, student_view, submission_from

MODEL = """
class Box:
    def __init__(self, n): self.n = n
def same(n): return n
def unmentioned_9009(): pass
"""
TESTS = """
    "About 9001."
    import unittest, pytest
    from pathlib import Path
    from helpers import shown_helper, helper_9002
    from work import Box, same

    SHOWN, HERE, OTHER = 1, Path(__file__).parent, 9015
    CASES = [9003]
    for more in (9004,):
        CASES.append(more)
    BOXES = [Box(9005)]

    def test_shown(number):
        assert same(SHOWN) == number == shown_helper() == int((HERE / "shown.txt").read_text())

    # Mind 9006.
    @pytest.mark.parametrize("n", CASES)
    def test_secret(n, secret_number, made):
        "Keeps 9007"
        assert same(n) == n != BOXES[0].n + OTHER + helper_9002()
        assert n != int((HERE / "secret.txt").read_text())

    class Tests(unittest.TestCase):
        LIMIT = 9008
        def setUp(self):
            self.n, self.cases = 1, [9013]
            self.cases.append(9014)
        def check(self): self.assertEqual(same(self.LIMIT), self.LIMIT)
        def test_plain(self): self.assertEqual(same(self.n), 1)
        def test_private(self): self.check(); assert same(self.cases)
"""
FILES = {
    "tests/helpers.py": "def shown_helper(): return 1\ndef helper_9002(): return 1",
    "tests/conftest.py": """
        import pytest
        @pytest.fixture
        def number(): return 1
        @pytest.fixture
        def secret_number(): return 9010
        def pytest_generate_tests(metafunc):
            if "made" in metafunc.fixturenames:
                metafunc.parametrize("made", [9016])
    """,
    "tests/shown.txt": "1",
    "tests/secret.txt": "9011",
    "tests/test_wholly.py": "from work import same\ndef test_it(): assert same(9012) == 9012",
    "assignment.yaml": "hidden: [test_it.test_secret, test_it.Tests.test_private, test_wholly]",
}
SECRETS = [str(number) for number in range(9001, 9017)]


@pytest.mark.slow
def test_a_kit_holds_only_what_visible_tests_need(task, command, tmp_path):
    kit = tmp_path / "kit"
    done = command("kit", task(TESTS, MODEL, FILES).assignment.folder, "--out", kit)
    assert done.returncode == 0, done.stderr
    (function,) = json.loads(gzip.decompress((kit / ".grader/suite.json.gz").read_bytes()))[
        "functions"
    ]
    texts = [base64.b64decode(each).decode() for each in function.pop("files").values()]
    texts += [json.dumps(function), *(path.read_text() for path in kit.glob("[!.]*"))]
    assert [secret for secret in [*SECRETS, "test_secret"] if secret in "".join(texts)] == []

    with zipfile.ZipFile(next(kit.rglob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "wheel")
    engine = {"PYTHONPATH": str(tmp_path / "wheel/algograder_kit/engine")}
    assert command("check", cwd=kit, env=engine).returncode == 1
    (kit / "work.py").write_text(MODEL)
    assert command("check", cwd=kit, env=engine).returncode == 0
    done = subprocess.run([sys.executable, "-m", "pytest"], cwd=kit, capture_output=True, text=True)
    assert "2 passed" in done.stdout


@pytest.mark.slow
def test_a_report_and_the_handout_hold_none_of_it(task, command):
    suite = task(TESTS, MODEL, FILES)
    spy = b"""if True:
        seen = []
        class Box:
            def __init__(self, n): self.n = n; seen.append(n)
        def same(n): seen.append(n); print(seen); return seen
    """
    result = grade(suite, submission_from("sample", {"work.py": spy}))
    assert (result.score, len(result.checks)) == (0, 6)
    shown = msgspec.json.encode(student_view(result).checks).decode()
    shown += command("show", suite.assignment.folder).stdout
    assert [secret for secret in SECRETS if secret in shown] == []
    assert "9003" in msgspec.json.encode(student_view(result, release=True)).decode()


def test_one_hidden_case_of_a_visible_test_is_refused_in_a_kit(task, command, tmp_path):
    files = FILES | {"assignment.yaml": "hidden: ['test_it.test_secret[9016-9003]']"}
    done = command("kit", task(TESTS, MODEL, files).assignment.folder, "--out", tmp_path / "kit")
    assert done.returncode == 2
    assert "move the hidden cases into a test of their own" in done.stderr


@pytest.mark.slow
def test_tests_that_rest_on_each_other_cannot_be_split(task):
    tests = "from work import *\ndef test_a(): SEEN.append(1)\ndef test_b(): assert SEEN"
    with pytest.raises(InputError, match="hide all of its tests or none"):
        task(tests, "SEEN = []", {"assignment.yaml": "hidden: [test_it.test_a]"})


@pytest.mark.slow
def test_a_conftest_that_only_hidden_tests_use_is_left_empty(task, command, tmp_path):
    tests = "from work import same\ndef test_a(): assert same(1)\ndef test_b(n): assert same(n)"
    files = {
        "tests/conftest.py": "import pytest\n@pytest.fixture\ndef n(): return 3",
        "assignment.yaml": "hidden: [test_it.test_b]",
    }
    done = command("kit", task(tests, MODEL, files).assignment.folder, "--out", tmp_path / "kit")
    assert done.returncode == 0, done.stderr
