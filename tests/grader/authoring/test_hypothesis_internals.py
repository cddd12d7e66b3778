import subprocess
import sys

WITHOUT_A_PRIVATE_NAME = """
from hypothesis.internal.conjecture import providers
del providers._get_local_constants
import grader._authoring.hypothesis_internals
"""


def test_a_version_without_the_names_that_we_use_is_refused():
    command = [sys.executable, "-c", WITHOUT_A_PRIVATE_NAME]
    said = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    assert "GraderFault: Hypothesis 6" in said
    assert "install algograder again" in said
