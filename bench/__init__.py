"""Measurements. None asserts a time."""
