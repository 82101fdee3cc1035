"""`tetris install`, `uninstall` and `bundle`. Nothing here imports Blinka or pygame."""
