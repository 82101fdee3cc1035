"""A game on screen: its controls, and a stage that shows it and sounds it."""
