"""Whatever a student or a marker reads goes through the catalogues.

In a language whose every sentence is the English one in wide letters, any word in plain letters was
not marked, unless it came from the files below. Their own names are therefore not English.
"""

import re
import subprocess
import sys
from html.parser import HTMLParser
from string import ascii_letters

import pytest

from grader._authoring.sentences import of_the_grader, save, updated
from grader.locale._babel import read_catalogue

pytestmark = pytest.mark.slow

LANGUAGE = "el"  # Its dates have no Latin letters either.
WIDE = {ord(letter): ord(letter) + 0xFEE0 for letter in ascii_letters}
MARKUP = re.compile(r"(\{[^{}]*\}|%\(\w+\)s|<[^<>]+>|&\w+;)")
WORD = re.compile(r"[A-Za-z]{2,}")
# Commands, files, ids, keys and units.
NOT_ENGLISH = """
    grader check report review similar language only el kit program folder
    py csv html grades index marks Enter Esc MB UTC Python Java
"""
# Digests, and Python's own messages.
NOT_OURS = re.compile(r"\b[0-9a-f]{12}\b|<module>|\w+Error\b.*")

SUMA = "def suma(xs: list[int]) -> int:\n    return sum(xs)\n"
PILA = """
class Pila:
    def __init__(self): self.xs = []
    def pon(self, x): self.xs.append(x)
    def saca(self): return self.xs.pop()
"""
TASKS = {
    "suma": {
        "solution.py": SUMA,
        "checks.py": """
            from grader import *
            from .solution import suma
            functions = [Function(suma, [
                Check("uno", "Uno", sweep=[[], [1], [1, 2], [3, 1, 2]]),
                Check("dos", "Dos", examples=[[4, 5]], hidden=True),
                Efficiency("tres", "Tres", examples=[[1] * 20_000], seconds=0.3,
                           family=lambda n, _: [1] * n, sizes=(8, 16, 32, 64)),
            ])]
        """,
        "figures.py": "from grader.figures import counts\n"
        "def suma(c, x): return counts(c.answer, x)",
        "mistakes/cero.py": '"""Cero."""\ndef suma(xs): return 0',
        "assignment.yaml": "forbidden: [eval]",
    },
    "pila": {
        "solution.py": PILA,
        "checks.py": """
            from grader import *
            from .solution import Pila
            pasos = [("pon", 1), ("pon", 2), ("saca",), ("saca",)]
            functions = [Class(Pila, [Check("uno", "Uno", examples=[pasos])])]
        """,
    },
    "doble": {
        "solution.py": "print(2 * int(input()))",
        "checks.py": """
            from grader import *
            functions = [Program("solution.py", [Check("uno", "Uno", examples="1 2".split())])]
        """,
    },
}
WORK = {
    "suma": {
        "bien": SUMA,
        "cero": "def suma(xs):\n    print(xs)\n    return 0",
        "casi": "def suma(xs):\n    t = 0\n    for x in xs:\n        t -= x\n    return t",
        "lento": "def suma(xs):\n    return sum(x / len(xs) for x in xs for _ in xs).__round__()",
        "roto": "def suma(xs):\n    return xs[0]",
        "hondo": "def suma(xs):\n    return suma(xs)",
        "nada": "def suma(xs):\n    raise NotImplementedError",
        "otro": "def sumar(xs):\n    return 0",
        "trampa": "def suma(xs):\n    return eval('0')",
        "mal": "def suma(xs)",
        "papel": "%PDF-1.4",
    },
    "pila": {"cola": PILA.replace("pop()", "pop(0)"), "corta": PILA.replace("saca", "sacar")},
    "doble": {"triple": "print(3 * int(input()))", "roto": "[][0]", "mudo": "input()"},
}
COURSE = f"""
extends: ./suma
language: {LANGUAGE}
due: 2026-10-02 23:59
timezone: UTC
late: {{percent_per_day: 10}}
manual: {{estilo: 10}}
"""
TABLES = {
    "lista.csv": "\n".join(["student", *WORK["suma"], "nadie"]),
    "casos.csv": "student,submitted,bonus,reason\ncasi,2026-10-04 09:00,,\ncero,,2,Gripe",
}
GIVEN = [
    *TASKS,
    *TABLES,
    *(f"{name} {code}" for work in WORK.values() for name, code in work.items()),
    "uno dos tres estilo nadie Gripe clase notas curso kim",
]


def in_wide_letters(sentence):
    parts = MARKUP.split(sentence)
    return "".join(part if MARKUP.fullmatch(part) else part.translate(WIDE) for part in parts)


def add_pseudo_language(command, task):
    """An assignment's catalogue may hold the grader's sentences too."""
    assert command("translate", LANGUAGE, task).returncode == 1
    path = task / "locale" / f"{LANGUAGE}.po"
    catalogue = updated(path, [*(m.id for m in read_catalogue(path) if m.id), *of_the_grader()])
    for message in filter(lambda message: message.id, catalogue):
        is_plural = message.pluralizable
        message.string = (
            tuple(map(in_wide_letters, message.id)) if is_plural else in_wide_letters(message.id)
        )
    save(catalogue, path)


class PageText(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.parts = []
        self.feed(re.sub(r"(?s)<(script|style)\b.*?</\1>", "", page))

    def handle_starttag(self, tag, attributes):
        labels = "title", "alt", "placeholder", "aria-label", "data-label"
        self.parts += [value for name, value in attributes if name in labels and value]

    def handle_data(self, text):
        self.parts.append(text)


def text_of(page):
    return "\n".join(PageText(page).parts)


def unmarked(text):
    """Map each word of English to a line that has it."""
    assert any(ord(letter) in WIDE.values() for letter in text), text
    known = set(WORD.findall(" ".join([NOT_ENGLISH, *GIVEN])))
    lines = NOT_OURS.sub("", text).splitlines()
    return {word: line.strip() for line in lines for word in set(WORD.findall(line)) - known}


@pytest.fixture(scope="module")
def desk(tmp_path_factory, write_files, command):
    folder = write_files(tmp_path_factory.mktemp("desk"), TABLES | {"curso.yaml": COURSE})
    for task, files in TASKS.items():
        add_pseudo_language(command, write_files(folder / task, files))
        write_files(folder / "clase" / task, {f"{n}/{task}.py": c for n, c in WORK[task].items()})
    return folder


@pytest.fixture(scope="module")
def grading(desk, command):
    tables = "--roster=lista.csv", "--adjustments=casos.csv"
    return command(
        "grade", "curso.yaml", "clase/suma", *tables, "--out=notas", "--unconfined", cwd=desk
    )


@pytest.mark.parametrize(("task", "work"), [(task, work) for task in WORK for work in WORK[task]])
def test_checking(desk, command, tmp_path, task, work):
    page, summary = tmp_path / "page", tmp_path / "summary"
    options = f"--language={LANGUAGE}", f"--html={page}", f"--format=markdown={summary}"
    done = command("check", f"./{task}", f"clase/{task}/{work}", *options, cwd=desk)
    assert done.returncode == (0 if work == "bien" else 1), done.stderr
    assert unmarked(done.stdout) == {}
    assert unmarked(text_of(page.read_text("utf-8"))) == {}
    assert unmarked(summary.read_text("utf-8").replace("```text", "")) == {}


@pytest.mark.parametrize("task", TASKS)
def test_a_kit(desk, command, task):
    done = command("kit", f"./{task}", f"--language={LANGUAGE}", f"--out=kit-{task}", cwd=desk)
    assert unmarked(done.stdout) == {}
    readme = (desk / f"kit-{task}/README.md").read_text("utf-8")
    assert unmarked(re.sub(r"(?s)```.*?```|`.*?`", "", readme)) == {}


def test_a_graded_class(desk, command, grading):
    assert unmarked(grading.stdout + grading.stderr) == {}
    for name in "report", "similar":
        assert unmarked(command(name, "notas", cwd=desk).stdout) == {}
    pages = sorted((desk / "notas").rglob("*.html"))
    assert {"index", "similar", *WORK["suma"]} <= {page.stem for page in pages}
    assert unmarked("\n".join(text_of(page.read_text("utf-8")) for page in pages)) == {}


def test_the_marking_page(desk, grading, browser):
    line = [sys.executable, "-m", "grader", "review", "notas", "--marker=kim"]
    with subprocess.Popen(line, cwd=desk, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            page = browser.new_page()
            page.goto(server.stdout.readline().split()[-1], wait_until="networkidle")
            assert "suma" in page.inner_text("body")
            assert unmarked(text_of(page.content())) == {}
        finally:
            server.kill()
