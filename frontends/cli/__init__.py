"""The `kibitz` command. Nothing is imported before a command needs it."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kibitz.core.club import Club

COMMANDS = {
    "play": "play",
    "games": "catalogue",
    "deal": "catalogue",
    "log": "history",
    "show": "history",
    "replay": "history",
    "stats": "history",
    "audit": "keeping",
    "backup": "keeping",
    "export": "keeping",
    "import": "keeping",
    "solve": "solve",
    "review": "solve",
    "arena": "arena",
    "plugin": "plugin",
    "desktop": "shortcut",
}
"""Each command's module in this package, where it is a click command of the same name."""


def main() -> None:
    from kibitz.frontends.cli.output import guarded

    with guarded():
        if len(sys.argv) > 1 or "_KIBITZ_COMPLETE" in os.environ:
            from kibitz.frontends.cli.group import cli

            cli(prog_name="kibitz")
        else:
            # The way to the window does not wait for click to load.
            open_window(None)


def open_window(db: Path | None) -> None:
    """Opens the window where the player left off."""
    from kibitz.frontends import desktop

    def open_club() -> "Club":
        from kibitz.core.club import Club

        return Club(db)

    desktop.launch(open_club)
