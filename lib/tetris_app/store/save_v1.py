"""Reads a save of version 1. It is loaded only when there is one."""

import struct

from .save_format import ADD_RECORD, GAME, PLACES, change, pack_record, settings_changes

# Marathon's level and lines, Dig's rows and Classic's level, now among the modes' options.
_MOVED_SETTINGS = {65: 128, 66: 129, 67: 140, 68: 144}
_SUSPENDED = 0


def as_changes(body: bytes) -> "bytes | None":
    """Return the changes that give the same save, or None if the body is cut short."""
    if len(body) < 4:
        return None
    setting_count, record_count = struct.unpack_from("<HH", body)
    records_at = 4 + 3 * setting_count
    game_at = records_at + 8 * record_count
    if game_at > len(body):
        return None
    settings = {}
    for at in range(4, records_at, 3):
        key, value = struct.unpack_from("<BH", body, at)
        settings[_MOVED_SETTINGS.get(key, key)] = value
    changes = [settings_changes({}, settings), change(GAME, _SUSPENDED, body[game_at:])]
    for at in range(records_at, game_at, 8):
        table, initials, value = struct.unpack_from("<B3sI", body, at)
        # They come best first, so each goes below those before it.
        changes.append(change(ADD_RECORD + PLACES - 1, table, pack_record(initials, (value, 0, 0))))
    return b"".join(changes)
