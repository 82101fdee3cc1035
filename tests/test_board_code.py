"""What board code may import and use, checked on its source."""

import ast
import io
import sys
import tokenize
from graphlib import CycleError, TopologicalSorter
from importlib import metadata
from importlib.util import resolve_name

import pytest

from tests.board_files import BOARD_FILES, files, read

MAX_LINES = 350  # compiling takes about 95 bytes of heap a line
DESKTOP_ONLY = {"hw/nvm_file.py"}  # imported only under Blinka, by CPython

PROJECT = {"code", "hw", "tetris_app", "tetris_core", "tetris_desktop", "rig", "tests", "bench"}
# A module follows the first row that it is in. Screens do not import each other.
MAY_IMPORT = {
    "code": "hw tetris_app",
    "tetris_core": "tetris_core",
    "hw": "hw",
    "tetris_app.ui": "tetris_app.ui hw",
    "tetris_app.audio": "tetris_app.audio hw",
    "tetris_app.store": "tetris_app.store tetris_core hw",
    "tetris_app.play": (
        "tetris_app.play tetris_app.ui tetris_app.audio tetris_app.store.settings tetris_core hw"
    ),
    "tetris_app.screens": (
        "tetris_app.play tetris_app.ui tetris_app.audio tetris_app.store tetris_app.ahead "
        "tetris_core hw"
    ),
    "tetris_app": "tetris_app tetris_core hw",
}
CORE_LIBRARY = {"array", "struct", "sys"}  # sys.modules gives a mode or puzzle by its name
# The stubs list CircuitPython's own modules. These come from MicroPython, and have no stubs.
FIRMWARE_MODULES = {
    file.parts[0].removesuffix("-stubs") for file in metadata.files("circuitpython-stubs")
} | set(
    "array binascii builtins collections errno gc io json math micropython os random re select "
    "struct sys time traceback".split()
)
CUT_DOWN_MODULES = {
    "collections": "namedtuple deque OrderedDict",
    "gc": "collect disable enable isenabled mem_alloc mem_free",
    "random": "seed getrandbits randrange randint choice random uniform",
    "struct": "calcsize pack pack_into unpack unpack_from",
    "time": "localtime mktime monotonic monotonic_ns sleep struct_time time",
}
MISSING_METHODS = set(
    "ljust rjust zfill capitalize casefold swapcase expandtabs removeprefix removesuffix "
    "bit_count _replace _asdict".split()
)
MISSING_SYNTAX = ("Match", "TryStar", "TypeAlias")


def never_runs_on_a_board(node):
    """The statements of this `if` that only mypy or CPython see."""
    test = ast.unparse(node.test)
    if test in ("False", "TYPE_CHECKING"):
        return node.body
    return node.orelse if test == "__name__ == '__main__'" else []


def board_nodes(node):
    """Like `ast.walk`, without annotations and the branches that a board never takes."""
    yield node
    skipped = [getattr(node, "annotation", None), getattr(node, "returns", None)]
    if isinstance(node, ast.If):
        skipped += never_runs_on_a_board(node)
    for child in ast.iter_child_nodes(node):
        if child not in skipped:
            yield from board_nodes(child)


def module_of(name):
    return name.removeprefix("lib/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")


SOURCES = [*BOARD_FILES, *files("tetris_desktop/**/*.py", "rig/**/*.py", "bench/**/*.py")]
MODULES = set(map(module_of, SOURCES))


def imports(name, nodes):
    """The full names of the modules that these nodes of a file import."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = module_of(name.rpartition("/")[0])
            module = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                yield f"{module}.{alias.name}" if f"{module}.{alias.name}" in MODULES else module


def within(module, packages):
    return any(f"{module}.".startswith(package + ".") for package in packages)


def forbidden_imports(name, source):
    tree = ast.parse(source)
    layer = next(layer for layer in MAY_IMPORT if within(module_of(name), [layer]))
    at_run_time = set(imports(name, board_nodes(tree)))
    # The layers hold for type imports too, but a screen and a game on it are given the app.
    types = set(imports(name, ast.walk(tree)))
    if layer in ("tetris_app.screens", "tetris_app.play"):
        types -= {"tetris_app.app"}
    project = {module for module in at_run_time | types if within(module, PROJECT)}
    others = {module.partition(".")[0] for module in at_run_time - project}
    if layer == "tetris_core":
        others -= CORE_LIBRARY
    elif name in DESKTOP_ONLY:
        others -= sys.stdlib_module_names
    else:
        others = {module for module in others if not module.startswith("adafruit_")}
        others -= FIRMWARE_MODULES
    return sorted({m for m in project if not within(m, MAY_IMPORT[layer].split())} | others)


def circle(sources):
    """Modules that import each other round, at their top or in a function; or none."""
    graph = {
        module_of(name): set(imports(name, board_nodes(ast.parse(source)))) - {module_of(name)}
        for name, source in sources.items()
    }
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1]
    return []


def is_missing(node, cut_down):
    """Whether CircuitPython 9 lacks what this node uses."""
    match node:
        case ast.List(elts=items, ctx=ast.Load()) | ast.Tuple(elts=items, ctx=ast.Load()):
            return any(isinstance(item, ast.Starred) for item in items)
        case ast.Set(elts=items):
            return any(isinstance(item, ast.Starred) for item in items)
        case ast.Dict(keys=keys):
            return None in keys
        case ast.FunctionDef(name="__setattr__"):
            return True
        case ast.arguments(posonlyargs=[_, *_]):
            return True
        case ast.Slice(step=step):
            return step is not None  # refused on str, bytes and tuple
        case ast.FormattedValue(conversion=conversion, value=value):
            nested = any(isinstance(inner, ast.JoinedStr) for inner in ast.walk(value))
            return nested or conversion == ord("a")
        case ast.Call(func=ast.Name(id="next"), args=[_, _]):
            return True
        case ast.Call(func=ast.Name(id="zip"), keywords=[_]):
            return True
        case ast.Call(func=ast.Attribute(attr="title"), args=[], keywords=[]):
            return True
        case ast.Attribute(value=ast.Name(id=module), attr=name) if module in cut_down:
            return name not in CUT_DOWN_MODULES[module].split()
        case ast.Attribute(attr=name):
            return name in MISSING_METHODS
        case ast.ImportFrom(module=module, names=names) if module in CUT_DOWN_MODULES:
            return any(alias.name not in CUT_DOWN_MODULES[module].split() for alias in names)
    return type(node).__name__ in MISSING_SYNTAX or bool(getattr(node, "type_params", None))


def is_refused_f_string(text):
    """Whether this f-string is raw, or is several f-strings side by side."""
    prefixes = []
    for token in tokenize.generate_tokens(io.StringIO(f"({text})").readline):
        if tokenize.tok_name[token.type] in ("STRING", "FSTRING_START"):
            prefixes.append(token.string.replace("'", '"').partition('"')[0].lower())
    f_prefixes = [prefix for prefix in prefixes if "f" in prefix]
    return f_prefixes != ["f"]


def missing_features(source):
    nodes = list(board_nodes(ast.parse(source)))
    specs = [node.format_spec for node in nodes if isinstance(node, ast.FormattedValue)]
    plain_imports = [node for node in nodes if isinstance(node, ast.Import)]
    cut_down = set(imports("", plain_imports)) & set(CUT_DOWN_MODULES)
    found = [ast.unparse(node) for node in nodes if is_missing(node, cut_down)]
    for node in nodes:
        if isinstance(node, ast.JoinedStr) and node not in specs:
            text = ast.get_source_segment(source, node)
            found += [text] if not found and is_refused_f_string(text) else []
        elif isinstance(node, ast.With) and len(node.items) > 1:
            text = ast.get_source_segment(source, node)
            found += [text] if text.startswith("with (") else []
    return found


@pytest.mark.parametrize("name", BOARD_FILES)
def test_imports_follow_the_layers(name):
    assert forbidden_imports(name, read(name)) == []


def test_no_modules_import_each_other_in_a_circle():
    assert circle({name: read(name) for name in SOURCES}) == []


def test_nothing_outside_the_tests_imports_them():
    found = {name: imports(name, ast.walk(ast.parse(read(name)))) for name in SOURCES}
    assert [name for name in found if any(within(m, ["tests"]) for m in found[name])] == []


@pytest.mark.parametrize("name", sorted(set(BOARD_FILES) - DESKTOP_ONLY))
def test_nothing_is_used_that_circuitpython_lacks(name):
    assert missing_features(read(name)) == []


def test_every_module_is_small_enough_to_compile_on_a_board():
    lines = {name: len(read(name).splitlines()) for name in BOARD_FILES}
    assert {name: count for name, count in lines.items() if count > MAX_LINES} == {}


def test_the_core_uses_integers_only():
    for name in BOARD_FILES:
        for node in ast.walk(ast.parse(read(name))) if name.startswith("tetris_core") else ():
            assert not isinstance(node, ast.Div), name
            assert not isinstance(getattr(node, "value", None), float), name


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("tetris_core/a.py", "import random"),
        ("tetris_core/a.py", "from hw import clock"),
        ("hw/a.py", "if False:\n from tetris_core import Game"),
        ("hw/a.py", "def f():\n import itertools"),
        ("lib/tetris_app/a.py", "from typing import Any"),
        ("lib/tetris_app/a.py", "import tetris_desktop.cli"),
        ("lib/tetris_app/ui/a.py", "from tetris_core import Game"),
        ("lib/tetris_app/audio/a.py", "from ..store import save"),
        ("lib/tetris_app/play/a.py", "from tetris_app.store import save"),
        ("lib/tetris_app/screens/a.py", "def f():\n from . import title"),
        ("lib/tetris_app/screens/a.py", "from tetris_app.app import App"),
        ("code.py", "import tetris_core"),
    ],
)
def test_the_import_check_catches(name, source):
    assert forbidden_imports(name, source)


def test_the_circle_check_looks_inside_functions():
    sources = {"hw/clock.py": "import hw.cable", "hw/cable.py": "def f():\n from . import clock"}
    assert set(circle(sources)) == {"hw.clock", "hw.cable"}


@pytest.mark.parametrize(
    "source",
    [
        "match a:\n case 1: pass",
        "[*a]",
        "(*a, b)",
        "{**d}",
        "def f(a, /): pass",
        "with (a as b, c as d): pass",
        "f'{a}' f'{b}'",
        "rf'{a}'",
        "f'{a!a}'",
        "f'{f\"{a}\"}'",
        "a[::-1]",
        "next(a, None)",
        "a.zfill(2)",
        "a.title()",
        "import random; random.shuffle(a)",
        "from collections import Counter",
        "import gc; gc.threshold(1)",
    ],
)
def test_the_feature_check_catches(source):
    assert missing_features(source)
