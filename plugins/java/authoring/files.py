"""An assignment's Java: in its catalogue, its starters, its handout and its kit."""

from collections.abc import Collection
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from grader import Submission, Suite
from grader.provisional.authoring import Authoring, Entry
from grader.provisional.kinds import THROWN, StoredClass, StoredPython, installed
from grader.translation import tr

from ... import programs
from ...programs.authoring import leading_comment
from .. import NAME
from ..homes import homes_in
from ..names import EXCEPTIONS
from ..outline import outline_of
from ..sources import given_sources
from .model import as_submission, model_path, texts_at
from .signatures import signatures_of
from .starters import generated

# Eclipse's own files, which IntelliJ IDEA and Visual Studio Code also import.
_PROJECT = """<?xml version="1.0" encoding="UTF-8"?>
<projectDescription>
  <name>{name}</name>
  <buildSpec>
    <buildCommand><name>org.eclipse.jdt.core.javabuilder</name></buildCommand>
  </buildSpec>
  <natures><nature>org.eclipse.jdt.core.javanature</nature></natures>
</projectDescription>
"""
_CLASS_PATH = """<?xml version="1.0" encoding="UTF-8"?>
<classpath>
  <classpathentry kind="src" path="" including="**/*.java" excluding=".venv/|.grader/"/>
  <classpathentry kind="con" path="org.eclipse.jdt.launching.JRE_CONTAINER"/>
{jars}  <classpathentry kind="output" path="bin"/>
</classpath>
"""


class JavaAuthoring(Authoring):
    def entry(self, path: Path, names: Collection[str]) -> Entry | None:
        if not (texts := texts_at(path)):
            return None
        hint = next(filter(None, map(leading_comment, texts, texts.values())), "")
        defined = (name for name in names if any(homes_in(texts, name)))
        return Entry(path, hint, tuple(defined), "\n".join(texts.values()), NAME)

    def model(self, function: StoredPython, names: Collection[str]) -> Entry:
        return Entry(model_path(self.assignment), "", tuple(names), "", NAME)

    def submission(self, entry: Entry) -> Submission:
        """An entry replaces the model's classes of the same names, and may use the others."""
        own, model = texts_at(entry.path), texts_at(model_path(self.assignment))
        taken = {each.name for text in own.values() for each in outline_of(text).types}
        others = {
            f"solution/{file}": text
            for file, text in model.items()
            if taken.isdisjoint(each.name for each in outline_of(text).types)
        }
        return as_submission(entry.name, own | others, main=next(iter(own)))

    def signatures(self, function: StoredPython) -> tuple[str, ...]:
        return signatures_of(self.assignment, function)

    def starters(self, suite: Suite) -> dict[str, str]:
        folder = self.assignment.folder
        for text in texts_at(folder / "starter.java").values():
            public = (each.name for each in outline_of(text).types if each.has("public"))
            return {f"{next(public, 'Solution')}.java": text}
        given = given_sources(self.assignment)
        ours = {name: text for name, text in generated(suite).items() if name not in given}
        return texts_at(folder / "starter") or ours

    def limits(self, suite: Suite) -> list[str]:
        """Add a section to the handout, which may have been written for Python alone."""
        functions = [each for each in suite.stored.functions if isinstance(each, StoredPython)]
        if functions[0].model_language and (self.assignment.folder / "handout.md").is_file():
            return []
        lines = [
            *("", tr("## In Java"), ""),
            tr(
                "Hand in `.java` files that declare the following. You may add classes and methods."
            ),
            *("", "```java", *(line for each in functions for line in _declarations(each)), "```"),
        ]
        return lines if functions[0].model_language else [*lines, *self._differences(functions)]

    def _differences(self, functions: list[StoredPython]) -> list[str]:
        rules = [
            tr("An array and a `List` may stand for each other, and `null` stands for `None`.")
        ]
        cases = (case for f in functions for check in f.checks for case in check.public)
        texts = [
            case.raised or case.answer for case in cases if case.raised or THROWN in case.answer
        ]
        rules += [
            tr("Throw `{java}` in place of `{python}`.", java=choices[0], python=name)
            for name, choices in EXCEPTIONS.items()
            if any(name in text for text in texts)
        ]
        rules += [
            tr(
                "The check `{check}` has other inputs: {title}.",
                check=check.id,
                title=tr(own.title),
            )
            for function in functions
            for check in function.checks
            if (own := check.variants.get(NAME)) and own.title != check.title
        ]
        if self.assignment.settings.near_miss:
            rules.append(tr("Points are given back for a near miss only in Python."))
        return ["", *(f"- {rule}" for rule in rules)]

    def attachments(self, suite: Suite) -> dict[str, bytes]:
        jars = (name for name in self.assignment.given_files() if name.endswith(".jar"))
        entries = "".join(f'  <classpathentry kind="lib" path={quoteattr(jar)}/>\n' for jar in jars)
        return {
            ".project": _PROJECT.format(name=escape(self.assignment.name)).encode(),
            ".classpath": _CLASS_PATH.format(jars=entries).encode(),
        }

    def plugins(self, kind: str) -> list[str]:
        own = __name__.rsplit(".", 2)[0]
        return [own, programs.__name__, *installed().providers("grader_languages")]


def _declarations(function: StoredPython) -> list[str]:
    first, *rest = function.signatures[NAME]
    indent = "    " if isinstance(function, StoredClass) else ""
    return [first, *(indent + each for each in rest)]
