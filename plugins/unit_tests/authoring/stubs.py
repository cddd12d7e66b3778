"""A starter for tests: the model's definitions that they use, without their bodies."""

import ast
import copy
import re
from collections.abc import Collection, Iterator, Mapping

_KEPT_DECORATORS = re.compile(r"property|staticmethod|classmethod|\w+\.setter")
_EXCEPTION = re.compile(r"\w*(Error|Exception)")


def stubs_of(
    sources: Mapping[str, str],
    names: Collection[str],
    words: Collection[str],
    modules: Collection[str],
) -> Iterator[tuple[str, str]]:
    """`names` are the top-level ones that the tests use, and `words` any that may be methods."""
    for module in modules:
        yield module, ""  # So that a program, which defines nothing, has its file.
        exceptions: set[str] = set()
        for node in ast.parse(sources[module]).body:
            if isinstance(node, ast.ClassDef) and (bases := _exception_bases(node, exceptions)):
                exceptions.add(node.name)
                yield (
                    module,
                    _text(
                        ast.ClassDef(
                            **{**vars(node), "bases": bases, "body": _summary(node) or [ast.Pass()]}
                        )
                    ),
                )
            elif isinstance(node, ast.ClassDef) and node.name in names:
                yield module, _text(_class(node, words))
            elif isinstance(node, ast.FunctionDef) and node.name in names:
                yield module, _text(_function(node))
            elif isinstance(node, ast.Assign | ast.AnnAssign):
                stored = (
                    n
                    for n in ast.walk(node)
                    if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
                )
                yield from ((module, f"{n.id} = None\n") for n in stored if n.id in names)


def _exception_bases(node: ast.ClassDef, own: Collection[str]) -> list[ast.expr]:
    names = (base for base in node.bases if isinstance(base, ast.Name))
    return [base for base in names if base.id in own or _EXCEPTION.fullmatch(base.id)]


def _class(node: ast.ClassDef, words: Collection[str]) -> ast.ClassDef:
    methods = [
        _function(each)
        for each in node.body
        if isinstance(each, ast.FunctionDef) and (each.name in words or each.name.startswith("__"))
    ]
    stub = copy.copy(node)
    stub.bases, stub.keywords, stub.decorator_list = [], [], []
    stub.body = [*_summary(node), *methods] or [ast.Pass()]
    return stub


def _function(node: ast.FunctionDef) -> ast.FunctionDef:
    stub = copy.deepcopy(node)
    stub.returns = None
    stub.decorator_list = [
        d for d in node.decorator_list if _KEPT_DECORATORS.fullmatch(ast.unparse(d))
    ]
    for argument in (each for each in ast.walk(stub.args) if isinstance(each, ast.arg)):
        argument.annotation = None
    stub.args.defaults = [*map(_plain, stub.args.defaults)]
    stub.args.kw_defaults = [each and _plain(each) for each in stub.args.kw_defaults]
    stub.body = [*_summary(node), ast.Raise(ast.Name("NotImplementedError"))]
    return stub


def _plain(default: ast.expr) -> ast.expr:
    """It may name what the starter lacks."""
    return (
        ast.Constant(None) if any(isinstance(n, ast.Name) for n in ast.walk(default)) else default
    )


def _summary(node: ast.FunctionDef | ast.ClassDef) -> list[ast.stmt]:
    summary = " ".join((ast.get_docstring(node) or "").partition("\n\n")[0].split())
    return [ast.Expr(ast.Constant(summary))] if summary else []


def _text(node: ast.AST) -> str:
    return ast.unparse(node).replace(":\n\n    ", ":\n    ") + "\n"
