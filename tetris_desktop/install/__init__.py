"""`tetris install`, `uninstall` and `bundle`."""
