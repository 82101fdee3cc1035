"""The `tetris` command: simulator, terminal game, replays and installer."""
