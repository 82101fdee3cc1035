"""code.py has the name of a standard module, which Python started in this folder must still get."""

import subprocess
import sys

from tetris_desktop import drive


def test_the_debugger_works_from_the_projects_folder():
    program = "import code, pdb; print(code.__file__); code.InteractiveConsole().push('print(6*7)')"
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=drive.root(), capture_output=True, text=True
    )
    assert done.stdout.split()[-1:] == ["42"], done.stderr
