"""A class of whole programs."""

import json
import zipfile

import pytest

pytestmark = pytest.mark.slow

C = 'int main() { int n; scanf("%d", &n); printf("%d", 2 * n); }'


def scores(folder):
    results = (json.loads(path.read_bytes()) for path in folder.glob("results/*.json"))
    return {result["student"]: result["score"] for result in results}


def test_a_canvas_download_may_mix_languages(package, command, needs, tmp_path):
    needs("a.c", "a.cpp")
    with zipfile.ZipFile(tmp_path / "submissions.zip", "w") as archive:
        archive.writestr("ana_101_9001_doubling-1.c", C)
        archive.writestr("ben_102_9002_doubling.cpp", C)  # C++ needs the header that it lacks.
        archive.writestr("cy_103_9003_main.c", '#include "all.h"\nMAIN')
        archive.writestr("cy_103_9004_all-2.h", f"#define MAIN {C}")
        archive.writestr("dee_104_9005_work.py", "print(2 * int(input()))")
    command("grade", package(), "submissions.zip", "--out=out", "--unconfined", cwd=tmp_path)
    assert [*dict(sorted(scores(tmp_path / "out").items())).values()] == [100, 0, 100, 100]


def test_a_new_choice_of_languages_regrades(package, command, write_files, needs, tmp_path):
    needs("a.c")
    write_files(tmp_path, {"class/ana.c": C, "class/ben.py": "print(2 * int(input()))"})
    task = package()
    for languages, ana in ("[c, python]", 100), ("[python]", 0):
        (tmp_path / "course.yaml").write_text(f"extends: {task}\nlanguages: {languages}")
        command("grade", "course.yaml", "class", "--out=out", "--unconfined", cwd=tmp_path)
        assert scores(tmp_path / "out") == {"ana": ana, "ben": 100}


def test_canvas_numbers_come_off_unless_they_are_the_students_own(room, package, needs):
    needs("a.c")
    main = '#include "lab-2.h"\nmain() { int n; scanf("%d", &n); printf("%d", TWO * n); }'
    files = {
        "ana_1_11_lab-2.c": main,
        "ana_1_12_lab-2.h": "#define TWO 2",
        "bo_2_21_task-1.py": "print(2 * int(input()))",
        "bo_2_22_task-2.py": "print('another task')",
    }
    room.write(files, "class")
    room.grade(assignment=str(package()))
    assert room.scores() == {"ana_1": "100", "bo_2": "0"}
    assert [row["status"] for row in room.rows().values()] == ["graded", "review"]
    assert "task-1.py was set aside" in room.page("bo_2")
