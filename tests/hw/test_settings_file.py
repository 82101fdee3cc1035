"""settings.toml is read as TOML means it, and a line that cannot take effect is named."""

import io
import json
import tomllib

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from hw import SetupError
from hw.setup import config

seeded = settings(max_examples=150, deadline=None, derandomize=True, database=None)


def read(data):
    """The keys and the faults."""
    data = data if isinstance(data, bytes) else data.encode()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(config, "open", lambda *_: io.BytesIO(data), raising=False)
        patch.setattr(config, "_found", None)
        patch.setattr(config, "faults", [])
        return config.keys(), [str(fault) for fault in config.faults]


@pytest.mark.parametrize(
    "line",
    [
        b'TETRIS_MODE = "sprint"',
        b'TETRIS_MODE="sprint"\r\n',
        b'# one\rTETRIS_MODE = "sprint"\r',
        b'"TETRIS_MODE" = "sprint"',
        b"'TETRIS_MODE' = 'sprint'",
        b'"\\u0054ETRIS_MODE" = "spr\\U00000069nt"',
        b'TETRIS_MODE = """\nspr\\\n   int"""',
        b'\xef\xbb\xbfTETRIS_MODE = "sprint"  # the quick one',
        b"# caf\xe9\n\ttetris_mode = sprint \n",
        b"TETRIS_MODE\xc2\xa0=\xc2\xa0'sprint'",
        b'TETRIS_MODE = "sprint',
        b'TETRIS_MODE = "sprint"\n# TETRIS_MODE = "dig"\nTETRIS_MODE = "sprint"',
        b'; TETRIS_MODE = "dig"\n// TETRIS_MODE = "dig"\nTETRIS_MODE = "sprint"',
        b'PASSWORD = it\'s[caf\xe9\nTETRIS_MODE = "sprint"\n[wifi]\nname = "TETRIS_NET"',
        b'NOTE = """\nTETRIS_MODE = "dig"\n[table]\n"""\nTETRIS_MODE = "sprint"',
        b'PINS = [\n  [1, 2],  # ]\n]\nMY_TETRIS_SCORE = 1\nTETRIS_MODE = "sprint"',
    ],
)
def test_a_key_works_as_people_type_it(line):
    assert read(line) == ({"TETRIS_MODE": "sprint"}, [])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (
            '[tetris]\nmode = "sprint"',
            'Line 2 of settings.toml: write TETRIS_MODE = "value", above',
        ),
        (
            '[other]\n\nTETRIS_MODE = "dig"',
            "Line 3 of settings.toml: TETRIS_MODE is under a [table]",
        ),
        ('[[other.list]]\n"TETRIS_SEED" = 1', "TETRIS_SEED is under a [table]"),
        ("export TETRIS_MODE=sprint", 'drop "export", and write TETRIS_MODE'),
        ("set TETRIS_MODE=sprint", 'drop "set"'),
        ("tetris.seed = 1", "write TETRIS_SEED ="),
        ("tetris = { seed = 1 }", "write TETRIS_SEED ="),
        ("other = { TETRIS_SEED = 1 }", "write TETRIS_SEED ="),
        ("other.TETRIS_SEED = 1", "write TETRIS_SEED ="),
        ("OTHER = 1 TETRIS_SEED = 1", "write TETRIS_SEED ="),
        ("OTHER = [1,\nTETRIS_SEED = 1", "write TETRIS_SEED ="),
        ("TETRIS_SEED: 1", "write TETRIS_SEED ="),
        ("TETRIS_SEED 1", "write TETRIS_SEED ="),
        ("TETRIS-SEED = 1", "write TETRIS_SEED ="),
        ("TETRIS SEED = 1", "write TETRIS_SEED ="),
        ("- TETRIS_SEED = 1", "write TETRIS_SEED ="),
        ("\u201cTETRIS_SEED\u201d = 1", "write TETRIS_SEED ="),
        ('{"TETRIS_SEED": 1}', "write TETRIS_SEED ="),
        ('NOTE = """hello\nTETRIS_SEED = 1', "no closing quotes"),
        ("NOTE = '''hello\nTETRIS_SEED = 1", "no closing quotes"),
        ('{\\rtf1\\ansi TETRIS_MODE = "sprint"}', "not plain text"),
        ('TETRIS_MODE = "dig"'.encode("utf-16"), "Save it as UTF-8"),
        (b'TETRIS_MODE = "caf\xe9"', "not UTF-8 at TETRIS_MODE"),
        ('TETRIS_CS = "GP6"\nTETRIS_CS = "GP7"', "sets TETRIS_CS to GP6 and GP7"),
        ("#" * 16385, "over 16 KB"),
    ],
)
def test_a_line_that_cannot_take_effect_is_named(data, message):
    assert message in read(data)[1][0]


def test_text_stays_text():
    keys, _ = read('TETRIS_A = "a#b = \\"c\\""\nTETRIS_B = "caf\u00e9"\nTETRIS_C = 007')
    assert keys == {"TETRIS_A": 'a#b = "c"', "TETRIS_B": "caf\u00e9", "TETRIS_C": "007"}


@pytest.mark.parametrize("value", ["1.5", "1e3", "0x", "--1", "+-1", "0b2", "ten", "1 0", "\u0663"])
def test_what_is_not_a_whole_number_is_not_taken_for_one(value):
    assert config.number(value) is None


TEXTS = st.lists(
    st.sampled_from([*"ab #=.,[]{}'\"\\\n\t\u00e9", "TETRIS_X = 1", '"""', "'''"]), max_size=6
).map("".join)
STRINGS = st.one_of(
    TEXTS.map(json.dumps),
    TEXTS.map(lambda text: json.dumps(text, ensure_ascii=False)),
    st.tuples(st.sampled_from(["'", "'''", '"""']), TEXTS).map(lambda s: s[0] + s[1] + s[0]),
)
NUMBERS = st.builds(
    str.format, st.sampled_from(["{}", "{:+_}", "{:#x}", "{:#_b}", "{:#o}"]), st.integers(0, 2**63)
) | st.integers(-(2**63), 0).map(str)
OTHERS = st.recursive(
    STRINGS | NUMBERS | st.sampled_from(["true", "1.5", "1979-05-27 07:32:00"]),
    lambda values: st.one_of(
        st.lists(values, max_size=3).map(lambda items: "[" + ", # ]\n".join(items) + "]"),
        values.map("{{ a.b = {} }}".format),
    ),
    max_leaves=4,
)
LINES = st.one_of(
    st.tuples(st.sampled_from(["TETRIS_K{}", '"TETRIS_K{}"', " 'TETRIS_K{}'"]), STRINGS | NUMBERS),
    st.tuples(st.sampled_from(["other{}", "a.b{}", '"x = {}"']), OTHERS),
)


def is_valid(line):
    try:
        return len(tomllib.loads(f"key = {line[1]}")) == 1
    except tomllib.TOMLDecodeError:
        return False


@seeded
@given(st.lists(LINES.filter(is_valid), max_size=5), st.sampled_from(["\n", "\r\n", " # '\"\n\n"]))
def test_a_valid_file_means_what_tomllib_says(lines, end):
    text = "".join(f"{key.format(at)}\t= {value}{end}" for at, (key, value) in enumerate(lines))
    text += '[table]\nkey = "TETRIS_X"'
    expected = {key: value for key, value in tomllib.loads(text).items() if key[:7] == "TETRIS_"}
    keys, faults = read(text)
    assert (keys.keys(), faults) == (expected.keys(), [])
    for key, value in expected.items():
        if isinstance(value, int):
            assert config.number(keys[key]) == value
        else:
            assert keys[key] == value.strip()


PIECES = [b"TETRIS_A", b"TETRIS", b'"""', b"'''", b"\\u", b"\\U", b"FFFFFFFF", b"export", b"\xff"]
PIECES += [bytes([letter]) for letter in b"\"'\\=[]{}.,#; \n\r-1"]


@settings(seeded, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map(b"".join))
@example(b'TETRIS_A="\\UFFFFFFFF"')
@example(b'TETRIS_A="\\')
def test_any_bytes_give_keys_or_a_message(data):
    keys, faults = read(data)
    assert all(key.startswith("TETRIS_") and isinstance(keys[key], str) for key in keys)
    assert all("settings.toml" in fault for fault in faults)


def test_a_long_value_is_cut_short_in_its_message(monkeypatch):
    monkeypatch.setattr(config, "_found", {"TETRIS_SEED": "9" * 5000})
    with pytest.raises(SetupError, match=r'cannot be "9{40}\.\.\."\. Use a whole number'):
        config.integer("TETRIS_SEED", 0, 9)
