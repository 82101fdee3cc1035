"""Carries one game's changes into a save that another game has changed too."""

from collections import Counter
from typing import Any

from tetris_desktop import record_tables

_KEYS = range(256)
_SUSPENDED, _PUT_DOWN, _KEPT = range(3)


def merge(before: Any, after: Any, shared: Any) -> None:
    """Make in `shared` the changes that led from `before` to `after`. All are the board's Save."""
    for key in {*before.settings, *after.settings}:
        if key not in after.settings:
            shared.settings.pop(key, None)
        elif after.settings[key] != before.settings.get(key):
            shared.settings[key] = after.settings[key]
    for key in _KEYS:
        if after.solved(key):
            shared.mark_solved(key)
        if after.records(key) != before.records(key):
            _merge_table(key, before, after, shared)
    _merge_games(before, after, shared)


def _merge_table(number: int, before: Any, after: Any, shared: Any) -> None:
    old, new = Counter(before.records(number)), Counter(after.records(number))
    gone = list((old - new).elements())
    table = record_tables.find(number)
    for record in (new - old).elements():
        held = shared.records(number)
        renamed = [each for each in gone if each[1:] == record[1:] and each in held]
        if renamed:
            gone.remove(renamed[0])
            rank = len(held) - 1 - held[::-1].index(renamed[0])
            shared.rename_record(number, rank, record[0])
            continue
        # A tie goes to the holder.
        rank = sum(table.sort_key(each[1:]) <= table.sort_key(record[1:]) for each in held)
        if rank < record_tables.PLACES:
            shared.add_record(number, rank, *record)


def _merge_games(before: Any, after: Any, shared: Any) -> None:
    slots = _SUSPENDED, _PUT_DOWN, _KEPT
    changed = [slot for slot in slots if after.game(slot) != before.game(slot)]
    played_on = {before.game(slot) for slot in changed}
    for slot in slots:
        if shared.game(slot) in played_on:
            shared.keep_game(slot, b"")
    for slot in changed:
        if after.game(slot):
            # The other game's moves to the second slot from which a game can be continued.
            spare = {_SUSPENDED: _PUT_DOWN, _PUT_DOWN: _SUSPENDED}.get(slot)
            if spare is not None and not shared.game(spare):
                shared.keep_game(spare, shared.game(slot))
            shared.keep_game(slot, after.game(slot))
