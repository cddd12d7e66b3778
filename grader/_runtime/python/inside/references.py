"""Following names through a program's syntax trees, in the order in which Python binds them.

Modules are walked top to bottom, and function bodies afterwards, so that a function sees the
last definition of a name.
"""

import ast
import builtins
import contextlib
from collections import deque
from collections.abc import Container, Iterable
from importlib import import_module
from importlib.util import resolve_name

from .scopes import NOTHING, Binding, Function, Scope, Unit, Use, Value, local_and_global_names
from .statements import is_demo_guard

_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_IMPORTERS = {"builtins.__import__", "importlib.__import__", "importlib.import_module"}
_MAX_NAME = 200


class References:
    """`trees` and `files` are by module. Top-level statements in `skipped` bind nothing."""

    def __init__(
        self,
        trees: dict[str, ast.Module],
        files: dict[str, str],
        main: str,
        skipped: Container[ast.AST],
    ) -> None:
        self.trees, self.files, self._skipped = trees, files, skipped
        # Each statement not run, its unit, and the units whose names it would have set again.
        self.not_run: list[tuple[ast.AST, Unit, set[Unit]]] = []
        self._top = {node for tree in trees.values() for node in tree.body}
        self.scopes: dict[str, Scope] = {}
        self.units: list[Unit] = []
        self.run_on_import: list[Unit] = []
        self._bodies: deque[tuple[Function, Scope, Unit]] = deque()
        self.enter(main)
        while self._bodies:
            node, outer, unit = self._bodies.popleft()
            _Walk(self, Scope(outer.module, outer), unit).function_body(node)

    def enter(self, module: str) -> None:
        if module in self.trees and module not in self.scopes:
            tree = self.trees[module]
            declared = (
                n for node in ast.walk(tree) if type(node) is ast.Global for n in node.names
            )
            reassigned = {name: Unit(self.files[module], is_data=True) for name in declared}
            scope = self.scopes[module] = Scope(module, reassigned=reassigned)
            self._top_level(tree.body, scope, certain=True)

    def new_unit(self, module: str) -> Unit:
        self.units.append(Unit(self.files[module]))
        return self.units[-1]

    def defer(self, node: Function, scope: Scope, unit: Unit) -> None:
        self._bodies.append((node, scope, unit))

    def _aside(self, statement: ast.AST, nodes: Iterable[ast.AST], scope: Scope) -> None:
        """Walk code that does not run, in a scope that nothing else sees."""
        walk = _Walk(self, Scope(scope.module, scope), self.new_unit(scope.module))
        walk.each(nodes)
        again = walk.scope.names.keys() & scope.names.keys()
        replaced = {unit for name in again for unit in scope.names[name].units}
        replaced |= {scope.reassigned[n] for n in walk.scope.names if n in scope.reassigned}
        self.not_run.append((statement, walk.unit, replaced))

    def _top_level(self, nodes: Iterable[ast.AST], scope: Scope, *, certain: bool) -> None:
        for node in nodes:
            if node in self._skipped:
                self._aside(node, [node], scope)
            elif isinstance(node, ast.If) and is_demo_guard(node):
                self._aside(node, [n for n in node.body if n not in self._top], scope)
                self._top_level(node.orelse, scope, certain=certain)
            elif isinstance(node, (ast.If, ast.Try, ast.ExceptHandler)):
                self._top_level(ast.iter_child_nodes(node), scope, certain=False)
            else:
                unit = self.new_unit(scope.module)
                unit.lines = range(getattr(node, "lineno", 1), getattr(node, "end_lineno", 0) + 1)
                if not isinstance(node, Function | ast.ClassDef | ast.Import | ast.ImportFrom):
                    self.run_on_import.append(unit)
                    unit.is_data = not isinstance(getattr(node, "value", None), ast.Constant)
                once = not isinstance(node, (ast.For, ast.While, ast.AugAssign))
                _Walk(self, scope, unit, certain=certain and once).value(node)


class _Walk(ast.NodeVisitor):
    """Records one unit's uses. Visiting an expression that is a name returns its value."""

    def __init__(
        self, program: References, scope: Scope, unit: Unit, certain: bool = False
    ) -> None:
        self.program, self.scope, self.unit, self.certain = program, scope, unit, certain

    def value(self, node: ast.AST) -> Value:
        return self.visit(node) or NOTHING

    def record(self, node: ast.AST, value: Iterable[str], how: str) -> None:
        self.unit.uses += [Use(getattr(node, "lineno", 1), name, how) for name in sorted(value)]

    def each(self, nodes: Iterable[ast.AST | None]) -> None:
        for node in filter(None, nodes):
            self.record(node, self.value(node), "passed")

    def generic_visit(self, node: ast.AST) -> None:
        self.each(ast.iter_child_nodes(node))

    def bind(self, name: str, value: Value = NOTHING, needs: tuple[Unit, ...] = ()) -> None:
        scope, units = self.scope, (self.unit, *needs)
        if cell := scope.reassigned.get(name):
            self.unit.needs.add(cell)
            units = () if self.unit.is_data else units
        old = Binding(certain=self.certain or scope.outer is not None)
        old = old if self.certain else scope.names.get(name, old)
        scope.names[name] = Binding(old.value | value, (*{*old.units, *units},), old.certain)

    def read(self, scope: Scope, name: str) -> Binding | None:
        binding = scope.names.get(name)
        self.unit.needs.update(binding.units if binding else ())
        if name in scope.reassigned:
            self.unit.needs.add(scope.reassigned[name])
        return binding

    def member(self, owners: Value, name: str) -> Value:
        self.unit.attributes.add(name)
        found: set[str] = set()
        for owner in owners:
            scope = self.program.scopes.get(owner)
            binding = self.read(scope, name) if scope else None
            found |= binding.value if binding else {f"{owner}.{name}"[:_MAX_NAME]}
        return frozenset(found)

    def imported(self, module: str) -> Value:
        parts = module[:_MAX_NAME].split(".")
        for length in range(1, len(parts) + 1):
            self.program.enter(".".join(parts[:length]))
        return frozenset({".".join(parts)})

    def visit_Name(self, node: ast.Name) -> Value:
        if not isinstance(node.ctx, ast.Load):
            self.bind(node.id)
            return NOTHING
        if self.scope.is_class:  # As in `size = property(get_size)`.
            self.unit.attributes.add(node.id)
        scope: Scope | None = self.scope
        binding = None
        while scope and not binding:
            if scope is self.scope or not scope.is_class:
                binding = self.read(scope, node.id)
            scope = scope.outer
        builtin = "builtins" if node.id == "__builtins__" else f"builtins.{node.id}"
        if binding is None:
            known = builtin == "builtins" or hasattr(builtins, node.id)
            binding = Binding(frozenset({builtin}) if known else NOTHING)
        elif not binding.certain:
            self.record(node, [builtin], "maybe")
        self.record(node, binding.value, "used")
        return binding.value

    def visit_Attribute(self, node: ast.Attribute) -> Value:
        return self.attribute(node, node.value, node.attr)

    def attribute(self, node: ast.AST, owner: ast.AST, name: str) -> Value:
        owners = self.value(owner)
        value = self.member(owners, name)
        self.record(node, value if owners else [f".{name}"], "used" if owners else "maybe")
        if name.startswith("__"):
            self.record(node, owners, "passed")
        return value

    def visit_Call(self, node: ast.Call) -> Value:
        called = self.value(node.func)
        texts = [a.value if isinstance(a, ast.Constant) else None for a in node.args]
        if called == {"builtins.getattr"} and len(texts) > 1 and isinstance(texts[1], str):
            self.each(node.args[2:])
            return self.attribute(node, node.args[0], texts[1])
        self.each([*node.args, *node.keywords])
        if called & _IMPORTERS and texts and isinstance(texts[0], str) and texts[0][:1] != ".":
            value = self.imported(texts[0])
            self.record(node, value, "used")
            whole = "importlib.import_module" in called or len(node.args + node.keywords) > 1
            return value if whole else self.imported(texts[0].partition(".")[0])
        self.record(node, called & _IMPORTERS, "passed")
        return NOTHING

    def visit_Assign(self, node: ast.Assign | ast.AnnAssign | ast.NamedExpr) -> Value:
        if node.value is None:
            return NOTHING
        value = self.value(node.value)
        for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
            if isinstance(target, ast.Name) and not self.scope.is_class:
                self.bind(target.id, value)
            else:
                self.record(node, value, "passed")
                self.visit(target)
        return value if isinstance(node, ast.NamedExpr) else NOTHING

    visit_AnnAssign = visit_NamedExpr = visit_Assign  # Annotations are not uses.

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            value, top = self.imported(alias.name), alias.name.partition(".")[0]
            self.record(node, value, "imported")
            self.bind(alias.asname or top, value if alias.asname else self.imported(top))

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        here = self.scope.module
        package = here if self.unit.file.endswith("__init__.py") else here.rpartition(".")[0]
        with contextlib.suppress(ImportError):
            module = resolve_name("." * node.level + (node.module or ""), package)
            owner = self.imported(module)
            self.record(node, owner, "imported")
            pairs = [(alias.name, alias.asname or alias.name) for alias in node.names]
            if pairs == [("*", "*")]:
                pairs = [(name, name) for name in self.exports(module)]
            for name, alias in pairs:
                self.program.enter(f"{module}.{name}")
                # Each name has needs of its own, so that using one does not reach the others.
                link = _Walk(self.program, self.scope, Unit(self.unit.file))
                value = link.member(owner, name)
                self.bind(alias, value, (link.unit,))
                self.record(node, value if node.names[0].name != "*" else (), "imported")

    def exports(self, module: str) -> list[str]:
        names: Iterable[str] = ()
        if module in self.program.scopes:
            names = self.program.scopes[module].names
        elif module not in self.program.files:
            with contextlib.suppress(Exception):  # The student's own import will report it.
                library = import_module(module)
                names = getattr(library, "__all__", vars(library))
        return [name for name in names if not name.startswith("_")]

    def visit_FunctionDef(self, node: Function) -> None:
        self.each(
            [*getattr(node, "decorator_list", ()), *node.args.defaults, *node.args.kw_defaults]
        )
        unit = self.unit
        if not isinstance(node, ast.Lambda):
            self.bind(node.name)
            if self.scope.is_class and not node.name.startswith("__"):
                unit = self.program.new_unit(self.scope.module)
                self.unit.methods.append((node.name, unit))
        self.program.defer(node, self.scope, unit)

    visit_AsyncFunctionDef = visit_Lambda = visit_FunctionDef

    def function_body(self, node: Function) -> None:
        for argument in ast.iter_child_nodes(node.args):
            if isinstance(argument, ast.arg):
                self.bind(argument.arg)
        body = node.body if isinstance(node.body, list) else [node.body]
        own, shared = local_and_global_names(body)
        for name in own:
            self.bind(name)  # A local is one throughout, even above the line that sets it.
        self.each(body)
        module = _Walk(self.program, self.program.scopes[self.scope.module], self.unit)
        for name in shared:
            self.unit.needs.add(module.scope.reassigned[name])
            old, new = (
                module.scope.names.get(name, Binding()),
                self.scope.names.get(name, Binding()),
            )
            module.scope.names[name] = old._replace(value=old.value | new.value)

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        self.each([*node.decorator_list, *node.bases, *node.keywords])
        inside = Scope(self.scope.module, self.scope, is_class=True)
        _Walk(self.program, inside, self.unit).each(node.body)
        self.bind(node.name)

    def visit_For(self, node: ast.For | ast.comprehension) -> None:
        rest = node.ifs if isinstance(node, ast.comprehension) else [*node.body, *node.orelse]
        self.each([node.iter, node.target, *rest])

    visit_comprehension = visit_For

    def visit_ListComp(self, node: _Comprehension) -> None:
        results = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
        inside = _Walk(self.program, Scope(self.scope.module, self.scope), self.unit)
        inside.each([*node.generators, *results])

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp
