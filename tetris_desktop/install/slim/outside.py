"""The names that the firmware and Adafruit's libraries give to things, or look for in ours."""

import array
import binascii
import collections
import gc
import io
import math
import os
import re
import struct
import sys
import time
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from tetris_desktop.install.libraries import TEXT

_BUILT_IN = (
    *(str, bytes, bytearray, list, dict, set, int, float, range, property, OSError),
    *(array.array, collections.deque, io.TextIOWrapper, io.BufferedRandom),
    *(binascii, gc, math, os, struct, sys, time),
)
_DECLARED = re.compile(rb"^ *(?:def |class )?(\w+) *[:(]", re.MULTILINE)
_USED = re.compile(rb"(?:\.|def )(\w+)")


@cache
def outside_names() -> frozenset[str]:
    """The game may use one of these for a thing of its own, which then has to keep it."""
    stubs = Path(str(distribution("circuitpython-stubs").locate_file("")))
    found: set[bytes] = set()
    for folder in stubs.glob("*-stubs"):
        for path in folder.rglob("*.pyi"):
            found.update(_DECLARED.findall(path.read_bytes()))
    for source in TEXT.files().values():  # a panel's driver is handed nothing of the game's
        found.update(_USED.findall(source))
    return frozenset([*map(bytes.decode, found), *(n for thing in _BUILT_IN for n in dir(thing))])
