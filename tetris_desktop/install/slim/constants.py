"""Puts numbers in place of integer constants, and drops the definitions and imports left idle."""

import ast
import operator
from collections.abc import Callable

from tetris_desktop.install.slim.module import Module, Variable
from tetris_desktop.install.slim.program import Program

_SMALL = 1 << 30  # a larger number is an object, of which each module would have its own copy
_OPERATORS: dict[type, Callable[..., int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.USub: operator.neg,
    ast.Invert: operator.invert,
}


def fold_constants(program: Program) -> None:
    constants = _Constants(program)
    for module in program.editable:
        constants.fold(module)
    needed = _needed(program, constants)
    for module in program.editable:
        for statement in module.tree.body:
            if values := constants.defined_by(module, statement):
                kept = {v.name: str(value) for v, value in values.items() if v in needed}
                names = f"{', '.join(kept)} = " if kept else ""
                module.replace(statement, ", ".join(kept.values()) or "0", names)
        for statement in module.imports:
            _trim_import(program, module, statement, needed)


class _Constants:
    """The UPPER_CASE variables of modules that are set once, to a small integer."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._statements = {
            module.variable[target]: (module, statement)
            for module in program.editable
            for statement in module.tree.body
            for target in _targets(statement)
            if target in module.variable
        }
        self._values: dict[ast.stmt, dict[Variable, int]] = {}

    def defined_by(self, module: Module, statement: ast.stmt) -> dict[Variable, int]:
        """The constants that a statement sets, if it does nothing else."""
        if statement not in self._values:
            self._values[statement] = {}  # for one that is defined by itself
            try:
                self._values[statement] = self._work_out(module, statement)
            except (ValueError, ArithmeticError):
                pass
        return self._values[statement]

    def value(self, meaning: Module | Variable | None) -> int | None:
        if isinstance(meaning, Variable) and meaning in self._statements:
            return self.defined_by(*self._statements[meaning]).get(meaning)
        return None

    def fold(self, module: Module) -> None:
        """Replace each reading of a constant, and each annotation, with a number."""
        for annotation in module.annotations:
            if not isinstance(annotation, ast.Constant):
                module.replace(annotation, "0")
        reads: list[ast.expr] = [node for node, _ in module.attributes if node.attr.isupper()]
        for variable in (v for scope in module.scopes for v in scope.variables.values()):
            reads += variable.reads if variable.name.isupper() else ()
        for node in reads:
            value = self.value(self._program.meaning(module, node))
            if value is not None and node not in module.in_f_string:
                module.replace(node, str(value))
        for statement in module.tree.body:
            if self.defined_by(module, statement):
                module.replaced.update(ast.walk(statement))

    def _work_out(self, module: Module, statement: ast.stmt) -> dict[Variable, int]:
        match statement:
            case ast.Assign([ast.Tuple(names)], ast.Call(ast.Name("range") as name, args, [])) if (
                name not in module.variable and 1 <= len(args) <= 3
            ):
                match args:
                    case [ast.Call(ast.Name("len"), [ast.Name()])]:  # or they would not unpack
                        span = range(len(names))
                    case _:
                        span = range(*[self._number(module, arg) for arg in args])
                values = list(span[: len(names) + 1])
            case ast.Assign([ast.Tuple()], ast.Tuple(items)):
                values = [self._number(module, item) for item in items]
            case ast.Assign([ast.Name()], value) | ast.AnnAssign(
                ast.Name(), _, ast.expr() as value
            ):
                values = [self._number(module, value)]
            case _:
                raise ValueError
        variables = [module.variable.get(target) for target in _targets(statement)]
        constants = [
            variable
            for variable in variables
            if variable and variable.name.isupper() and len(variable.bindings) == 1
            if variable.name not in self._program.assigned
        ]
        if constants != variables:
            raise ValueError
        return dict(zip(constants, values, strict=True))

    def _number(self, module: Module, node: ast.expr) -> int:
        value: object
        match node:
            case ast.Constant():
                value = node.value
            case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
                value = _OPERATORS[type(op)](
                    self._number(module, left), self._number(module, right)
                )
            case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
                value = _OPERATORS[type(sign)](self._number(module, operand))
            case ast.Call(name, [argument], []) if _is_const(
                self._program, module.variable.get(name)
            ):
                value = self._number(module, argument)
            case _:
                value = self.value(self._program.meaning(module, node))
        if type(value) is not int or not -_SMALL <= value < _SMALL:
            raise ValueError
        return value


def _targets(statement: ast.stmt) -> list[ast.expr]:
    match statement:
        case ast.Assign([ast.Tuple(targets)]):
            return targets
        case ast.Assign([target]) | ast.AnnAssign(target):
            return [target]
    return []


def _is_const(program: Program, variable: Variable | None) -> bool:
    match variable:
        case Variable(bindings=[ast.alias("const") as alias]):
            return program.source_of.get(alias) == "micropython"
    return False


def _needed(program: Program, constants: _Constants) -> set[Variable]:
    """The variables that something may still read, now that the constants are folded."""
    needed: set[Variable] = set()

    def need(variable: Module | Variable | None) -> None:
        if isinstance(variable, Variable) and variable not in needed:
            needed.add(variable)
            for alias in variable.bindings:
                if isinstance(alias, ast.alias) and alias in program.source_of:
                    need(program.member(program.source_of[alias], alias.name))

    attributes = set()
    for module in program.modules.values():
        for node, _ in module.attributes:
            if node not in module.replaced:
                owner = program.meaning(module, node.value)
                if isinstance(owner, Module):
                    need(program.member(owner.name, node.attr))
                else:
                    attributes.add(node.attr)  # of anything, so perhaps of a module
    for module in program.modules.values():
        annotated = {node.id for node in module.replaced if isinstance(node, ast.Name)}
        for variable in (v for scope in module.scopes for v in scope.variables.values()):
            name, first = variable.name, variable.bindings[0]
            imported = isinstance(first, ast.alias)
            if (
                variable.fixed
                or len(variable.bindings) > 1
                or module not in program.editable
                or not module.replaced.issuperset(variable.reads)
                or (imported and name not in annotated)  # imported for someone else's sake
                or (imported and module.path.endswith("__init__.py"))
                or (
                    (name in attributes or program.is_spelt(name))
                    and not isinstance(program.meaning(module, first), Module)
                )
            ):
                need(variable)
    return needed


def _trim_import(
    program: Program, module: Module, statement: ast.ImportFrom, needed: set[Variable]
) -> None:
    """Import only the names that are needed, but still load every module that is more than data."""
    source = program.source_of[statement.names[0]]
    kept = [
        alias
        for alias in statement.names
        if module.variable[alias] in needed
        or not (program.member(source, alias.name) or _is_const(program, module.variable[alias]))
    ]
    if kept == statement.names:
        return
    loads = []
    for alias in statement.names:
        member = program.member(source, alias.name)
        name = member.name if isinstance(member, Module) else source
        while name and _is_data(program.modules.get(name)):
            name = name.rpartition(".")[0]
        already = (kept and name == source) or f"{module.name}.".startswith(f"{name}.")
        if alias not in kept and name and not already:
            loads.append(f"__import__({name!r}); ")
    before = "".join(dict.fromkeys(loads)) + (f"from {source} import " if kept else "")
    module.replace(statement, ", ".join(map(ast.unparse, kept)) or "0", before)


def _is_data(module: Module | None) -> bool:
    """Whether it makes no difference if, when or how often this module is loaded."""
    return module is None or all(map(_does_nothing, module.tree.body))


def _does_nothing(node: ast.AST) -> bool:
    match node:
        case ast.Constant() | ast.Name() | ast.If(ast.Constant(False), orelse=[]):
            return True
        case ast.ImportFrom("micropython"):
            return True
        case ast.Expr(value) | ast.UnaryOp(_, value):
            return _does_nothing(value)
        case ast.Assign(targets, value):
            return all(map(_does_nothing, [*targets, value]))
        case ast.BinOp(left, _, right):
            return _does_nothing(left) and _does_nothing(right)
        case ast.Tuple(items) | ast.Call(ast.Name("const" | "range"), items):
            return all(map(_does_nothing, items))
    return False
