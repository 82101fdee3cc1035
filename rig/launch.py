"""The files that the rig adds to a drive, so that code.py starts under its control."""

import json
from collections.abc import Mapping
from pathlib import Path


def start_files(
    heap_kb: float | None, wrap_in_ms: int | None, prelude: str, witness: str
) -> dict[str, bytes]:
    """The files that import the witness, and then run start.py, the prelude and code.py."""
    if wrap_in_ms is not None and not 10 <= wrap_in_ms <= 60_000:
        raise ValueError("wrap_in_ms must be from 10 to 60000")
    # CircuitPython prefers code.txt to code.py. One statement at a time keeps its frame small.
    heap = None if heap_kb is None else round(heap_kb * 1024)
    steps = [f'__import__("rig_start").prepare({heap}, {wrap_in_ms})']
    files = {"rig_start.py": Path(__file__).with_name("start.py").read_bytes()}
    if witness:
        steps = ['__import__("rig_witness")', *steps, '__import__("rig_witness").attach()']
        files["rig_witness.py"] = witness.encode()
    if prelude:
        steps.append('__import__("rig_prelude")')
        files["rig_prelude.py"] = prelude.encode()
    # In two steps, or the text would stay on the stack, and so in the heap.
    steps += ['program = compile(open("code.py").read(), "code.py", "exec")', "exec(program)"]
    return files | {"code.txt": "\n".join(steps).encode()}


def settings_file(existing: bytes, settings: Mapping[str, str | int]) -> bytes:
    """A settings.toml in which `settings` override the `existing` ones."""
    # Ours come first, since CircuitPython takes the first line that has a key.
    text = "".join(f"{key} = {json.dumps(value)}\n" for key, value in settings.items())
    return text.encode() + existing
