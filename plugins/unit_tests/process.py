"""One life of pytest's process and of its worker. We pass their lines on, and meter both."""

import json
import shutil
import sys
from collections.abc import Collection, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import msgspec

from grader import GraderFault
from grader.provisional.kinds import Assignment, handed_out
from grader.provisional.python import PythonRuntime, exit_of, imported_words
from grader.provisional.sandbox import Connection, Stopped, shared_host
from grader.provisional.support import cache_folder, slowness, temporary_folder

from .inside import letters
from .reports import Report
from .stored import StoredTests, Test

OPENS_NO_AUTHORS_FILE = True  # Only copies.

SERVICE = Path(__file__).with_name("inside") / "service.py"
_ROLE = SERVICE.with_name("role.py")
_FORWARD, _STOPPED = letters.FORWARD.encode(), f"{letters.STOPPED}\n".encode()
_START_SECONDS = 30
_TESTS_SHARE = 3  # pytest's process gets this many times a test's limit, for its own work.
MESSAGE_SECONDS = 3e-4  # About thrice what one costs a worker.
# A sort may call for its key at each comparison, where the model does so once for each item.
_MORE_CALLBACKS, _MOST_SPARE_SECONDS = 30, 60
_CALLBACK = b'"verb":"asks"}\n'
_LEAST_MB, _LONGEST_LINE = 1024, 2**28


class Ended(NamedTuple):
    report: Report
    stop: Stopped | None = None
    is_tests_stop: bool = False  # Whether it was pytest's process that passed a limit.
    cpu_seconds: float = 0  # The worker's.
    own_seconds: float = 0


class Options(NamedTuple):
    shrinks: bool = False
    learns: bool = False  # For a build: allow everything, and note what is asked.


class Process:
    def __init__(
        self,
        assignment: Assignment,
        function: StoredTests,
        python: PythonRuntime | None,
        files: Mapping[str, bytes],
        handed_in: Collection[str],
        options: Options,
    ) -> None:
        """Without `python`, `files` holds the model's too, which the tests then import directly."""
        self._function, self._options = function, options
        self._own_pace = slowness() * assignment.settings.limits.time_scale
        self._pace = python.pace if python else self._own_pace
        self._worker: Connection | None = None
        own = handed_out(assignment)
        given = [*own, *(m for m in assignment.given_modules() if m not in function.modules)]
        with ExitStack() as stack:
            preloaded = tuple({"hypothesis"}.intersection(function.packages))
            host = shared_host(preloaded, role=_ROLE, trusted=True)
            megabytes = max(_LEAST_MB, 2 * assignment.settings.limits.memory_mb)
            folder = stack.enter_context(temporary_folder()).resolve()
            _fill(folder, assignment, {**{f"{n}.py": own[n].encode() for n in own}, **files})
            if python:
                self._worker = python.start().hand_over()
                stack.callback(self._worker.close)
                self._worker.longest_line = function.room + 1
                self._worker.write(f"{function.room} {' '.join(given)}\n".encode())
            self._pytest = host.connect(megabytes, _START_SECONDS, exit_of)
            self._pytest.longest_line = _LONGEST_LINE
            stack.callback(self._pytest.close)
            self._stack = stack.pop_all()
        code = python.code if python else None
        texts = (
            [*code.sources.values(), *(t for _, t in code.given_modules.values())] if code else []
        )
        self._request = {
            "folder": str(folder),
            "file": function.file,
            "direct": not python,
            "exports": {module: function.exports.get(module, ()) for module in function.modules},
            "given": given,
            "given_files": [*assignment.given_files()],
            "handed_in": [*handed_in],
            "watched": sorted(
                sys.stdlib_module_names.intersection(w for t in texts for w in imported_words(t))
            ),
            "hypothesis_home": str(cache_folder() / "hypothesis") if preloaded else "",
            **options._asdict(),
        }
        self.alive = True

    def collect(self, seconds: float) -> Ended:
        return self._ask(self._request, self._function.importing, seconds, _START_SECONDS)

    def run(self, test: Test, following: Test | None, seconds: float) -> Ended:
        """pytest tears down the fixtures that the `following` test does not share."""
        return self._ask({"test": test.key, "next": following and following.key}, test, seconds)

    def close(self) -> None:
        self.alive = False
        self._stack.close()

    def _ask(
        self, order: Mapping[str, object], test: Test, seconds: float, more: float = 0
    ) -> Ended:
        allowed = None if self._options.learns else [*test.asked, *self._function.methods]
        seconds += test.spare_seconds
        own = _TESTS_SHARE * (seconds + test.own_seconds) + more
        self._pytest.allow(own * self._own_pace)
        if self._worker:
            self._worker.allow(seconds * self._pace)
        try:
            self._pytest.write(json.dumps({**order, "allowed": allowed}).encode() + b"\n")
            ended = self._relay(min(_MORE_CALLBACKS * test.spare_seconds, _MOST_SPARE_SECONDS))
        except Stopped as stop:
            if stop.status == "error":
                self.close()
                raise GraderFault(f"the process that runs {self._function.file} {stop}") from None
            ended = Ended(Report("stopped"), stop, is_tests_stop=True)
        if ended.stop or ended.report.has_ended:
            self.close()
        spent = max(0, ended.cpu_seconds - test.spare_seconds * self._pace)
        return ended._replace(cpu_seconds=spent)

    def _relay(self, spare: float) -> Ended:
        """Calls back to the test earn up to `spare` seconds, all of which too many calls lose."""
        pytest, worker, stop = self._pytest, self._worker, None
        calls, most, share = 0, int(spare / MESSAGE_SECONDS), MESSAGE_SECONDS * self._pace
        while (line := pytest.read()).startswith(_FORWARD) and worker:
            try:
                worker.write(line[1:] + b"\n")
                reply = b"%b%b\n" % (_FORWARD, worker.read())
            except Stopped as stopped:
                reply, stop = _STOPPED, stopped
            if reply.endswith(_CALLBACK) and (calls := calls + 1) <= most + 1:
                more = share if calls <= most else -share * most
                worker.budget += more
                pytest.budget += _TESTS_SHARE * MESSAGE_SECONDS * self._own_pace
            pytest.write(reply)
        if not line.startswith(letters.REPORT.encode()):
            self.close()
            raise GraderFault(f"running {self._function.file} failed: {line[1:].decode()}")
        ended = Ended(msgspec.json.decode(line[1:], type=Report), stop, False, 0, pytest.spent())
        try:
            return (
                ended._replace(cpu_seconds=worker.check_budget()) if worker and not stop else ended
            )
        except Stopped as stopped:
            return ended._replace(stop=stopped)


def _fill(folder: Path, assignment: Assignment, files: Mapping[str, bytes]) -> None:
    (folder / "tmp").mkdir()
    for name, path in assignment.given_files().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / name)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
