"""A picture made of characters, and the game's colours and symbols as a terminal has them."""

from typing import Any

WIDTH, HEIGHT = 61, 22

# (column, line) -> (character, one of blessed's style names or "").
Picture = dict[tuple[int, int], tuple[str, str]]

# By a cell's kind: I, J, L, O, S, T, Z and garbage.
COLOURS = ("", "cyan", "blue", "orange", "yellow", "green", "magenta", "red", "bright_black")
# The font's codes from 0x10, and the same for a terminal that has only ASCII.
SYMBOLS = "><↑↓←→█·‹›«»↻↺✓ "
PLAIN_SYMBOLS = "><^v<>#.<>[])(* "
_FIRST_SYMBOL = 0x10
_CHARACTERS = {0: " "} | dict(enumerate(SYMBOLS, _FIRST_SYMBOL))


def put(picture: Picture, column: int, line: int, text: str, style: str = "") -> None:
    """Write text, which may have the font's symbols. What is off the picture is left out."""
    for x, character in enumerate(text.translate(_CHARACTERS), column):
        if 0 <= x < WIDTH and 0 <= line < HEIGHT:
            picture[x, line] = character, style


def block(kind: int) -> tuple[str, str]:
    """The two characters and the style of a filled cell."""
    return "[]", f"black_on_{COLOURS[kind]}"


def words_of(text: Any) -> str:
    """What one of the game's lines of `Text` says, with the blanks around it."""
    return text.wanted.decode("ascii").replace("\0", " ")
