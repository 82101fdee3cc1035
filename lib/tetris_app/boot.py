"""Runs the game, and catches what goes wrong."""

from tetris_app import loader


def boot() -> None:
    """If the game fails, say why on the console and, where there is one, on the screen."""
    displays: list = []  # the best so far comes last
    try:
        run = loader.load("tetris_app.start_up").start(displays).run
        loader.wipe_stack()  # or it would keep the set-up code in memory for good
        run()
    except Exception as error:  # Ctrl-C and auto-reload are not Exceptions, so they still work
        run = None  # This frees the app, and the next lines its screen, in case memory ran out.
        display = displays[-1] if displays else None
        if display:
            display.root_group = None
        loader.unload(lambda name: name.startswith("tetris_app."))
        from tetris_app.failure import report

        report(error, display)
