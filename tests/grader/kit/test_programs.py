"""Kits of a contest package."""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from grader import InputError

SUMS = Path(__file__).parents[2] / "samples/sums"


@pytest.fixture(scope="module")
def sums(tmp_path_factory):
    folder = shutil.copytree(SUMS, tmp_path_factory.mktemp("desk") / "sums")
    (folder / "problem.yaml").write_text("limits: {time_limit: 5}\nlanguages: [c, python3]")
    return folder


@pytest.mark.slow
def test_a_kit_checks_the_samples_and_holds_no_secret(
    sums, command, everything_in, needs, tmp_path
):
    needs("a.c")
    kit = tmp_path / "kit"
    assert command("kit", sums, "--out", kit).returncode == 0
    files = everything_in(kit)
    assert not any(b"1987654321" in content for content in files.values())
    assert "algograder_kit/engine/grader_plugins/languages/c_family.py" in files
    assert b"install -y -qq gcc libc6-dev\n" in files[".gitlab-ci.yml"]
    assert b"## Sample 1" in files["README.md"]
    shutil.copy(sums / "submissions/accepted/adds.c", kit)
    assert command("check", cwd=kit).returncode == 0
    assert subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=kit).returncode == 0
    (kit / "adds.c").write_text("int main(void) {}")
    assert command("check", cwd=kit).returncode == 1  # Though the samples are worth no points.


@pytest.mark.slow
@pytest.mark.posix("bash")
@pytest.mark.parametrize(
    ("manager", "installed"),
    [
        ("apt-get", ["gcc libc6-dev g++", "openjdk-21-jdk-headless"]),
        ("dnf", ["gcc gcc-c++", "java-21-openjdk-devel"]),
    ],
)
def test_gradescope_installs_the_newest_compilers_that_its_image_has(
    package, command, tmp_path, manager, installed
):
    assert command("kit", package(), "--for", "gradescope", cwd=tmp_path).returncode == 0
    zipfile.ZipFile(tmp_path / "doubling-gradescope.zip").extractall(tmp_path / "source")
    (tools := tmp_path / "bin").mkdir()
    (tools / "xargs").symlink_to(shutil.which("xargs"))
    # An image with no JDK 25. Its Python ends the script once the compilers are there.
    (tools / manager).write_text(
        '#!/bin/sh\ncase "$*" in *25*) exit 1;; install*) echo "$*";; esac'
    )
    (tools / "python3").write_text('#!/bin/sh\ntest "$3" = --version')
    for name in (manager, "python3"):
        (tools / name).chmod(0o755)
    script = [shutil.which("bash"), tmp_path / "source/setup.sh"]
    environment = {"PATH": str(tools), "AUTOGRADER_ROOT": str(tmp_path)}
    output = subprocess.run(script, env=environment, capture_output=True, text=True).stdout
    assert output.splitlines() == [f"install -y {packages}" for packages in installed]


@pytest.mark.slow
def test_a_kit_compiles_as_the_course_does(package, command, needs, tmp_path):
    needs("a.c")
    (tmp_path / "week.yaml").write_text(
        f"extends: {package()}\ncompilers: {{c: {{flags: -DTWO=2}}}}"
    )
    assert command("kit", "week.yaml", "--out=kit", cwd=tmp_path).returncode == 0
    (tmp_path / "kit/a.c").write_text('main() { int n; scanf("%d", &n); printf("%d", TWO * n); }')
    assert command("check", cwd=tmp_path / "kit").returncode == 0


CURRENT = "problem_format_version: 2025-09\nlimits: {time_limit: 5}\n"
VALIDATED = {
    "problem.yaml": CURRENT,
    "output_validator/even.py": "exit(42 + int(input()) % 2)  # how_to_solve_it",
    "data/sample/1.ans": "note_for_judges",
    "data/sample/1.out": "2468\n",
    "data/sample/2.in": "5\n",
    "data/sample/2.ans": "10\n",
    "data/secret/1.out": "secret_output",
    "data/secret/1.yaml": "output_validator_args: [secret_argument]",
}
PRIVATE = {b"how_to_solve_it", b"note_for_judges", b"secret_output", b"secret_argument"}


@pytest.mark.parametrize(
    ("target", "is_public", "held"),
    [
        ("students", False, set()),
        ("classroom50", False, set()),
        ("students", True, {b"how_to_solve_it", b"note_for_judges"}),
        ("gradescope", False, PRIVATE),
    ],
)
def test_a_validator_goes_into_a_public_kit_only_on_request(
    package, command, everything_in, tmp_path, target, is_public, held
):
    course = tmp_path / "course.yaml"
    course.write_text(
        json.dumps({"extends": str(package(VALIDATED)), "public_validator": is_public})
    )
    assert command("kit", course, "--for", target, "--out", tmp_path / "kit").returncode == 0
    content = b"".join(everything_in(tmp_path / "kit").values())
    assert {word for word in PRIVATE if word in content} == held


def test_a_public_validator_needs_a_validator(run_program):
    with pytest.raises(InputError, match="has no validator"):
        run_program({"a.py": "print(1)"}, public_validator=True)


@pytest.mark.slow
def test_a_kit_without_the_validator_calls_no_output_wrong(package, command, monkeypatch, tmp_path):
    kit = tmp_path / "kit"
    assert command("kit", package(VALIDATED), "--out", kit).returncode == 0

    def check(code, *options):
        (kit / "doubling.py").write_text(code)
        done = command("check", *options, cwd=kit)
        return done.returncode, " ".join(done.stdout.split())

    assert "PASSED" in check("print(2 * int(input()), end=' ')")[1]
    code, report = check("print(input() == '5' or 8)", "--html=a.html", "--format=junit=a.xml")
    assert code == 0 and "NOT JUDGED" in report and "only your instructor's run" in report
    assert "one answer 2468 output 8" in report
    assert not any(word in report.lower() for word in ("wrong", "passed", "problem", "hint"))
    assert "Fix this" not in (kit / "a.html").read_text("utf-8")
    assert 'failures="0"' in (kit / "a.xml").read_text("utf-8")
    assert "printed nothing" in check("pass")[1]
    assert "::error" not in check("print(8)", "--format=github")[1]
    for name in ("CLASSROOM", "ASSIGNMENT", "SUBMISSION_TAG", "COMMIT_URL", "RELEASE_URL"):
        monkeypatch.setenv(name, "any")
    assert json.loads(check("print(8)", "--format=classroom50")[1])["tests"] == []
    tests = subprocess.run(
        [sys.executable, "-m", "pytest"], cwd=kit, capture_output=True, text=True
    )
    assert "1 skipped" in tests.stdout and "NOT JUDGED" in tests.stdout
    code, report = check("print(8 // (int(input()) - 5))")
    assert code == 1 and "ZeroDivisionError" in report  # On the second sample.


@pytest.mark.slow
def test_a_kit_has_the_attachments_and_takes_none_for_work(package, command, tmp_path):
    files = {
        "statement/problem.en.tex": r"\includegraphics[width=1cm]{figures/plan}",
        "statement/figures/plan.png": "picture",
        "statement/figures/solved.png": "picture",
        "attachments/words.txt": "one two",
        "attachments/tool.py": "print('a testing tool')",
        "attachments/templates/python3/start.py": "n = int(input())",
        "attachments/templates/default/start.txt": "Read n.",
    }
    kit = tmp_path / "kit"
    assert command("kit", package(files), "--out", kit).returncode == 0
    assert "![](figures/plan.png)" in (kit / "README.md").read_text("utf-8")
    assert [path.name for path in (kit / "figures").iterdir()] == ["plan.png"]
    for name in ("words.txt", "tool.py", "templates/default/start.txt"):
        assert (kit / "attachments" / name).read_text() == files[f"attachments/{name}"]
    (kit / "start.py").write_text((kit / "start.py").read_text() + "\nprint(2 * n)")
    done = command("check", cwd=kit)
    assert (done.returncode, "tool.py" in done.stdout) == (0, False)
