"""Loads board code afresh, and shows it stand-ins that the rest of the process never sees."""

import builtins
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, ClassVar

_GAME = ("hw", "tetris_app")
# Blinka's display stack and Adafruit's libraries are loaded the same way, so that they too talk
# to the stand-ins, and whatever is done to their classes is forgotten at power-off.
_LIBRARIES = (
    *("displayio", "busdisplay", "fourwire", "i2cdisplaybus", "paralleldisplaybus"),
    *("bitmaptools", "vectorio", "fontio", "terminalio"),
    *("adafruit_display_text", "adafruit_bitmap_font"),
    *("adafruit_st7735r", "adafruit_st7789", "adafruit_ili9341", "adafruit_hx8357"),
    *("adafruit_ssd1351", "adafruit_displayio_ssd1306", "adafruit_displayio_sh1106"),
)

_compiled: dict[str, CodeType] = {}


def module(name: str, **contents: object) -> ModuleType:
    """A module with these contents."""
    made = ModuleType(name)
    vars(made).update(contents)
    return made


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, own_builtins: dict[str, Any]) -> None:
        super().__init__(name, path)
        self._builtins = own_builtins

    def exec_module(self, module: ModuleType) -> None:
        if self.path not in _compiled:
            _compiled[self.path] = self.get_code(self.name)  # type: ignore[assignment]
        vars(module)["__builtins__"] = self._builtins
        exec(_compiled[self.path], vars(module))


class Sandbox:
    """While it is open, the game and the libraries import through `modules`.

    A name in `modules` gives that stand-in. If it is None, the game gets ImportError. Several can
    be open at once: `sys.modules` has the modules of the one that was last activated.
    """

    _open: ClassVar[list["Sandbox"]] = []  # the active one comes last
    _outside: ClassVar[dict[str, ModuleType]] = {}

    def __init__(self, drive: Path, **own_builtins: object) -> None:
        self.modules: dict[str, Any] = {}
        self.before_loading: dict[str, Callable[[], None]] = {}  # by module; each is called once
        self._folders = [str(drive), str(drive / "lib")]
        self._builtins = {**vars(builtins), **own_builtins, "__import__": self._import}
        self._names: set[str] = set()  # of all that it has loaded
        self._parked: dict[str, ModuleType] = {}  # its modules, while another is active
        if self._open:
            self._open[-1]._park()
        else:
            Sandbox._outside = _unload(_GAME + _LIBRARIES)
        self._open.append(self)
        self._unpark()

    def activate(self) -> None:
        """Make this the sandbox that imports go to."""
        if self._open[-1] is not self:
            self._open[-1]._park()
            self._open.remove(self)
            self._open.append(self)
            self._unpark()

    def close(self) -> None:
        """Unload it. The last to close puts the process's modules back as they were."""
        self.activate()
        sys.meta_path.remove(self._open.pop())
        _unload(_GAME + _LIBRARIES)
        if self._open:
            self._open[-1]._unpark()
        else:
            sys.modules.update(self._outside)

    def loaded(self, name: str) -> ModuleType | None:
        """Its own module of this name, if it has one."""
        return (sys.modules if self._open[-1:] == [self] else self._parked).get(name)

    def _park(self) -> None:
        sys.meta_path.remove(self)
        self._parked = {name: sys.modules.pop(name) for name in self._names if name in sys.modules}

    def _unpark(self) -> None:
        sys.meta_path.insert(0, self)
        sys.modules.update(self._parked)
        self._parked = {}

    def forget_game(self) -> None:
        """Unload the game's modules."""
        _unload(_GAME)

    def run(self, program: Path) -> None:
        """Run a file as `__main__`."""
        code = compile(program.read_bytes(), program, "exec")
        exec(
            code, {"__name__": "__main__", "__file__": str(program), "__builtins__": self._builtins}
        )

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Python's import hook."""
        if name.partition(".")[0] not in _GAME + _LIBRARIES:
            return None
        if name in self.before_loading:
            self.before_loading.pop(name)()
        self._names.add(name)
        spec = PathFinder.find_spec(name, self._folders if name in _GAME else path)
        if spec and spec.origin:
            spec.loader = _Loader(name, spec.origin, self._builtins)
        return spec

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        if level or name not in self.modules:
            return builtins.__import__(name, globals, locals, fromlist, level)
        if self.modules[name] is None:
            # Blinka's modules need each other, and the libraries need them for their annotations.
            importer = (globals or {}).get("__name__", "")
            if importer.partition(".")[0] in _LIBRARIES and name in _LIBRARIES:
                return builtins.__import__(name, globals, locals, fromlist, level)
            raise ImportError(f"no module named '{name}'")
        return self.modules[name]


def _unload(packages: tuple[str, ...]) -> dict[str, ModuleType]:
    names = [name for name in sys.modules if name.partition(".")[0] in packages]
    return {name: sys.modules.pop(name) for name in names}
