"""`tetris play`: the simulator, with a person at it or from a script."""

import json
import sys
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing
from threading import Event

from tetris_core import modes
from tetris_desktop import DEFAULT_BOARD, capture, front, save_file, script, signals
from tetris_desktop.errors import UserError, reporting
from tetris_desktop.hands import Hands
from tetris_desktop.replay.recorder import Recorder
from tetris_desktop.serial_link import SerialLink
from tetris_desktop.session import Session
from tetris_desktop.sim import Cable, Simulator, definitions

_SCRIPT_STEP_MS = 1000
_LINKED_STEP_MS = 10
_MOST_SETTINGS_BYTES = 1_000_000


def run(args: Namespace, recorder: Recorder | None) -> int:
    """Play as the command line asks, and return the exit status."""
    board = _board(DEFAULT_BOARD if args.board is None else args.board)
    capture.check(args.screenshot, args.wav)
    if args.mode and modes.load(args.mode).needs_cable and args.link is None and not args.script:
        raise UserError("That mode needs a cable: add --link PORT, such as /dev/ttyUSB0 or COM3.")
    shown = None if args.script else front.choose(args.terminal, bool(args.board or args.settings))
    sim = _simulator(board, args, listen=bool(args.wav or shown and shown.has_sound))
    if recorder:
        sim.on_app.append(lambda app: setattr(app, "on_game", recorder.watch))
    save_path = args.save or (save_file.default_path(board) if shown else None)
    save = save_file.SaveFile(save_path) if save_path else None
    if save:
        save.load_into(sim.nvm)
    with sim, ExitStack() as files:
        if args.link is not None:
            Cable(sim, files.enter_context(closing(SerialLink(args.link))))
        hands = Hands(sim, shown.key_names) if shown else None
        reads_buttons = sim.start()
        presses = script.read(args.script, sim.buttons) if args.script and reads_buttons else None
        planned_ms = presses.stop_ms if presses else 0
        wav = args.wav and files.enter_context(capture.sound_to(args.wav, sim, planned_ms))
        outputs = _Outputs(sim, save, wav, recorder)
        outputs.run(0)
        if presses:
            _play_script(sim, presses, outputs)
        elif shown and hands and sim.display:
            _play_by_hand(Session(sim, hands, outputs.run), shown, outputs)
        files.close()
        if args.screenshot:
            capture.write_screenshot(args.screenshot, sim)
        failed = sim.stopped or not reads_buttons
        if args.script:
            print(json.dumps(_result(sim, failed)))
        if failed:
            raise UserError(f"The game stopped. {_reason(sim)}")
        return 0


class _Outputs:
    """Runs the simulator, and passes on what it prints, saves and plays."""

    def __init__(
        self,
        sim: Simulator,
        save: save_file.SaveFile | None,
        wav: Callable[[bytes], None] | None,
        recorder: Recorder | None,
    ) -> None:
        self._sim = sim
        self._save = save
        self._wav = wav
        self._recorder = recorder
        self._printed = self._writes = 0
        self._unsaved = False

    def run(self, ms: int) -> bytes:
        """Let `ms` pass, and return the sound of it."""
        sim = self._sim
        try:
            sim.run(ms)
        finally:
            print(sim.console[self._printed :], end="", flush=True)
            self._printed = len(sim.console)
            if self._writes != sim.nvm_writes:
                self._writes, self._unsaved = sim.nvm_writes, True
                self.store()
        if self._recorder:
            self._recorder.poll()
        sound = sim.audio.render(sim.now)
        if self._wav:
            self._wav(sound)
        return sound

    def store(self) -> bool:
        """Write what the save's file lacks, and return whether it now has everything."""
        if self._save and self._unsaved:
            self._unsaved = not self._save.write(self._sim.nvm)
        return not self._unsaved


def _board(name: str) -> str:
    name = name.strip().lower()
    known = [*definitions.table()["BOARDS"], *definitions.table()["PRESETS"]]
    if name not in known and not definitions.find(name):
        raise UserError(f"There is no board {name!r}. Use one of {', '.join(known)}.")
    return name


def _simulator(board: str, args: Namespace, listen: bool) -> Simulator:
    settings_file = b""
    if args.settings:
        with reporting("read", args.settings), args.settings.open("rb") as file:
            settings_file = file.read(_MOST_SETTINGS_BYTES + 1)
        if len(settings_file) > _MOST_SETTINGS_BYTES:
            raise UserError(f"{args.settings} is over 1 MB, too long for a settings.toml.")
    keys = {"TETRIS_MODE": args.mode, "TETRIS_SEED": args.seed}
    return Simulator(
        board,
        {key: value for key, value in keys.items() if value is not None},
        settings_file=settings_file,
        listen=listen,
    )


def _play_by_hand(session: Session, shown: front.Front, outputs: _Outputs) -> None:
    with signals.put_off(session.close):
        try:
            shown.show(session)
        finally:
            suspended = session.put_down()
            stored = outputs.store()
            if game := getattr(session.sim.app, "game", None):
                figures = (f"{f.name.lower()} {f.text(f.read(game))}" for f in game.rules.counters)
                print(f"{game.mode}:", ", ".join(figures))
            if suspended and stored:
                print("The game is saved. Next time, choose CONTINUE.", file=sys.stderr)


def _play_script(sim: Simulator, presses: script.Script, outputs: _Outputs) -> None:
    sim.schedule(presses.edges)
    end = sim.now + presses.stop_ms
    linked = sim.socket.cable is not None
    power_on_s = time.monotonic() - sim.now / 1000
    told_to_stop = Event()
    with signals.put_off(told_to_stop.set):  # until the step's sound and saves are written whole
        while sim.now < end and not (sim.stopped or told_to_stop.is_set()):
            outputs.run(min(_LINKED_STEP_MS if linked else _SCRIPT_STEP_MS, end - sim.now))
            if linked:  # the other end lives in real time
                time.sleep(max(0, power_on_s + sim.now / 1000 - time.monotonic()))


def _result(sim: Simulator, failed: bool) -> dict[str, object]:
    game = getattr(sim.app, "game", None)
    screen = getattr(sim.app, "screen", None)
    return {
        **{name: getattr(game, name, 0) for name in ("score", "lines", "pieces", "level")},
        "pixels": sim.panel.pixels,
        "mode": getattr(game, "mode", None),
        "over": bool(game and game.over),
        "screen": getattr(screen, "name", None),
        "error": _reason(sim) if failed else None,
    }


def _reason(sim: Simulator) -> str:
    return (sim.failure or "It is not reading its buttons.").strip().splitlines()[-1]
