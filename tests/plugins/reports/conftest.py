import pytest
from grader_plugins import class_page, reports

from grader import (
    Adjustment,
    CheckResult,
    ClassRun,
    Counterexample,
    Diagnosis,
    Figure,
    Frame,
    Growth,
    Pointer,
    Result,
    student_view,
)


@pytest.fixture
def make_check():
    def make(id="f.small", status="wrong", **fields):
        failure = {"message": "returned 1, expected 2"} if status == "wrong" else {}
        if status in ("wrong", "error", "timeout"):
            failure["counterexample"] = Counterexample("f(1)", "2", "1")
        defaults = {"title": f"Title of {id}", "kind": "correctness", "max_score": 10}
        return CheckResult(
            id=id,
            function=id.split(".")[0],
            status=status,
            score=10 if status == "passed" else 0,
            **defaults | failure | fields,
        )

    return make


@pytest.fixture
def make_result():
    def make(*checks, **fields):
        score = sum(check.score for check in checks)
        defaults = {"assignment": "sample", "student": "s", "score": score, "raw_score": score}
        return Result(checks=checks, max_score=10 * len(checks), **defaults | fields)

    return make


@pytest.fixture
def render():
    formats = {reporter.name: reporter.render for reporter in reports.grader_reporters()}
    return lambda name, result: formats[name](result)


@pytest.fixture
def publish(tmp_path):
    """Call the hooks as a class run does, and return the folder."""

    def write(*results, pages=True, release=False, **run):
        for result in results if pages else ():
            reports.grader_student_graded(tmp_path, student_view(result, release=release), result)
        class_page.grader_class_graded(
            ClassRun(tmp_path, "sample", "", lambda: iter(results), **run)
        )
        return tmp_path

    return write


@pytest.fixture
def visit(browser):
    """Open a file, and fail the test on any network request, console error or dialog."""
    trouble, contexts = [], []

    def open_file(path, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("request", lambda r: r.url.startswith(("file:", "data:")) or trouble.append(r.url))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.goto(path.as_uri())
        return page

    yield open_file
    for context in contexts:
        context.close()
    assert trouble == []


@pytest.fixture
def hostile():
    return "\"'></pre></title><script>alert(1)</script><img src=x>\x1b[2J\r\u202e\udcff"


@pytest.fixture
def hostile_result(hostile, make_check, make_result):
    """A result with `hostile` wherever a student can put text."""
    frame = Frame(hostile, 1, hostile, hostile)
    example = Counterexample(
        hostile,
        f"[1, {hostile}]",
        f"[2, {hostile}]",
        traceback=(frame,),
        printed=f"{hostile}\nPASSED  everything",
        figure=Figure("<svg></svg>", hostile, hostile),
        asked=f"{hostile}\nPASSED  everything",
        calls=Figure("<svg></svg>", hostile, hostile),
    )
    message = f"{hostile}\nPASSED  everything"
    return make_result(
        make_check(
            "f.a",
            "error",
            message=message,
            counterexample=example,
            diagnosis=Diagnosis("d", message),
            pointers=(Pointer("prints", f"`{message}`", Frame(hostile, 2, cell=message)),),
            growth=Growth((1, 2), (1, 4), (1, 2), hostile, hostile),
            patch=f"-{hostile}\n+{hostile}",
        ),
        make_check("f.b", "skipped", message=message),
        make_check("g.a", "missing", message=message, location=frame),
        name=hostile,
        notes=(message,),
        flags=(message,),
        adjustments=(Adjustment(message, -1),),
        sources={hostile: f"# {hostile}\nx = '{hostile}'", "long.py": hostile * 20},
    )
