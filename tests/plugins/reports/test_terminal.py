import subprocess
import sys

import msgspec
import pytest
from click import unstyle

from grader import Counterexample, Diagnosis, Frame, Result
from grader._plugins.registry import installed
from grader.figures import board


@pytest.fixture
def shown(render, make_result):
    return lambda *checks, **fields: unstyle(render("text", make_result(*checks, **fields)))


def test_one_mistake_gets_one_message_with_its_smallest_call(shown, make_check):
    hint = Diagnosis("greedy", "Try leaving\n  an item out.")
    figure = board(1, 2, {(0, 0): "♛"}, boxed=[(0, 0)], caption="A queen.")
    large = Counterexample(f"f({[1] * 30})", "2", "1")
    small = Counterexample("f([1])", "2", "1", printed="debug\n", figure=figure)
    assert shown(
        make_check("f.large", counterexample=large, diagnosis=hint),
        make_check("f.small", counterexample=small, diagnosis=hint),
        make_check("f.speed", "skipped", message="first fix f.large"),
        make_check("g.small", "passed"),
        make_check("h.small", "passed"),
    ).splitlines() == [
        "sample",
        "",
        "WRONG ANSWER  f: Title of f.small",
        "  returned 1, expected 2",
        "  call       f([1])",
        "  expected   2",
        "  returned   1",
        "  printed    debug",
        "                0  1",
        "             0 [Q] .",
        "             A queen.",
        "  hint       Try leaving an item out.",
        "  also fails 1 more check of f",
        "",
        "NOT RUN  1 check of f (first fix f.large)",
        "PASSED  g, h",
        "",
        "Score: 20 / 50",
        "Rerun the first problem alone: grader check sample --only f",
    ]


def test_a_syntax_error_is_told_once(shown, make_check):
    fields = {"message": "expected ':'", "counterexample": None, "location": Frame("a.py", 3)}
    text = shown(make_check("f.a", "error", **fields), make_check("g.a", "error", **fields))
    assert text.count("expected ':'") == text.count("a.py, line 3") == 1


def test_slow_work_shows_its_time_after_the_wrong_answers(shown, make_check):
    slow = make_check("f.big", "timeout", kind="efficiency", cpu_seconds=2.104, cpu_limit=2)
    text = shown(slow, make_check("g.small"))
    assert text.index("WRONG ANSWER") < text.index("2.1 s, with a limit of 2 s")


def test_a_fault_of_the_grader_gives_no_score(shown, make_check):
    text = shown(make_check("f.a", "grader_error", message="the judge raised"), score=None)
    assert "GRADER FAULT" in text
    assert "Score" not in text


def test_a_very_long_call_is_cut(shown, make_check):
    text = shown(make_check(counterexample=Counterexample(f"f({[1] * 5000})", "2", "1")))
    assert len(text) < 1000
    assert "--html" in text


def test_a_students_text_cannot_steer_the_terminal(render, hostile_result):
    text = render("text", hostile_result)
    assert "\x1b[2J" not in text
    assert "\\x1b[2J\\r\\u202e\\udcff" in text
    assert all(line.isprintable() for line in unstyle(text).split("\n"))
    assert "\nPASSED" not in unstyle(text)


def test_json_is_the_result_in_ascii(render, make_result, make_check):
    result = make_result(make_check(message="é\u202e\x9b"))
    text = render("json", result)
    assert text.isascii()
    assert msgspec.json.decode(text, type=Result) == result


def test_text_imports_nothing_heavy():
    code = "import sys, grader_plugins.reports.terminal; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "grader_plugins.reports.findings" in loaded
    assert not {"jinja2", "pygments", "rich", "hypothesis"} & set(loaded)


def test_one_mistake_in_two_functions_is_told_once(shown, make_check):
    hint = Diagnosis("greedy", "Look further.")
    text = shown(make_check("f.a", diagnosis=hint), make_check("g.a", diagnosis=hint))
    assert text.count("Look further.") == 1
    assert "also fails 1 more check of g" in text


def test_work_not_begun_comes_last_and_together(shown, make_check):
    def stub(id, line):
        frame = Frame("a.py", line, code="raise NotImplementedError")
        return make_check(
            id,
            "error",
            counterexample=Counterexample("", "", "", traceback=(frame,), unwritten=True),
        )

    text = shown(
        stub("a.x", 2),
        stub("b.x", 5),
        make_check("c.x", "missing", message="there is no c"),
        make_check("d.x", "missing", message="there is no d"),
        make_check("e.x"),
    )
    headings = [line.split("  ")[0] for line in text.splitlines() if line[:2].isupper()]
    assert headings == ["WRONG ANSWER", "ERROR", "MISSING"]
    assert "MISSING  c, d\n  there is no c\n  there is no d" in text


@pytest.mark.parametrize("form", ["text", "json", "markdown", "junit"])
def test_nothing_that_a_student_prints_is_a_command_to_a_runner(make_result, make_check, form):
    acts = "::set-output name=a::b\n  ::error::c\nd ##[error]e ##vso[task.complete]"
    example = Counterexample("f()", "1", "2", printed=acts)
    result = make_result(make_check("f.small", message=acts, counterexample=example), notes=(acts,))
    for line in unstyle(installed().provided("grader_reporters")[form].render(result)).splitlines():
        assert not line.lstrip().startswith("::")
        assert "##[" not in line
        assert "##vso[" not in line


def test_a_timeout_shows_its_time_and_its_limit_however_small(shown, make_check):
    check = make_check("f.small", "timeout", cpu_seconds=0.004, cpu_limit=0.0025)
    assert "0.004 s, with a limit of 0.0025 s" in shown(check)
