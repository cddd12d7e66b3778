import json

import pytest
from click import unstyle
from grader_plugins import ci, services
from grader_plugins.class_page.groups import topic_of
from grader_plugins.reports.findings import problems_of
from msgspec.structs import replace

from grader import Counterexample, Diagnosis
from grader._model.result import Mark
from grader.translation import speaking


@pytest.fixture
def result(make_check, make_result):
    checks = make_check("f.a"), make_check("f.b"), make_check("g.a", "passed")
    return make_result(*checks, score=7.5, language="es")


def test_a_page_is_in_its_results_language(result, render):
    page = render("html", result)
    assert '<html lang="es">' in page
    assert "1 de 3 pruebas superadas" in page
    assert "Falló 1 prueba más" in page
    assert "<strong>7,5</strong>" in page
    with speaking("es"):
        assert '<html lang="en">' in render("html", replace(result, language="en"))


@pytest.mark.parametrize("name", ["github", "gradescope", "junit", "markdown"])
def test_so_is_a_summary_for_ci(result, name):
    reporters = *ci.grader_reporters(), *services.grader_reporters()
    text = next(each for each in reporters if each.name == name).render(result)
    assert "Puntuación: 7,5 / 30" in (json.loads(text)["output"] if name == "gradescope" else text)


def test_a_language_that_we_lack_falls_back_to_english(result, render, tmp_path):
    french = replace(result, language="fr")
    assert "Fix this first" in render("html", french)
    (tmp_path / "locale").mkdir()
    (tmp_path / "locale" / "fr.po").write_text('msgid "Fix this first"\nmsgstr "Corrige ceci"\n')
    with speaking("fr", tmp_path):
        assert "Corrige ceci" in render("html", french)


def test_the_terminals_labels_stay_aligned(make_check, make_result, render):
    example = Counterexample("f(1)", "2", "1", one_of_many=True)
    check = make_check(counterexample=example, diagnosis=Diagnosis("d", "mira " * 30))
    lines = unstyle(render("text", make_result(check, language="es"))).splitlines()
    assert lines[4:7] == ["  llamada      f(1)", "  una solución 2", "  devuelto     1"]
    assert lines[8].startswith(" " * 15 + "mira")
    assert max(map(len, lines)) < 80


def test_hostile_text_stays_text_inside_a_translation(hostile_result, hostile, render):
    page = render("html", replace(hostile_result, language="es", marks=(Mark(hostile, 1, 2),)))
    assert "Calificación manual: &#34;&#39;&gt;&lt;/pre&gt;" in page
    assert not any(text in page for text in ("<img", "\x1b", "\u202e", "\udcff"))


@pytest.mark.slow
def test_a_class_page_sorts_decimal_commas(result, publish, visit):
    scores = {"a": 7.5, "b": 7.25, "c": 10}
    with speaking("es"):
        folder = publish(*(replace(result, student=s, score=score) for s, score in scores.items()))
    page = visit(folder / "index.html")
    page.get_by_role("button", name="Puntuación").click()
    assert page.locator("#table td.number").all_inner_texts() == ["7,25", "7,5", "10"]
    assert page.inner_text("#count") == "Resultados: 3 de 3"


@pytest.mark.parametrize(
    ("mistake", "title"),
    [
        (
            Diagnosis("takes_twice", "Tomas un objeto\ndos veces. ¿Por qué?"),
            "Tomas un objeto dos veces",
        ),
        (
            Diagnosis("wrapped_in_a_class", "Está en ClaseDeAna."),
            "Pone la función dentro de una clase",
        ),
    ],
)
def test_a_known_mistake_has_a_spanish_title(mistake, title, make_check, make_result):
    result = make_result(make_check(diagnosis=mistake), language="es")
    with speaking("es"):
        assert topic_of(problems_of(result)[0], result).title == title
