"""JUnit XML, with the feedback in each element's text, which is all that GitLab shows."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from grader import CheckResult, Result
from grader.provisional.support import in_language_of

from ..reports.wording import one_line, score_line
from .feedback import describe_check, note_lines

_NOT_XML = re.compile("[^\t\n\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_ELEMENTS = {"passed": "", "skipped": "skipped", "unjudged": "skipped", "grader_error": "error"}


def render(result: Result) -> str:
    with in_language_of(result):
        notes, outcomes = note_lines(result), [_outcome(check) for check in result.checks]
        totals = {
            "name": result.assignment,
            "tests": str(len(outcomes)),
            "failures": str(outcomes.count("failure")),
            "errors": str(outcomes.count("error")),
            "time": f"{sum(check.cpu_seconds or 0 for check in result.checks):.3f}",
        }
        root = Element("testsuites", totals)
        suite = SubElement(root, "testsuite", totals, skipped=str(outcomes.count("skipped")))
        suite.extend(_case(check, notes) for check in result.checks)
        SubElement(suite, "system-out").text = "\n".join([*notes, score_line(result)])
    indent(root)
    text = _NOT_XML.sub(lambda match: ascii(match[0])[1:-1], tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'


def _outcome(check: CheckResult) -> str:
    return _ELEMENTS.get(check.status, "failure")


def _case(check: CheckResult, notes: list[str]) -> Element:
    # Titles may repeat, and GitLab keeps only the first test of a name.
    name = f"{check.id.partition('.')[2]}: {check.title}"
    seconds = f"{check.cpu_seconds or 0:.3f}"
    case = Element("testcase", classname=check.function, name=name, time=seconds)
    if check.location:
        case.set("file", check.location.file)
    if outcome := _outcome(check):
        element = SubElement(case, outcome, message=one_line(check.message))
        element.text = "\n".join([describe_check(check), *notes])
    return case
