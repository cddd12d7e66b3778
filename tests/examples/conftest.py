import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
STEP = re.compile(
    r"^`(?P<file>[\w/.]+)`\n\n```\w+\n(?P<text>.*?)^```$"
    r"|^\| `(?P<short_file>\w+/[\w/.]+)` \| `(?P<line>[^`\n]+)` \|$"
    r"|^```sh\n(?P<commands>.*?)^```$(?:\n\n```text\n(?P<output>.*?)^```$)?",
    re.MULTILINE | re.DOTALL,
)


@pytest.fixture
def follow(tmp_path, write_files, command):
    """Do as a page says: save its files, run its `grader` commands, and expect its output.

    `by_hand` maps the start of a command to what a reader does before it, and `skip` lists the
    starts of those that are not run. Returns the files that were saved.
    """

    def run(page, by_hand=None, skip=()):
        saved = {}
        for step in STEP.finditer((DOCS / page).read_text("utf-8")):
            if file := step["file"] or step["short_file"]:
                saved[file] = step["text"] or step["line"] + "\n"
                write_files(tmp_path, {file: saved[file]})
                continue
            for line in re.findall(r"^grader (.*)", step["commands"], re.MULTILINE):
                for start, act in (by_hand or {}).items():
                    if line.startswith(start):
                        act()
                if line.startswith(skip):
                    continue
                words = line.split() + ["--unconfined"] * line.startswith("grade")
                done = command(*words, cwd=tmp_path)
                allowed = (0, 1) if line.startswith("check") else (0,)
                assert done.returncode in allowed, line + done.stdout + done.stderr
            for shown in (step["output"] or "").splitlines():
                assert " ".join(shown.split()) in " ".join(done.stdout.split()), done.stdout
        return saved

    return run
