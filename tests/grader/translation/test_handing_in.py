"""What is said in Spanish about the files that were handed in."""

import pytest
from grader_plugins.programs.choosing import program_in

from grader import read_submission, submission_from
from grader._intake.python.preparing import prepare
from grader._model.submission import Ungradable
from grader._plugins.languages import languages
from grader._support.text import listing
from grader.translation import speaking

WORK = b"def solve(n):\n    return n\n"


@pytest.fixture(autouse=True)
def spanish():
    with speaking("es"):
        yield


def prepared(files):
    return prepare(submission_from("ana", files), "task", ["solve"])


def test_a_long_list_is_cut_short():
    assert listing("ab", most=2) == "a, b"
    assert listing("abcde", most=2) == "a, b y 3 más"
    assert listing(["a"] * 12_346, most=1) == "a y 12.345 más"


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({}, "la entrega está vacía: entrega task.py"),
        ({"task.py": b"%PDF-1.4"}, "task.py es un PDF, no código Python"),
        ({"task.ipynb": b"{}"}, "task.ipynb no es un cuaderno válido (no tiene celdas)"),
        ({"task.zip": b"PK"}, "se omitió task.zip: no es un archivo zip"),
        ({"task.py": b"\n" * 50_001}, "task.py supera el límite de 1 MB o de 50.000 líneas"),
    ],
)
def test_why_work_cannot_be_graded(files, reason):
    with pytest.raises(Ungradable) as raised:
        prepared(files)
    assert str(raised.value).startswith(reason)


def test_the_language_changes_only_the_words():
    files = {"task.py": WORK, "task_2.py": WORK + b"# Later\n", "extra.zip": b""}
    code = prepared(files)
    with speaking("en"):
        english = prepared(files)
    assert code.sources == english.sources
    assert code.notes == ("se corrigió task.py, y no task_2.py",)
    assert len(code.flags) == len(english.flags) == 1
    assert code.flags != english.flags


def test_a_link_is_explained(tmp_path):
    (tmp_path / "task.py").symlink_to("elsewhere.py")
    assert read_submission(tmp_path).notes[0].startswith("se omitió task.py: es un enlace")


def test_the_allowed_languages_are_named():
    with pytest.raises(Ungradable, match=r"solo admite C, C\+\+ o Java$"):
        program_in(submission_from("ana", {"task.py": WORK}), "task", ["c", "cpp", "java"])


def test_a_sanitisers_report_is_explained():
    cause, _ = languages()["c"].read_crash("ERROR: AddressSanitizer: attempting double-free")
    assert cause == "se libera dos veces la misma memoria"


def test_a_mistaken_command_is_answered_in_the_language_asked_for(tmp_path, command):
    assert "no está en un kit" in command("check", "--language", "es", cwd=tmp_path).stderr
