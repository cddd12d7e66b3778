"""How a package is built and audited, and what its handout and its kit hold."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from grader import InputError, Suite
from grader.provisional.authoring import AuditLine, Grade
from grader.provisional.kinds import StoredCase, StoredTask
from grader.translation import phrase, tr

from ...programs.authoring import ProgramAuthoring
from ...programs.stored import Comparison
from ..stored import Sample, StoredPackage
from .audit import package_findings
from .problem import nearest_language
from .suite import stored_package

_HEADINGS = {"inputheading": phrase("## Input"), "outputheading": phrase("## Output")}
_PLACE = re.compile(r"\{\{(nextsample|remainingsamples|inputheading|outputheading)\}\}")


class PackageAuthoring(ProgramAuthoring):
    def built(self) -> tuple[list[StoredTask], list[str]]:
        package, warnings = stored_package(self.assignment)
        return [package], warnings

    def audit(self, suite: Suite, grade: Grade, *, margins: bool) -> Iterator[AuditLine]:
        return package_findings(suite, grade, margins=margins)

    def statement(self, suite: Suite) -> str:
        assignment, package = self.assignment, _package_of(suite)
        if not package.statements:
            return super().statement(suite)
        language = nearest_language(package.statements, assignment.settings.language)
        statement = package.statements[language]
        if statement.refusal:
            raise InputError(f"{assignment.folder}: {statement.refusal}")
        samples = (_sample(number, sample) for number, sample in enumerate(package.samples, 1))

        def filled(place: re.Match[str]) -> str:
            if place[1] == "nextsample":
                return next(samples, "")
            return (
                "\n\n".join(samples) if place[1] == "remainingsamples" else tr(_HEADINGS[place[1]])
            )

        text = _PLACE.sub(filled, statement.text) or tr("The statement is handed out separately.")
        return "\n\n".join([f"# {assignment.title}", text, *samples])

    def attachments(self, suite: Suite) -> dict[str, bytes]:
        return _package_of(suite).attachments

    def for_kit(self, function: StoredPackage, *, is_public: bool) -> StoredPackage:
        # These are files of the kit already, and every check would load them.
        function = replace(function, attachments={})
        if not is_public:
            return function
        if function.validators and not self.assignment.settings.public_validator:
            return _without_validator(function)
        cases = [case for check in function.checks for case in check.public]
        used, labels = {case.comparison for case in cases}, {case.label for case in cases}
        ways = (how if i in used else Comparison() for i, how in enumerate(function.comparisons))
        outputs = {label: text for label, text in function.outputs.items() if label in labels}
        return replace(function, comparisons=tuple(ways), outputs=outputs)

    def can_score(self, function: StoredPackage) -> bool:
        return not function.lacks_validator


def _package_of(suite: Suite) -> StoredPackage:
    (package,) = suite.stored.functions
    assert isinstance(package, StoredPackage)
    return package


def _sample(number: int, sample: Sample) -> str:
    heading = tr("## Sample {number}", number=number)
    parts = heading, tr("Input:"), _block(sample.input), tr("Output:"), _block(sample.output)
    return "\n\n".join(parts)


def _block(text: str) -> str:
    return "\n".join(f"    {line}" for line in text.splitlines()) or tr("(nothing)")


def _without_validator(function: StoredPackage) -> StoredPackage:
    """A validator often solves the problem. Its arguments and its own answer files go with it."""

    def as_shown(case: StoredCase) -> StoredCase:
        answer = function.outputs.get(case.label, case.answer)
        return replace(case, answer=answer, comparison=0)

    # None waits for another, which may stay unjudged.
    checks = (
        replace(check, public=tuple(map(as_shown, check.public)), requires=())
        for check in function.checks
    )
    return replace(
        function,
        checks=tuple(checks),
        validators=(),
        lacks_validator=True,
        comparisons=(Comparison(),),
        outputs={},
    )
