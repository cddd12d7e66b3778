"""The Spanish guide for instructors, followed from the course's file to Moodle's upload."""

import csv
import zipfile

import pytest

WORKSHEET = (
    "Identificador,Nombre completo,Calificación,Calificación máxima,"
    "La calificación puede ser cambiada,Última modificación (entrega)\n"
    'Participante 5120,Ana Ruiz,,"25,00",Sí,"viernes, 2 de octubre de 2026, 10:00"\n'
)


@pytest.mark.slow
def test_its_commands_fill_in_the_worksheet(tmp_path, follow, write_files):
    write_files(tmp_path, {"hoja.csv": WORKSHEET})
    with zipfile.ZipFile(tmp_path / "entregas.zip", "w") as download:
        download.writestr("Ana Ruiz_5120_assignsubmission_file/knapsack.py", "# Sin empezar\n")

    def mark():  # `grader review` would wait for a browser, so mark in a table instead.
        write_files(tmp_path, {"semana3/marks/eva.csv": "student,points\nAna Ruiz,4\n"})

    follow("es/docentes.md", {"review": mark}, skip=("review",))
    filled = (tmp_path / "semana3/moodle-worksheet.csv").read_text("utf-8-sig")
    assert [row["Calificación"] for row in csv.DictReader(filled.splitlines())] == ["4.00"]
    assert len(zipfile.ZipFile(tmp_path / "semana3/moodle-feedback.zip").namelist()) == 1
