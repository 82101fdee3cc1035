"""Joins modules that are always loaded together.

Each module costs a board some 400 bytes, and a garbage collection as it loads. One that is joined
to another runs in that one's file and globals.
"""

import ast
import builtins
from collections.abc import Iterator, Mapping

from tetris_desktop.install import sources_list
from tetris_desktop.install.slim.module import Module, Variable
from tetris_desktop.install.slim.program import Program

# These and all that they import stay as they are: they must load on any board.
_APART = (
    "tetris_app.boot",
    "tetris_app.start_up",
    "hw.setup.panel",
    "hw.setup.wiring",
)
# Each takes in all that it imports, and that no earlier one has. So none imports a later one.
_HOSTS = (
    "tetris_app.ui.screen",
    "tetris_app.app",
    "tetris_app.audio.sound",
    "tetris_app.core",
    "tetris_app.core.mode",
    "tetris_app.store.games",
    "tetris_app.play.stage",
    "tetris_app.play.controls",
    "tetris_app.ui.table",
    "tetris_app.ui.menu",
    "tetris_app.core.opponent",
    "tetris_app.core.rounds",
    "tetris_app.core.link.session",
)


class Joiner:
    """Call `join`, and add `forwarders` to its result after any other rewriting."""

    def __init__(
        self, program: Program, hosts: tuple[str, ...] = _HOSTS, apart: tuple[str, ...] = _APART
    ) -> None:
        self._program = program
        self._host: dict[Module, Module] = {}
        self._parts: dict[Module, list[Module]] = {}  # in the order that they would have run
        self._new_names: dict[Variable, str] = {}
        seen: set[Module] = set()
        for name in apart + hosts:
            module = program.modules.get(name)
            parts = list(self._loaded_by(module, seen)) if module else []
            parts = [
                part for part in parts if part is module or not part.path.endswith("__init__.py")
            ]
            if module and name in hosts and parts[1:] and set(parts) <= set(program.editable):
                self._parts[module] = parts
                self._host.update(dict.fromkeys(parts, module))

    def join(self, files: Mapping[str, bytes]) -> dict[str, bytes]:
        """The files, less the modules that are now within others, and with the list of sources."""
        for host, parts in self._parts.items():
            self._tell_apart([host, *parts[:-1]])
        for module in self._program.editable:
            self._redirect(module)
        joined = {**files, **{module.path: module.text() for module in self._program.editable}}
        sources = {module.path: [(0, module.path)] for module in self._program.modules.values()}
        for host, parts in self._parts.items():
            text, starts = b"", []
            for part in parts:
                del sources[part.path]
                starts.append((text.count(b"\n"), part.path))
                text += joined.pop(part.path).rstrip() + b"\n"
            joined[host.path], sources[host.path] = text, starts
        return joined | ({sources_list.NAME: sources_list.make(sources)} if self._parts else {})

    def forwarders(self) -> dict[str, bytes]:
        """A file in place of each module that has gone, for a maker's program to import."""
        return {
            part.path: f"from {host.name} import *\n".encode()
            for part, host in self._host.items()
            if part is not host
        }

    def _loaded_by(self, module: Module, seen: set[Module]) -> Iterator[Module]:
        """It and what importing it loads, each after its own imports."""
        if module in seen:
            return
        seen.add(module)
        for name in self._imported_at_once(module, module.tree):
            if name in self._program.modules:
                yield from self._loaded_by(self._program.modules[name], seen)
        yield module

    def _imported_at_once(self, module: Module, node: ast.AST) -> Iterator[str]:
        match node:
            case ast.FunctionDef() | ast.Lambda() | ast.If(ast.Constant(False)):
                return
            case ast.ImportFrom(names=aliases):
                source = self._program.source_of[aliases[0]]
                yield from (source, *(f"{source}.{alias.name}" for alias in aliases))
            case ast.Call(ast.Name("__import__"), [ast.Constant(str(name))]):
                yield name
        for child in ast.iter_child_nodes(node):
            yield from self._imported_at_once(module, child)

    def _tell_apart(self, parts: list[Module]) -> None:
        """Where two of these mean different things by one name, the later takes another."""
        meanings: dict[str, object] = dict(vars(builtins))
        for number, part in enumerate(parts):
            for name, variable in part.top.variables.items():
                meaning = self._meaning(part, variable)
                if meanings.setdefault(name, meaning) != meaning:
                    self._new_names[variable] = f"{name}_{number}"

    def _meaning(self, module: Module, variable: Variable) -> object:
        binding, *others = variable.bindings
        if others or not isinstance(binding, ast.alias):
            return variable
        source = self._program.source_of.get(binding, "")
        ours = self._program.member(source, binding.name)
        return self._program.meaning(module, binding) if ours else (source, binding.name)

    def _redirect(self, module: Module) -> None:
        for variable, name in self._new_names.items():
            if variable.scope is module.top:
                if variable.fixed:
                    raise ValueError(f"{variable.name} cannot be renamed in {module.path}")
                for node in *variable.bindings, *variable.reads:
                    module.rename(node, variable.name, name)
        for attribute, _ in module.attributes:
            owner = self._program.meaning(module, attribute.value)
            found = owner.top.variables.get(attribute.attr) if isinstance(owner, Module) else None
            if found in self._new_names:
                module.rename(attribute, attribute.attr, self._new_names[found])
        for string in module.string_nodes:  # a module that is loaded by its name
            named = self._program.modules.get(str(string.value))
            if named in self._host and string not in module.in_f_string:
                module.replace(string, repr(self._host[named].name))
        for statement in module.imports:
            sources: dict[str, list[str]] = {}
            for source, name in filter(
                None, [self._import(module, statement, alias) for alias in statement.names]
            ):
                sources.setdefault(source, []).append(name)
            imports = [
                f"from {source} import {', '.join(names)}; " for source, names in sources.items()
            ]
            module.replace(statement, "0", "".join(imports))

    def _import(
        self, module: Module, statement: ast.ImportFrom, alias: ast.alias
    ) -> tuple[str, str] | None:
        """Where one name of an import now comes from, and as what. None if it is there already."""
        source, name = self._program.source_of[alias], alias.name
        own = self._new_names.get(module.variable[alias], alias.asname or name)
        member = self._program.member(source, name)
        if isinstance(member, Module) and member in self._host:
            source, _, name = self._host[member].name.rpartition(".")
        elif isinstance(member, Variable) and self._program.home[member.scope] in self._host:
            host = self._host[self._program.home[member.scope]]
            source, name = host.name, self._new_names.get(member, name)
            if name == own and self._host.get(module) is host and statement in module.tree.body:
                return None
        return source, name if name == own else f"{name} as {own}"
