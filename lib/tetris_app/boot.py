"""Runs the game, and catches what goes wrong."""

from tetris_app import loader


def boot() -> None:
    """If the game fails, say why on the console and, where there is one, on the screen."""
    displays: list = []  # the best so far comes last
    try:
        app = loader.load("tetris_app.start_up").start(displays)
        loader.unload(_only_for_power_on)
        app.run()
    except Exception as error:  # Ctrl-C and auto-reload are not Exceptions, so they still work
        app = None
        display = displays[-1] if displays else None
        if display:
            display.root_group = None  # frees the last screen, in case memory ran out
        loader.unload(lambda name: name.startswith("tetris_app."))
        from tetris_app.failure import report

        report(error, display)


def _only_for_power_on(name: str) -> bool:
    return name.startswith("hw.setup") or name in ("hw.boards", "tetris_app.start_up")
