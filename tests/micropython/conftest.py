import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from filelock import FileLock

from tests.board_files import BOARD_FILES, DATA_FILES, read

HERE = Path(__file__).parent


def unavailable(reason):
    if os.environ.get("CI"):
        pytest.fail(f"{reason}; in CI the MicroPython tests may not skip")
    pytest.skip(reason)


def install():
    npm = shutil.which("npm")
    if not npm:
        unavailable("npm is not installed, and it is needed to fetch MicroPython")
    command = [npm, "install", "--no-audit", "--no-fund"]
    done = subprocess.run(command, cwd=HERE, capture_output=True, text=True, timeout=300)
    if done.returncode:
        unavailable(f"`npm install` could not fetch MicroPython: {done.stderr.strip()}")


@pytest.fixture(scope="session")
def micropython(tmp_path_factory):
    """Runs steps of source on a fresh MicroPython that has the board's files; returns its output.

    A `gc.collect()` takes effect only at the end of its step.
    """
    node = shutil.which("node")
    if not node:
        unavailable("Node.js is not installed, and MicroPython runs on it")
    with FileLock(tmp_path_factory.getbasetemp().parent / "npm.lock"):  # for xdist's workers
        if not list(HERE.glob("node_modules/@micropython/*/micropython.wasm")):
            install()
    files = {name: read(name) for name in BOARD_FILES + DATA_FILES}
    for name in "long_games.py", "bare_board.py":
        files[f"lib/{name}"] = (HERE / name).read_text(encoding="utf-8")

    def run(*steps):
        job = json.dumps({"files": files, "steps": steps})
        command = [node, HERE / "run.mjs"]
        done = subprocess.run(command, input=job, capture_output=True, text=True, timeout=120)
        if done.returncode:
            raise RuntimeError(done.stdout + done.stderr)
        return done.stdout.strip()

    return run
