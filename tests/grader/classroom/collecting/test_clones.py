import os
import shutil
import subprocess
from pathlib import Path

import pytest

from grader import InputError

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
COURSE = "due: 2026-10-02 23:59\ntimezone: UTC\nlate: {percent_per_day: 10}"


def git(folder, *arguments, day=1):
    settings = ["-c", "user.name=Sample", "-c", "user.email=sample@example.edu"]
    environment = {
        "GIT_COMMITTER_DATE": f"2026-10-{day:02}T23:59:30Z",
        "GIT_CONFIG_GLOBAL": os.devnull,
    }
    command = ["git", "-C", folder, *settings, *arguments]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | environment)


def repository(room, folder, commits):
    for day, code in commits.items():
        room.write({"tiny.py": code}, folder)
        git(folder, "init")
        git(folder, "add", ".")
        git(folder, "commit", "-m", "Work", day=day)


@pytest.mark.slow
def test_each_clone_is_graded_at_its_own_deadline_and_left_unchanged(room):
    for student in ("ana", "bob", "cat"):
        repository(room, f"class/alg-hw-{student}", {1: room.NONE, 2: room.HALF, 3: room.RIGHT})
    repository(room, "class/alg-hw-dan-lee", {3: room.RIGHT})
    git("class/alg-hw-ana", "gc")
    room.write({"class/alg-hw-ana/tiny.py": room.RIGHT + "# Not committed"})
    room.write({"a.csv": "student,extension,submitted\nbob,1 day,\ncat,,2026-10-03 23:59\n"})
    before = room.snapshot("class")
    output = room.grade("--adjustments=a.csv", assignment=room.course(COURSE))
    assert list(room.scores().values()) == ["50", "100", "90", ""]
    assert "later commits are past the deadline" in room.rows()["alg-hw-ana"]["notes"]
    statuses = [row["status"] for row in room.rows().values()]
    assert statuses == ["review", "graded", "graded", "nothing to grade"]
    assert "alg-hw-ana: has later work, which is not graded" in output
    assert "alg-hw-dan-lee: is not graded: it has no commit before the deadline" in output
    assert "can backdate" in output
    assert room.snapshot("class") == before


def test_a_clone_with_no_code_by_the_deadline_is_told_so(room):
    room.write({"class/ana/README.md": "Soon"})
    git("class/ana", "init")
    git("class/ana", "add", ".")
    git("class/ana", "commit", "-m", "Start")
    repository(room, "class/ana", {3: room.RIGHT})
    room.grade(assignment=room.course(COURSE))
    message = room.result("ana")["checks"][0]["message"]
    assert message.startswith("there is no code at commit")
    assert message.endswith("later commits are past the deadline")


def test_a_clone_whose_file_has_another_name_is_not_flagged(room):
    room.write({"class/ana/answers.py": room.RIGHT})
    git("class/ana", "init")
    git("class/ana", "add", ".")
    git("class/ana", "commit", "-m", "Work")
    room.grade()
    result = room.result("ana")
    assert (result["score"], result["flags"]) == (100, [])
    assert result["notes"][0].startswith("graded at commit")


@pytest.fixture
def canary(room):
    """A command that leaves a trace."""
    if os.name != "posix":
        pytest.skip("needs sh")
    room.write({"canary.sh": f"#!/bin/sh\ntouch {room.path}/ran\nexit 1\n"})
    Path("canary.sh").chmod(0o755)
    return str(room.path / "canary.sh")


def test_no_command_of_a_clone_runs(room, canary):
    room.write({"class/ana/.gitattributes": "* filter=x diff=x export-subst\n"})
    repository(room, "class/ana", {1: room.RIGHT})
    for hook in ("post-checkout", "reference-transaction", "post-index-change"):
        room.write({f"class/ana/.git/hooks/{hook}": Path(canary).read_text()})
        Path(f"class/ana/.git/hooks/{hook}").chmod(0o755)
    for key in (
        *("core.fsmonitor", "core.pager", "core.alternateRefsCommand", "gpg.program"),
        *("filter.x.smudge", "filter.x.clean", "diff.x.textconv"),
    ):
        git("class/ana", "config", key, canary)
    assert room.handins()[:2] == ("git", {"ana": {"tiny.py": room.RIGHT.encode()}})
    assert not Path("ran").exists()
    git("class/ana", "status")
    assert Path("ran").exists()


def test_a_partial_clone_fetches_nothing(room, canary):
    repository(room, "origin", {1: room.RIGHT})
    git("origin", "config", "uploadpack.allowFilter", "true")
    origin = (room.path / "origin").as_uri()
    git(".", "clone", "--filter=blob:none", "--no-checkout", origin, "class/ana")
    git("class/ana", "config", "remote.origin.uploadpack", canary)
    with pytest.raises(InputError, match="clone it in full"):
        room.handins()
    assert not Path("ran").exists()
    with pytest.raises(subprocess.CalledProcessError):
        git("class/ana", "show", "HEAD:tiny.py")
    assert Path("ran").exists()


@pytest.mark.parametrize("way", ["alternates", "file", "link"])
def test_a_clone_cannot_borrow_a_classmates_work(room, way):
    repository(room, "class/ana", {1: room.RIGHT})
    if way == "alternates":
        git("class", "clone", "--shared", "ana", "bob")
    elif way == "file":
        room.write({"class/bob/.git": "gitdir: ../ana/.git"})
    else:
        Path("class/bob").mkdir()
        Path("class/bob/.git").symlink_to("../ana/.git")
    with pytest.raises(InputError, match="borrows"):
        room.handins()


def test_shallow_and_empty_clones(room):
    repository(room, "origin", {1: room.NONE, 2: room.RIGHT})
    git(".", "clone", "--depth=1", (room.path / "origin").as_uri(), "class/ana")
    assert room.handins()[1] == {"ana": {"tiny.py": room.RIGHT.encode()}}
    git(".", "init", "class/bob")
    with pytest.raises(InputError, match="no commit"):
        room.handins()


def test_work_outside_the_graded_commit_is_flagged(room):
    for student in ("branch", "squashed", "uncommitted", "windows"):
        repository(room, f"class/{student}", {1: room.NONE})
    for student in ("branch", "squashed"):
        git(f"class/{student}", "checkout", "-b", "work")
        repository(room, f"class/{student}", {2: room.RIGHT})
        git(f"class/{student}", "checkout", "-")
    repository(room, "class/squashed", {3: room.RIGHT})
    room.write({"class/uncommitted/tiny.py": room.RIGHT})
    room.write({"class/windows/tiny.py": room.NONE.replace("\n", "\r\n")})
    room.grade()
    assert "the branch 'work' has other code" in room.result("branch")["flags"][0]
    assert "not committed" in room.result("uncommitted")["flags"][0]
    assert "not committed" in room.page("uncommitted")
    assert room.result("squashed")["flags"] == room.result("windows")["flags"] == []


def test_a_course_names_a_branch_or_tag(room):
    repository(room, "origin", {1: room.NONE})
    git(".", "clone", "origin", "class/none")
    git("origin", "checkout", "-b", "final")
    repository(room, "origin", {2: room.RIGHT})
    git("origin", "checkout", "-")
    git(".", "clone", "origin", "class/branch")
    repository(room, "class/tag", {1: room.HALF})
    git("class/tag", "tag", "-a", "final", "-m", "Done")
    repository(room, "class/tag", {3: room.RIGHT})
    course = room.course(f"{COURSE}\nbranch: final")
    assert "none: is not graded: it has no branch or tag 'final'" in room.grade(assignment=course)
    assert room.scores() == {"branch": "100", "tag": "50", "none": ""}
    assert room.rows()["branch"]["status"] == room.rows()["tag"]["status"] == "graded"
    room.write({"plain/ana.py": room.RIGHT})
    assert "branch: is not used" in room.grade("--replace", assignment=course, submissions="plain")


def test_a_shallow_clone_that_lacks_the_commit_is_to_be_deepened(room):
    repository(room, "origin", {1: room.HALF, 3: room.RIGHT})
    git(".", "clone", "--depth=1", (room.path / "origin").as_uri(), "class/ana")
    assert "git fetch --unshallow" in room.grade(assignment=room.course(COURSE))
    git("class/ana", "fetch", "--unshallow")
    room.grade(assignment="course.yaml")
    assert room.scores() == {"ana": "50"}


def test_a_link_in_a_clone_is_noted_and_a_plain_folder_beside_it_is_graded(room):
    room.write({"class/ana/notes.txt": "", "class/cat/tiny.py": room.HALF})
    Path("class/ana/helper.py").symlink_to("../cat/tiny.py")
    for student in ("ana", "bob"):
        repository(room, f"class/{student}", {1: room.RIGHT})
    room.grade()
    assert room.scores() == {"ana": "100", "bob": "100", "cat": "50"}
    assert "links and submodules are not followed: 'helper.py'" in room.result("ana")["notes"]


def test_a_clone_on_an_empty_branch_or_with_lost_objects_is_not_given_a_zero(room):
    for student in ("ana", "bob"):
        repository(room, f"class/{student}", {1: room.RIGHT})
    git("class/ana", "branch", "-M", "work")
    git("class/ana", "symbolic-ref", "HEAD", "refs/heads/empty")
    for folder in Path("class/bob/.git/objects").glob("??"):
        folder.rename(room.path / folder.name)
    output = room.grade()
    assert room.scores() == {"ana": "", "bob": ""}
    assert "its HEAD has no commit; check out 'work'" in output
    assert "bob: is not graded: git cannot read it" in output


def test_another_branch_is_noticed_in_any_language(room):
    repository(room, "class/ana", {1: room.RIGHT})
    git("class/ana", "checkout", "-b", "work")
    room.write({"class/ana/tiny.cxx": "int main() {}"})
    git("class/ana", "add", ".")
    git("class/ana", "commit", "-m", "More")
    git("class/ana", "checkout", "-")
    room.grade()
    assert "the branch 'work' has other code" in room.result("ana")["flags"][0]
