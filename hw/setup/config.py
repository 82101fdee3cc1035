"""The TETRIS_ keys of settings.toml.

The file is read here because os.getenv differs between versions: before 10.2 it refuses `true`
and unquoted words, it cannot list keys, and under Blinka it sees only the environment.
"""

import sys

from hw import SetupError

_MOST_BYTES = 16384
_BASES = {"0x": 16, "0o": 8, "0b": 2}

_found: "dict[str, str] | None" = None
faults: "list[SetupError]" = []  # about lines that are meant for the game and cannot take effect
asked: "set[str]" = set()  # the keys that anything has looked at


def keys() -> "dict[str, str]":
    """Each TETRIS_ key at the top level of the file, in capitals, with its value as text."""
    global _found
    if _found is None:
        _found = {}
        try:
            with open(__file__[: __file__.rfind("hw")] + "settings.toml", "rb") as file:
                data = file.read(_MOST_BYTES + 1)
        except OSError:
            data = b""
        if len(data) > _MOST_BYTES:
            faults.append(SetupError("settings.toml is over 16 KB. Shorten it."))
        elif b"\0" in data or data.startswith(b"{\\rtf"):
            faults.append(SetupError("settings.toml is not plain text. Save it as UTF-8 text."))
        elif data:
            _read(data, _found)
    return _found


def _read(data: bytes, found: "dict[str, str]") -> None:
    from hw.setup import toml

    # Editors add byte-order marks, and text from web pages has no-break spaces.
    data = data.replace(b"\xef\xbb\xbf", b"").replace(b"\xc2\xa0", b" ")
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    table: list[bytes] = []
    for line, tokens, offsets in toml.statements(data):
        if tokens[0] == b"[":
            table = tokens
            continue
        plain = not table and tokens[1:2] == [b"="]
        key = _name(tokens[0]) if plain else ""
        if key.startswith("TETRIS_"):
            typed = data[offsets[2] : offsets[-1] + len(tokens[-1])] if tokens[2:] else b""
            try:
                value = _value(typed, len(tokens) == 3)
            except UnicodeError:
                faults.append(SetupError(f"settings.toml is not UTF-8 at {key}. Save it as UTF-8."))
                continue
            if found.setdefault(key, value) != value:
                both = f"{found[key]} and {value}"
                faults.append(SetupError(f"settings.toml sets {key} to {both}. Keep one line."))
        elif not plain or len(tokens) > 3 or "TETRIS" in key or b"\n" in tokens[-1]:
            from hw.setup.advice import about_statement

            advice = about_statement(table, tokens, [_name(token) for token in table + tokens])
            if advice:
                faults.append(SetupError(f"Line {line} of settings.toml: {advice}"))


def _name(token: bytes) -> str:
    from hw.setup.toml import unquote

    try:
        return unquote(token).upper()
    except (UnicodeError, ValueError):
        return str(token).upper()  # spelt out, which is enough to tell whose key it is


def _value(typed: bytes, one_token: bool) -> str:
    from hw.setup.toml import unquote

    text = str(typed, "utf-8")
    try:
        return (unquote(typed) if one_token else text).strip()
    except ValueError:
        return text.strip("\"' \t")


def text(key: str) -> "str | None":
    """A key's value without its quotes; None if it is missing or empty."""
    asked.add(key)
    value = keys().get(key)
    if value is None and sys.implementation.name != "circuitpython":
        from os import getenv

        value = getenv(key)
    return value or None


def wrong(key: str, wanted: str) -> SetupError:
    """The error for a key whose value cannot be used."""
    value = str(text(key))
    hint = " It has a curly quote or another special letter." if max(value) > "~" else ""
    shown = value if len(value) <= 40 else value[:40] + "..."
    return SetupError(f'{key} in settings.toml cannot be "{shown}".{hint} Use {wanted}.')


def choice(key: str, choices: "tuple[str, ...] | list[str]") -> "str | None":
    """A key's value in lower case, which must be one of `choices`; None if it is unset."""
    value = text(key)
    if value and value.lower() not in choices:
        raise wrong(key, "one of " + ", ".join(choices))
    return value and value.lower()


def number(value: str) -> "int | None":
    """The whole number that `value` spells in any of TOML's ways, or None."""
    digits = value.lower().replace("_", "")
    sign = -1 if digits.startswith("-") else 1
    if digits.startswith("-") or digits.startswith("+"):
        digits = digits[1:]
    base = _BASES.get(digits[:2], 10)
    digits = digits if base == 10 else digits[2:]
    if not 0 < len(digits) <= 80 or digits.strip("0123456789abcdef"[:base]):
        return None
    return sign * int("0" + digits, base)


def integer(key: str, low: int, high: int) -> "int | None":
    """A key's value, which must be a whole number from `low` to `high`; None if it is unset."""
    value = text(key)
    if value is None:
        return None
    found = number(value)
    if found is None or not low <= found <= high:
        raise wrong(key, f"a whole number from {low} to {high}")
    return found
