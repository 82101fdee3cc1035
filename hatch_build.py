"""Gives an editable install a folder with only the two public packages in it.

The checkout itself cannot go on the path: `code`, `hw`, `rig` and `tests` would import from
anywhere. Links keep new files visible at once, and type checkers follow them.
"""

import os
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_PACKAGES = ("tetris_core", "tetris_desktop")


class EditableLinks(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":
            return
        folder = Path(self.root, self.build_config.dev_mode_dirs[0])
        folder.mkdir(parents=True, exist_ok=True)
        for name in _PACKAGES:
            link, package = folder / name, Path(self.root, name)
            if os.path.realpath(link) == os.path.realpath(package):
                continue
            if os.path.lexists(link):
                link.unlink()
            if sys.platform == "win32":  # there a symbolic link needs a privilege
                import _winapi

                _winapi.CreateJunction(str(package), str(link))
            else:
                link.symlink_to(os.path.relpath(package, folder))
