"""Gives attributes, methods, globals and parameters their names from one small set.

A name is changed everywhere or nowhere. Two may become the same if no module or class has both.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from tetris_desktop.install.slim.module import Function, Module, Scope, Variable
from tetris_desktop.install.slim.program import Program


def shorten_names(program: Program) -> dict[str, str]:
    """Returns what each attribute, method and global is now called."""

    def fresh(form: str) -> list[str]:
        names = map(form.format, range(1000))
        return [
            name for name in names if name not in program.identifiers and not program.is_spelt(name)
        ]

    # A function may read a global, so parameters have names of their own.
    table = _share_out(_Members(program).neighbours(), fresh("_{}_"))
    for_parameters = fresh("_{}")
    for module in program.editable:
        for node, _ in module.attributes:
            if node.attr in table:
                module.rename(node, node.attr, table[node.attr])
        for variable in _members_of(module):
            if variable.name in table:
                _rename(module, variable, table[variable.name])
        used = {module.top: 0}  # how many names a scope and those around it have taken
        for scope in module.scopes[1:]:
            assert scope.parent
            parameters = [v for v in _parameters(program, module, scope) if program.is_free(v)]
            for variable, name in zip(
                parameters, for_parameters[used[scope.parent] :], strict=False
            ):
                _rename(module, variable, name)
            used[scope] = used[scope.parent] + len(parameters)
    return table


def _share_out(neighbours: dict[str, set[str]], short: list[str]) -> dict[str, str]:
    """For each name, the first short one that none of its neighbours has."""
    numbers: dict[str, int] = {}
    for name in sorted(neighbours, key=lambda name: (-len(neighbours[name]), name)):
        in_use = {numbers.get(other) for other in neighbours[name]}
        numbers[name] = next(number for number in count() if number not in in_use)
    return {name: short[number] for name, number in numbers.items()}


def _rename(module: Module, variable: Variable, name: str) -> None:
    for node in *variable.bindings, *variable.reads:
        module.rename(node, variable.name, name)


def _parameters(program: Program, module: Module, scope: Scope) -> list[Variable]:
    """A function's positional parameters, unless a maker's program may pass them by keyword."""
    node = scope.node
    if not isinstance(node, Function):
        return []
    assert scope.parent
    called = getattr(node, "name", "")
    if called == "__init__":
        called = getattr(scope.parent.node, "name", "")
    if called in program.shown:
        return []
    every = [*node.args.posonlyargs, *node.args.args]
    return [module.variable[arg] for arg in every if arg.arg != "self"]


def _members_of(module: Module) -> Iterator[Variable]:
    """The variables that other code can name: those of the module, of classes, and imported."""
    for scope in module.scopes:
        for variable in scope.variables.values():
            imported = any(isinstance(node, ast.alias) for node in variable.bindings)
            if imported or scope is module.top or isinstance(scope.node, ast.ClassDef):
                yield variable


class _Members:
    """Finds the names that each module and each class has, and those that must stay."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._names: dict[Scope, set[str]] = defaultdict(set)
        self._staying = {part for name in program.modules for part in name.split(".")}
        self._classes = {
            scope.node: (module, scope)
            for module in program.modules.values()
            for scope in module.scopes
            if isinstance(scope.node, ast.ClassDef)
        }
        for module in program.modules.values():
            self._note_variables(module)
            self._note_attributes(module)

    def neighbours(self) -> dict[str, set[str]]:
        """For each name that is free to change, those that one object may have beside it."""
        groups = [self._names[module.top] for module in self._program.modules.values()]
        groups += [self._with_ancestors(node) for node in self._classes]
        found: dict[str, set[str]] = defaultdict(set)
        for group in groups:
            free = {name for name in group - self._staying if not self._program.must_stay(name)}
            for name in free:
                found[name] |= free
        return found

    def _note_variables(self, module: Module) -> None:
        for variable in _members_of(module):
            in_class = variable.scope.node in self._classes
            self._names[variable.scope if in_class else module.top].add(variable.name)
            if not self._program.is_free(variable):
                self._staying.add(variable.name)
            for alias in variable.bindings:
                if isinstance(alias, ast.alias):
                    source = self._program.source_of.get(alias, "")
                    if alias.asname or not self._program.member(source, alias.name):
                        self._staying |= {alias.name, variable.name}
        for name, scope in module.read_in_class_bodies:  # where a class's own would hide it
            self._names[scope].add(name)

    def _note_attributes(self, module: Module) -> None:
        for node, _ in module.attributes:
            if not isinstance(node.ctx, ast.Load):
                owner = _class_of_self(module.variable.get(node.value))
                (self._names[owner] if owner else self._staying).add(node.attr)

    def _with_ancestors(self, node: ast.ClassDef) -> set[str]:
        module, scope = self._classes[node]
        names = set(self._names[scope])
        bases = [self._program.meaning(module, base) for base in node.bases]
        ours = [b.bindings[0] for b in bases if isinstance(b, Variable)]
        known = [base for base in ours if isinstance(base, ast.ClassDef)]
        for base in known:
            names |= self._with_ancestors(base)
        if len(known) < len(bases) or node.decorator_list or node.keywords:
            self._staying |= names  # someone else's code may know them
        return names


def _class_of_self(variable: Variable | None) -> Scope | None:
    """The class, if this variable is a method's `self` and is never set to anything else."""
    match variable:
        case Variable("self", Scope(ast.FunctionDef() as method, Scope(ast.ClassDef()) as owner)):
            static = any(ast.unparse(d) == "staticmethod" for d in method.decorator_list)
            if variable.bindings == method.args.args[:1] and not static:
                return owner
    return None
