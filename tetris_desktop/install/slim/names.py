"""Gives private attributes, private globals and parameters their names from one small set."""

import ast
from collections import defaultdict
from collections.abc import Iterator

from tetris_desktop.install.slim.module import Function, Module, Scope, Variable
from tetris_desktop.install.slim.program import Program

_RENAMEABLE = (ast.Name, ast.arg, ast.Global, ast.Nonlocal)  # a `def` is named in tracebacks


def shorten_names(program: Program) -> None:
    classes = _Classes(program)
    taken = {name for m in program.modules.values() for s in m.scopes for name in s.variables}
    taken |= classes.shared | {name for places in classes.places.values() for name in places}

    def fresh(form: str) -> list[str]:
        names = map(form.format, range(1000))
        return [name for name in names if name not in taken and not program.is_spelt(name)]

    # A function or a class body may read a global, so those have names of their own.
    short, short_globals = fresh("_{}"), fresh("_{}_")
    classes.rename(short)
    for module in program.editable:
        private = [
            variable
            for name, variable in module.top.variables.items()
            if _is_private(name) and name not in classes.shared and _is_free(program, variable)
            if not module.replaced.issuperset(variable.bindings)
        ]
        _rename(module, private, short_globals)
        used = {module.top: 0}  # how many names a scope and those around it have taken
        for scope in module.scopes[1:]:
            assert scope.parent
            parameters = [v for v in _parameters(program, module, scope) if _is_free(program, v)]
            _rename(module, parameters, short[used[scope.parent] :])
            used[scope] = used[scope.parent] + len(parameters)


def _is_private(name: str) -> bool:
    return name[0] == "_" and name[1:2].isalpha()


def _is_free(program: Program, variable: Variable) -> bool:
    return (
        not variable.fixed
        and not program.is_spelt(variable.name)
        and all(isinstance(node, _RENAMEABLE) for node in variable.bindings)
    )


def _rename(module: Module, variables: list[Variable], names: list[str]) -> None:
    for variable, name in zip(variables, names, strict=False):
        for node in *variable.bindings, *variable.reads:
            module.rename(node, variable.name, name)


def _parameters(program: Program, module: Module, scope: Scope) -> list[Variable]:
    """A function's positional parameters, unless a maker's program may pass them by keyword."""
    node = scope.node
    if not isinstance(node, Function):
        return []
    if program.is_library(module) and not _is_private(getattr(node, "name", "_lambda")):
        return []
    every = [*node.args.posonlyargs, *node.args.args]
    return [module.variable[arg] for arg in every if arg.arg != "self"]


class _Classes:
    """Finds where each class mentions its private attributes."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._module = {
            scope: module
            for module in program.modules.values()
            for scope in module.scopes
            if isinstance(scope.node, ast.ClassDef)
        }
        self._by_node = {scope.node: scope for scope in self._module}
        self.places: dict[Scope, dict[str, list[ast.AST]]] = {
            scope: defaultdict(list) for scope in self._module
        }
        self.shared: set[str] = set()  # reached from outside their class or module: these stay
        self._unclear: set[Scope] = set()  # their methods may meet another family's objects
        for module in program.modules.values():
            self.shared.update(alias.name for line in module.imports for alias in line.names)
            for node, scope in module.attributes:
                self._note_attribute(module, node, scope)
        for scope in self._module:
            self._note_body(scope)
        for scope in self._module:
            self._note_family(scope)

    def rename(self, short: list[str]) -> None:
        """A class goes on from the names that its ancestors took, so cousins can share theirs."""
        for scope, module in self._module.items():
            family = [name for c in reversed(self._line(scope)) for name in self.places[c]]
            free = [n for n in family if n not in self.shared and not self._program.is_spelt(n)]
            for old, new in zip(dict.fromkeys(free), short, strict=False):
                for node in self.places[scope].get(old, ()):
                    module.rename(node, old, new)

    def _class(self, module: Module, node: ast.AST) -> Scope | None:
        meaning = self._program.meaning(module, node)
        return self._by_node.get(meaning.bindings[0]) if isinstance(meaning, Variable) else None

    def _line(self, scope: Scope) -> list[Scope]:
        """A class, and then those of its ancestors that are the game's."""
        line = [scope]
        for child in line:
            assert isinstance(child.node, ast.ClassDef)
            bases = [self._class(self._module[child], base) for base in child.node.bases]
            line += [base for base in bases if base and base not in line]
        return line

    def _note_attribute(self, module: Module, node: ast.Attribute, scope: Scope) -> None:
        if _is_private(node.attr):
            owner = _class_of_self(module.variable.get(node.value))
            if owner:
                self.places[owner][node.attr].append(node)
            else:
                self.shared.add(node.attr)
        elif lender := self._class(module, node.value):  # perhaps `Other.method(self)`
            around = [c for c in _outwards(scope) if c in self._module]
            if not (around and lender in self._line(around[0])):
                for ancestor in self._line(lender):
                    method = ancestor.variables.get(node.attr)
                    if method and isinstance(method.bindings[0], ast.FunctionDef):
                        self._unclear.add(lender)

    def _note_body(self, scope: Scope) -> None:
        for name, variable in scope.variables.items():
            if _is_private(name):
                self.places[scope][name] += [*variable.bindings, *variable.reads]
                if not _is_free(self._program, variable):
                    self.shared.add(name)
        node, module = scope.node, self._module[scope]
        assert isinstance(node, ast.ClassDef)
        known_base = len(node.bases) == 1 and self._class(module, node.bases[0])
        plain = scope.parent is module.top and not (node.decorator_list or node.keywords)
        if not plain or (node.bases and not known_base):
            self._unclear.add(scope)

    def _note_family(self, scope: Scope) -> None:
        line = self._line(scope)
        if self._unclear.intersection(line):
            self.shared.update(name for ancestor in line for name in self.places[ancestor])
        for name in self.places[scope]:  # one that is only read has been set from outside
            nodes = [node for ancestor in line for node in self.places[ancestor].get(name, ())]
            if all(isinstance(getattr(node, "ctx", None), ast.Load) for node in nodes):
                self.shared.add(name)


def _class_of_self(variable: Variable | None) -> Scope | None:
    """The class, if this variable is a method's `self` and is never set to anything else."""
    match variable:
        case Variable("self", Scope(ast.FunctionDef() as method, Scope(ast.ClassDef()) as owner)):
            static = any(ast.unparse(d) == "staticmethod" for d in method.decorator_list)
            if variable.bindings == method.args.args[:1] and not static:
                return owner
    return None


def _outwards(scope: Scope | None) -> Iterator[Scope]:
    while scope:
        yield scope
        scope = scope.parent
