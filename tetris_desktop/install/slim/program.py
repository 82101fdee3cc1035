"""All the game's modules: what one means by a name of another's, and which names must stay."""

import ast
import re
from collections.abc import Mapping

from tetris_desktop.install.payload import START
from tetris_desktop.install.slim.module import Module, Variable
from tetris_desktop.install.slim.outside import outside_names

_BY_NAME = ("getattr", "hasattr", "setattr", "delattr")
_RENAMEABLE = (
    ast.Name,
    ast.arg,
    ast.Global,
    ast.Nonlocal,
    ast.FunctionDef,
    ast.ClassDef,
    ast.alias,
)


class Program:
    """The modules. Those that are not `editable` keep every name that they spell.

    `shown` are the names that makers' own programs may use.
    """

    def __init__(self, files: Mapping[str, bytes], shown: frozenset[str]) -> None:
        self.shown = shown
        every = [Module(path, files[path]) for path in sorted(files) if path.endswith(".py")]
        self.modules = {module.name: module for module in every}
        self.editable = [m for m in every if m.understood and m.path != START]
        self.home = {module.top: module for module in every}
        self.source_of = {
            alias: _imported_from(module, statement)
            for module in every
            for statement in module.imports
            for alias in statement.names
        }
        self.identifiers = {name for m in every for scope in m.scopes for name in scope.variables}
        self.identifiers |= {node.attr for m in every for node, _ in m.attributes}
        self.assigned: set[str] = set()  # attributes that are set or deleted, on anything
        self._spelt = set(shown)
        self._beginnings: tuple[str, ...] = ()
        for module in every:
            self._note_names(module)

    def is_spelt(self, name: str) -> bool:
        """Whether a string, a keyword or a module that is left alone may mean this name."""
        return name in self._spelt or name.startswith(self._beginnings)

    def is_free(self, variable: Variable) -> bool:
        """Whether every place that means this variable can be given another name."""
        return (
            not variable.fixed
            and not self.is_spelt(variable.name)
            and all(isinstance(node, _RENAMEABLE) for node in variable.bindings)
        )

    def must_stay(self, name: str) -> bool:
        """Whether anything but the game's own code may know an attribute or a global so."""
        return name.startswith("__") or name in outside_names() or self.is_spelt(name)

    def member(self, module_name: str, name: str) -> Module | Variable | None:
        """What `from module_name import name` finds, if it is the game's."""
        module = self.modules.get(module_name)
        variable = module.top.variables.get(name) if module else None
        return variable or self.modules.get(f"{module_name}.{name}")

    def meaning(self, module: Module, node: ast.AST) -> Module | Variable | None:
        """The module or the variable that `a` or `a.b` stands for, wherever it was defined."""
        found: Module | Variable | None = module.variable.get(node)
        if isinstance(node, ast.Attribute):
            owner = self.meaning(module, node.value)
            found = self.member(owner.name, node.attr) if isinstance(owner, Module) else None
        seen = set()
        while isinstance(found, Variable) and found not in seen:
            seen.add(found)
            binding, *others = found.bindings
            if others:
                return None
            if not isinstance(binding, ast.alias) or binding not in self.source_of:
                break
            found = self.member(self.source_of[binding], binding.name)
        return found

    def _note_names(self, module: Module) -> None:
        for text in module.strings:  # One in capitals is a word for the player, or a pin.
            self._spelt.update([] if text.isupper() else [text], re.findall(r"\b_\w+", text))
        for node, _ in module.attributes:
            if not isinstance(node.ctx, ast.Load):
                self.assigned.add(node.attr)
            if node in module.in_f_string:
                self._spelt.add(node.attr)
        for call in module.calls:
            match call:
                case ast.Call(ast.Name(function), [_, ast.Constant(str(name)), *_]) if (
                    function in _BY_NAME
                ):
                    self._spelt.add(name)
                    self.assigned.update([name] if function in ("setattr", "delattr") else [])
                case ast.Call(ast.Attribute(ast.Constant(str(words)), "split")):
                    self._spelt.update(words.split())
                case ast.Call(ast.Name(function), [_, built, *_]) if function in _BY_NAME:
                    self._beginnings += _beginning(built)
        if module not in self.editable:
            self._spelt.update(node.attr for node, _ in module.attributes)
            self._spelt.update(name for scope in module.scopes for name in scope.variables)
            for alias in (alias for statement in module.imports for alias in statement.names):
                source = self.modules.get(self.source_of[alias])
                self._spelt.update(
                    source.top.variables if source and alias.name == "*" else [alias.name]
                )


def _imported_from(module: Module, statement: ast.ImportFrom) -> str:
    folders = module.path.removeprefix("lib/").split("/")[: -statement.level]
    return ".".join(filter(None, [*folders, statement.module]))


def _beginning(built: ast.expr) -> tuple[str, ...]:
    """The fixed start, if any, of a name built as `"_on_" + event` is, or by formatting."""
    match built:
        case ast.BinOp(first) | ast.JoinedStr([first, *_]) | ast.Call(ast.Attribute(first)):
            if isinstance(first, ast.Constant) and isinstance(first.value, str):
                return tuple(re.findall(r"^\w+", first.value))
            return _beginning(first)
    return ()
