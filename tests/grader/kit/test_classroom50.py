import json
import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.proof  # Each run installs the grader, as it does on the service.

RUNNER = {
    "CLASSROOM": "algorithms",
    "ASSIGNMENT": "pairs",
    "SUBMISSION_TAG": "submit/2030-01-01T00-00-00Z-0a1b2c3",
    "COMMIT_URL": "https://example.org/commit",
    "RELEASE_URL": "https://example.org/release",
}


@pytest.fixture
def bundle(instructor, tmp_path):
    assert instructor("kit", "pairs", "--for=classroom50", "--out", tmp_path / "b").returncode == 0
    return tmp_path / "b"


def run(bundle, checkout):
    autograder = [sys.executable, bundle / "autograder.py"]
    return subprocess.run(autograder, cwd=checkout, env=os.environ | RUNNER, check=False).returncode


def test_only_the_work_is_taken_from_the_checkout(bundle, kit, desk, write_files):
    (kit / "pairs.py").write_text((desk / "pairs/slow/every_pair.py").read_text())
    planted = ("venv.py", "pip.py", "grader.py", ".grader/judges.py", "requirements.txt")
    write_files(kit, dict.fromkeys(planted, "open('ran', 'w')"))
    (kit / "result.json").symlink_to("pairs.py")
    assert run(bundle, kit) == 0
    result = json.loads((kit / "result.json").read_text())
    assert (result["score"], result["max-score"]) == (60, 100)
    assert "60 / 100" in (kit / "release-body.md").read_text()
    assert "def find_pair" in (kit / "pairs.py").read_text()
    assert not (kit / "ran").exists()


def test_a_fault_of_the_grader_is_an_error_and_leaves_no_score(bundle, kit, wrong):
    (kit / "pairs.py").write_text(wrong)
    (kit / "result.json").write_text('{"score": 100}')
    (bundle / "assignment/judges.py").write_text("def adds_up(case, pair): 1 / 0")
    assert run(bundle, kit) != 0
    assert not (kit / "result.json").exists()
