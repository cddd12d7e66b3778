import subprocess
import sys

import pytest

SLOW_IMPORTS = """
import sys, time
from grader._assignments.finding import find_assignment
from grader._assignments.limits import limited

assignment = find_assignment("queens")
assert "psutil" not in sys.modules
sys.addaudithook(lambda e, args: e == "import" and args[0] == "psutil._common" and time.sleep(0.3))
with limited(assignment, "the judge"):
    time.sleep(0.3)
"""


@pytest.mark.slow
def test_a_busy_machine_does_not_break_the_watch_on_a_judge():
    done = subprocess.run([sys.executable, "-c", SLOW_IMPORTS], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
