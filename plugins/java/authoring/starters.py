"""Starters that compile: a Java model without its code, or the signatures of a Python one."""

import ast
import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grader import Suite
from grader.provisional.kinds import StoredClass, StoredPython, source_text
from grader.provisional.scripts import NEW
from grader.translation import tr

from .. import NAME
from ..names import camel, in_java, plain, spellings
from ..outline import Member, declared, outline_of
from .model import model_path, texts_at
from .signatures import asked_of, model_home, python_stubs

_WIDTH = 100
_STUB = " {\n    throw new UnsupportedOperationException();\n}\n"
_IMPORTS = (
    "java.math.BigInteger",
    *(f"java.util.{name}" for name in ("Iterator", "List", "Map", "NoSuchElementException", "Set")),
)


class _File(NamedTuple):
    type: Member
    methods: list[Member]
    package: str = ""
    imports: Sequence[str] = _IMPORTS


def generated(suite: Suite) -> dict[str, str]:
    files: dict[str, _File] = {}
    functions = [each for each in suite.stored.functions if isinstance(each, StoredPython)]
    for function in functions:
        file = _of_java(suite, function) if function.model_language else _of_python(suite, function)
        name = "/".join([*filter(None, file.package.split(".")), f"{file.type.name}.java"])
        files.setdefault(name, file._replace(methods=[])).methods.extend(file.methods)
    exceptions = {
        f"{name}.java": f"public class {name} extends RuntimeException {{}}\n"
        for name in _own_exceptions(functions)
    }
    return {name: _text(file) for name, file in files.items()} | exceptions


def _of_java(suite: Suite, function: StoredPython) -> _File:
    home = model_home(suite.assignment, function)
    outline = outline_of(texts_at(model_path(suite.assignment))[home.file])
    return _File(home.type, asked_of(home, function), outline.package, outline.imports)


def _of_python(suite: Suite, function: StoredPython) -> _File:
    file = suite.assignment.folder / "starter.py"
    written = (file.is_file() and source_text(file.read_bytes())) or ""
    stubs = python_stubs(written, function.name) or python_stubs(function.starter, function.name)
    docs = {
        plain(spelt): _javadoc(ast.get_docstring(node) or "")
        for name, node in stubs.items()
        for spelt in spellings(function, name)
    }
    members = [*map(declared, function.signatures[NAME])]
    if isinstance(function, StoredClass):
        owner = members.pop(0)._replace(doc=docs.pop(plain(function.name), ""))
        docs[plain(function.name)] = docs.get(plain(NEW), "")
    else:
        name = camel(suite.assignment.name.replace("-", "_"))
        owner = declared(
            f"public class {name[0].upper() + name[1:] if name[0].isalpha() else 'Solution'}"
        )
    return _File(owner, [each._replace(doc=docs.get(plain(each.name), "")) for each in members])


def _own_exceptions(functions: Sequence[StoredPython]) -> Iterable[str]:
    """Name those that a Python model defines for itself."""
    needs = (text for function in functions for _, text in function.needs)
    return (found[1] for text in needs if (found := re.match(r"class (\w+)", text)))


def _javadoc(docstring: str) -> str:
    summary = " ".join(docstring.partition("\n\n")[0].split())
    text = in_java(tr(summary)).replace("*/", "* /").replace("\\u", "\\ u")
    lines = textwrap.wrap(text, _WIDTH - 12)
    if not lines[1:]:
        return f"/** {text} */" if text else ""
    return "\n".join(["/**", *(f" * {line}" for line in lines), " */"])


def _text(file: _File) -> str:
    methods = "\n".join(_with_doc(each) + (_STUB if each.name else ";\n") for each in file.methods)
    body = f"{_with_doc(file.type)} {{\n{textwrap.indent(methods, '    ')}}}\n"
    words = set(re.findall(r"[\w$]+", body)) - {file.type.name}
    # The model's other imports would tell how it works.
    imports = "".join(
        f"import {each};\n" for each in file.imports if each.rpartition(".")[2] in {*words, "*"}
    )
    package = f"package {file.package};\n" if file.package else ""
    return "\n".join(filter(None, [package, imports, body]))


def _with_doc(member: Member) -> str:
    doc = re.sub(r"\n\s*\*", "\n *", member.doc)
    return f"{doc}\n{member.header}".lstrip()
