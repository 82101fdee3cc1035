"""Two games joined by a serial cable. docs/versus.md gives the messages."""
