"""Replays: recording a game, the file that keeps it, and showing it again."""
