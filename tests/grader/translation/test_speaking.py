import ast
import json
import subprocess
import sys
from datetime import datetime

import pytest

from grader import InputError, Submission, grade, load_suite, student_view
from grader.translation import local_date, speaking, tr, tr_n

FILES = {
    "solution.py": "def double(n: int) -> int:\n    return 2 * n",
    "starter.py": 'def double(n):\n    """Double it.\n\n    >>> double(1)\n    2\n    """',
    "judges.py": """
        from grader import Wrong
        from grader.translation import tr
        def twice(case, answer):
            if answer != case.answer:
                raise Wrong(tr("it is out by {gap:,}", gap=case.answer - answer))
    """,
    "checks.py": """
        from grader import Check, Function
        from . import judges, solution
        checks = [Check("a", "Doubles", examples=[12345, 23456]),
                  Check("b", "Secret", examples=[34567], hidden=True)]
        functions = [Function(solution.double, checks, judge=judges.twice)]
    """,
    "mistakes/same.py": '"""Did you double it?"""\ndef double(n): return n',
}
WRONG = Submission("sample", {"task.py": b"def double(n):\n    return n"})


@pytest.fixture
def task(tmp_path, write_files):
    return write_files(tmp_path / "task", FILES)


def translate(command, task, language, sentences):
    assert command("translate", language, task).returncode == 1
    path = task / f"locale/{language}.po"
    text = path.read_text()
    for english, other in sentences.items():
        assert f'msgid "{english}"\nmsgstr ""' in text
        text = text.replace(f'msgid "{english}"\nmsgstr ""', f'msgid "{english}"\nmsgstr "{other}"')
    path.write_text(text, encoding="utf-8")
    return path


def test_numbers_plurals_and_dates_follow_the_language():
    with speaking("es"):
        assert [tr_n("{count:,} item", "{count:,} items", n) for n in (1, 20_000)] == [
            "1 elemento",
            "20.000 elementos",
        ]
        assert tr("{a:.1f} {b}", a=1.5, b=1.5) == "1,5 1.5"
        assert local_date(datetime(2026, 8, 3, 23, 59), "%c") == "3 ago 2026, 23:59"
    with speaking("es-MX"):
        assert tr_n("{count:,} item", "{count:,} items", 20_000) == "20,000 elementos"


def test_an_assignment_brings_its_own_and_the_rest_falls_back(command, task):
    before = load_suite(task).stored
    sentences = {"Doubles": "Duplica", "it is out by {gap:,}": "difiere en {gap:,}"}
    translate(command, task, "es", sentences | {"Double it.": "Duplícalo."})
    suite = load_suite(task, language="es")
    public, hidden = student_view(grade(suite, WRONG)).checks
    assert suite.stored == before
    assert (public.title, public.message) == ("Duplica", "difiere en 12.345")
    assert (public.diagnosis.hint, hidden.title) == ("Did you double it?", "Secret")
    assert hidden.message.startswith("esta prueba es oculta")
    assert "Duplícalo.\n\n    >>> double(1)" in command("show", task, "--language", "es").stdout


@pytest.mark.slow
def test_a_further_language_needs_no_code_and_keeps_what_was_translated(command, task):
    path = translate(command, task, "fr", {"Doubles": "Double", "it is out by {gap:,}": "de {x}"})
    again = command("translate", "fr", task)
    assert "has other placeholders" in again.stdout
    path.write_bytes(
        b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n")
    )  # As Notepad saves.
    result = grade(load_suite(task, language="fr"), WRONG)
    assert (result.language, result.checks[0].title) == ("fr", "Double")
    assert result.checks[0].message.startswith("it is out by 12")


def test_a_catalogue_that_cannot_be_read_is_named(command, task):
    path = translate(command, task, "es", {"Doubles": "Duplicación"})
    path.write_bytes(path.read_text("utf-8").encode("cp1252"))
    with pytest.raises(InputError, match=r"es\.po is not a gettext catalogue in UTF-8"):
        load_suite(task, language="es")


@pytest.mark.parametrize("language", ["de", "spanish", "../es"])
def test_an_unknown_language_is_refused_with_the_choices(task, language):
    with pytest.raises(InputError, match="choose from en, es"):
        load_suite(task, language=language)


@pytest.mark.slow
def test_a_student_may_choose_in_a_kit(command, tmp_path):
    (tmp_path / "course.yaml").write_text(
        "extends: knapsack\nlanguage: es\nfunctions: [subset_nodes]"
    )
    assert command("kit", "course.yaml", "--out", "kit", cwd=tmp_path).returncode == 0
    kit = tmp_path / "kit"
    assert "mochila" in ast.get_docstring(ast.parse((kit / "knapsack.py").read_text("utf-8")))
    assert "## Puntos" in (kit / "README.md").read_text("utf-8")

    def language(*more, **env):
        done = command("check", "--format", "json", *more, cwd=kit, env=env)
        return json.loads(done.stdout)["language"]

    assert language() == language("--language", "ES", ALGOGRADER_LANGUAGE="en") == "es"
    assert language("--language", "en") == language(ALGOGRADER_LANGUAGE="en") == "en"


@pytest.mark.proof
def test_a_language_changes_no_verdict_hint_or_line():
    def outline(language):
        suite = load_suite(__file__.rpartition("tests")[0] + "examples/heap", language=language)
        folder = suite.assignment.folder
        for path in sorted(folder.glob("mistakes/[!_]*.py"))[:3]:
            files = {
                "work.py": path.read_bytes(),
                "solution.py": (folder / "solution.py").read_bytes(),
            }
            for c in grade(suite, Submission("sample", files, main="work.py")).checks:
                yield c.status, c.score, c.diagnosis and c.diagnosis.id, c.location

    english = list(outline("en"))
    assert any(hint for _, _, hint, _ in english)
    assert list(outline("es")) == english


def test_english_never_imports_babel(task):
    script = f"""
import sys, grader
work = grader.submission_from("s", {{"task.py": b"x"}})
result = grader.grade(grader.load_suite({str(task)!r}), work)
from grader._plugins.registry import installed
for name in "text", "html", "markdown":
    installed().provided("grader_reporters")[name].render(grader.student_view(result))
sys.exit("babel" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
