"""`tetris records`: list the records in a save."""

import json
import stat
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from tetris_desktop import record_tables, save_file, second_copy
from tetris_desktop.errors import UserError, reporting
from tetris_desktop.record_tables import Table

_NVM_BYTES = 4096, 8192

Record = tuple[str, int, int, int]


def run(args: Namespace) -> int:
    """Print the records, and return the exit status."""
    path = args.save or save_file.default_path(args.board)
    tables: list[tuple[Table, list[Record]]] = []
    if args.save or path.exists():
        save = _read(path)
        for number in dict.fromkeys([*record_tables.known(), *range(256)]):
            if records := save.records(number):
                tables.append((record_tables.find(number), records))
    if args.json:
        print(json.dumps([each for table in tables for each in _as_objects(*table)]))
    else:
        print("\n\n".join(_as_text(*table) for table in tables) or "No records yet.")
    return 0


def _read(path: Path) -> Any:
    with reporting("read", path):
        if path.is_dir() and (path / second_copy.NAME).exists():
            path /= second_copy.NAME
        found = path.stat()
        sizes = (0, *_NVM_BYTES, len(second_copy.blank()))
        fits = stat.S_ISREG(found.st_mode) and found.st_size in sizes
        image = second_copy.as_nvm(path.read_bytes()) if fits else None
    if image is None or image and not save_file.could_be_nvm(image):
        raise UserError(f"{path} is not a save. Name a file made by 'tetris play --save'.")
    store = save_file.store()
    save = store.Save(image)
    if save.status == store.NEWER:
        raise UserError(f"{path} was saved by a newer version. Upgrade to read it.")
    if save.status == store.DAMAGED:
        print(f"tetris: {path} is damaged. This is what can still be read.", file=sys.stderr)
    return save


def _figures(table: Table, record: Record) -> dict[str, str]:
    """The figures as the game writes them. A record from version 1 has only the first."""
    values = record[1:] if any(record[2:]) else record[1:2]
    pairs = zip(table.figures(), values, strict=False)
    return {figure.name: figure.text(value) for figure, value in pairs}


def _as_objects(table: Table, records: list[Record]) -> list[dict[str, object]]:
    return [
        {
            "mode": table.mode,
            "options": table.options(),
            "table": table.number,
            "rank": rank,
            "initials": record[0],
            "value": record[1],
            "second": record[2],
            "third": record[3],
            "text": _figures(table, record),
        }
        for rank, record in enumerate(records, 1)
    ]


def _as_text(table: Table, records: list[Record]) -> str:
    names = [figure.name for figure in table.figures()]
    rows = [["", "NAME", *names]]
    for rank, record in enumerate(records, 1):
        initials = "".join(letter if " " <= letter <= "~" else "?" for letter in record[0])
        figures = _figures(table, record)
        rows.append([str(rank), initials.ljust(4), *(figures.get(name, "-") for name in names)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  " + "  ".join(map(str.rjust, row, widths)) for row in rows]
    return "\n".join([table.title(), *lines])
