"""Joining modules, on small programs whose one host is toy/host.py."""

import pytest

from tests.desktop.install.toys import files_of, run, slim
from tetris_desktop.install import sources_list
from tetris_desktop.install.slim import groups

MAIN = "from toy.host import result"


@pytest.fixture(autouse=True)
def hosts(monkeypatch):
    monkeypatch.setattr(groups, "HOSTS", ("toy.host",))
    monkeypatch.setattr(groups, "APART", ("toy.early",))
    monkeypatch.setattr(groups, "PASSING", ("toy.passing",))


def program(**sources):
    """`a` stands for toy/a.py, and `deep` for a package."""
    paths = {name: "toy/deep/__init__.py" if name == "deep" else f"toy_{name}" for name in sources}
    return files_of({"toy_main": MAIN} | {paths[name]: text for name, text in sources.items()})


def test_a_host_takes_in_what_it_imports_in_the_order_that_it_would_run():
    files = slim(
        program(
            host="from toy.b import twice\nresult = twice()\n",
            b="from toy.a import cells\n\ndef twice(): return cells * 2\n\n\n",
            a="cells = [1]",
        )
    )
    assert files["toy/host.py"].decode().splitlines() == [
        *("_0_ = [1]", "(0)", "", "def _1_(): return _0_ * 2", "(0)", "result = _1_()")
    ]
    assert run(files) == ([1, 1], {"toy", "toy.main", "toy.host"})
    assert [sources_list.origin(files, "toy/host.py", line) for line in range(1, 7)] == [
        *(("toy/a.py", 1), ("toy/b.py", 1), ("toy/b.py", 2), ("toy/b.py", 3)),
        *(("toy/host.py", 1), ("toy/host.py", 2)),
    ]


def test_only_a_module_with_a_name_in_the_manual_leaves_a_file_behind():
    files = slim(program(host="from toy import a, b\nresult = 1", a="def fits(): pass", b="c = []"))
    assert files["toy/a.py"] == b"from toy.host import *\n" and "toy/b.py" not in files


def test_the_apps_files_are_compiled_under_their_bare_names_where_those_are_their_own():
    paths = "lib/tetris_app/ui/logo.py", "lib/tetris_app/core/mode.py", "lib/tetris_app/mode.py"
    listed = sources_list.make({path: [(0, path)] for path in (*paths, "hw/clock.py")})
    assert list(sources_list.compiled_names({sources_list.NAME: listed}).values()) == [
        *("hw/clock.py", "tetris_core/mode.py", "lib/tetris_app/mode.py", "logo.py")
    ]


A = "rows = ['a']\ndef get(): return rows"
WITH_A = "from toy.a import get\n"
CLASH = WITH_A + "rows = ['host']\nresult = rows, get()"
# Each would give another result, or fail, if it were joined carelessly. The modules that are then
# loaded beside the host come first.
TRAPS = {
    "one name for two things": ("", {"host": CLASH}),
    "that name, imported": ("", {"host": CLASH, "main": "from toy.a import rows as result"}),
    "that name, on the module": (
        "",
        {"host": CLASH, "main": "from toy import a\nresult = a.rows"},
    ),
    "that name, set by global": (
        "",
        {"host": CLASH, "a": "def get():\n global rows\n rows = 5\n return rows"},
    ),
    "its new name in use": ("", {"host": CLASH, "a": "rows = 1\ndef get(rows_1=2): return rows"}),
    "that name in an f-string": (
        "a",
        {"host": CLASH, "a": "rows = 1\ndef get(): return f'{rows}'"},
    ),
    "that name in a string": (
        "a",
        {"host": CLASH, "main": "from toy import a, host\nresult = getattr(a, 'rows')"},
    ),
    "that name on a module found late": (
        "a",
        {"host": CLASH, "main": "from toy import a, host\nresult = [a][0].rows"},
    ),
    "that name for a library": (
        "a",
        {"host": WITH_A + "json = 1\nresult = json, get()"}
        | {"a": "import json\ndef get(): return json.dumps(2)"},
    ),
    "that name for an error": (
        "a",
        {"host": CLASH, "a": "try: 1 // 0\nexcept Exception as rows: pass\ndef get(): pass"},
    ),
    "a built-in's name": (
        "",
        {"host": WITH_A + "result = hex(1), get()", "a": "hex = 'a'\ndef get(): return hex"},
    ),
    "a built-in's name, in the host": (
        "a",
        {"host": WITH_A + "hex = 'x'\nresult = f'{hex}', get()", "a": "def get(): return hex(1)"},
    ),
    "two that are each set twice": (
        "early",
        {
            "host": WITH_A + "from toy.b import n\nresult = n, get()",
            "a": "from toy.early import n\ndef get(): return n",
            "b": "n = 1\nn += 1",
            "early": "n = 5\nn += 1",
        },
    ),
    "imported in a function": (
        "",
        {"host": WITH_A + "def f():\n from toy.a import rows\n return rows\nresult = f()"},
    ),
    "loaded by its name": (
        "",
        {
            "host": WITH_A + "result = 1",
            "main": "import sys\n__import__('toy.a')\nresult = sys.modules['toy.a'].get()",
        },
    ),
    "a walrus in it": ("a", {"host": CLASH, "a": "(rows := 5)\ndef get(): return rows"}),
    "a walrus in the host": ("a", {"host": CLASH + "\n(b := 1)"}),
    "a walrus in a module that imports it": (
        "a",
        {"host": WITH_A, "main": "from toy import host\nfrom toy.a import rows\n(result := rows)"},
    ),
    "a walrus in a module that names it": (
        "a",
        {"host": WITH_A, "main": "from toy import host\n(result := __import__('toy.a').a.rows)"},
    ),
    "a plain import of it": (
        "a",
        {"host": CLASH, "main": "import toy.a, toy.host\nresult = toy.a.get()"},
    ),
    "a passing module, and what it imports": (
        "a passing",
        {
            "host": "from toy.passing import get",
            "passing": WITH_A,
            "main": "import sys\nfrom toy import host\n"
            "result = sys.modules['toy.' + 'passing'].get()",
        },
    ),
    "a package that imports it": (
        "a deep",
        {
            "host": WITH_A + "from toy.deep import seen\nresult = seen, get()",
            "deep": WITH_A + "seen = get()",
            "main": "from toy.deep import seen\n" + MAIN,
        },
    ),
    "an import that may fail": (
        "",
        {
            "host": "try:\n from toy.a import get\nexcept ImportError:\n result = 'missing'",
            "a": "import nowhere\ndef get(): pass",
        },
    ),
    "an import that may not happen": (
        "",
        {"host": "result = []\nif result:\n from toy.a import get", "a": "get = 1 // 0"},
    ),
    "one that is needed before the host": ("a", {"host": CLASH, "early": WITH_A}),
}


@pytest.mark.parametrize("trap", TRAPS)
def test_the_result_is_the_same(trap):
    apart, sources = TRAPS[trap]
    files = program(**{"a": A} | sources)
    result, loaded = run(slim(files))
    assert result == run(files)[0]
    assert loaded == {"toy", *(f"toy.{name}" for name in ["main", "host", *apart.split()])}
