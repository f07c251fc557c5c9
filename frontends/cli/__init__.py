"""The `kibitz` command. Nothing is imported before a command needs it."""

import os
import sys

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
    from kibitz.frontends.cli.output import alert, guarded

    try:
        with guarded():
            _run()
    except Exception as error:
        from kibitz.core.system import diagnostics

        diagnostics.logger().error("fault", exc_info=error)
        alert(f"Kibitz met a fault of its own, and has to close ({error!r}).")
        raise


def _run() -> None:
    if len(sys.argv) > 1 or "_KIBITZ_COMPLETE" in os.environ:
        from kibitz.frontends.cli.group import cli

        cli(prog_name="kibitz")
    else:
        # The way to the window does not wait for click to load.
        from kibitz.frontends import desktop

        desktop.launch()
