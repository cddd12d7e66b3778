"""Each shell that is installed must hand a program the argument that was meant."""

import json
import shutil
import subprocess
import sys

import pytest

from grader._support.shell import as_typed

NAMES = ["a.py", "my work/año (1).py", "O'Neill, J; a&b.py", "@home", "#1.py", "$5 o'clock`s.py"]
ECHO = "import json, sys; print(json.dumps(sys.argv[1:]))"


@pytest.mark.parametrize(
    ("shell", "system"), [("sh", "linux"), ("pwsh", "win32"), ("powershell", "win32")]
)
def test_arguments_arrive_whole(shell, system, tmp_path):
    if not shutil.which(shell) or (shell, sys.platform) == ("sh", "win32"):
        pytest.skip(f"{shell} is not installed")
    (tmp_path / "echo.py").write_text(ECHO)
    line = " ".join(as_typed(each, system) for each in (sys.executable, "echo.py", *NAMES))
    options = ["-c", line] if shell == "sh" else ["-NoProfile", "-Command", f"& {line}"]
    assert json.loads(subprocess.check_output([shell, *options], cwd=tmp_path)) == NAMES


@pytest.mark.parametrize(
    ("path", "typed"),
    [
        (r"C:\week_3\año.py", "C:/week_3/año.py"),
        ("my work\\", '"my work/"'),
        ("O'Neill.py", '"O\'Neill.py"'),
    ],
)
def test_windows_gets_no_quotes_that_cmd_would_keep(path, typed):
    assert as_typed(path, "win32") == typed
