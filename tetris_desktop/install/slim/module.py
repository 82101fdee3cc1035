"""One module's source: what each name in it refers to, and edits that move no line."""

import ast
import re
from dataclasses import dataclass, field
from itertools import accumulate

from tetris_desktop.errors import UserError
from tetris_desktop.install.compiler import mistake
from tetris_desktop.install.own_core import source_of

Function = ast.FunctionDef | ast.Lambda

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
# A module with any of these binds or finds names in ways that are not followed here.
_UNFOLLOWED_SYNTAX = (ast.NamedExpr, ast.Match, ast.AsyncFunctionDef)
_UNFOLLOWED_CALLS = {"eval", "exec", "globals", "locals", "vars"}


@dataclass(eq=False)
class Scope:
    """A module, class, function or comprehension."""

    node: ast.AST
    parent: "Scope | None" = None
    variables: "dict[str, Variable]" = field(default_factory=dict)
    declared: dict[str, ast.AST] = field(default_factory=dict)  # global or nonlocal


@dataclass(eq=False)
class Variable:
    """A name in one scope. A `fixed` one stands somewhere that cannot be edited."""

    name: str
    scope: Scope
    bindings: list[ast.AST] = field(default_factory=list)
    reads: list[ast.Name] = field(default_factory=list)
    fixed: bool = False


class Module:
    """The parsed source. Annotations and `if False:` blocks, which a board skips, are left out."""

    def __init__(self, path: str, source: bytes) -> None:
        self.path = path
        self.name = path.removeprefix("lib/")[:-3].removesuffix("/__init__").replace("/", ".")
        self.tree = _parse(path, source)
        self.top = Scope(self.tree)
        self.scopes = [self.top]  # each comes after the one around it
        self.variable: dict[ast.AST, Variable] = {}  # for each node that reads or binds one
        self.attributes: list[tuple[ast.Attribute, Scope]] = []
        self.read_in_class_bodies: list[tuple[str, Scope]] = []
        self.imports: list[ast.ImportFrom] = []
        self.plain_imports: list[str] = []  # the `a.b` of `import a.b`
        self.tuples: list[ast.Tuple] = []
        self.calls: list[ast.Call] = []
        self.strings: set[str] = set()
        self.string_nodes: list[ast.Constant] = []
        self.annotations: list[ast.expr] = []
        self.in_f_string: set[ast.AST] = set()  # Python 3.11 does not know just where these are
        self.replaced: set[ast.AST] = set()
        self.understood = True
        self._source = source
        self._line_starts = [0, *accumulate(map(len, source.splitlines(keepends=True)))]
        self._edits: list[tuple[int, int, str]] = []
        self._mentions: list[tuple[str, ast.AST, Scope]] = []
        self._visit_all(self.tree.body, self.top)
        self._resolve()

    def replace(self, node: ast.expr | ast.stmt, inside: str, before: str = "") -> None:
        """Put `before(inside)` in a node's place, with as many line ends in the brackets."""
        assert node.end_lineno
        line_ends = "\n" * (node.end_lineno - node.lineno)
        self._edits.append((self._start(node), self._end(node), f"{before}({inside}{line_ends})"))
        self.replaced.update(ast.walk(node))

    def rename(self, node: ast.AST, old: str, new: str) -> None:
        """Change the name that a variable, function, parameter or attribute has at this place."""
        if isinstance(node, ast.Attribute):
            start = self._end(node) - len(old.encode())
        elif isinstance(node, ast.Global | ast.Nonlocal | ast.FunctionDef | ast.ClassDef):
            words = re.compile(rb"[\w\x80-\xff]+").finditer(self._source, self._start(node))
            start = next(word.start() for word in words if word[0] == old.encode())
        else:
            assert isinstance(node, ast.Name | ast.arg | ast.alias)
            start = self._start(node)
        self._edits.append((start, start + len(old.encode()), new))

    def text(self) -> bytes:
        """The source as edited. An edit inside another is void."""
        pieces, done = [], 0
        for start, end, new in sorted(self._edits, key=lambda edit: (edit[0], -edit[1])):
            if start >= done:
                pieces += [self._source[done:start], new.encode()]
                done = end
        return b"".join([*pieces, self._source[done:]])

    def _start(self, node: ast.expr | ast.stmt | ast.arg | ast.alias) -> int:
        return self._line_starts[node.lineno - 1] + node.col_offset

    def _end(self, node: ast.expr | ast.stmt) -> int:
        assert node.end_lineno and node.end_col_offset
        return self._line_starts[node.end_lineno - 1] + node.end_col_offset

    def _visit_all(self, nodes: list, scope: Scope) -> None:
        for node in nodes:
            if isinstance(node, ast.AST) and node._fields:  # an operator has none
                self._visit(node, scope)

    def _visit(self, node: ast.AST, scope: Scope) -> None:
        match node:
            case ast.Name():
                self._mentions.append((node.id, node, scope))
            case ast.Attribute():
                self.attributes.append((node, scope))
                self._visit(node.value, scope)
            case ast.Call():
                self.calls.append(node)
                self._visit_all([node.func, *node.args, *node.keywords], scope)
            case ast.BinOp():
                self._visit_all([node.left, node.right], scope)
            case ast.Assign():
                self._visit_all([*node.targets, node.value], scope)
            case ast.Constant():
                if isinstance(node.value, str):
                    self.strings.add(node.value)
                    self.string_nodes.append(node)
            case ast.Expr(ast.Constant()):  # a docstring
                pass
            case ast.If(ast.Constant(False), orelse=[]) if scope is self.top:
                pass
            case ast.AnnAssign():
                self.annotations.append(node.annotation)
                self._visit_all([node.target, node.value], scope)
            case ast.FunctionDef() | ast.Lambda():
                self._visit_function(node, scope)
            case ast.ClassDef():
                self._mentions.append((node.name, node, scope))
                self._visit_all([*node.decorator_list, *node.bases, *node.keywords], scope)
                self._visit_all(node.body, self._open(node, scope))
            case _ if isinstance(node, _COMPREHENSIONS):
                first, *others = node.generators
                self._visit(first.iter, scope)
                parts = [getattr(node, part, None) for part in ("elt", "key", "value")]
                self._visit_all(
                    [*parts, first.target, *first.ifs, *others], self._open(node, scope)
                )
            case _:
                self._note(node, scope)
                for part in node._fields:
                    child = getattr(node, part)
                    self._visit_all(child if isinstance(child, list) else [child], scope)

    def _note(self, node: ast.AST, scope: Scope) -> None:
        match node:
            case ast.keyword(str(name)):  # as good as a string: it may end up as a key
                self.strings.add(name)
            case ast.JoinedStr():
                self.in_f_string.update(ast.walk(node))
            case ast.ImportFrom():
                self.imports.append(node)
            case ast.Import():
                self.plain_imports += [alias.name for alias in node.names]
            case ast.Tuple():
                self.tuples.append(node)
            case ast.alias():
                self.understood &= node.name != "*"
                self._mentions.append((node.asname or node.name.split(".")[0], node, scope))
            case ast.ExceptHandler(name=str(name)):
                self._mentions.append((name, node, scope))
            case ast.Global() | ast.Nonlocal():
                scope.declared.update(dict.fromkeys(node.names, node))
                self._mentions += [(name, node, scope) for name in node.names]
            case _ if isinstance(node, _UNFOLLOWED_SYNTAX):
                self.understood = False

    def _visit_function(self, node: Function, scope: Scope) -> None:
        args = node.args
        self._visit_all([*args.defaults, *args.kw_defaults], scope)
        inner = self._open(node, scope)
        for arg in *args.posonlyargs, *args.args, args.vararg, *args.kwonlyargs, args.kwarg:
            if arg:
                self._mentions.append((arg.arg, arg, inner))
                self.annotations += filter(None, [arg.annotation])
        if isinstance(node, ast.Lambda):
            self._visit(node.body, inner)
        else:
            self._mentions.append((node.name, node, scope))
            self.annotations += filter(None, [node.returns])
            self._visit_all(node.decorator_list, scope)
            self._visit_all(node.body, inner)

    def _open(self, node: ast.AST, parent: Scope) -> Scope:
        self.scopes.append(Scope(node, parent))
        return self.scopes[-1]

    def _resolve(self) -> None:
        for name, node, scope in self._mentions:
            if not _is_read(node):
                home = self.top if isinstance(scope.declared.get(name), ast.Global) else scope
                if name not in home.variables and (home is self.top or name not in home.declared):
                    home.variables[name] = Variable(name, home)
        for name, node, scope in self._mentions:
            variable = self._find(name, scope)
            if variable is None:
                self.understood &= name not in _UNFOLLOWED_CALLS
                continue
            self.variable[node] = variable
            variable.fixed |= node in self.in_f_string
            if isinstance(node, ast.Name) and _is_read(node):
                variable.reads.append(node)
                if isinstance(scope.node, ast.ClassDef):
                    self.read_in_class_bodies.append((name, scope))
                # A class body reads the outer variable until it has set its own.
                if isinstance(variable.scope.node, ast.ClassDef):
                    for outer in self._find(name, scope, False), self.top.variables.get(name):
                        if outer:
                            outer.fixed = variable.fixed = True
            else:
                variable.bindings.append(node)

    def _find(self, name: str, scope: Scope, innermost: bool = True) -> Variable | None:
        if isinstance(scope.declared.get(name), ast.Global):
            return self.top.variables[name]
        if name in scope.variables and (innermost or not isinstance(scope.node, ast.ClassDef)):
            return scope.variables[name]
        return self._find(name, scope.parent, False) if scope.parent else None


def _parse(path: str, source: bytes) -> ast.Module:
    try:
        return ast.parse(source.decode())
    except SyntaxError as error:
        raise mistake(source_of(path), error.lineno or 1, error.msg) from error
    except ValueError as error:
        raise UserError(f"Cannot compile {source_of(path)}: save it as UTF-8.") from error


def _is_read(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
