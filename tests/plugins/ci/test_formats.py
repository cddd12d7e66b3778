import json
import re
from xml.etree import ElementTree

import pytest
from grader_plugins import ci, services
from grader_plugins.services.classroom50 import whole_points
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from grader import CheckResult, Counterexample, Frame, GraderFault, InputError, Result

RENDER = {each.name: each.render for plugin in (ci, services) for each in plugin.grader_reporters()}
AWKWARD = (
    "100%0A\n::error::one\r::warning::two ##[error]three\n````\n"
    "<img src=x>]]>&|\x00\x1b[2J\ufffe\ud800"
)
RUNNER = {
    "CLASSROOM": "algorithms",
    "ASSIGNMENT": "sample",
    "SUBMISSION_TAG": "submit/1",
    "COMMIT_URL": "https://example.org/commit",
    "RELEASE_URL": "https://example.org/release",
}


def check(id, status, points=10, text="returned 1", file="work.py"):
    failed = status in ("wrong", "error")
    frame = Frame(file, 3, "f", text)
    return CheckResult(
        *(id, id.partition(".")[0], "A <b> | title", "correctness", status),
        score=points * (status == "passed"),
        max_score=points,
        message="" if status == "passed" else text,
        counterexample=Counterexample("f(1)", "2", text, printed=text) if failed else None,
        location=frame,
    )


def result(*checks, notes=()):
    faulty = any(each.status == "grader_error" for each in checks)
    score = None if faulty else sum(each.score for each in checks)
    most = sum(each.max_score for each in checks)
    return Result(
        assignment="sample", student="s", score=score, max_score=most, checks=checks, notes=notes
    )


MIXED = result(check("f.a", "passed"), check("f.b", "wrong"), check("f.c", "skipped"))
FAULTY = result(check("f.a", "passed"), check("f.b", "grader_error"), check("f.c", "skipped"))
UNTIDY = result(check("f.a", "error", text=AWKWARD, file="a,b:##[c].py"), notes=(AWKWARD,))
HUGE = result(*(check(f"f{n}.a", "wrong", text="\U0001f600" * 20_000) for n in range(40)))


@pytest.fixture
def on_classroom50(monkeypatch):
    for name, value in RUNNER.items():
        monkeypatch.setenv(name, value)


def obeyed(log):
    """The commands that a runner would find in a log."""
    commands, resume = [], None
    for line in re.split("\r\n?|\n", log):
        if resume:
            resume = None if line.strip() == resume else resume
        elif line.startswith("::stop-commands::"):
            resume = f"::{line.rpartition('::')[2]}::"
        elif line.lstrip().startswith("::") or "##[" in line:
            commands.append(line)
    assert not resume
    return commands


def test_junit_tells_failures_skips_and_faults_apart():
    for graded, kinds in ((MIXED, ["failure", "skipped"]), (FAULTY, ["error", "skipped"])):
        root = ElementTree.fromstring(RENDER["junit"](graded).encode())
        cases = root.findall(".//testcase")
        assert [element.tag for case in cases for element in case] == kinds
        assert len({(case.get("classname"), case.get("name")) for case in cases}) == 3
        assert root.get("failures") == str(kinds.count("failure"))


def test_junit_parses_whatever_a_student_wrote():
    root = ElementTree.fromstring(RENDER["junit"](UNTIDY).encode())
    assert "<img src=x>]]>&|\\x00" in root.findtext(".//failure")


def test_github_annotates_the_students_line():
    error, notice = obeyed(RENDER["github"](MIXED))
    assert error.startswith("::error file=work.py,line=3,title=")
    assert "%0A  call       f(1)%0A" in error
    assert notice == "::notice title=sample::Score: 10 / 30"


def test_github_obeys_nothing_that_a_student_wrote():
    error, _ = obeyed(RENDER["github"](UNTIDY))
    assert error.startswith("::error file=a%2Cb%3A## [c].py,line=3,")
    assert "100%250A" in error
    assert "##[" not in error


def test_github_blames_no_line_for_our_fault_or_in_a_notebook():
    assert obeyed(RENDER["github"](FAULTY))[0].startswith("::error title=GRADER FAULT")
    in_notebook = result(check("f.a", "wrong", file="work.ipynb"))
    assert obeyed(RENDER["github"](in_notebook))[0].startswith("::error file=work.ipynb,title=")


def test_github_keeps_to_the_runners_limits():
    *errors, _ = obeyed(RENDER["github"](HUGE))
    assert len(errors) == 10
    assert all(len(error.split("::", 2)[2].replace("%0A", "\n")) <= 4096 for error in errors)


def test_markdown_keeps_what_a_student_wrote_as_text():
    page = MarkdownIt("commonmark").enable("table").render(RENDER["markdown"](UNTIDY))
    assert "&lt;img src=x&gt;" in page
    assert "<td>A &lt;b&gt; | title</td>" in page
    assert "img" not in re.sub(r"(?s)<pre>.*?</pre>", "", page)


def test_markdown_fits_a_job_summary():
    text = RENDER["markdown"](HUGE)
    assert len(text.encode()) < 2**20
    assert "more problems" in text


def test_gradescope_gets_scores_and_plain_text():
    document = json.loads(RENDER["gradescope"](MIXED))
    assert document["score"] == sum(test["score"] for test in document["tests"]) == 10
    assert [test["status"] for test in document["tests"]] == ["passed", "failed", "failed"]
    assert document["output_format"] == document["test_output_format"] == "text"
    assert "<img src=x>" in json.loads(RENDER["gradescope"](UNTIDY).encode())["output"]


def test_gradescope_shows_no_total_and_no_lost_points_after_a_fault():
    document = json.loads(RENDER["gradescope"](FAULTY))
    for_staff, *tests = document["tests"]
    assert "score" not in document
    assert for_staff["visibility"] == "hidden"
    assert [test.get("score") for test in tests] == [10, None, None]


def test_classroom50_gets_whole_numbers_that_add_up(on_classroom50):
    thirds = result(*(check(f"f.{n}", s, 33.3333) for n, s in enumerate(["passed", "wrong"] * 2)))
    document = json.loads(RENDER["classroom50"](thirds))
    assert {*document} == {
        *("schema", "classroom", "assignment", "submission", "commit", "release", "review"),
        *("datetime", "score", "max-score", "tests"),
    }
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", document["datetime"])
    assert document["review"] == RUNNER["COMMIT_URL"]
    for key, total in (("score", 66), ("max-score", 133)):
        assert document[key] == sum(test[key] for test in document["tests"]) == total
        assert {type(test[key]) for test in document["tests"]} == {int}


@given(st.lists(st.integers(0, 10**6).map(lambda n: n / 10**4)))
def test_rounding_makes_no_check_worthless(points):
    assert [each > 0 for each in whole_points(points)] == [each > 0 for each in points]


def test_classroom50_gets_no_score_after_a_fault(on_classroom50):
    with pytest.raises(GraderFault):
        RENDER["classroom50"](FAULTY)


def test_classroom50_names_what_the_environment_lacks(on_classroom50, monkeypatch):
    monkeypatch.delenv("SUBMISSION_TAG")
    with pytest.raises(InputError, match="needs SUBMISSION_TAG in"):
        RENDER["classroom50"](MIXED)
