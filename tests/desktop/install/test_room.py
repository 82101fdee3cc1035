"""The compiled game against two limits of a board: its table of names, and its drive."""

import io

import pytest

from tetris_desktop import second_copy
from tetris_desktop.install import changes, libraries, sources_list
from tetris_desktop.install.board import every_library
from tetris_desktop.install.compiler import compile_modules
from tetris_desktop.install.plan import Plan
from tetris_desktop.install.slim.outside import outside_names
from tetris_desktop.install.volume import Volume

# start_up.py makes the firmware's table grow by 640 names, and spends up to 25 of them. The next
# growth needs more in one piece than a used heap has. `outside_names` has 60 that a firmware lacks.
ROOM_FOR_NAMES = 640 - 25 - 60
LOADED_BY_THEN = (
    *(f"hw/setup/{name}" for name in ("__init__", "config", "keys", "panel", "wiring")),
    *(f"lib/tetris_app/{name}" for name in ("boot", "start_up", "loader", "app", "ui/screen")),
    *(f"lib/tetris_app/{name}" for name in ("core/__init__", "core/mode", "store/games")),
    *("hw/__init__", "hw/boards", "hw/wiring"),
)
NEVER_LATER = (
    *(f"hw/setup/{name}" for name in ("rewire", "rewire_panel", "thumby_color", "toml")),
    "code",
    "hw/nvm_file",  # for Blinka
    "lib/tetris_app/play/tiles",  # only numbers, and so never loaded
)
SMALLEST_DRIVE_BYTES = 512 * 1024  # the Pico W's and the PicoPad's, in clusters of 512


@pytest.fixture(scope="module")
def compiled(slimmed):
    return compile_modules(slimmed)


def number(file):
    """Seven bits a byte, the highest first. The top bit says that more follow."""
    value, byte = 0, 128
    while byte & 128:
        (byte,) = file.read(1)
        value = value << 7 | byte & 127
    return value


def names_in(mpy):
    """The table at the head of a compiled file, less the names that every firmware has."""
    file = io.BytesIO(mpy[4:])
    count, _ = number(file), number(file)
    for _ in range(count):
        length, built_in = divmod(number(file), 2)
        if not built_in:
            yield file.read(length + 1)[:-1].decode()


def test_the_names_of_a_compiled_file_are_read():
    (mpy,) = compile_modules({"hw/a.py": b"rows = 'GO', 1; label = 'UP'; len"}).values()
    assert set(names_in(mpy)) == {"hw/a.py", "rows", "label", "UP"}


def test_the_game_cannot_fill_the_firmwares_table_of_names(compiled):
    loadable = [path.removesuffix(".py") for path in sources_list.compiled_names(compiled)]
    files = {f"{name}.mpy": compiled[f"{name}.mpy"] for name in loadable if name not in NEVER_LATER}
    files |= compile_modules(libraries.TEXT.files())

    def names_met(paths):
        names = set()
        for path in paths:
            module = path.removeprefix("lib/")[:-4].removesuffix("/__init__").replace("/", ".")
            names |= {f"/{path}", module, module.rpartition(".")[2], *names_in(files[path])}
        return names

    every = names_met(files)
    assert "GOLD_STAR" not in every
    later = every - names_met(f"{name}.mpy" for name in LOADED_BY_THEN) - outside_names()
    assert len(later) <= ROOM_FOR_NAMES


def test_it_leaves_a_quarter_of_the_smallest_drive_free(compiled, tmp_path, monkeypatch):
    monkeypatch.setattr(Volume, "cluster_bytes", lambda _: 512)
    every = {path: data for each in every_library() for path, data in each.files().items()}
    plan = Plan(Volume(tmp_path))
    blanks = {second_copy.NAME: second_copy.blank()}
    changes.plan_install(plan, compiled | compile_modules(every), blanks)
    assert plan.bytes_needed() < SMALLEST_DRIVE_BYTES * 3 / 4
