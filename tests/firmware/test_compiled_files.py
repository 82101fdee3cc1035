"""What the installer's compiler makes, on real CircuitPython."""

import re
import shutil

import pytest

from rig import FINISHED
from rig.handheld import FLOOR_KB
from tests.board_files import read
from tests.desktop.install.drives import put
from tetris_desktop.install.compiler import compile_modules
from tetris_desktop.install.libraries import TEXT, named
from tetris_desktop.install.payload import game_files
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
    rig.run_until(FINISHED)
    assert r"(-1.5, 1099511627776, b'\xff', '007')" in rig.console
    assert 'File "hw/faulty.py", line 9, in divide' in rig.console
    assert 'File "hw/faulty.py", line 12, in ' in rig.console


def line_of(text, path):
    """The number of the one line of this board file that has `text` in it."""
    (number,) = [n for n, line in enumerate(read(path).splitlines(), 1) if text in line]
    return number


def test_a_makers_program_has_the_whole_core_and_its_tracebacks(boot, drive, tmp_path, capsys):
    examples = re.findall(r"```python\n(.*?)```", read("docs/core.md"), re.DOTALL)
    program = "".join(examples).replace("game.lines < 100", "game.lines < 1")
    program += "from tetris_core import events, modes, moves, snapshot\n"
    program += "game = modes.new_game('dig', seed=game.score, length=18)\ngame.play(moves.DROP)\n"
    program += "print(game.take_events() & events.LOCKED, list(snapshot.dump(game)))\n"
    program += "Board().fits(None, 0, 0)\n"
    with pytest.raises(TypeError) as on_the_desktop:
        exec(program, {})
    expected = capsys.readouterr().out.splitlines()
    shutil.copytree(drive / "tetris_core", tmp_path / "tetris_core")
    (tmp_path / "code.py").write_text(program)
    rig = boot(tmp_path)
    rig.run_until(FINISHED)
    assert len(expected) == 2 and rig.console.splitlines()[:2] == expected
    line = on_the_desktop.traceback[-1].lineno + 1
    assert f'File "tetris_core/board.py", line {line}, in fits' in rig.console


def test_the_game_reports_a_fault_in_a_joined_module_by_its_true_file_and_line(boot, tmp_path, uf2):
    text, app = "lib/tetris_app/ui/text.py", "lib/tetris_app/app.py"
    files = game_files()
    files[text] = files[text].replace(b"self.scale = scale", b"self.scale = scale // 0", 1)
    files = slim(files)
    assert text not in files
    put(tmp_path, compile_modules(files | TEXT.files() | named("adafruit_st7735r").files()))
    rig = boot(tmp_path, heap_kb=FLOOR_KB)
    rig.run_until("ZeroDivisionError")
    assert re.findall(r'File "(.*)", line (\d+)', rig.console)[-2:] == [
        (app, str(line_of("Font(", app))),
        (text, str(line_of("self.scale = scale", text))),
    ]
