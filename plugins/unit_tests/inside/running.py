"""One life of pytest's process: collect one file, and then run each test that the grader names."""

import inspect
import json
import math
import os
import sys
import tempfile
import traceback
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NoReturn

import pytest

from grader.provisional.interpreter import Channel, fix_chance

from . import assertions, gradescope, letters, properties
from .findings import Findings
from .modules import Missing, StandInModules
from .ownership import line_in_tests, set_tests_folder
from .programs import redirect_programs
from .recording import Recorder
from .script import Script
from .student import Student
from .watching import Watch

Report = dict[str, Any]

_PYTHONS_FRAMES = 1_000  # Its usual limit on recursion, which a host has raised.


class Running:
    """A plugin for pytest. With `direct`, the model's files are really here, and no worker is."""

    def __init__(self, session: pytest.Session, channel: Channel) -> None:
        self._session, self._channel = session, channel
        self._request = request = json.loads(channel.read())
        self._folder = folder = Path(request["folder"])
        os.chdir(folder)
        tempfile.tempdir = str(folder / "tmp")
        sys.path.insert(0, str(folder))
        set_tests_folder(folder / "tests")
        self._restart_chance = fix_chance(["random"])
        self._recorder = Recorder()
        script = Script(request["given"], self._recorder if request["learns"] else lambda *_: None)
        self._recorder.origins = script.origins
        self._watch = Watch(script)
        self._findings = Findings(folder, request) if request["learns"] else None
        self._student = Student(channel, request, self._watch, self._give_up)
        self._modules = StandInModules(self._student, request["exports"])
        if request["direct"]:
            for name in request["exports"]:
                sys.modules.pop(name, None)
        else:
            self._modules.install()
        redirect_programs(request["exports"], None if request["direct"] else self._run_program)
        gradescope.install(self._set_score, self._missing_files)
        if home := request["hypothesis_home"]:
            properties.prepare(home, shrinks=request["shrinks"])
        assertions.prepare()
        self._failure: Report | None = None
        self._score: float | None = None
        self._crash: object = None  # Of the latest program.

    def run(self) -> NoReturn:
        manager = self._session.config.pluginmanager
        manager.register(self)
        manager._confcutdir = self._folder  # pytest was set up before this folder existed.
        sys.setrecursionlimit(_PYTHONS_FRAMES)
        self._allow(self._request)
        items = self._collected()
        self._modules.is_collecting = False
        self._student.packer.shared.pinned = [*self._student.packer.shared]
        self._send({"tests": [_described(key, item) for key, item in items.items()]})
        while line := self._channel.read():
            order = json.loads(line)
            self._failure = self._score = self._crash = None
            self._watch.begin()
            self._recorder.begin()
            self._allow(order)
            self._student.is_beginning, self._student.lending.has_written = True, False
            if item := items.get(order["test"]):
                self._run(item, items.get(order["next"]))
            self._send({} if item else {"cause": "uncollected"})
        os._exit(0)

    def _allow(self, order: dict[str, Any]) -> None:
        allowed = order["allowed"]
        self._student.allowed = None if allowed is None else {*allowed}

    def _collected(self) -> dict[str, pytest.Function]:
        """A test's key has its number among its function's, as an id may be the student's text."""
        try:
            items = self._session.perform_collect([str(self._folder / self._request["file"])])
        except (Exception, pytest.fail.Exception, pytest.skip.Exception) as error:
            self._fail(error)
            return {}
        found, counts = {}, Counter[str]()
        for item in (each for each in items if isinstance(each, pytest.Function)):
            function = _name_of(item).partition("[")[0]
            counts[function] += 1
            found[f"{function} {counts[function]}"] = item
        return found

    def _run(self, item: pytest.Function, following: pytest.Function | None) -> None:
        if self._restart_chance:
            self._restart_chance()
        properties.override_settings(item.function)
        # Or a test that only looks at it, such as `assert callable(f)`, would pass.
        test = _as_written(item)
        for name in getattr(getattr(test, "__code__", None), "co_names", ()):
            if type(found := test.__globals__.get(name)) is Missing:
                found.fail()
        item.ihook.pytest_runtest_protocol(item=item, nextitem=following)

    def pytest_runtest_setup(self) -> None:
        assertions.begin()

    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> pytest.TestReport:
        """pytest's own report would format the whole traceback."""
        if call.excinfo:
            self._fail(call.excinfo.value)
        outcome: Any = "failed" if call.excinfo else "passed"
        return pytest.TestReport(item.nodeid, item.location, {}, outcome, None, call.when)  # type: ignore[arg-type]

    def pytest_exception_interact(self, call: pytest.CallInfo[Any]) -> None:
        if call.excinfo and call.when == "collect":
            error = call.excinfo.value
            is_wrapped = isinstance(error, pytest.Collector.CollectError) or hasattr(error, "cause")
            self._fail((is_wrapped and error.__cause__) or error)

    def _fail(self, error: BaseException) -> None:
        if self._failure:
            return
        while isinstance(error, BaseExceptionGroup) and not self._watch.described(error):
            error = error.exceptions[0]
        script = self._written()
        if raised := self._watch.described(error) or self._crash:
            self._failure = {"cause": "raised", "raised": raised}
        elif type(error).__name__ in ("Skipped", "SkipTest", "XFailed"):
            self._failure = {"cause": "skipped"}
        else:
            self._failure = {"cause": "failed"}
        self._failure |= script | assertions.failure_in(error, self._watch.script)

    def _written(self) -> Report:
        script, last = self._watch.script, self._watch.script.last
        text, is_abridged = script.written()
        return {
            "script": text,
            "is_abridged": is_abridged,
            "with_earlier": script.written(with_earlier=True),
            "got": last.shown if last else "",
            "printed": self._watch.printed,
        }

    def _give_up(self, cause: str, name: str) -> NoReturn:
        self._failure = {"cause": cause, "name": name, "place": line_in_tests(), "has_ended": True}
        self._failure |= self._written() | {"forbidden": self._watch.forbidden}
        if cause == "raised":
            self._failure["raised"] = self._watch.raised[-1][1]
        self._score = None
        self._send({})
        os._exit(0)

    def _send(self, report: Report) -> None:
        watch = self._watch
        report |= {"score": self._score, "used": sorted(watch.script.used), **(self._failure or {})}
        report |= {"messages": watch.messages, "has_passed_values": watch.script.has_passed_values}
        if self._findings:
            # Replayed where nothing confines it, such a call would write among the author's files.
            calls = [] if self._student.lending.has_written else self._recorder.cases()
            report["findings"] = self._findings.of(watch) | {"calls": calls}
        text = json.dumps(report, ensure_ascii=False, default=repr)
        for folder in f"{self._folder}{os.sep}", f"{self._folder.as_posix()}/":  # It is random.
            text = text.replace(json.dumps(folder, ensure_ascii=False)[1:-1], "")
        self._channel.write(letters.REPORT, text)

    def _set_score(self, score: float) -> None:
        self._score = float(score) if math.isfinite(score) else 0

    def _missing_files(self, paths: Iterable[str]) -> list[str]:
        self._watch.script.used.add("")
        return [path for path in paths if Path(path).as_posix() not in self._request["handed_in"]]

    def _run_program(
        self, module: str, arguments: tuple[str, ...], given: bytes
    ) -> tuple[int, bytes, bytes]:
        self._watch.ran_programs.add(module)
        ended = self._student.request(None, "run", module, arguments, given)
        if type(ended) is not tuple or [*map(type, ended[:3])] != [int, bytes, bytes]:
            self._student.break_off(letters.GARBLED)
        self._crash = ended[-1]
        return ended[0], ended[1], ended[2]


def run_tests(session: pytest.Session, channel: Channel) -> NoReturn:
    try:
        Running(session, channel).run()
    except BaseException as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{Path(place.filename).name}, line {place.lineno}"
        channel.write(letters.FAULT, " ".join(f"{error!r:.300} ({where})".split()))
    os._exit(1)


def _name_of(item: pytest.Function) -> str:
    classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
    return ".".join([*classes, item.name])


def _as_written(item: pytest.Function) -> Any:
    """Give the test without its decorators."""
    drawn = getattr(item.function, "hypothesis", None)
    return inspect.unwrap(drawn.inner_test if drawn else item.function)


def _described(key: str, item: pytest.Function) -> Report:
    return {
        "key": key,
        "name": _name_of(item),
        "doc": " ".join((item.function.__doc__ or "").strip().partition("\n\n")[0].split()),
        "definition": _as_written(item).__qualname__,
        "weight": gradescope.weight_of(item.function),
        "is_hidden": gradescope.is_hidden(item.function),
        "is_drawn": hasattr(item.function, "is_hypothesis_test"),
        "may_fail": bool(item.get_closest_marker("xfail")),
        "seconds": _seconds_of(item),
    }


def _seconds_of(item: pytest.Function) -> float | None:
    mark = item.get_closest_marker("timeout")
    given = (*mark.args, *mark.kwargs.values()) if mark else ()
    return next((each for each in given if type(each) in (int, float)), None)
