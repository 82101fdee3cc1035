"""The error that the `tetris` command reports without a traceback."""


class UserError(Exception):
    """Something the user can put right. The message is one line: the cause, then what to do."""
