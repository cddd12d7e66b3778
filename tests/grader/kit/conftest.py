import contextlib
import gzip
import io
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from click.testing import CliRunner

from grader._cli.main import main

COURSE = """\
extends: pairs
name: week_3
seed: 73519
due: 2030-01-01 12:00
hidden: [find_pair.longer]
points: {find_pair: 50}
limits: {memory_mb: 900}
forbidden: [itertools.combinations]
"""


@pytest.fixture(scope="session")
def desk(tmp_path_factory, command):
    """An instructor's folder: the assignment that `grader new` writes, and a course's file."""
    folder = tmp_path_factory.mktemp("desk")
    assert command("new", "pairs", cwd=folder).returncode == 0
    (folder / "course.yaml").write_text(COURSE)
    return folder


@pytest.fixture(scope="session")
def instructor(desk):
    """Run the full `grader`, in this process: most of these commands take less than a start."""

    def run(*args, cwd=desk):
        with contextlib.chdir(cwd):
            cache = {"ALGOGRADER_CACHE": str(desk / "cache")}
            done = CliRunner().invoke(main, [*map(str, args)], env=cache, catch_exceptions=False)
        assert "Traceback" not in done.stderr, done.stderr
        return subprocess.CompletedProcess(args, done.exit_code, done.stdout, done.stderr)

    return run


@pytest.fixture(scope="session")
def pristine_kit(desk, instructor):
    done = instructor("kit", "pairs", "--out", "kit")
    assert done.returncode == 0, done.stderr
    return desk / "kit"


@pytest.fixture
def kit(pristine_kit, tmp_path):
    return shutil.copytree(pristine_kit, tmp_path / "my work")


@pytest.fixture(scope="session")
def right(desk):
    return (desk / "pairs/alternatives/two_pointers.py").read_text()


@pytest.fixture(scope="session")
def wrong(desk):
    return (desk / "pairs/mistakes/pairs_a_number_with_itself.py").read_text()


@pytest.fixture(scope="session")
def venv_for(tmp_path_factory):
    """Make a fresh environment that has a kit's requirements, and not this project."""
    if os.name != "posix":
        pytest.skip("needs bash: test_windows.py has the kit in Windows' own shells")

    def make(kit):
        folder = tmp_path_factory.mktemp("student") / "venv"
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        install = ["install", "--quiet", "--no-compile", "-r", "requirements.txt"]
        subprocess.run([folder / "bin/pip", *install], cwd=kit, check=True)
        return folder

    return make


@pytest.fixture(scope="session")
def venv(pristine_kit, venv_for):
    return venv_for(pristine_kit)


@pytest.fixture(scope="session")
def student(venv):
    """Run a line of shell with that environment activated."""

    def run(line, cwd, **env):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "PYTEST"))}
        done = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", line],
            cwd=cwd,
            env=inherited | {"PATH": f"{venv / 'bin'}:{os.environ['PATH']}"} | env,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        assert "Traceback" not in done.stdout + done.stderr, done.stdout + done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def git():
    if not shutil.which("git"):
        pytest.skip("git is not installed")

    def run(*args, cwd):
        identity = ["-c", "user.name=Sample", "-c", "user.email=sample@example.org"]
        subprocess.run(
            ["git", *identity, *map(str, args)], cwd=cwd, check=True, capture_output=True
        )

    return run


@pytest.fixture(scope="session")
def everything_in():
    """Every file of a folder, with the archives in it opened."""

    def opened(name, content):
        if name.endswith((".whl", ".zip")):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                for member in archive.namelist():
                    yield from opened(member, archive.read(member))
        else:
            yield name, gzip.decompress(content) if name.endswith(".gz") else content

    def read(folder):
        paths = (path for path in folder.rglob("*") if path.is_file())
        files = ((path.relative_to(folder).as_posix(), path.read_bytes()) for path in paths)
        return dict(inner for file in files for inner in opened(*file))

    return read


@pytest.fixture(scope="session")
def assert_nothing_private(everything_in):
    def lines_of(text):
        return {line.strip() for line in text.decode(errors="replace").splitlines()}

    def verify(kit, assignment):
        files = everything_in(kit)
        parts = {part for name in files for part in name.split("/")}
        assert not parts & {
            *("reference_solutions", "grader_assignments", "grader_samples", "scaffold"),
            *("_authoring", "strategies.py", "solution.py", "checks.py"),
            *("mistakes", "slow", "alternatives", "course.yaml"),
        }
        shipped = [lines_of(content) for content in files.values()]
        public = ("judges.py", "figures.py", "starter.py", "__init__.py")
        private = [path for path in assignment.rglob("*.py") if path.name not in public]
        assert private
        for path in private:
            own = lines_of(path.read_bytes()) - {""}
            assert not any(own <= lines for lines in shipped), path
        return files

    return verify


@pytest.fixture(scope="module")
def course_kit(desk, instructor):
    done = instructor("kit", "course.yaml", "--out", "course-kit")
    assert done.returncode == 0, done.stderr
    return desk / "course-kit"
