"""Font, text, theme, pages and menus. They know no game."""
