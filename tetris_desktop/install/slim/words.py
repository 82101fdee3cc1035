"""Keeps the short strings of modules that come and go out of the board's table of names.

The compiler treats a short string as a name, unless it stands in a tuple of constants.
"""

import ast

from tetris_desktop.install.slim.groups import PASSING
from tetris_desktop.install.slim.module import Module
from tetris_desktop.install.slim.outside import outside_names
from tetris_desktop.install.slim.program import Program

_LONGEST_NAME = 10  # bytes
_TUPLE = "_words_"


def gather_words(program: Program) -> None:
    """Put each module's in one tuple, in place of its docstring."""
    for module in program.editable:
        if not (module.name.startswith(PASSING) and ast.get_docstring(module.tree)):
            continue
        words: dict[str, int] = {}
        for node in _loose_strings(module):
            assert isinstance(node.value, str)
            if len(node.value.encode()) <= _LONGEST_NAME and _is_no_name(program, node.value):
                module.replace(node, f"{_TUPLE}[{words.setdefault(node.value, len(words))}]")
        if words:
            module.replace(module.tree.body[0], "".join(f"{w!a}, " for w in words), f"{_TUPLE} = ")


def _is_no_name(program: Program, word: str) -> bool:
    return bool(word) and word not in outside_names() and word not in program.identifiers


def _loose_strings(module: Module) -> list[ast.Constant]:
    placed = {*module.in_f_string}
    placed.update(item for node in module.tuples if _is_constant(node) for item in node.elts)
    return [node for node in module.string_nodes if node not in placed]


def _is_constant(node: ast.expr) -> bool:
    if isinstance(node, ast.Tuple):
        return all(map(_is_constant, node.elts))
    return isinstance(node, ast.Constant)
