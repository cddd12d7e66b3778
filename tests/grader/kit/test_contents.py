import json
import shutil

import pytest
import yaml


@pytest.fixture
def assignment(desk, tmp_path):
    return shutil.copytree(desk / "pairs", tmp_path / "pairs")


def test_a_kit_holds_these_files_and_no_others(pristine_kit):
    paths = (path for path in pristine_kit.rglob("*") if path.is_file())
    names = {p.relative_to(pristine_kit).as_posix() for p in paths if p.suffix != ".whl"}
    assert names == {
        *("README.md", "pairs.py", "requirements.txt", "test_checks.py"),
        *(".gitattributes", ".gitignore", ".github/workflows/grade.yml", ".gitlab-ci.yml"),
        *(".grader/kit.json", ".grader/assignment.yaml", ".grader/judges.py"),
        ".grader/suite.json.gz",
    }


def test_nothing_private_is_in_a_kit(pristine_kit, desk, assert_nothing_private):
    files = assert_nothing_private(pristine_kit, desk / "pairs")
    (function,) = json.loads(files[".grader/suite.json.gz"])["functions"]
    assert function["mistakes"][0]["hint"] == "Can your search pick the same position twice?"
    shown = {check["id"] for check in function["checks"]}
    assert {check["strategy"] for check in function["checks"]} <= {"", *shown}  # No hidden name.


def test_the_engine_declares_only_what_it_uses(pristine_kit, everything_in):
    files = {name.rpartition("/")[2]: text for name, text in everything_in(pristine_kit).items()}
    assert b"Requires-Dist: msgspec" in files["METADATA"]
    for unused in (b"babel", b"hypothesis", b"distributed", b"rich", b"ruff"):
        assert unused not in files["METADATA"]
    lists = (text for name, text in everything_in(pristine_kit).items() if "entry_points" in name)
    points = [
        line.split(" = ")[0]
        for text in sorted(lists, reverse=True)
        for line in text.decode().splitlines()
    ]
    assert points == [
        "[console_scripts]",
        "grader",
        "[algograder]",
        "ci",
        "kinds",
        "lines",
        "reports",
    ]
    assert b"MIT" in files["LICENSE"]


@pytest.mark.slow
def test_a_courses_settings_are_applied(course_kit):
    settings = yaml.safe_load((course_kit / ".grader/assignment.yaml").read_text())
    assert settings["name"] == "week_3"
    assert settings["points"] == {"find_pair.tiny": 12.5, "find_pair.large": 20}
    assert settings["limits"]["memory_mb"] == 900
    assert settings["forbidden"] == ["itertools.combinations"]
    assert (course_kit / "week_3.py").is_file()
    assert "worth 17.5 more: 50 points in all" in (course_kit / "README.md").read_text()


@pytest.mark.parametrize("target", ["students", "classroom50"])
def test_hidden_checks_and_the_second_seed_stay_behind(
    target, desk, instructor, assert_nothing_private, tmp_path
):
    assert instructor("kit", "course.yaml", "--for", target, "--out", tmp_path).returncode == 0
    files = assert_nothing_private(tmp_path, desk / "pairs")
    suite = json.loads(next(files.pop(name) for name in [*files] if name.endswith(".json.gz")))
    everything = json.dumps(suite).encode() + b"".join(files.values())
    for secret in (b"find_pair.longer", b'"longer"', b"Solves longer lists", b"2030-01-01"):
        assert secret not in everything
    assert not any(b"73519" in content for content in files.values())
    assert (suite["seeds"], suite["source"]) == ([0], "")

    (function,) = suite["functions"]
    assert not any(check["fresh"] for check in function["checks"])
    public = {case[0] for check in function["checks"] for case in check["public"]}
    assert {probe[0] for probe in function["probes"]} <= public


@pytest.mark.slow
def test_hints_outlive_the_hidden_probes(course_kit, student, wrong, tmp_path):
    (tmp_path / "work.py").write_text(wrong)
    done = student(f"grader check {tmp_path}/work.py", course_kit)
    assert "same position twice" in done.stdout
    assert "Score: 0 / 32.5" in done.stdout


def test_a_kit_with_no_public_check_is_refused(desk, instructor, tmp_path):
    (tmp_path / "all.yaml").write_text(f"extends: {desk}/pairs\nhidden: [find_pair]\n")
    done = instructor("kit", "all.yaml", cwd=tmp_path)
    assert done.returncode == 2
    assert "every check of pairs is hidden" in done.stderr


@pytest.mark.parametrize("name", ["Week 3", "../pairs"])
def test_a_courses_name_must_be_one_that_a_file_can_have(name, desk, instructor, tmp_path):
    (tmp_path / "c.yaml").write_text(f"extends: {desk}/pairs\nname: {name}\n")
    done = instructor("kit", "c.yaml", "--out", "kit", cwd=tmp_path)
    assert done.returncode == 2
    assert f"{name!r} cannot name an assignment" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["c.yaml"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("from .solution import find_pair", "figures.py, line 1: students get this file, but not"),
        ("def f():\n    import reference_solutions.queens", "figures.py, line 2"),
        ("def f():\n    import networkx", "a kit has no networkx"),
        ("from grader import Check", "a kit has no grader.Check"),
        ("open(__file__.replace('figures', 'solution'))", "once the private files are gone"),
        ("def f(:", "figures.py, line 1: SyntaxError"),
    ],
)
def test_figures_that_need_more_than_a_kit_are_refused(source, cause, assignment, instructor):
    (assignment / "figures.py").write_text(source)
    done = instructor("kit", "pairs", "--out", "kit", cwd=assignment.parent)
    assert done.returncode == 2
    assert cause in done.stderr
    assert not (assignment.parent / "kit").exists()


@pytest.mark.slow
def test_a_judge_that_reads_a_private_file_is_refused(assignment, instructor):
    judges = assignment / "judges.py"
    reads = "    open(__file__.replace('judges', 'solution')).close()\n    numbers, target ="
    judges.write_text(judges.read_text().replace("    numbers, target =", reads))
    done = instructor("kit", "pairs", "--out", "kit", cwd=assignment.parent)
    assert done.returncode == 2
    assert f"{judges}, line 7: FileNotFoundError" in done.stderr


@pytest.mark.slow
def test_allowed_packages_are_required_by_their_distributions_name(desk, instructor, tmp_path):
    (tmp_path / "c.yaml").write_text(f"extends: {desk}/pairs\nallowed_packages: [yaml]\n")
    assert instructor("kit", "c.yaml", "--out", "kit", cwd=tmp_path).returncode == 0
    _, needed = (tmp_path / "kit/requirements.txt").read_text().splitlines()
    assert needed.lower().startswith("pyyaml>=")  # Within the grader's own bounds.
