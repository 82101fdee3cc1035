from tests.desktop.at_the_window import in_window  # noqa: F401
from tests.desktop.terminal.console import console  # noqa: F401
