"""Chooses the modules to join: those that are always loaded together, and can safely be moved."""

import ast
from collections.abc import Iterable, Iterator

from tetris_desktop.install.slim.module import Module
from tetris_desktop.install.slim.program import Program

# These come and go by themselves, and most are loaded by a name that is put together.
PASSING = (
    "hw.boards",
    "hw.setup",
    "tetris_app.screens",
    "tetris_app.core.modes",
    "tetris_app.core.puzzles",
)
# These and all that they import stay as they are: they must load on any board.
APART = (
    "tetris_app.boot",
    "tetris_app.start_up",
    "hw.setup.panel",
    "hw.setup.wiring",
)
# Each takes in all that it imports, and that no earlier one has. So none imports a later one.
HOSTS = (
    "tetris_app.ui.screen",
    "tetris_app.app",
    "tetris_app.audio.sound",
    "tetris_app.core",
    "tetris_app.core.mode",
    "tetris_app.store.games",
    "tetris_app.play.fit",
    "tetris_app.play.stage",
    "tetris_app.play.controls",
    "tetris_app.ui.table",
    "tetris_app.ui.menu",
    "tetris_app.core.opponent",
    "tetris_app.core.rounds",
    "tetris_app.core.link.session",
)


class Groups:
    """A module in `pinned` keeps its own file, and so does all that it imports."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._imports: dict[Module, list[Module]] = {}
        self.pinned: set[Module] = set()
        for module in program.modules.values():
            self._imports[module] = self._named(self._imported_at_once(module.tree))
            self.pinned.update(self._named(self._out_of_reach(module)))

    def by_host(self) -> dict[Module, list[Module]]:
        """Each host's modules, in the order that they would have run: itself last."""
        seen: set[Module] = set()
        self._loaded_by(self._named(APART), seen)
        groups = {}
        for host in self._named(HOSTS):
            loaded = self._loaded_by([host], seen)
            pinned = [module for module in loaded if module in self.pinned and module is not host]
            apart = self._loaded_by(pinned, set())
            parts = [module for module in loaded if module not in apart]
            if parts[1:] and host in parts and host in self._program.editable:
                groups[host] = parts
        return groups

    def _named(self, names: Iterable[str]) -> list[Module]:
        return [self._program.modules[name] for name in names if name in self._program.modules]

    def _loaded_by(self, modules: list[Module], seen: set[Module]) -> list[Module]:
        """These and what importing them loads, each after its own imports."""
        loaded = []
        for module in modules:
            if module not in seen:
                seen.add(module)
                loaded += [*self._loaded_by(self._imports[module], seen), module]
        return loaded

    def _out_of_reach(self, module: Module) -> Iterator[str]:
        """The modules that, because of this one, must be found where they are."""
        editable = module in self._program.editable
        if not editable or module.path.endswith("__init__.py") or module.name.startswith(PASSING):
            yield module.name
        yield from module.plain_imports
        for string in module.string_nodes:
            if not editable or string in module.in_f_string:
                yield str(string.value)
        for statement in () if editable else module.imports:
            yield from self._imported_at_once(statement)
        for top in module.tree.body:
            if isinstance(top, ast.If | ast.Try):  # so perhaps not loaded at all
                yield from self._imported_at_once(top)

    def _imported_at_once(self, node: ast.AST) -> Iterator[str]:
        match node:
            case ast.ImportFrom(names=aliases) if aliases[0] in self._program.source_of:
                source = self._program.source_of[aliases[0]]
                yield from (source, *(f"{source}.{alias.name}" for alias in aliases))
            case ast.Import(aliases):
                yield from (alias.name for alias in aliases)
            case ast.Expr(ast.Call(ast.Name("__import__"), [ast.Constant(str(name))])):
                yield name
            case ast.FunctionDef() | ast.expr() | ast.If(ast.Constant(False), orelse=[]):
                pass
            case _:
                for child in ast.iter_child_nodes(node):
                    yield from self._imported_at_once(child)
