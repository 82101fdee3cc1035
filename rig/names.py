"""Compiling shortens the game's names, so code that is sent to a board must use the same."""

import ast
from functools import cache

from tetris_desktop.install.payload import game_files
from tetris_desktop.install.slim import slim_with_names


@cache
def short_names() -> dict[str, str]:
    """What the installer calls each attribute of the game, as it stood when first asked."""
    return slim_with_names(game_files())[1]


def for_compiled_game(source: str) -> str:
    """The same code, with the attributes that it reads and sets named as they are on the board."""
    names, tree = short_names(), ast.parse(source)
    for node in ast.walk(tree):
        match node:
            case ast.Attribute():
                node.attr = names.get(node.attr, node.attr)
            case ast.Call(
                ast.Name("getattr" | "setattr"), [_, ast.Constant(str(name)) as word, *_]
            ):
                word.value = names.get(name, name)
    return ast.unparse(tree)
