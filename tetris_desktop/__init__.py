"""The `tetris` command: simulator, terminal game, replays and installer."""

DEFAULT_BOARD = "pygamer"
