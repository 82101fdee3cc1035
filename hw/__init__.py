"""The machine: display, buttons, speaker, lights, nvm and clock. It knows nothing of the rules."""

# What a button is for. Its place in this tuple is its number everywhere else.
ROLES = ("left", "right", "up", "down", "a", "b", "start", "select", "spare")


class SetupError(Exception):
    """Something that the maker must put right. The message says what, and how."""
