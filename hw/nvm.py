"""The bytes that survive being switched off."""

import sys

import microcontroller

if False:
    from typing import Any


def open_nvm() -> "Any":
    """Return the chip's nvm, a file that acts like it under Blinka, or None if there is neither."""
    if hasattr(microcontroller, "nvm") or sys.implementation.name != "cpython":
        return getattr(microcontroller, "nvm", None)
    from hw.nvm_file import open_file

    return open_file()
