import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^(?:`([\w/.]+)`\n\n```\w+|```console)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def test_each_step_of_the_guide_works_and_it_ends_as_the_example(tmp_path, write_files, command):
    written, commands = {}, 0
    for file, text in BLOCK.findall((ROOT / "docs/authors.md").read_text()):
        if file:
            written[file] = text
            write_files(tmp_path, {file: text})
            continue
        for line in text.splitlines():
            done = command(*shlex.split(line.removeprefix("$ grader")), cwd=tmp_path)
            assert done.returncode == 0, done.stdout + done.stderr
            commands += 1
    assert (len(written), commands) == (9, 3)
    for file, text in written.items():
        assert text == (ROOT / "examples/shortest_paths" / file).read_text(), file


def test_the_guide_shows_the_other_examples_as_they_are():
    guide = (ROOT / "docs/authors.md").read_text()
    for file in ("heap/checks.py", "maze/given.py", "maze/checks.py"):
        assert f"```python\n{(ROOT / 'examples' / file).read_text()}```" in guide
