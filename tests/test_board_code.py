"""What board code may import and use, checked on its source."""

import ast
import io
import keyword
import sys
import tokenize
from importlib import metadata

import pytest

from tests.board_files import BOARD_FILES, ROOT

MAX_LINES = 300  # compiling takes about 95 bytes of heap a line
MAX_NAMES = 1440  # about 1,250 on a Pico, which has some in ROM and loads only what it needs
DESKTOP_ONLY = {"hw/nvm_file.py"}  # imported only under Blinka, by CPython

PROJECT = {"code", "hw", "tetris_app", "tetris_core", "tetris_desktop", "rig", "tests", "bench"}
MAY_IMPORT = {
    "code.py": {"hw", "tetris_app"},
    "tetris_core": {"tetris_core"},
    "hw": {"hw"},
    "lib": {"tetris_app", "tetris_core", "hw"},
}
CORE_LIBRARY = {"array", "struct"}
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


def imports(nodes):
    """The top-level names of the modules that are imported; relative imports stay in a package."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def forbidden_imports(name, source):
    tree = ast.parse(source)
    layer = name.partition("/")[0]
    at_run_time = set(imports(board_nodes(tree)))
    # The layers hold for type imports too, but code.py may hand over to the standard `code`.
    project = (at_run_time if layer == "code.py" else set(imports(ast.walk(tree)))) & PROJECT
    others = at_run_time - PROJECT
    if layer == "tetris_core":
        others -= CORE_LIBRARY
    elif name in DESKTOP_ONLY:
        others -= sys.stdlib_module_names
    else:
        others = {module for module in others if not module.startswith("adafruit_")}
        others -= FIRMWARE_MODULES
    return sorted(project - MAY_IMPORT[layer] | others)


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
    cut_down = set(imports(plain_imports)) & set(CUT_DOWN_MODULES)
    found = [ast.unparse(node) for node in nodes if is_missing(node, cut_down)]
    for node in nodes:
        if isinstance(node, ast.JoinedStr) and node not in specs:
            text = ast.get_source_segment(source, node)
            found += [text] if not found and is_refused_f_string(text) else []
        elif isinstance(node, ast.With) and len(node.items) > 1:
            text = ast.get_source_segment(source, node)
            found += [text] if text.startswith("with (") else []
    return found


def kept_names(source):
    """What the compiler keeps for good: every name, and every string of up to ten letters."""
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    names = {token.string for token in tokens if token.type == tokenize.NAME}
    constants = [node.value for node in ast.walk(ast.parse(source)) if type(node) is ast.Constant]
    words = {value for value in constants if isinstance(value, str) and len(value) <= 10}
    return (names | words) - set(keyword.kwlist)


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", BOARD_FILES)
def test_imports_follow_the_layers(name):
    assert forbidden_imports(name, read(name)) == []


@pytest.mark.parametrize("name", sorted(set(BOARD_FILES) - DESKTOP_ONLY))
def test_nothing_is_used_that_circuitpython_lacks(name):
    assert missing_features(read(name)) == []


def test_every_module_is_small_enough_to_compile_on_a_board():
    lines = {name: len(read(name).splitlines()) for name in BOARD_FILES}
    assert {name: count for name, count in lines.items() if count > MAX_LINES} == {}


def test_there_are_too_few_names_to_make_the_firmware_double_its_table():
    files = set(BOARD_FILES) - DESKTOP_ONLY
    count = len({word for name in files for word in kept_names(read(name))})
    assert MAX_NAMES // 2 < count <= MAX_NAMES, "see Memory in docs/architecture.md"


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
        ("code.py", "import tetris_core"),
    ],
)
def test_the_import_check_catches(name, source):
    assert forbidden_imports(name, source)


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
