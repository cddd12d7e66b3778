"""The manual against the product."""

import json
import re
from pathlib import Path

import jsonschema
import msgspec
import pytest

import grader
from grader._cli.main import main
from grader._model.settings import Course, Late, Limits
from grader._plugins.hooks import Hooks

ROOT = Path(__file__).parents[1]
PAGES = {path.stem: path.read_text() for path in (ROOT / "docs").glob("*.md")}
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FOR_DEVELOPERS = ("architecture", "performance")
SCHEMA = json.loads((ROOT / "docs/result.schema.json").read_text())


def block(page, language):
    """Return the page's last block in that language."""
    return re.findall(rf"```{language}\n(.*?)```", PAGES[page], re.DOTALL)[-1]


def test_every_command_and_option_is_described():
    for name in main.list_commands(None):
        options = [
            max(p.opts, key=len) for p in main.get_command(None, name).params if "-" in p.opts[0]
        ]
        for word in (f"grader {name}", *options):
            assert word in PAGES["commands"]


def test_every_hook_public_name_and_setting_is_described():
    for name in (*grader.__all__, *(name for name in vars(Hooks) if name.startswith("grader_"))):
        assert f"`{name}" in PAGES["hooks"]
    for kind in (Course, Limits, Late):
        for key in kind.__struct_fields__:
            assert re.search(rf"[`.]{key}[`.]", PAGES["configuration"] + PAGES["grading"])


@pytest.mark.parametrize("path", MANUAL, ids=lambda p: p.stem)
def test_links_lead_somewhere(path):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", path.read_text(), flags=re.DOTALL)
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]+)#?([^)]*)\)", prose):
        assert (path.parent / target).exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", (path.parent / target).read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def runs_in_every_shell(line):
    """Allow only what sh, Windows PowerShell 5.1 and cmd all pass on unchanged."""
    word = r'[\w./:=+-]+|"[\w./:=+\[\] -]+"'
    return bool(re.fullmatch(rf"(grader|python|pytest|dask|docker)( ({word}))*", line))


@pytest.mark.parametrize(
    "path", [p for p in MANUAL if p.stem not in FOR_DEVELOPERS], ids=lambda p: p.stem
)
def test_commands_work_in_sh_powershell_and_cmd(path):
    """Where shells must differ, a page has a table with a row for each, and no block."""
    text = path.read_text("utf-8")
    for language, body in re.findall(r"^```(\w*)\n(.*?)^```$", text, re.MULTILINE | re.DOTALL):
        assert language in ("sh", "text", "python", "java", "yaml", "toml", "json", "csv")
        if language == "sh":
            assert [line for line in body.splitlines() if not runs_in_every_shell(line)] == []
    if "bin/activate" in text:
        assert r'`$env:Path = "$PWD\.venv\Scripts;$env:Path"`' in text
        assert r"`.venv\Scripts\activate.bat`" in text


def test_the_schema_is_that_of_the_result():
    """If this fails, write `msgspec.json.schema(grader.Result)` to the file again."""

    def keys(schema):
        return {name: (list(d["properties"]), d["required"]) for name, d in schema["$defs"].items()}

    assert keys(msgspec.json.schema(grader.Result)) == keys(SCHEMA)


@pytest.mark.slow
def test_real_results_and_the_example_fit_the_schema(tmp_path, command, write_files):
    work = {"wrong.py": "def best_value(v, w, c): return v[0]", "broken.py": "def ("}
    write_files(tmp_path / "class", work)
    assert (
        command(
            "grade", "knapsack", "class", "--out", "out", "--unconfined", cwd=tmp_path
        ).returncode
        == 0
    )
    for text in (
        block("results", "json"),
        *((tmp_path / f"out/results/{n[:-3]}.json").read_text() for n in work),
    ):
        jsonschema.validate(json.loads(text), SCHEMA)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(json.loads(text.replace('"error"', '"oops"')), SCHEMA)


def test_the_python_example_runs(capsys):
    exec(block("hooks", "python"), {})
    assert capsys.readouterr().out == "best_value([1], [1], 1)\n"
