"""What keeps a picture on the panel: the painter and the backlight."""
