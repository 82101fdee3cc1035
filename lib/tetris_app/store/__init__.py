"""What the player keeps: the save, and the records and settings in it."""
