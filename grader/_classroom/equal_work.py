"""Giving equal files one verdict, though a close call can go either way when it is run again."""

import hashlib
import re
from posixpath import commonpath, dirname

from msgspec.structs import replace

from grader._intake.names import is_notebook, is_python, stem, suffix_of
from grader._model.result import CheckResult, Frame, Result
from grader._model.submission import Submission, digest_of

_HALF = 32


def grading_digest(rules: str, work: Submission) -> str:
    """Identify all that decides a result. The first half is the same for equal files."""
    facts = (rules, work.digest, work.notes, work.main, work.unread, work.version, work.flags)
    halves = (rules, _content(work)), facts
    return "".join(hashlib.sha256(ascii(half).encode()).hexdigest()[:_HALF] for half in halves)


def likeness(digest: str) -> str:
    return digest[:_HALF]


def _content(work: Submission) -> object:
    """Leave out the names that the code cannot depend on: a folder around all, or a lone file's."""
    if len(work.files) == 1:
        ((name, content),) = work.files.items()
        return (
            is_notebook(name),
            suffix_of(name) * (not is_python(name)),
            hashlib.sha256(content).hexdigest(),
        )
    around = commonpath(list(map(dirname, work.files))) if work.files else ""
    inside = {name.removeprefix(around).lstrip("/"): text for name, text in work.files.items()}
    return work.main, digest_of(inside)


def disagree(result: Result, first: Result) -> bool:
    """A fault of the grader is no verdict, so it disagrees with none."""
    if result.raw_score is None or first.raw_score is None:
        return False
    passed, also = ({c.id for c in each.checks if c.status == "passed"} for each in (result, first))
    return passed != also


def agreeing(result: Result, first: Result) -> Result:
    """Give `result` the verdicts that the same files got first, and flag it if that changes any."""
    if not disagree(result, first):
        return result
    names = dict(zip(sorted(first.sources), sorted(result.sources), strict=False))
    pairs = list(zip(result.checks, first.checks, strict=True))
    differing = [own.id for own, other in pairs if own.status != other.status]
    flag = (
        f"the same files got another verdict on {', '.join(differing)} when graded for "
        f"{first.student}, and that verdict stands for both"
    )
    checks = (_renamed(other, names) if own.id in differing else own for own, other in pairs)
    return replace(result, checks=tuple(checks), flags=(*result.flags, flag))


def _renamed(check: CheckResult, names: dict[str, str]) -> CheckResult:
    """A file is often named for its student, whose name must not reach a classmate."""

    def moved(frame: Frame) -> Frame:
        return replace(frame, file=names.get(frame.file, ""))

    def reworded(text: str) -> str:
        for old, new in names.items():
            text = re.sub(rf"\b{re.escape(stem(old))}(?=\.\w)", stem(new).replace("\\", "/"), text)
        return text

    if example := check.counterexample:
        example = replace(
            example,
            got=reworded(example.got),
            printed=reworded(example.printed),
            traceback=tuple(map(moved, example.traceback)),
        )
    location = check.location and moved(check.location)
    return replace(
        check, message=reworded(check.message), counterexample=example, location=location
    )
