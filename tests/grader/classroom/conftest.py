"""A tiny assignment, and a room in which to grade classes with it."""

import csv
import io
import json
import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

from grader._classroom.collecting.downloads import collected
from grader._cli.main import main

RIGHT = """
def double(n: int) -> int:
    return 2 * n

def negate(n: int) -> int:
    return -n
"""
CHECKS = """
from grader import Check, Function
from . import solution

functions = [
    Function(
        solution.double,
        [
            Check("small", "Doubles.", sweep=range(5)),
            Check("secret", "Doubles more.", examples=[987654], hidden=True),
        ],
    ),
    Function(solution.negate, [Check("small", "Negates.", sweep=range(5))]),
]
"""


class Room:
    """A working folder that holds `tiny`, a class in `class`, and its results in `out`."""

    RIGHT = RIGHT
    HALF = RIGHT.replace("2 * n", "n")
    NONE = HALF.replace("-n", "n")

    def __init__(self, path):
        self.path, self.out = path, path / "out"

    def write(self, files, into=""):
        for name, text in files.items():
            file = self.path / into / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(text if isinstance(text, bytes) else text.encode())

    def zip(self, name, files):
        self.write({name: self.zipped(files)})

    def zipped(self, files):
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            for member, text in files.items():
                archive.writestr(member, text)
        return content.getvalue()

    def workbook(self, name, rows, formats=None, **other_sheets):
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        for cell, form in (formats or {}).items():
            book.active[cell].number_format = form
        for title, row in other_sheets.items():
            book.create_sheet(title).append(row)
        book.save(self.path / name)

    def course(self, text):
        self.write({"course.yaml": "extends: tiny\n" + text})
        return "course.yaml"

    def mixed_class(self, size):
        """Write distinct submissions, and return the score of each."""
        kinds = [(self.RIGHT, "100"), (self.HALF, "50"), (self.NONE, "0")]
        students = {f"s{n:05}": kinds[n % 3] for n in range(size)}
        self.write({f"{s}.py": f"{code}# {s}\n" for s, (code, _) in students.items()}, "class")
        return {student: score for student, (_, score) in students.items()}

    def run(self, *arguments, code=0):
        outcome = CliRunner().invoke(main, arguments)
        assert outcome.exit_code == code, outcome.output
        return outcome.output

    def grade(self, *options, assignment="tiny", submissions="class", code=0):
        arguments = ("grade", assignment, submissions, "--out=out", "--jobs=1", "--unconfined")
        return self.run(*arguments, *options, code=code)

    def start(self, *options, **popen):
        """Grade in a process of its own."""
        command = [sys.executable, "-m", "grader", "grade", "tiny", "class", "--out=out"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([*command, "--unconfined", *options], **pipes | popen)

    def wait_for_results(self, count, process):
        limit = time.monotonic() + 120
        while len(list(self.out.glob("results/*.json"))) < count:
            assert process.poll() is None, process.communicate()
            assert time.monotonic() < limit
            time.sleep(0.005)

    def handins(self, path="class", source=None):
        """Read a class without grading it: the source's name, files by student, and remarks."""
        remarks = []
        with collected(Path(path), remarks, source) as (found, handins):
            return found.name, {h.student: h.read(None).files for h in handins}, dict(remarks)

    def table(self, name):
        with (self.out / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file))

    def rows(self):
        header, *rows = self.table("grades.csv")
        return {row[0]: dict(zip(header, row, strict=True)) for row in rows}

    def scores(self):
        return {student: row["score"] for student, row in self.rows().items()}

    def result(self, student):
        return json.loads((self.out / "results" / f"{student}.json").read_bytes())

    def page(self, student):
        return (self.out / "reports" / f"{student}.html").read_text(encoding="utf-8")

    def snapshot(self, folder="out"):
        files = filter(Path.is_file, (self.path / folder).rglob("*"))
        return {file: (file.stat().st_mtime_ns, file.read_bytes()) for file in files}

    def remove(self, name):
        shutil.rmtree(self.path / name)


@pytest.fixture(scope="session")
def suite_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def room(tmp_path, suite_cache, monkeypatch):
    monkeypatch.setenv("ALGOGRADER_CACHE", str(suite_cache))
    monkeypatch.chdir(tmp_path)
    room = Room(tmp_path)
    room.write({"solution.py": RIGHT, "checks.py": CHECKS}, "tiny")
    return room
