"""The TETRIS_ keys of settings.toml.

The file is read here because os.getenv differs between versions: before 10.2 it refuses `true`
and unquoted words, it cannot list keys, and under Blinka it sees only the environment.
"""

import os

from hw import SetupError

_found: "dict[str, list[str]] | None" = None


def keys() -> "dict[str, list[str]]":
    """Each TETRIS_ key in the file, with every value that it is given."""
    global _found
    if _found is None:
        try:
            with open(__file__[: __file__.rfind("hw")] + "settings.toml", "rb") as file:
                data = file.read().replace(b"\xc2\xa0", b" ")  # web pages' no-break spaces
        except OSError:
            data = b""
        if b"\0" in data:
            raise SetupError("settings.toml is not plain text. Save it as UTF-8.")
        _found = {}
        for line in data.splitlines():
            line = line.split(b"#")[0].lstrip(b"\xef\xbb\xbf \t")  # past a byte-order mark
            if line.upper().startswith(b"TETRIS_"):
                key, _, value = "".join(chr(c if c < 128 else 63) for c in line).partition("=")
                _found.setdefault(key.strip().upper(), []).append(value.strip(" \t\"'"))
    return _found


def text(key: str) -> "str | None":
    """A key's value without its quotes; None if it is missing or empty."""
    values = keys().get(key) or [str(os.getenv(key, ""))]
    if len(set(values)) > 1:
        raise SetupError(f"settings.toml sets {key} to {' and '.join(values)}. Keep one line.")
    return values[0] or None


def wrong(key: str, message: str) -> SetupError:
    """The error for a key whose value cannot be used."""
    value = str(text(key))
    hint = " Each ? is part of a curly quote or other special letter." if "??" in value else ""
    return SetupError(f'{key} in settings.toml cannot be "{value}".{hint} Use {message}.')


def choice(key: str, choices: "tuple[str, ...] | list[str]") -> "str | None":
    """A key's value in lower case, which must be one of `choices`; None if it is unset."""
    value = text(key)
    if value and value.lower() not in choices:
        raise wrong(key, "one of " + ", ".join(choices))
    return value and value.lower()


def integer(key: str, low: int, high: int) -> "int | None":
    """A key's value, which must be a whole number from `low` to `high`; None if it is unset."""
    value = text(key)
    if value is None:
        return None
    try:
        if low <= int(value) <= high:
            return int(value)
    except ValueError:
        pass
    raise wrong(key, f"a whole number from {low} to {high}")
