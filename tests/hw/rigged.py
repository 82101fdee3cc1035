"""Simulated boards that run hw/ without the game."""

from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import pytest

from tetris_desktop.sim import Simulator

PICO = "raspberry_pi_pico"
MARK = (37, 10, 45, 14)  # the white box that echo.py draws


def board_with(settings, board_id=PICO, **options):
    data = settings if isinstance(settings, bytes) else settings.encode()
    return Simulator(board_id, settings_file=data, **options)


def open_hardware():
    wiring = import_module("hw.setup.wiring").load()
    import_module("hw.setup.panel").open_display(wiring)
    import_module("hw.setup.keys").open_buttons(wiring)
    return wiring


def refusal():
    with pytest.raises(import_module("hw").SetupError) as caught:
        open_hardware()
    return str(caught.value)


@contextmanager
def echoing(board_id=PICO, settings="", start=True, **options):
    """A board that runs echo.py. `sim.echo` is that program's own state."""
    with board_with(
        settings, board_id, program=Path(__file__).with_name("echo.py"), **options
    ) as sim:
        sim.echo = sim.modules["echo"] = type("Echo", (), {"events": [], "task": None})
        if start:
            assert sim.start()
            sim.run(100)
        yield sim


def heard(sim):
    """The events since the last call, as in "+left -left"."""
    events, sim.echo.events = sim.echo.events, []
    return " ".join(name for name, _ in events)
