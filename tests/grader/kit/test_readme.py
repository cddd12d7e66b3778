"""The commands that a kit's README gives for setting up. test_windows.py runs those for cmd."""

import re
import shutil
import subprocess

import pytest


@pytest.fixture(scope="module")
def blocks(pristine_kit):
    readme = (pristine_kit / "README.md").read_text("utf-8")
    return dict(re.findall(r"```(sh|powershell|bat)\n(.*?)```", readme, re.DOTALL))


def test_each_shell_has_three_lines_with_nothing_that_one_would_refuse(blocks):
    assert [*blocks] == ["sh", "powershell", "bat"]
    for block in blocks.values():  # By default, zsh takes a typed comment for arguments.
        assert (block.count("\n"), re.search(r"#|&&|\.ps1", block)) == (3, None)


def test_powershell_puts_the_environment_first_on_the_path(blocks, kit):
    if not shutil.which("pwsh"):
        pytest.skip("pwsh is not installed")
    script = blocks["powershell"].splitlines()[1] + "; $env:Path"
    path = subprocess.check_output(["pwsh", "-NoProfile", "-Command", script], cwd=kit, text=True)
    assert path.startswith(rf"{kit}\.venv\Scripts;")


@pytest.mark.proof
@pytest.mark.posix("bash")
def test_the_lines_for_sh_work_as_they_stand(blocks, kit, right):
    (kit / "pairs.py").write_text(right)
    script = blocks["sh"] + "command -v grader\ngrader check"
    printed = subprocess.check_output(["bash", "-ec", script], cwd=kit, text=True)
    assert ("/.venv/bin/grader" in printed, "Score: 100 / 100" in printed) == (True, True)
