"""Handheld Tetris starts here. Wiring goes in settings.toml: see docs/boards.md."""

import sys

if __name__ == "__main__":
    if sys.implementation.name == "cpython":  # a board looks in lib/ by itself
        sys.path.append(__file__[: -len("code.py")] + "lib")
    try:
        from tetris_app.boot import boot
    except ImportError as error:
        print("Tetris is incomplete:", error)
        print("Copy hw/, tetris_core/ and lib/ beside code.py, or run: tetris install")
    else:
        boot()
else:
    # A desktop Python started in this folder has mistaken this file for its own `code` module.
    import runpy
    import sysconfig

    globals().update(runpy.run_path(sysconfig.get_path("stdlib") + "/code.py", run_name="code"))
