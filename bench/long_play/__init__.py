"""Hours of play by the computer and by a button-masher, with the game checked throughout."""
