"""The rewriting that comes before compiling, on small programs."""

import textwrap
import traceback

import pytest

from tests.desktop.install.toys import files_of, run, slim
from tetris_desktop.errors import UserError


def slimmed(**sources):
    """The text of toy/main.py."""
    return slim(files_of(sources))["toy/main.py"].decode()


def test_constants_become_numbers_and_their_definitions_go():
    numbers = """\
        from micropython import const
        LEFT, RIGHT, DROP = range(3)
        ROWS = const(20)
        CELLS = ROWS * 10 - (1 << DROP)
        """
    main = """\
        from toy import numbers
        from toy.numbers import CELLS as ALL, RIGHT
        _BACK = -RIGHT
        result = ALL, numbers.DROP, _BACK ** 2
        """
    assert slimmed(toy_numbers=numbers, toy_main=main) == (
        "(0)\n(0)\n(0)\nresult = (196), (2), (-1) ** 2\n"
    )
    assert slim(files_of({"toy_numbers": numbers}))["toy/numbers.py"] == b"(0)\n" * 4


def test_names_that_no_object_has_together_become_the_same():
    main = """\
        class Well:
            def __init__(self, rows, *, tall=False):
                self._rows = rows
            def paint_all(self, colour):
                return lambda x: x + colour + self._rows
        class Tall(Well):
            spare_rows = 1
        class Menu:
            def fits(self, entry):
                self.chosen_entry = self.width = entry
        """
    assert slimmed(toy_main=main) == textwrap.dedent("""\
        class Well:
            def __init__(self, rows, *, tall=False):
                self._0_ = rows
            def _1_(self, _0):
                return lambda _1: _1 + _0 + self._0_
        class _1_(Well):
            _2_ = 1
        class _0_:
            def fits(self, entry):
                self._0_ = self.width = entry
        """)


def test_a_name_that_the_firmware_or_a_library_looks_for_stays():
    main = "class Well:\n def get_glyph(self): pass\n def readinto(self): pass"
    assert slimmed(toy_main=main) == main


def test_a_passing_modules_short_strings_go_in_one_tuple_on_its_docstrings_lines():
    source = b'"""A\nscreen."""\n'
    source += b"result = ['GO', ('UP', 1), 'GO', 'More than ten', f'{1}s', 'GAP']"
    passing, staying = "lib/tetris_app/screens/go.py", "lib/tetris_app/go.py"
    files = slim({passing: source, staying: source})
    assert files[staying] == source
    assert files[passing].splitlines() == [
        b"_words_ = ('GO', 'GAP', ",
        b")",
        b"result = [(_words_[0]), ('UP', 1), (_words_[0]), 'More than ten', f'{1}s', (_words_[1])]",
    ]


def test_an_f_string_is_never_edited():
    main = "class Well:\n _x = 1\n def f(self, y): return f'{self._x}{y}'"
    assert slimmed(toy_main=main) == main


WORDS = {
    "in a list, twice": "result = ['GO', 'GO', 'UP']",
    "quotes and other letters": r"""result = ["it's", '"', '\\', '\n', '×', b'GO']""",
    "a default and a class": "class C:\n a = 'A!'\n def f(s, b='B!'): return s.a + b\n"
    "result = C().f()",
    "two that are one": "result = ('G'\n  'O!').lower()",
    "a tuple that is not constant": "result = ('GO', -1, ('UP', len('DOWN')))",
    "beside an f-string": """result = ['GO', f'{1}UP!{"UP".lower()}']""",
    "a format": "result = '{}!'.format('GO') + '%s?' % 'UP'",
}


@pytest.mark.parametrize("words", WORDS)
def test_gathered_strings_are_the_same_strings(monkeypatch, words):
    monkeypatch.setattr("tetris_desktop.install.slim.words.PASSING", ("toy",))
    files = files_of({"toy_main": f'"""A screen."""\n{WORDS[words]}'})
    assert slim(files)["toy/main.py"].startswith(b"_words_ = ")
    assert run(slim(files)) == run(files)


def test_what_the_manual_shows_stays_and_so_do_its_parameters():
    main = "WIDE = 20\nTALL = 2\ndef fits(row): return _in(row, WIDE)\ndef _in(c): return TALL\n"
    assert slimmed(toy_main=main) == (
        "WIDE = (20)\n(0)\ndef fits(row): return _0_(row, (20))\ndef _0_(_0): return (2)\n"
    )


def test_the_game_gets_a_core_of_its_own_and_the_original_stays_whole():
    core = {"tetris_core/well.py": b"TALL = 2\ndef how_tall(row): return TALL"}
    app = b"from tetris_core.well import how_tall\nresult = 'my_tetris_core', 'tetris_core/a.txt'"
    assert slim(core | {"lib/tetris_app/a.py": app}) == core | {
        "lib/tetris_app/core/well.py": b"(0)\ndef _0_(_0): return (2)",
        "lib/tetris_app/a.py": b"from tetris_app.core.well import _0_; (0)\n"
        b"result = 'my_tetris_core', 'tetris_core/a.txt'",
    }


@pytest.mark.parametrize("path", ["lib/tetris_app/core.py", "lib/tetris_app/core/mine.py"])
def test_a_module_where_that_core_goes_is_refused(path):
    with pytest.raises(UserError, match=f"where {path} is: rename that"):
        slim({path: b""})


def test_a_module_of_constants_is_not_loaded_but_one_that_does_something_is():
    sources = {
        "toy_data": "A = 1\nNAMES = ('a', 'b')",
        "toy_busy": "B = 2\nseen = []",
        "toy/deep/__init__.py": "seen = []",
        "toy/deep/data.py": "C = 4",
        "toy_main": "from toy import busy, data\nfrom toy.deep.data import C\n"
        "result = data.A + busy.B + C",
    }
    assert run(slim(files_of(sources))) == (7, {"toy", "toy.main", "toy.busy", "toy.deep"})


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_every_line_stays_where_it_was(line_end):
    main = """\
        from toy.other import (
            NONE,
            divide,
        )
        _MANY = (
            NONE + 5
        )
        def share(rows: list[
            int
        ]) -> int:
            note = "×"; return divide(_MANY, rows[NONE])
        result = share([0])
        """
    files = files_of({"toy_main": main, "toy_other": "NONE = 0\n\ndef divide(a, b): return a // b"})
    with pytest.raises(ZeroDivisionError) as caught:
        run(slim({path: data.replace(b"\n", line_end) for path, data in files.items()}))
    frames = traceback.extract_tb(caught.tb)[-3:]
    assert [frame.lineno for frame in frames] == [12, 11, 3]


# Each would give another result, or fail, if it were rewritten carelessly.
TRAPS = {
    "set twice": "A = 1\nif A: A = 2\nresult = A",
    "set in a function": "A = 1\ndef f():\n global A\n A = 2\nf()\nresult = A",
    "set from outside": "from toy import other\nother.A = 5\nresult = other.get()",
    "set by its name": "from toy import other\nsetattr(other, 'A', 5)\nresult = other.get()",
    "read by its name": "from toy import other\nresult = getattr(other, 'A')",
    "read from a module found late": "result = __import__('toy.other').other.A",
    "passed on": "from toy.relay import A, other\nresult = f'{A}', other.get()",
    "a relative import": "from .other import A, get\nresult = A, get()",
    "a star": "from toy.other import *\nresult = A",
    "globals": "A = _b = 1\nresult = globals()['A'.lower().upper()], eval('_' + 'b')",
    "an f-string": "from toy import other\n_A = 2\ndef f(x): return f'{x=}{_A}{other.A}'\n"
    "result = f(1)",
    "an attribute in an f-string": "class C:\n _x = 1\n def f(self): return f'{self._x=}'\n"
    "result = C().f()",
    "imported only to be offered": "relay = __import__('toy.relay').relay\n"
    "result = getattr(relay, 'GET'.lower())()",
    "left to __getattr__": "class C:\n def __getattr__(self, name): return name\n"
    " def f(self): return self._asked\nresult = C().f()",
    "a local of the same name": "A = 1\ndef f(A): return A\nresult = f(2), [A for A in (3,)]",
    "a local named as a module": "from toy import other\nclass C: A = 9\n"
    "def f(other): return other.A\nresult = f(C), other.A",
    "a class's own": "A = 1\n_b = 'b'\nclass C:\n A = A + 1\n _b = _b * 2\n"
    " def f(self): return A, _b, self._b\nresult = C.A, C().f()",
    "true and large": "A = True\nB = 1 << 40\nresult = repr(A), B",
    "another range": "def range(n): return 5, 6\nA, B = range(2)\nresult = A, B",
    "another const": "def const(n): return 5\nA = const(2)\nresult = A",
    "a name that may be missing": "try:\n from toy.other import A, MISSING\n"
    "except ImportError:\n result = 'missing'",
    "an annotation": "from toy.other import Base\ndef f(x: Base) -> Base: return x\nresult = f(1)",
    "a keyword": "def f(rows, tall): return rows, tall\nresult = f(tall=1, **{'rows': 2})",
    "a default": "def f(x): return (lambda y, x=x: (x, y))(2)\nresult = f(1)",
    "nonlocal": "def f(x):\n def g(y):\n  nonlocal x\n  x += y\n g(2)\n return x\nresult = f(1)",
    "a parameter set by except": "def f(e):\n try: 1 // 0\n except Exception as e: return str(e)\n"
    "result = f(1)",
    "a walrus": "def f(x):\n [x := n for n in (5,)]\n return x\nresult = f(1)",
    "a short name in use": "def f(x):\n _0 = 5\n return x\nresult = f(1)",
    "another's private global": "from toy.other import _hidden\nresult = _hidden",
    "inheritance": "from toy.other import Base\nclass C(Base):\n def f(self):\n"
    "  self._own = 5\n  self._second += 10\n  return self.both()\nresult = C().f()",
    "set by a subclass": "class B:\n def get(self): return self._x\nclass C(B):\n _y = 1\n _x = 2\n"
    "result = C().get()",
    "two bases": "from toy.other import Base\nclass M:\n def f(self): self._m = 7\n"
    "class C(Base, M): pass\nc = C()\nc.f()\nresult = c.both()",
    "a base found late": "from toy.other import Base\nclass C([Base][0]):\n def f(self):\n"
    "  self._own = 5\n  self._second = 9\n  return self.both()\nresult = C().f()",
    "a borrowed method": "from toy.other import Base\nclass C:\n _second = 5\n _first = 6\n"
    "result = Base.both(C())",
    "another object's": "from toy.other import Base\nresult = Base()._second",
    "a self that is not": "from toy.other import Base\nclass C:\n _second = 0\n @staticmethod\n"
    " def f(self): return self._second\nresult = C().f(Base())",
    "getattr": "from toy.other import Base\n"
    "result = [getattr(Base(), name) for name in '_first _second'.split()]",
    "a name that is built": "from toy.other import Base\nend = 'nd'\n"
    "result = getattr(Base(), '_seco' + end), hasattr(Base(), f'_fi{\"r\" + \"st\"}')",
    "a library's class": "from fractions import Fraction\nclass C(Fraction):\n def f(self):\n"
    "  self._numerator = 7\n  return str(self)\nresult = C(1, 2).f()",
}
OTHER = """\
    A = 1
    _hidden = "hidden"
    def get():
        return A
    class Base:
        def __init__(self):
            self._first, self._second = 1, 2
        def both(self):
            return self._first, self._second
    """
RELAY = "from toy import other\nfrom toy.other import A, get\nB = A + other.A"


@pytest.mark.parametrize("trap", TRAPS)
def test_the_result_is_the_same(trap):
    files = files_of({"toy_main": TRAPS[trap], "toy_other": OTHER, "toy_relay": RELAY})
    assert run(slim(files))[0] == run(files)[0]


def test_code_py_and_data_are_left_alone():
    files = {
        "code.py": b"from hw import A\nB = A",
        "hw/__init__.py": b"A = 1",
        "hw/a.txt": b"A = 1",
    }
    assert slim(files) == files | {"hw/__init__.py": b"A = (1)"}
