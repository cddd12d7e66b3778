import shutil
import zipfile

import pytest


def snapshot(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.slow
def test_the_same_assignment_gives_the_same_bytes(desk, instructor, command, tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    (first / ".git").mkdir(parents=True)  # A fresh clone of an empty repository counts as empty.
    assert instructor("kit", "pairs", "--out", first).returncode == 0
    command("kit", desk / "pairs", "--out", second, env={"ALGOGRADER_CACHE": str(desk / "cache")})
    assert snapshot(first) == snapshot(second)


def test_a_students_work_is_never_overwritten(kit, instructor, right):
    (kit / "pairs.py").write_text(right)
    (kit / "requirements.txt").unlink()
    before = snapshot(kit)
    done = instructor("kit", "pairs", "--out", kit)
    assert done.returncode == 2
    assert "would overwrite (pairs.py)" in done.stderr
    assert snapshot(kit) == before


@pytest.mark.slow
def test_an_untouched_kit_is_updated(desk, instructor, tmp_path):
    assert instructor("new", "pairs", cwd=tmp_path).returncode == 0
    (tmp_path / "pairs/figures.py").write_text("")
    assert instructor("kit", "pairs", cwd=tmp_path).returncode == 0
    kit = tmp_path / "pairs-students"
    (kit / "pairs.py").write_bytes((kit / "pairs.py").read_bytes().replace(b"\n", b"\r\n"))
    (kit / "notes.txt").write_text("mine")
    (tmp_path / "pairs/figures.py").unlink()
    (tmp_path / "pairs/starter.py").write_text("# New.\n")

    assert instructor("kit", "pairs", cwd=tmp_path).returncode == 0
    assert (kit / "pairs.py").read_text() == "# New.\n"
    assert (kit / "notes.txt").read_text() == "mine"
    assert not (kit / ".grader/figures.py").exists()


@pytest.mark.slow
def test_a_folder_that_holds_something_else_is_refused(desk, instructor):
    before = snapshot(desk / "pairs")
    done = instructor("kit", "pairs", "--out", "pairs")
    assert (done.returncode, "is not empty" in done.stderr) == (2, True)
    assert snapshot(desk / "pairs") == before


@pytest.mark.slow
def test_another_kit_is_not_replaced(kit, instructor):
    done = instructor("kit", "pairs", "--for", "classroom50", "--out", kit)
    assert (done.returncode, "holds the kit of pairs for students" in done.stderr) == (2, True)


def test_hidden_checks_are_not_written_into_a_students_kit(kit, instructor):
    done = instructor("kit", "pairs", "--for", "gradescope", "--out", kit)
    assert (done.returncode, "would hold the hidden checks" in done.stderr) == (2, True)
    assert not list(kit.glob("*.zip"))


def test_a_zip_replaces_only_an_earlier_kit(instructor, tmp_path):
    out = tmp_path / "kit.zip"
    assert [instructor("kit", "pairs", "--out", out).returncode for _ in range(2)] == [0, 0]
    assert "pairs.py" in zipfile.ZipFile(out).namelist()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("pairs.py", "# Work.")
    assert instructor("kit", "pairs", "--out", out).returncode == 2
    assert zipfile.ZipFile(out).read("pairs.py") == b"# Work."


def test_a_mistyped_target_gets_a_suggestion(instructor):
    assert "did you mean 'gradescope'" in instructor("kit", "pairs", "--for", "gradscope").stderr


@pytest.mark.parametrize("out", ["kit", "kit.zip"])
def test_a_kit_from_a_course_file_is_not_rewritten_without_it(desk, instructor, tmp_path, out):
    (tmp_path / "week.yaml").write_text(f"extends: {desk / 'pairs'}\nhidden: [find_pair.longer]")
    assert instructor("kit", tmp_path / "week.yaml", "--out", tmp_path / out).returncode == 0
    refused = instructor("kit", "pairs", "--out", tmp_path / out)
    assert (refused.returncode, "from a course file" in refused.stderr) == (2, True)
    assert instructor("kit", "pairs", "--out", tmp_path / out, "--replace").returncode == 0


@pytest.mark.slow
def test_a_starter_that_solves_the_task_is_not_handed_out(desk, instructor, right, tmp_path):
    folder = shutil.copytree(desk / "pairs", tmp_path / "pairs")
    (folder / "starter.py").write_text(right)
    done = instructor("kit", folder, "--out", tmp_path / "kit")
    assert (done.returncode, "starter.py earns full marks" in done.stderr) == (2, True)
