"""Joins modules that are always loaded together.

Each module costs a board some 400 bytes, and a garbage collection as it loads. One that is joined
to another runs in that one's file and globals.
"""

import ast
import builtins
from collections.abc import Mapping

from tetris_desktop.install import sources_list
from tetris_desktop.install.slim.groups import Groups
from tetris_desktop.install.slim.module import Module, Variable
from tetris_desktop.install.slim.program import Program


class Joiner:
    """Call `join`, and add `forwarders` to its result after any other rewriting."""

    def __init__(self, program: Program) -> None:
        self._program = program
        groups = Groups(program)
        while True:
            self._parts = groups.by_host()
            self._new_names: dict[Variable, str] = {}
            for host, parts in self._parts.items():
                self._tell_apart([host, *parts[:-1]])
            stuck = {program.home[v.scope] for v in self._new_names if not self._can_rename(v)}
            if not stuck:
                break
            for module in stuck:  # A host can only stay as it is by taking in nothing.
                groups.pinned.update(self._parts.get(module, [module]))
        self._host = {part: host for host, parts in self._parts.items() for part in parts}

    def join(self, files: Mapping[str, bytes]) -> dict[str, bytes]:
        """The files, less the modules that are now within others, and with the list of sources."""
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
        """For a maker's program, a file in place of each module that had a name in the manual."""
        return {
            part.path: f"from {host.name} import *\n".encode()
            for part, host in self._host.items()
            if part is not host and any(map(self._is_offered, part.top.variables.values()))
        }

    def _is_offered(self, variable: Variable) -> bool:
        imported = isinstance(variable.bindings[0], ast.alias)
        return variable.name in self._program.shown and not imported

    def _tell_apart(self, parts: list[Module]) -> None:
        """Where two of these mean different things by one name, the later takes another."""
        meanings: dict[str, object] = dict(vars(builtins))
        for number, part in enumerate(parts):
            for name, variable in part.top.variables.items():
                meaning = self._meaning(part, variable)
                if meanings.setdefault(name, meaning) != meaning:
                    new_name = f"{name}_{number}"
                    while new_name in self._program.identifiers:
                        new_name += "_"
                    self._new_names[variable] = new_name

    def _can_rename(self, variable: Variable) -> bool:
        """Whether all that may mean this global is known, and can be edited."""
        program = self._program
        for node in variable.bindings:
            if isinstance(node, ast.alias) and node not in program.source_of:
                return False
        return program.is_free(variable) and not any(
            node.attr == variable.name and self._is_unknown(module, node.value)
            for module in program.modules.values()
            for node, _ in module.attributes
        )

    def _is_unknown(self, module: Module, node: ast.expr) -> bool:
        """Whether this could be any module at all."""
        itself = isinstance(node, ast.Name) and node.id == "self"
        return not itself and not isinstance(self._program.meaning(module, node), Module)

    def _meaning(self, module: Module, variable: Variable) -> object:
        binding, *others = variable.bindings
        if others or not isinstance(binding, ast.alias):
            return variable
        source = self._program.source_of.get(binding, "")
        ours = self._program.member(source, binding.name)
        return (ours and self._program.meaning(module, binding)) or (source, binding.name)

    def _redirect(self, module: Module) -> None:
        for variable, name in self._new_names.items():
            if variable.scope is module.top:
                for node in *variable.bindings, *variable.reads:
                    module.rename(node, variable.name, name)
        for attribute, _ in module.attributes:
            owner = self._program.meaning(module, attribute.value)
            found = owner.top.variables.get(attribute.attr) if isinstance(owner, Module) else None
            if found in self._new_names:
                module.rename(attribute, attribute.attr, self._new_names[found])
        for string in module.string_nodes:  # a module that is loaded by its name
            named = self._program.modules.get(str(string.value))
            if named in self._host and self._host[named] is not named:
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
