"""`tetris replay`: check a replay, make a GIF of it, or show it in a window."""

import json
from argparse import Namespace

from tetris_desktop import output
from tetris_desktop.errors import UserError
from tetris_desktop.replay import files
from tetris_desktop.replay.format import ENDINGS, TICKS_PER_SECOND, Replay, Result
from tetris_desktop.replay.playback import Playback

MAX_GIF_SECONDS = 600

_GIF_FRAME_MS = 50  # three of the game's frames
_GIF_SCALE = 3
_LINGER_MS = 2000  # on the last picture


def run(args: Namespace) -> int:
    """Do as the command line asks, and return the exit status."""
    replay = files.read(args.file)
    first, last = _ticks_to_show(replay, args)
    playback = Playback(replay)
    playback.skip_to(first)
    excerpt = playback.excerpt(last)
    result = playback.finish()
    if args.check:
        print(json.dumps(_report(replay, result)))
    if result != replay.result:
        pairs = zip(Result._fields, result, replay.result, strict=True)
        name, found, recorded = next(pair for pair in pairs if pair[1] != pair[2])
        raise UserError(
            f"{args.file} does not end on its recorded result ({name}: {found}, not {recorded})."
        )
    if args.gif:
        _write_gif(excerpt, (last - first) / TICKS_PER_SECOND, args)
    elif not args.check:
        _show(excerpt)
    return 0


def _report(replay: Replay, result: Result) -> dict[str, object]:
    return {
        **{name: getattr(result, name) for name in ("score", "lines", "pieces", "level", "ticks")},
        "ending": ENDINGS[result.ending],
        "mode": replay.mode,
        "seed": replay.seed,
        "start_level": replay.level,
        "length": replay.length,
        "matches": result == replay.result,
    }


def _ticks_to_show(replay: Replay, args: Namespace) -> tuple[int, int]:
    first, last = round(args.start * TICKS_PER_SECOND), replay.result.ticks
    if first > last:
        raise UserError(f"--from is past the end, which is at {last / TICKS_PER_SECOND:.1f} s.")
    if args.stop is not None:
        if args.stop <= args.start:
            raise UserError("--to must be later than --from.")
        last = min(last, round(args.stop * TICKS_PER_SECOND))
    return first, last


def _write_gif(playback: Playback, seconds: float, args: Namespace) -> None:
    from tetris_desktop.replay import gif, theatre

    output.check(args.gif, gif.MAGIC, "a GIF")
    if seconds > MAX_GIF_SECONDS:
        raise UserError(
            f"That is {seconds:.0f} s of play, and a GIF's limit is {MAX_GIF_SECONDS} s. "
            "Choose a part with --from and --to."
        )
    animation = gif.Animation(_GIF_SCALE)
    with theatre.showing(playback) as sim:
        for _ in range((round(seconds * 1000) + _LINGER_MS) // _GIF_FRAME_MS):
            animation.add(sim.image(), _GIF_FRAME_MS)
            sim.run(_GIF_FRAME_MS)
    data = animation.tobytes()
    output.replace(args.gif, data)
    if not args.check:
        print(f"Wrote {args.gif}: {seconds:.1f} s of play, {len(data) / 1000:,.0f} kB.")


def _show(playback: Playback) -> None:
    from tetris_desktop import window
    from tetris_desktop.hands import Hands
    from tetris_desktop.replay import theatre
    from tetris_desktop.session import Session

    if not window.available():
        raise UserError("There is no display for a window. Use --check or --gif instead.")
    lingered_ms = 0

    def run(ms: int) -> bytes:
        nonlocal lingered_ms
        sim.run(ms)
        lingered_ms += ms if playback.done else 0
        if lingered_ms >= _LINGER_MS:
            session.close()
        return sim.audio.render(sim.now)

    with theatre.showing(playback, listen=True) as sim:
        session = Session(sim, Hands(sim), run)
        window.play(session, keys=theatre.LEGEND)
