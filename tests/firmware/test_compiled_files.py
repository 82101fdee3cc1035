"""What the installer's compiler makes, on real CircuitPython."""

from rig import FINISHED
from tests.desktop.install.drives import put
from tetris_desktop.install.compiler import compile_modules

FILES = {
    "code.py": b"import hw.faulty\nprint(hw.faulty.CONSTANTS)\nhw.faulty.divide(1)\n",
    "hw/__init__.py": b"",
    "hw/faulty.py": b"""\
CONSTANTS = (-1.5, 1 << 40, b"\\xff", f"{7:03}")

def divide(rows):
    return rows // 0
""",
}


def test_a_compiled_module_runs_and_its_traceback_names_the_file_and_line(boot, tmp_path):
    put(tmp_path, compile_modules(FILES))
    rig = boot(tmp_path)
    while FINISHED not in rig.console and rig.now < 3000:
        rig.run(20)
    assert r"(-1.5, 1099511627776, b'\xff', '007')" in rig.console
    assert 'File "hw/faulty.py", line 4, in divide' in rig.console
