"""Names the firmware's C functions, from the ELF file of its build."""

import bisect
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from tetris_desktop.errors import UserError


def count_by_function(addresses: Iterable[int], elf: Path) -> Counter[str]:
    """How many of the addresses lie in each function. The boot ROM's count as "?"."""
    functions = _functions(elf)
    counts: Counter[str] = Counter()
    for address, count in Counter(addresses).items():
        start, end, name = functions[bisect.bisect(functions, address, key=lambda f: f[0]) - 1]
        counts[name if start <= address < end else "?"] += count
    return counts


def _functions(elf: Path) -> list[tuple[int, int, str]]:
    try:
        from elftools.common.exceptions import ELFError
        from elftools.elf.elffile import ELFFile
        from elftools.elf.sections import SymbolTableSection
    except ImportError as error:
        raise UserError("A profile needs pyelftools: `pip install pyelftools`.") from error
    try:
        with elf.open("rb") as file:
            table = ELFFile(file).get_section_by_name(".symtab")
            symbols = list(table.iter_symbols()) if isinstance(table, SymbolTableSection) else []
    except (OSError, ELFError) as error:
        raise UserError(f"A profile needs the ELF file of the firmware's build: {error}") from error
    if not symbols:
        raise UserError(f"{elf} has no symbols.")
    # The compiler marks its copies of a function with endings such as ".part.0".
    return sorted(
        (s["st_value"] & ~1, (s["st_value"] & ~1) + s["st_size"], s.name.partition(".")[0])
        for s in symbols
        if s["st_info"]["type"] == "STT_FUNC" and s["st_size"]
    )
