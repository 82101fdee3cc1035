"""One case for each parser. It returns whether its input was accepted, and raises at a fault.

Checksums are made good after the damage, or they would keep nearly every case from the parser.
What is accepted is then used: shown by the app, played on, or written again.
"""

import io
import json
import re
import struct
import zlib
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from importlib import import_module
from pathlib import Path

from bench.link import Side, cable
from tests.core.players import mash
from tests.fuzz.mutate import mutate
from tetris_core import modes, moves
from tetris_core import snapshot as snapshots
from tetris_core.link import wire
from tetris_core.link.session import PLAYING
from tetris_desktop import cli, record_tables, save_file
from tetris_desktop.replay import format, theatre
from tetris_desktop.replay.playback import Playback, outcome
from tetris_desktop.sim import Simulator, checkup

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests/data"
_SAVE_AT = 512
_SCRIPT = b"# a game\n100 left\n300 a 60\n600 right 400\n1200 up\n1500 start\n2000 stop\n"
_SCRIPT_WORDS = [b" ", b"\n", b"\r", b"#", b"stop", b"0", b"-", b".", b"9" * 30, b"\xef\xbb\xbf"]
_TOML_WORDS = [b'"', b"'", b'"""', b"\\", b"\\u", b"=", b"[", b"]", b"{", b"\n", b"#", b"\xc2\xa0"]
_TOML_VALUES = b'0 -1 1 90 65536 1e3 0x 0x3c true "" "none" "0x0" "64x128" "320x480" "x" "GP0" []'


def save(rolls, folder):
    """A save of either version: listed, started on, walked through, and saved to again."""
    form = import_module(save_file.store().__package__ + ".save_format")
    if rolls.randrange(4):
        changes = [form.change(form.GAME, slot, _snapshot(rolls)) for slot in range(3)]
        record = form.pack_record(b"ANN", (rolls.getrandbits(rolls.randint(1, 32)), 9, 99))
        for table in record_tables.known():
            changes.append(
                form.change(form.TABLE, table, rolls.choice((record, mutate(record, rolls))))
            )
        settings = {rolls.randrange(190): rolls.choice((0, 1, 3, 40, 65535)) for _ in range(40)}
        changes.append(form.settings_changes({}, settings))
        log = form.Log()
        log.serial = 1
        data = form.frame(log) + form.entry(log, mutate(b"".join(changes), rolls)[:3500])
    else:
        body = form.newest_log((DATA / "save-v1.nvm").read_bytes()).body
        body = mutate(body, rolls)[:3500]
        data = _sealed(struct.pack("<4sBIH", form.MAGIC, 1, 1, len(body)) + body)
    if not rolls.randrange(4):
        data = mutate(data, rolls)
    image = bytearray((b"\xff" * _SAVE_AT + data).ljust(8192, b"\xff")[:8192])
    (folder / "a.nvm").write_bytes(image)
    listed = _command("records", "--save", folder / "a.nvm")
    with Simulator("pybadge", {"TETRIS_SEED": 1}, image, stride_ms=16) as sim:
        assert sim.start(), sim.console
        mode = rolls.choice([mode for mode in modes.MODES if modes.load(mode).tables])
        for screen in ("mode", (mode, None)), ("records", mode), ("start", rolls.randrange(3)):
            sim.app.go(*screen)
            sim.run(50)
            _press_at_random(sim, rolls, 2)
        _press_at_random(sim, rolls, 10)
    return listed


def snapshot(rolls, folder):
    """A suspended game of either version and any mode: played on, and suspended again."""
    try:
        game = snapshots.load(mutate(_snapshot(rolls), rolls))
    except ValueError:
        return False
    if not rolls.randrange(20):
        _show(_running_on(game.copy()))
    for _ in range(100):
        mash(game, rolls, [moves.UNDO, moves.FAULT])
    for figure in [*game.rules.counters, *game.rules.results, *game.rules.recorded()]:
        figure.text(figure.read(game))
    snapshots.dump(game)
    return True


def replay(rolls, folder):
    """A replay of either version, with another mode's moves: played, shown and written again."""
    data = rolls.choice(_replays())
    start = len(data) - 4 - struct.unpack_from("<I", data, 6)[0]
    header, stream = bytearray(data[:start]), zlib.decompress(data[start:-4], -15)
    if rolls.randrange(2):
        stream = mutate(stream, rolls, [bytes([7, number]) for number in range(70)])
    if not rolls.randrange(3):
        header[10:12] = rolls.randrange(len(modes.MODES)), 0
    elif rolls.randrange(2):
        header = bytearray(mutate(header, rolls))
    packed = zlib.compress(stream, 1, -15)
    header[6:10] = struct.pack("<I", len(packed))
    try:
        found = format.unpack(_sealed(bytes(header) + packed))
    except format.ReplayError:
        return False
    assert outcome(found).ticks <= found.result.ticks
    assert format.unpack(format.pack(found)) == found
    if not rolls.randrange(20):
        _show(Playback(found))
    return True


def link(rolls, folder):
    """Two sides, one of which slips in messages of nonsense whose checks are good, and noise."""
    sides = side, liar = [Side(port, token) for token, port in enumerate(cable(), 1)]
    for each in sides:
        each.session.seek(7, rolls.randint(1, 3))
    sender, quiet_ticks = liar.session.wire, rolls.choice((0, 30))
    for tick in range(200):
        if tick >= quiet_ticks and not rolls.randrange(4):
            changed = mutate(sender.outgoing, rolls).ljust(16)[:16]
            sender.outgoing[:] = [byte & 127 for byte in changed]
            kind = rolls.choices((wire.HELLO, wire.STATE, wire.ROW), (1, 20, 10))[0]
            sender.send(kind, kind != wire.HELLO and liar.session._my_key)
            side.port.arrived += rolls.randbytes(rolls.choice((0, 0, 9)))
        for each in sides:
            each.tick()
    if side.game:
        assert all(0 <= x < 10 and 0 <= y < 40 for x, y in side.game.rules.opponent.cells())
        for figure in [*side.game.rules.counters, *side.game.rules.results]:
            figure.text(figure.read(side.game))
    return side.session.status == PLAYING


def settings(rolls, folder):
    """Examples from the manual, mixed and damaged: the installer and the board say the same."""
    examples = _documented_settings()
    lines = [line for example in examples for line in example]
    chosen = [line for example in rolls.sample(examples, rolls.randint(1, 2)) for line in example]
    if rolls.randrange(2):
        value = rolls.choice([*_TOML_VALUES.split(), rolls.choice(lines).partition(b"=")[2]])
        key = rolls.choice(rolls.choice((chosen, lines))).partition(b"=")[0]
        chosen = [line for line in chosen if not line.startswith(key)] + [key + b"=" + value]
    text = b"\n".join(chosen)
    if not rolls.randrange(3):
        text = mutate(text, rolls, _TOML_WORDS)
    board = rolls.choice(["raspberry_pi_pico"] * 4 + ["pygamer", "feather_m4_express"])
    fault = checkup.check(board, text).fault
    with Simulator(board, settings_file=text) as sim:
        sim.start()
        sim.run(50)
        assert sim.stopped == bool(fault) and "Traceback" not in sim.console, (text, sim.console)
    return not fault


def script(rolls, folder):
    """A script, through the command. The stop at its start bounds the time that it plays."""
    (folder / "s.txt").write_bytes(b"300 stop\n" + mutate(_SCRIPT, rolls, _SCRIPT_WORDS))
    return _command("play", "--mode", "sprint", "--script", folder / "s.txt")


TARGETS = {case.__name__: case for case in (save, snapshot, replay, link, settings, script)}


def _command(*words):
    """Whether it worked with no complaint. A complaint must be one short line."""
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as errors:
        status = cli.main([str(word) for word in words])
    said = errors.getvalue()
    assert len(said) < 500 and said.rstrip("\n").isprintable() and (said or not status), said
    return not said


def _press_at_random(sim, rolls, count):
    for button in rolls.choices(sim.buttons, k=count):
        sim.tap(button)
        assert not sim.stopped, sim.console


def _running_on(game):
    playback = Playback(format.Replay("zen", {}, 1, [], format.Result(-1, *[0] * 6)))
    playback.game = game
    return playback


def _show(playback):
    with theatre.showing(playback) as sim:
        sim.run(2000)


def _sealed(data):
    return data + struct.pack("<I", zlib.crc32(data))


def _snapshot(rolls):
    if not rolls.randrange(4):
        return bytes.fromhex(rolls.choice(_stored_snapshots())["snapshot"])
    game = modes.new_game(rolls.choice(modes.MODES), 1)
    for _ in range(rolls.randrange(60)):
        mash(game, rolls)
    return snapshots.dump(game)


@cache
def _stored_snapshots():
    return json.loads((DATA / "snapshots.json").read_text())


@cache
def _replays():
    return [path.read_bytes() for path in sorted(DATA.glob("*.replay"))]


@cache
def _documented_settings():
    manual = (ROOT / "docs/boards.md").read_bytes()
    return [found.splitlines() for found in re.findall(rb"(?m)(?:^TETRIS_\w+ = .*\n)+", manual)]
