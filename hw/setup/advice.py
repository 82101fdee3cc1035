"""What to say about a setting that cannot take effect. Loaded only when there may be one."""

_WIRED = "It is for a wired display. Set TETRIS_PANEL too."
_SPI = "It is for a display on SPI: set TETRIS_PANEL, and not TETRIS_SDA or TETRIS_SCL."
_OPTION = "It is for a wired display whose driver has that option. Set TETRIS_PANEL too."
_I2C = (
    "It is for an ssd1306, an sh1106 or TETRIS_PAD. "
    + "A colour screen's SCL and SDA are TETRIS_CLOCK and TETRIS_MOSI."
)
_PAD = "Set TETRIS_PAD too."
_I2S = "An I2S amplifier needs TETRIS_I2S_BCLK, TETRIS_I2S_LRCLK and TETRIS_I2S_DIN."
# Every key, less its TETRIS_, and what it needs in order to count.
KEYS = {
    "MODE": "",
    "SEED": "",
    "PRESET": "",
    "PANEL": "",
    "ROTATION": "",
    "SIZE": _WIRED,
    "COLSTART": _OPTION,
    "ROWSTART": _OPTION,
    "COLOR_ORDER": _OPTION,
    "INVERT": _OPTION,
    "CLOCK": _SPI,
    "MOSI": _SPI,
    "DC": _SPI,
    "CS": _SPI,
    "RESET": _WIRED,
    "BACKLIGHT": "It is for a wired LCD. Set TETRIS_PANEL too; an OLED has no backlight.",
    "SDA": _I2C,
    "SCL": _I2C,
    "ADDRESS": "It is for a display on I2C.",
    "BUTTON_LEFT": "",
    "BUTTON_RIGHT": "",
    "BUTTON_UP": "",
    "BUTTON_DOWN": "",
    "BUTTON_DROP": "",
    "BUTTON_A": "",
    "BUTTON_ROTATE": "",
    "BUTTON_B": "",
    "BUTTON_START": "",
    "BUTTON_SELECT": "",
    "PRESSED": "It is for buttons wired to pins.",
    "STICK_X": "",
    "STICK_Y": "",
    "STICK_FLIP": "It needs a stick or TETRIS_PAD.",
    "PAD": "",
    "PAD_SDA": _PAD,
    "PAD_SCL": _PAD,
    "SPEAKER": "",
    "SPEAKER_ENABLE": "It needs a speaker.",
    "I2S_BCLK": _I2S,
    "I2S_LRCLK": _I2S,
    "I2S_DIN": _I2S,
    "LINK_TX": "",
    "LINK_RX": "",
}


def about_key(key: str, value: str) -> "str | None":
    """Why nothing looked at this key. A known key that is empty or "none" does no harm."""
    name = key[len("TETRIS_") :]
    if name in KEYS:
        if value.lower() in ("", "none"):
            return None
        return f"{key} in settings.toml has no effect here. {KEYS[name]}"
    likeness, nearest = max((_likeness(name, known), known) for known in KEYS)
    guess = f" Did you mean TETRIS_{nearest}?" if likeness >= 0.5 else ""
    return f"settings.toml has an unknown key, {key[:40]}.{guess} docs/boards.md lists the keys."


def _likeness(one: str, other: str) -> float:
    pairs = [{f"^{word}$"[i : i + 2] for i in range(len(word) + 1)} for word in (one[:40], other)]
    return 2 * len(pairs[0] & pairs[1]) / (len(pairs[0]) + len(pairs[1]))


def about_statement(table: "list[bytes]", tokens: "list[bytes]", names: "list[str]") -> str:
    """What to do about a statement that is meant for the game; "" if it is somebody else's.

    `table` has the tokens of the header above it. `names` is what all of them say, in capitals.
    """
    header, words = names[: len(table)], names[len(table) :]
    equals = tokens.index(b"=") if b"=" in tokens else len(tokens)
    if len(tokens) > equals + 1 and _is_unclosed(tokens[-1]) and "TETRIS_" in words[-1]:
        return "this text has no closing quotes, so it hides the TETRIS_ keys below."
    # A key stands before the first `=`, or before a later one inside an inline table.
    keys = [
        word for at, word in enumerate(words) if at < equals or tokens[at + 1 : at + 2] == [b"="]
    ]
    ours = [word for word in keys if _is_ours(word)]
    if not ours and not any(word.startswith("TETRIS") for word in header):
        return ""
    name = ours[0] if ours else "TETRIS"
    if name == "TETRIS":  # as in `tetris.mode`, or `mode` under `[tetris]`
        parts = [word for word in keys if word not in ("TETRIS", ".")]
        name = "_".join(["TETRIS"] + (parts[:1] or ["MODE"]))
    name = _as_a_key(name)
    if words[0] in ("EXPORT", "SET") and equals == 2:
        return f'drop "{words[0].lower()}", and write {name} = "value".'
    if table and ours and ours[0] != "TETRIS":
        return f"{name} is under a [table]. Move it above the first one."
    if table:
        return f'write {name} = "value", above any [table].'
    return f'write {name} = "value" at the start of a line of its own.'


def _is_unclosed(token: bytes) -> bool:
    return token[:3] in (b'"""', b"'''") and not token[3:].endswith(token[:3])


def _is_ours(word: str) -> bool:
    """Whether it begins with TETRIS, or does so behind stray quotes or a bullet."""
    at = word.find("TETRIS")
    return at == 0 or (at > 0 and not ("A" <= word[at - 1] <= "Z" or word[at - 1] == "_"))


def _as_a_key(word: str) -> str:
    rest = ""
    for letter in word[word.find("TETRIS") + len("TETRIS") :].replace("-", "_").replace(" ", "_"):
        if not ("A" <= letter <= "Z" or "0" <= letter <= "9" or letter == "_"):
            break
        rest += letter
    return "TETRIS_" + (rest.strip("_")[:32] or "MODE")
