"""`fivefold`, with no command: opens the title screen."""

from game.ui.start import show_menu


def command() -> None:
    """Open the menu. This is what happens with no command."""
    show_menu()
