"""What each key of a keyboard means, in the window and in the terminal."""

# An action is one that `Hands` takes. A letter is the key in that letter's place on a US keyboard.
ACTIONS = {
    "Left": "left",
    "Right": "right",
    "Down": "down",
    "Up": "turn or up",
    "Space": "up",
    "Enter": "pause or choose",
    "Esc": "pause or back",
    "Tab": "spare",
    "A": "left",
    "D": "right",
    "S": "down",
    "W": "turn or up",
    "X": "a",
    "Z": "b",
    "C": "select",
    "P": "start",
    "R": "retry",
}
LETTERS = {key: key for key in ACTIONS if len(key) == 1}

# What to call each role's key on the game's own screens, which draw directions as arrows.
NAMES = {
    "left": "LEFT",
    "right": "RIGHT",
    "down": "DOWN",
    "up": "SPACE",
    "a": "X",
    "b": "Z",
    "select": "C",
    "start": "P",
    "spare": "TAB",
}
