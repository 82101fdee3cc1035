"""The picture and the sound that `tetris play` writes for --screenshot and --wav."""

import re
import sys
import wave
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tetris_desktop import output
from tetris_desktop.errors import UserError
from tetris_desktop.sim import Simulator

_PNG = b"\x89PNG\r\n\x1a\n"
_WAV = re.compile(rb"RIFF....WAVE", re.DOTALL)
_SAMPLE_BYTES = 2
_MOST_WAV_BYTES = 4_000_000_000  # the format counts them in 32 bits


def check(screenshot: Path | None, wav: Path | None) -> None:
    """Refuse, before the game starts, a file that could not be written after it."""
    if screenshot:
        output.check(screenshot, _PNG, "a PNG picture")
    if wav:
        output.check(wav, _WAV, "a WAV sound")


def write_screenshot(path: Path, sim: Simulator) -> None:
    """Save what is on the panel."""
    with output.replacing(path) as file:
        sim.image().save(file, "PNG")


@contextmanager
def sound_to(path: Path, sim: Simulator, planned_ms: int) -> Iterator[Callable[[bytes], None]]:
    """Gives a function that adds sound to the file. An interrupted game keeps what it played."""
    audio = sim.audio
    longest_s = _MOST_WAV_BYTES // (audio.sample_rate * audio.channels * _SAMPLE_BYTES)
    limit = f"A WAV file holds {longest_s // 60} minutes of this board's sound"
    if planned_ms > longest_s * 1000:
        raise UserError(f"{limit}. Shorten the script, or leave out --wav.")
    played_bytes = 0

    def add(sound: bytes) -> None:
        nonlocal played_bytes
        played_bytes += len(sound)
        if played_bytes <= _MOST_WAV_BYTES:
            wav.writeframesraw(sound)

    stopped_by = None
    with output.replacing(path) as file, wave.open(file, "wb") as wav:
        wav.setparams((audio.channels, _SAMPLE_BYTES, audio.sample_rate, 0, "NONE", ""))
        try:
            yield add
        except (KeyboardInterrupt, UserError) as error:
            stopped_by = error
    if played_bytes > _MOST_WAV_BYTES:
        print(f"{limit}, so {path} ends early.", file=sys.stderr)
    if stopped_by:
        raise stopped_by
