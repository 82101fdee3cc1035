"""What the installer's compiler makes, on real CircuitPython."""

from rig import FINISHED
from tests.desktop.install.drives import put
from tetris_desktop.install.compiler import compile_modules
from tetris_desktop.install.slim import slim

FILES = {
    "code.py": b"import hw.faulty\nprint(hw.faulty.CONSTANTS)\nhw.faulty.divide(1)\n",
    "hw/__init__.py": b"",
    "hw/numbers.py": b"NONE, ONE = range(2)\n",
    "hw/faulty.py": b"""\
from hw.numbers import (
    NONE,
    ONE,
)

CONSTANTS = (-1.5, ONE << 40, b"\\xff", f"{7:03}")

def divide(rows: int) -> int:
    return _share(rows, NONE)

def _share(rows, players):
    return rows // players
""",
}


def test_a_compiled_module_runs_and_its_traceback_names_the_file_and_line(boot, tmp_path):
    put(tmp_path, compile_modules(slim(FILES)))
    rig = boot(tmp_path)
    while FINISHED not in rig.console and rig.now < 3000:
        rig.run(20)
    assert r"(-1.5, 1099511627776, b'\xff', '007')" in rig.console
    assert 'File "hw/faulty.py", line 9, in divide' in rig.console
    assert 'File "hw/faulty.py", line 12, in ' in rig.console
