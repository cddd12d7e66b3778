"""A starter for tests: the model's definitions that they use, without their bodies."""

import ast
import builtins
import copy
import re
from collections.abc import Collection, Iterable, Iterator, Mapping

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
        body = ast.parse(sources[module]).body
        names = _with_bases(body, names)
        imports = _imports_for(body, names)
        yield from ((module, _text(each)) for each in imports)
        known = {*names, *vars(builtins), *(_bound(a) for each in imports for a in each.names)}
        for node in body:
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
                yield module, _text(_class(node, words, known))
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


def _names_in(nodes: Iterable[ast.AST]) -> set[str]:
    return {n.id for each in nodes for n in ast.walk(each) if isinstance(n, ast.Name)}


def _with_bases(body: list[ast.stmt], names: Collection[str]) -> set[str]:
    classes = {node.name: node for node in body if isinstance(node, ast.ClassDef)}
    wanted = set(names)
    for name in reversed(classes):  # A base comes before its subclasses.
        if name in wanted:
            wanted |= _names_in(classes[name].bases) & classes.keys()
    return wanted


def _bound(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _imports_for(body: list[ast.stmt], names: Collection[str]) -> list[ast.Import | ast.ImportFrom]:
    """Keep those that the classes' headings need."""
    classes = (node for node in body if isinstance(node, ast.ClassDef) and node.name in names)
    needed = _names_in(each for node in classes for each in (*node.bases, *node.decorator_list))
    imports = [copy.copy(node) for node in body if isinstance(node, ast.Import | ast.ImportFrom)]
    for node in imports:
        node.names = [alias for alias in node.names if _bound(alias) in needed]
    return [node for node in imports if node.names and "reference_solutions" not in _text(node)]


def _field(node: ast.stmt, known: set[str]) -> Iterator[ast.stmt]:
    """Keep a dataclass's field, or a name that the tests use, but not its value."""
    match node:
        case ast.AnnAssign(ast.Name() as target, annotation, value):
            kind = annotation if _names_in([annotation]) <= known else ast.Name("object")
            yield ast.AnnAssign(target, kind, value and ast.Constant(None), 1)
        case ast.Assign([ast.Name() as target]) if not target.id.startswith("_"):
            yield ast.Assign([target], ast.Constant(None), lineno=0)


def _class(node: ast.ClassDef, words: Collection[str], known: set[str]) -> ast.ClassDef:
    methods = [
        _function(each)
        for each in node.body
        if isinstance(each, ast.FunctionDef) and (each.name in words or each.name.startswith("__"))
    ]
    stub = copy.copy(node)
    stub.bases, stub.keywords = [base for base in node.bases if _names_in([base]) <= known], []
    stub.decorator_list = [
        each
        for each in node.decorator_list
        if "dataclass" in _text(each) and _names_in([each]) <= known
    ]
    shown = (n for n in node.body if stub.decorator_list or _names_in([n]) & {*words})
    fields = (
        each for statement in shown for each in _field(statement, known & vars(builtins).keys())
    )
    stub.body = [*_summary(node), *fields, *methods] or [ast.Pass()]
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
