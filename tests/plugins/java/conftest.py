import json
import shutil
import subprocess
import textwrap
from pathlib import Path

import pytest

from grader import grade, load_suite, submission_from

SAMPLES = Path(__file__).with_name("samples")

SUMS = {
    "assignment.yaml": "languages: [python, java]\nlimits: {seconds: 0.2, memory_mb: 64}",
    "solution.py": '''
        def running_total(numbers: list[int]) -> list[int]:
            """Return each total so far."""
            return [sum(numbers[: n + 1]) for n in range(len(numbers))]

        def has_zero(numbers: list[int]) -> bool:
            if not numbers:
                raise ValueError
            return 0 in numbers
    ''',
    "checks.py": """
        from grader import Check, Function
        from .solution import has_zero, running_total

        lists = [[], [0], [1], [1, 2], [2, 0], [3, 1, 2], [5, 5, 0, 1]]
        small = Check("small", "Small", sweep=lists)
        functions = [
            Function(running_total, [small, Check("wide", "Wide", examples=[[2**40, 1]])]),
            Function(has_zero, [small], raises=ValueError, keeps_arguments=True),
        ]
    """,
    "mistakes/forgets.py": '''
        """Each total holds all the numbers before it."""
        def running_total(numbers): return numbers
    ''',
}
RIGHT = """\
import java.util.*;

public class Sums {
    public static long[] runningTotal(long[] numbers) {
        long total = 0;
        for (int n = 0; n < numbers.length; n++) {
            numbers[n] = total += numbers[n];
        }
        return numbers;
    }

    public static boolean hasZero(List<Integer> numbers) {
        if (numbers.isEmpty()) throw new IllegalArgumentException();
        return numbers.contains(0);
    }
}
"""


@pytest.fixture(autouse=True, scope="session")
def javac(needs):
    needs("any.java")


@pytest.fixture(scope="session")
def right():
    """Give a right solution of `sums`, with each text replaced by the next."""
    return lambda *changes: edited(RIGHT, *changes)


@pytest.fixture(scope="session")
def sums(tmp_path_factory, write_files):
    return write_files(tmp_path_factory.mktemp("java") / "sums", SUMS)


@pytest.fixture(scope="session")
def run(sums, tmp_path_factory):
    """Grade one text or several files, under a course's file with the given keys."""

    def run(files, assignment=sums, only=(), **keys):
        course = tmp_path_factory.mktemp("course") / "course.yaml"
        course.write_text(json.dumps({"extends": str(assignment), **keys}))
        files = {"Sums.java": files} if isinstance(files, str) else files
        encoded = {
            name: text if type(text) is bytes else textwrap.dedent(text).encode()
            for name, text in files.items()
        }
        return grade(load_suite(course), submission_from("sample", encoded), only=only)

    return run


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """Copy a sample assignment, and pack any library that it has into a given jar."""

    def copy(name):
        folder = tmp_path_factory.getbasetemp() / "java samples" / name
        if not folder.exists():
            shutil.copytree(SAMPLES / name, folder)
            for source in folder.glob("library/*/*.java"):
                subprocess.run(["javac", source], check=True)
                (folder / "given_files").mkdir()
                jar = shutil.make_archive(folder / "given_files/sets", "zip", folder / "library")
                Path(jar).rename(folder / "given_files/sets.jar")
        return folder

    return copy


@pytest.fixture(scope="session")
def edit():
    return edited


@pytest.fixture
def paste(tmp_path):
    """Put a report's call in a `main` at the end of the first file, and run that."""

    def paste(call, files):
        name, text = next(iter(files.items()))
        main = f"public static void main(String[] arguments) {{\n{call}\n}}\n}}\n"
        for file, content in (files | {name: text.rstrip().removesuffix("}") + main}).items():
            (tmp_path / file).write_text(content, "utf-8")
        subprocess.run(["javac", "-encoding", "UTF-8", *files], cwd=tmp_path, check=True)
        command = ["java", name.removesuffix(".java")]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)

    return paste


def edited(text, *changes):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text
