"""What to tell an author of a test that fails, or that is different or weaker in a worker."""

import ast
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from grader import InputError
from grader.provisional.kinds import Assignment

from ..process import Ended
from ..stored import StoredTests
from .folder import sources_in
from .trials import Trial

_APART = "the student's code runs in another process"
_BY_CAUSE = {
    "subclass": "a test cannot extend a student's class; put the subclass in given_files/, or pass "
    "the class a function or a fake",
    "rigged": "{name} equals any object, and so would pass any test; mend its __eq__",
    "interrupted": "a test cannot keep its own clock; use @pytest.mark.timeout(SECONDS)",
    "stopped": "it may make too many calls; make fewer, or raise limits.seconds",
    "garbled": "a value could not be passed between the processes; use plain data",
}
# By a word in the test's function. The first that it has gives the advice.
_BY_WORD = {
    ("await", "asyncio"): "a test cannot await a student's code; have them write a plain function "
    "that calls asyncio.run",
    (
        "getsource",
        "getsourcelines",
        "ast",
        "__code__",
        "dis",
    ): "a test cannot read a student's source; ban names with `forbidden` in assignment.yaml",
    ("reload", "import_module", "runpy", "system"): "a test cannot run a student's file here; use "
    "subprocess.run([sys.executable, FILE], input=...)",
    (
        *("inspect", "signature", "property", "__abstractmethods__", "__dict__", "__mro__"),
        *("Enum", "ABC", "issubclass"),
    ): "a test cannot see how a student's class or function is defined; test what it does, such "
    "as that making one, or setting an attribute, raises",
    ("warns", "assertWarns", "assertLogs", "caplog"): "a student's warnings and logs do not reach "
    "a test; test what is returned, raised or printed",
    ("patch", "monkeypatch"): "that patch does not reach the student's code; patch the name in the "
    'student\'s own module, as in patch("search.heappush")',
    ("Popen",): "a student's program gets all its input at once; use communicate(input)",
    ("open", "read_text", "exists", "isfile", "tmp_path"): "a student's code can open the files "
    "that it is passed, but cannot list, rename or remove them; pass it each path in tmp_path",
    ("pickle", "json"): "a student's object is only a stand-in here; have it return plain data",
}
_EQUALITY = (
    "a {name} is compared with plain data, which it is never shown, so the two are unequal; "
    "compare an attribute of it, its str() or its list(), or another {name}"
)
_OTHERWISE = f"{_APART}; test only what it returns, raises, prints or does to its arguments"

_RUNS_TEXT = {"eval", "exec", "pickle.load", "pickle.loads", "marshal.load", "marshal.loads"}
_TIMES = "declare an Efficiency check, or set @pytest.mark.timeout(SECONDS)"
_WEAKER = {
    ("time.time", "time.perf_counter", "time.monotonic", "timeit.timeit", "timeit.repeat"): (
        f"also times the passing of each call to the student's process; {_TIMES}"
    ),
    ("time.process_time", "sys.settrace", "sys.setprofile", "cProfile.Profile"): (
        f"does not see the student's code, which runs in another process; {_TIMES}"
    ),
    ("tracemalloc.start", "sys.getsizeof", "resource.getrusage"): (
        "does not see the student's memory; set limits.memory_mb"
    ),
    ("inspect.getsource", "inspect.signature", "inspect.getmembers", "inspect.stack"): (
        "sees only a stand-in; call the function, or ban names with `forbidden`"
    ),
    ("inspect.isfunction", "inspect.isgeneratorfunction", "vars"): (
        "sees only a stand-in; use callable() or hasattr(), or test what a call returns"
    ),
    ("warnings.catch_warnings", "warnings.simplefilter"): (
        "does not see the student's warnings; test what is returned, raised or printed"
    ),
    ("os.environ.update", "mock.patch.dict", "patch.dict", "monkeypatch.setenv"): (
        "may not reach the student's process; pass the value as an argument"
    ),
}
_TAKES_TEXT = (
    "runs text that a student could have written; use ast.literal_eval, or compare the text"
)


def place_of(assignment: Assignment, function: StoredTests, ended: Ended) -> str:
    file, line = _place(function, ended)
    return f"{assignment.folder / file}, line {line}" if line else str(assignment.folder / file)


def _place(function: StoredTests, ended: Ended) -> tuple[str, int]:
    file, line = ended.report.place or ("", 0)
    return (Path(file).as_posix(), line) if file else (function.file, 0)


def what_happened(ended: Ended) -> str:
    report = ended.report
    if ended.stop:
        return f"it {ended.stop}"
    message = re.sub(r"[\w.]*stand_ins\.StandIn\w*", "stand-in", report.message)
    return ": ".join(filter(None, [report.exception, message])) or report.cause


def advice_on(function: StoredTests, ended: Ended) -> str:
    """Say what to write in place of a test that passes only when it is run directly."""
    report, (file, line) = ended.report, _place(function, ended)
    if report.cause in _BY_CAUSE:
        return _BY_CAUSE[report.cause].format(name=report.name)
    for *_, name in report.findings.comparisons:
        return _EQUALITY.format(name=name)
    tree = ast.parse(function.files.get(file, b""))
    around = [n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef | ast.AsyncFunctionDef)]
    own: list[ast.AST] = [
        node for node in around if node.lineno <= line <= (node.end_lineno or 0)
    ] or [tree]
    words = {
        getattr(n, "id", None) or getattr(n, "attr", type(n).__name__.lower())
        for n in ast.walk(own[0])
    }
    return next(
        (advice for keys, advice in _BY_WORD.items() if words.intersection(keys)), _OTHERWISE
    )


def _calls(source: str) -> Iterator[tuple[ast.Call, str]]:
    """Give each with its function's name, as from its module."""
    nodes = [*ast.walk(ast.parse(source))]
    origins = {
        alias.asname or alias.name: f"{node.module}.{alias.name}"
        for node in nodes
        if isinstance(node, ast.ImportFrom) and node.module != "unittest.mock"
        for alias in node.names
    }
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        name = ast.unparse(call.func)
        yield call, origins.get(name, name)


def refuse_running_text(assignment: Assignment, files: Mapping[str, bytes]) -> None:
    """It would run beside the tests and their answers, with no confinement."""
    for file, source in sources_in(files).items():
        for call, name in _calls(source):
            if name in _RUNS_TEXT and not (call.args and isinstance(call.args[0], ast.Constant)):
                raise InputError(
                    f"{assignment.folder / file}, line {call.lineno}: {name} {_TAKES_TEXT}"
                )


def weak_calls(files: Mapping[str, bytes]) -> Iterator[str]:
    for file, source in sources_in(files).items():
        found = {
            name: call.lineno for call, name in sorted(_calls(source), key=lambda c: -c[0].lineno)
        }
        for names, why in _WEAKER.items():
            for name in sorted(found.keys() & names, key=found.__getitem__)[:1]:
                yield f"{file}, line {found[name]}: {name} {why}"


def weak_runs(function: StoredTests, direct: Trial, apart: Trial, model: str) -> Iterator[str]:
    """`model` is its source. Both trials have passed."""
    for ended in apart.all if "__eq__" in model else ():
        for file, line, name in ended.report.findings.comparisons:
            if file and f"class {name}" in model:
                file = Path(file).as_posix()
                yield f"{file}, line {line}: {_EQUALITY.format(name=name)}"
    here, there = (trial.all[-1].report.findings.given_state for trial in (direct, apart))
    for name in (name for name in here if there.get(name, here[name]) != here[name]):
        for file, source in sources_in(function.files).items():
            for line in _lines_that_read(source, name.rpartition(".")[2])[:1]:
                yield (
                    f"{file}, line {line}: {name} changes only in the student's process; keep it "
                    "in an object that the test passes in"
                )


def _lines_that_read(source: str, name: str) -> list[int]:
    nodes = (n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Name | ast.Attribute))
    read = (node for node in nodes if isinstance(node.ctx, ast.Load))
    return sorted(n.lineno for n in read if name == (n.id if isinstance(n, ast.Name) else n.attr))
