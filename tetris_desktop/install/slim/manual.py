"""The names of `hw` and `tetris_app` that the manual shows, or has shown. Compiling keeps them."""

SHOWN = frozenset(
    """
    BOARDS DAMAGED NEWER NO_NVM OK PADS PANELS TUNES allow_overwrite status watch_usb
    """.split()
)
