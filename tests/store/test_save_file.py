"""Desktop games that share a save, and `tetris records`."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.store.boards import DATA, contents, frame, holding, played
from tests.store.flash import Rp2, Samd51
from tetris_app.store.save import KEPT, PUT_DOWN, SUSPENDED, Save
from tetris_desktop import cli, save_file, second_copy
from tetris_desktop.errors import UserError

MARATHON, SPRINT = 0, 1


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(save_file, "default_path", lambda board: tmp_path / f"{board}.nvm")
    return tmp_path / "a.nvm"


class Window(Save):
    """A desktop game's save."""

    def __init__(self, path):
        self.nvm = bytearray(b"\xff" * 8192)
        self.file = save_file.SaveFile(path)
        self.file.load_into(self.nvm)
        super().__init__(self.nvm)

    def write(self):
        return super().write() and self.file.write(self.nvm)

    def score(self, table, rank, initials, value):
        self.add_record(table, rank, initials, value)
        return self.write()

    def suspend(self, game, slot=SUSPENDED):
        self.keep_game(slot, game)
        self.write()


def names(path, table):
    return [record[0] for record in Save(path.read_bytes()).records(table)]


@pytest.mark.parametrize(
    ("table", "order"),
    [(MARATHON, "BIG ANN TIE LOW"), (SPRINT, "LOW ANN TIE BIG"), (200, "BIG ANN TIE LOW")],
)
def test_two_games_keep_each_others_records_in_order(path, table, order):
    one, two = Window(path), Window(path)
    one.score(table, 0, "ANN", 500)
    two.score(table, 0, "BIG", 900)
    one.score(table, 1, "LOW", 100)
    two.score(table, 1, "TIE", 500)
    assert names(path, table) == order.split()


def test_initials_entered_later_rename_the_record_and_do_not_repeat_it(path):
    one, two = Window(path), Window(path)
    one.score(MARATHON, 0, "AAA", 500)
    two.score(MARATHON, 0, "AAA", 500)
    two.score(MARATHON, 0, "AAA", 900)
    one.rename_record(MARATHON, 0, "ANN")
    one.write()
    assert sorted(names(path, MARATHON)) == ["AAA", "AAA", "ANN"]


def test_a_record_that_the_other_game_has_beaten_five_times_stays_out(path):
    one, two = Window(path), Window(path)
    for value in range(5):
        one.score(MARATHON, 0, "ONE", 10 + value)
    assert two.score(MARATHON, 0, "TWO", 1)
    assert names(path, MARATHON) == ["ONE"] * 5


def test_games_that_write_at_once_lose_nothing(path):
    def play(numbered):
        table, window = numbered
        return all([window.score(table, 0, "AAA", value) for value in range(1, 6)])

    windows = [Window(path) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(play, enumerate(windows, 100)))
    assert [len(names(path, table)) for table in range(100, 104)] == [5] * 4


def test_settings_puzzles_and_suspended_games_of_both_are_kept(path):
    first = Window(path)
    first.settings.update({1: 1, 2: 2})
    first.write()
    one, two = Window(path), Window(path)
    one.settings.update({1: 5, 3: 3})
    one.mark_solved(3)
    one.suspend(b"zen", KEPT)
    one.suspend(b"one")
    del two.settings[2]
    two.mark_solved(39)
    two.suspend(b"two")
    assert contents(Window(path)) == ({1: 5, 3: 3}, {}, [b"two", b"one", b"zen"], [3, 39])
    one.suspend(b"")
    assert [Window(path).game(slot) for slot in (SUSPENDED, PUT_DOWN)] == [b"two", b""]


def test_a_read_only_file_is_refused_and_left_alone(path, tmp_path, capsys):
    path.touch(0o444)
    (tmp_path / "s.txt").write_text("100 stop")
    assert cli.main(["play", "--script", str(tmp_path / "s.txt"), "--save", str(path)]) == 1
    assert "a.nvm is read-only" in capsys.readouterr().err
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"", 0o444)


def test_a_file_made_read_only_in_play_is_reported_once_and_caught_up_later(path, capsys):
    window = Window(path)
    path.touch(0o444)
    assert not window.score(MARATHON, 0, "ONE", 1) and not window.score(MARATHON, 0, "TWO", 2)
    assert capsys.readouterr().err.count("read-only") == 1 and path.read_bytes() == b""
    path.chmod(0o600)
    assert window.score(MARATHON, 0, "END", 3)
    assert (len(names(path, MARATHON)), path.stat().st_mode & 0o777) == (3, 0o600)


def test_another_kind_of_file_of_the_same_size_is_refused(path):
    path.write_bytes(b"My thesis. " * 744 + b"The end.")
    with pytest.raises(UserError, match="not an nvm image\\. "):
        Window(path)


def test_a_newer_save_that_appears_meanwhile_is_left_alone(path, capsys):
    window = Window(path)
    newer = holding(Samd51, frame(3, 1, b"")).chip.image
    path.write_bytes(newer)
    assert not window.score(MARATHON, 0, "ANN", 1)
    assert path.read_bytes() == newer and "newer version" in capsys.readouterr().err


@pytest.fixture
def records(capsys):
    def run(*arguments):
        status = cli.main(["records", *map(str, arguments)])
        return status, *capsys.readouterr()

    return run


def test_records_are_listed_as_tables(records):
    assert records("--save", DATA / "save-v2.nvm")[1].startswith(
        "Marathon, lines 150\n"
        "     NAME   SCORE  LEVEL  LINES\n"
        "  1  ANN   987654     15    150\n"
        "  2  BOB     1200      2     11\n"
        "\n"
        "Sprint, lines 40, delays on\n"
        "     NAME     TIME  PIECES/SEC  PIECES\n"
        "  1  Z 9   1:02.08        1.63     101\n"
    )


@pytest.mark.parametrize("name", ["save-v1.nvm", "save-v2.nvm"])
@pytest.mark.parametrize("size", [4096, 8192])
def test_records_are_listed_as_json_whichever_board_and_version_wrote_them(
    records, path, name, size
):
    path.write_bytes((DATA / name).read_bytes().ljust(size, b"\0"))
    path.chmod(0o444)
    status, out, err = records("--save", path, "--json")
    listed = [(each["mode"], each["initials"], each["value"]) for each in json.loads(out)]
    assert (status, err, len(listed)) == (0, "", 4)
    assert listed[:3] == [
        ("marathon", "ANN", 987654),
        ("marathon", "BOB", 1200),
        ("sprint", "Z 9", 3725),
    ]


def test_records_are_read_from_a_boards_drive(records, tmp_path):
    copy = tmp_path / second_copy.NAME
    copy.parent.mkdir()
    copy.write_bytes(played(Samd51, 1)[0].drive.second_copy)
    assert json.loads(records("--save", tmp_path, "--json")[1])[0]["value"] == 1000


def test_records_come_from_the_players_own_save_by_default(records, path):
    assert records() == (0, "No records yet.\n", "")
    assert records("--json") == (0, "[]\n", "")
    Window(save_file.default_path("pygamer")).score(200, 0, "A\x1bB", 7)
    assert records()[1] == "Table 200\n     NAME  VALUE\n  1  A?B       7\n"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (None, "No such file"),
        (b"text", "is not a save"),
        (b"text" * 1024, "is not a save"),
        (holding(Rp2, frame(3, 1, b"")).chip.image, "newer version"),
    ],
    ids=["missing", "short", "same size", "newer"],
)
def test_what_cannot_be_listed_is_refused_in_one_line(records, path, data, message):
    if data:
        path.write_bytes(data)
    status, out, err = records("--save", path)
    assert (status, out, err.count("\n")) == (1, "", 1) and message in err


def test_a_damaged_save_lists_what_is_left_and_says_so(records, path):
    image = played(Rp2, 2)[0].chip.image
    image[len(image.rstrip(b"\xff")) - 9] ^= 1
    path.write_bytes(image)
    status, out, err = records("--save", path, "--json")
    assert (status, len(json.loads(out))) == (0, 1) and "damaged" in err
