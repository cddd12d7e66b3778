"""A kit holds, and installs, only what its assignment needs."""

import os
import subprocess
import sys

import pytest

pytestmark = [pytest.mark.proof, pytest.mark.posix("a venv's bin folder")]

DOUBLE = "def double(n: int) -> int:\n    return 2 * n\n"
FILES = {
    "solution.py": DOUBLE,
    "checks.py": """
        from grader import Check, Function
        from .solution import double
        functions = [Function(double, [Check("small", "Doubles", sweep=range(9))])]
    """,
    "assignment.yaml": "points: {double: 2.5}",
}


def bytes_in(folder):
    files = (p for p in folder.rglob("*") if p.is_file() and not p.is_symlink())
    return sum(path.stat().st_size for path in files if path.suffix != ".pyc")


def test_a_two_line_function_installs_under_20_mb(command, write_files, tmp_path):
    kit, venv = tmp_path / "kit", tmp_path / "venv"
    assert command("kit", write_files(tmp_path / "twice", FILES), "--out", kit).returncode == 0
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "PYTEST"))}

    def run(tool, *args, **env):
        line = [venv / "bin" / tool, *args]
        return subprocess.run(line, cwd=kit, env=inherited | env, capture_output=True, text=True)

    empty = bytes_in(venv)
    assert run("pip", "install", "--no-compile", "-r", "requirements.txt").returncode == 0
    assert bytes_in(venv) - empty < 20_000_000
    assert not [*venv.glob("lib/*/site-packages/babel"), *venv.rglob("grader/figures")]

    (kit / "twice.py").write_text(DOUBLE.replace("2 * n", "2 + n"))
    assert "double(0)" in run("grader", "check", "--html", "report.html").stdout
    (kit / "twice.py").write_text(DOUBLE)
    assert "Score: 2.5 / 2.5" in run("grader", "check").stdout
    assert ": 2.5 / 2.5" in run("grader", "check", "--language", "es-MX").stdout
    assert "Puntuación: 2,5 / 2,5" in run("pytest", ALGOGRADER_LANGUAGE="es").stdout
