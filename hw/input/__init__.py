"""Buttons, sticks and pads, as presses and releases."""
