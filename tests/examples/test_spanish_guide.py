"""The Spanish guide for instructors, followed from the course's file to Moodle's upload."""

import csv
import re
import zipfile
from pathlib import Path

GUIDE = (Path(__file__).parents[2] / "docs/es/docentes.md").read_text("utf-8")
WORKSHEET = (
    "Identificador,Nombre completo,Calificación,Calificación máxima,"
    "La calificación puede ser cambiada,Última modificación (entrega)\n"
    'Participante 5120,Ana Ruiz,,"25,00",Sí,"viernes, 2 de octubre de 2026, 10:00"\n'
)


def test_its_commands_fill_in_the_worksheet(tmp_path, command, write_files):
    course = re.search(r"```yaml\n(.*?)```", GUIDE, re.DOTALL)[1]
    write_files(tmp_path, {"semana3.yaml": course, "hoja.csv": WORKSHEET})
    with zipfile.ZipFile(tmp_path / "entregas.zip", "w") as download:
        download.writestr("Ana Ruiz_5120_assignsubmission_file/knapsack.py", "# Sin empezar\n")
    for line in re.findall(r"^\$ grader (.*)", GUIDE, re.MULTILINE):
        if line.startswith("review"):  # It would wait for a browser, so mark in a table instead.
            write_files(tmp_path, {"semana3/marks/eva.csv": "student,points\nAna Ruiz,4\n"})
            continue
        done = command(*line.split(), *["--unconfined"] * line.startswith("grade"), cwd=tmp_path)
        assert done.returncode == 0, done.stdout + done.stderr
    filled = (tmp_path / "semana3/moodle-worksheet.csv").read_text("utf-8-sig")
    assert [row["Calificación"] for row in csv.DictReader(filled.splitlines())] == ["4.00"]
    assert len(zipfile.ZipFile(tmp_path / "semana3/moodle-feedback.zip").namelist()) == 1
