"""The steps of a build. Each gets a job, and may run in any of the build's processes."""

import hashlib
import random
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from grader._assignments.finding import from_folder
from grader._assignments.limits import Watchdog
from grader._assignments.pieces import Piece, Request, write_piece
from grader._assignments.staleness import CONTENTS, digests, source_digest
from grader._model.suite import StoredCase, StoredCheck, StoredFunction

from .probes import Mistakes
from .reads import Reads

if TYPE_CHECKING:
    from .declaring import Declarations


class Answers(NamedTuple):
    """One check with its cases, and what else making them showed."""

    function: str
    check: StoredCheck
    reads: set[str]
    warnings: list[str]
    properties: set[str]
    dropped: dict[str, str]


class Unfinished(NamedTuple):
    """A function whose checks have just been answered, unless its `cases` are in the cache."""

    outline: Piece
    name: str
    answers: list[Answers]
    cases: Piece | None


class Builder:
    def __init__(self, request: Request, output: Path) -> None:
        self.assignment = from_folder(Path(request.folder))
        self._request, self._output = request, output
        self._reads, self._mistakes = Reads(self.assignment), Mistakes(self.assignment)
        # Taken first, so that an edit during the build is not taken for part of it.
        self._contents = digests(self.assignment, [CONTENTS])

    @cached_property
    def _declared(self) -> "Declarations":
        from .declaring import Declarations  # Probes mostly need neither this nor Hypothesis.

        return Declarations(self.assignment)

    def close(self) -> None:
        if "_declared" in vars(self):
            self._declared.close()

    def outline(self, _: None, watchdog: Watchdog) -> Piece:
        outline = self._package(watchdog) if self.assignment.is_package else self._outline()
        write_piece(outline, self._output / self._request.outline_name)
        return outline

    def prepare(self, _: None, watchdog: Watchdog) -> object:
        """Import checks.py."""
        return self._declared

    def answer(self, job: tuple[str, int], watchdog: Watchdog) -> Answers:
        from .cases import answered_check

        name, index = job
        answerer, inputs = self._declared.answerers[name], self._declared.inputs
        random.seed(0)  # Whatever ran here before.
        check = answerer.function.checks[index]
        stored = answered_check(answerer, inputs, check, self._request.seeds, watchdog)
        warnings, reads = inputs.warnings[stored.id], self._reads.names()
        return Answers(name, stored, reads, warnings, answerer.properties, answerer.dropped)

    def finish(self, job: Unfinished, watchdog: Watchdog) -> None:
        cases = job.cases or self._cases(job, watchdog)
        if not job.cases:
            write_piece(cases, self._output / job.outline.cases_name(job.name))
        if self._request.probes:
            watchdog.start("")  # Known mistakes have limits of their own.

            def answer(args: str) -> StoredCase | None:
                answerer = self._declared.answerers[job.name]
                with answerer.timed(watchdog, job.name, args):
                    return answerer.if_it_can(args)

            with self._reads.for_probes():
                function = self._mistakes.probes(cases.functions[0], [*job.outline.keys], answer)
                piece = Piece((function,), cases.reads | self._digests(self._reads.names()))
            write_piece(piece, self._output / job.outline.probes_name(job.name))

    def _package(self, watchdog: Watchdog) -> Piece:
        from grader._authoring.packages.suite import stored_package

        watchdog.start("")  # Its programs have limits of their own.
        function, warnings = stored_package(self.assignment)
        digest = hashlib.sha256(msgspec.json.encode(function)).hexdigest()
        return Piece((function,), self._digests(self._reads.names()), digest, warnings)

    def _outline(self) -> Piece:
        functions, identities = self._declared.outlines, self._declared.identities()
        reads = digests(self.assignment, self._reads.names()) | self._contents

        def key(name: str) -> str:
            """What a function's own declaration amounts to stands in for all of checks.py."""
            own = identities[name] if identities else reads["checks.py"] + name
            return source_digest(self.assignment, self._request.seeds, reads | {"checks.py": own})

        keys = {function.name: key(function.name)[:32] for function in functions}
        return Piece(functions, reads, keys=keys, is_separable=bool(identities))

    def _cases(self, job: Unfinished, watchdog: Watchdog) -> Piece:
        from .cases import function_of
        from .families import with_families
        from .tiny_cases import with_tiny_cases

        answerer = self._declared.answerers[job.name]
        for each in job.answers:
            answerer.properties.update(each.properties)
            answerer.dropped.update(each.dropped | answerer.dropped)
        warnings = [line for each in job.answers for line in each.warnings]
        function = function_of(answerer, [each.check for each in job.answers], warnings, watchdog)
        digest = self._digest_of(function)
        random.seed(0)
        function = with_tiny_cases(answerer, function, self._declared.strategies, watchdog)
        function = with_families(answerer, function, watchdog)
        reads = self._reads.names().union(*(each.reads for each in job.answers))
        return Piece((function,), self._digests(reads), digest, warnings)

    def _digest_of(self, function: StoredFunction) -> str:
        """Identify all that decides its scores."""
        modules = (path for path in self.assignment.public_modules() if path.stem != "figures")
        content = msgspec.json.encode(function) + b"".join(path.read_bytes() for path in modules)
        return hashlib.sha256(content).hexdigest()

    def _digests(self, names: Iterable[str]) -> dict[str, str]:
        """The name of a function's piece accounts for checks.py."""
        return digests(self.assignment, {*names} - {"checks.py"}) | self._contents
