"""The installer at work on a real FAT image, through mtools."""

import errno
import os
import re
import shutil
import subprocess
from posixpath import basename

import pytest

from tests.desktop.install.drives import GAME, USER_FILES, contents, make_drive, tetris
from tetris_desktop import second_copy
from tetris_desktop.install import changes, commands
from tetris_desktop.install.plan import Plan
from tetris_desktop.install.volume import Volume

TOOLS = {
    name: shutil.which(name, path=os.environ["PATH"] + ":/usr/sbin:/sbin")
    for name in ("mtools", "mkfs.fat", "fsck.fat")
}
pytestmark = pytest.mark.skipif(
    not all(TOOLS.values()) and not os.environ.get("CI"), reason="needs mtools and dosfstools"
)


class FatImage(Volume):
    """A 1 MB FAT12 drive like a Pico's, filled from the folder `root`."""

    def __init__(self, root, cluster=512):
        super().__init__(root)
        self.image, self.cluster = root.with_suffix(".img"), cluster
        make = [TOOLS["mkfs.fat"], "-C", "-F12", f"-s{cluster // 512}", self.image, "1024"]
        subprocess.run(make, check=True, capture_output=True)
        self.run("mcopy", "-s", *root.iterdir(), "::")

    def run(self, tool, *words):
        command = [TOOLS["mtools"], "-c", tool, "-i", self.image, *words]
        done = subprocess.run(command, capture_output=True, start_new_session=True)
        if done.returncode:
            full = b"Disk full" in done.stderr
            raise OSError(errno.ENOSPC if full else errno.EIO, done.stderr.decode())
        return done.stdout

    def listing(self, folder):
        lines = self.run("mdir", "-ab", f"::{folder}").decode().splitlines()
        return {basename(line.rstrip("/")): line.endswith("/") for line in lines}

    def read(self, path):
        return self.run("mcopy", f"::{path}", "-")

    def write(self, path, data):
        source = self.root.with_suffix(".data")
        source.write_bytes(data)
        self.run("mcopy", "-o", source, f"::{path}")

    def rename(self, path, to):
        self.run("mmove", "-Do", f"::{path}", f"::/{to}")

    def remove(self, path):
        self.run("mdel", f"::{path}")

    def make_folder(self, path):
        self.run("mmd", f"::{path}")

    def remove_folder(self, path):
        self.run("mrd", f"::{path}")

    def sync(self, folder):
        """Each mtools command has already closed the image."""

    def free_bytes(self):
        return int(re.search(rb"([\d ]+) bytes free", self.run("mdir", "::"))[1].replace(b" ", b""))

    def cluster_bytes(self):
        return self.cluster

    def leave_free(self, size):
        self.write("filler", bytes(self.free_bytes() - size))

    def checked_contents(self):
        subprocess.run([TOOLS["fsck.fat"], "-n", self.image], check=True, capture_output=True)
        copy = self.root.with_suffix(".copy")
        shutil.rmtree(copy, ignore_errors=True)
        self.run("mcopy", "-s", "::", copy)
        # mmove turns short names to upper case, which on FAT are the same names.
        return {path.lower(): data for path, data in contents(copy).items()}


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    def plug_in(files, **options):
        fat = FatImage(make_drive(tmp_path / "CIRCUITPY", files), **options)
        monkeypatch.setattr(commands, "Volume", lambda _: fat)
        return fat

    return plug_in


def test_a_game_goes_on_and_comes_off(plug_in, ship):
    theirs = {path.replace("code.py", "CODE.PY"): data for path, data in USER_FILES.items()}
    fat = plug_in(theirs)
    before = fat.checked_contents()
    assert tetris("install", fat.root) == 0
    expected = GAME | {"tetris_backup/original/code.py": theirs["CODE.PY"]}
    assert expected.items() <= fat.checked_contents().items()
    assert tetris("uninstall", fat.root) == 0
    assert fat.checked_contents() == before


@pytest.mark.parametrize("cluster", [512, 4096])
def test_the_room_asked_for_is_enough_and_close_to_the_room_used(plug_in, ship, cluster):
    files = GAME | {f"hw/a_long_module_name_{number}.py": b"#" for number in range(20)}
    fat = plug_in(USER_FILES, cluster=cluster)
    plan = Plan(fat)
    changes.plan_install(plan, files, {})
    fat.leave_free(plan.bytes_needed())
    commands.apply(plan, files)
    assert fat.free_bytes() <= 4 * cluster


def test_a_drive_that_fills_up_is_finished_once_there_is_room(plug_in, ship, monkeypatch, capsys):
    fat = plug_in(USER_FILES)
    fat.leave_free(16 * 1024)
    assert tetris("install", fat.root) == 1
    assert "16 KB free" in capsys.readouterr().err
    with monkeypatch.context() as patch:  # as if something else took the room after the check
        patch.setattr(fat, "free_bytes", lambda: 1 << 20)
        assert tetris("install", fat.root) == 1
    assert "the drive is full" in capsys.readouterr().err
    fat.remove("filler")
    assert tetris("install", fat.root) == 0
    assert GAME.items() <= fat.checked_contents().items()


def pieces(fat, path):
    return fat.run("mshowfat", f"::{path}").count(b"<")


def test_the_second_copy_lies_in_one_piece_on_a_drive_with_gaps(plug_in, ship):
    fat = plug_in({f"{number}.txt": b"x" for number in range(8)})
    for gap in fat.run("mdir", "-b", "::*.txt").split()[::2]:
        if b"boot_out" not in gap:
            fat.run("mdel", gap)
    assert tetris("install", fat.root) == 0
    assert pieces(fat, second_copy.NAME) == 1


def test_the_second_copy_lies_in_one_piece_after_an_update_that_makes_gaps(plug_in, ship):
    fat = plug_in({})
    ship(GAME | {f"hw/{number}.py": b"#" * 4000 for number in range(8)})
    tetris("install", fat.root)
    fat.remove(second_copy.NAME)
    ship(GAME | {f"hw/{number}.py": b"#" * 4000 for number in range(0, 8, 2)})
    assert tetris("install", fat.root) == 0
    assert pieces(fat, second_copy.NAME) == 1
