"""The English guides, followed as a newcomer would, in an empty folder."""

import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/shortest_paths"


@pytest.mark.proof
def test_the_authors_guide_works_and_ends_as_the_example(follow):
    saved = follow("authors.md")
    declared = [file for file in saved if str(file).startswith("shortest_paths")]
    assert (len(saved), len(declared)) == (9, 7)
    for file in declared:
        assert saved[file] == (EXAMPLE / file).read_text(), file


def test_the_plugin_is_shown_as_it_is():
    page = (ROOT / "docs/hooks.md").read_text("utf-8")
    for file in ("shortest_paths/__init__.py", "pyproject.toml"):
        text = (EXAMPLE / file).read_text()
        assert re.search(rf"`{file}`\n\n```\w+\n{re.escape(text)}```", page)


@pytest.mark.proof
def test_the_guide_to_python_classes_works(follow, tmp_path):
    def delete_the_old_solutions():
        for folder in ("mistakes", "slow", "alternatives"):
            shutil.rmtree(tmp_path / "my_queue" / folder)

    follow("python-classes.md", {"audit": delete_the_old_solutions})
    assert "def is_full" in (tmp_path / "my_queue-kit/my_queue.py").read_text()


@pytest.mark.slow
def test_the_guide_to_contest_packages_works(follow, tmp_path):
    follow("packages.md")
    assert "print their sum" in (tmp_path / "sums-kit/README.md").read_text("utf-8")


@pytest.mark.slow
def test_the_instructors_guide_fills_in_the_gradebook(follow, tmp_path, write_files):
    page = (ROOT / "docs/instructors.md").read_text("utf-8")
    sample = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    gradebook = (
        "Student,ID,SIS Login ID,Section,Week 3 (7)\n"
        "    Points Possible,,,,25\n"
        "A Sample,1,sample,A,\n"
    )
    write_files(tmp_path, {"submissions/sample.py": sample, "export.csv": gradebook})
    for download in ("submissions", "monday"):
        shutil.make_archive(tmp_path / download, "zip", tmp_path / "submissions")

    def mark():
        write_files(tmp_path, {"week3/marks/me.csv": "student,points\nsample,4\n"})

    follow("instructors.md", {"review": mark}, skip=("review",))
    filled = (tmp_path / "week3/canvas-gradebook.csv").read_text("utf-8-sig")
    assert float(filled.splitlines()[-1].split(",")[-1]) == 4 + 2  # The mark, and the bonus.
    assert "sample,A Sample,,,1,,could still move" in (tmp_path / "term/term.csv").read_text()
