"""`desktop`: puts Kibitz in the applications menu."""

import os
import re
import sys
from pathlib import Path

import click

from kibitz.core import paths
from kibitz.frontends.cli.output import safe, say

_SIZES = (48, 128, 256)
_ENTRY = """\
[Desktop Entry]
Type=Application
Name=Kibitz
GenericName=Card Games
Comment=A card table that remembers every move
Exec={command}
Icon=kibitz
Terminal=false
Categories=Game;CardGame;
Keywords=cards;solitaire;patience;
StartupWMClass=Kibitz
"""


@click.command()
@click.option("--remove", is_flag=True, help="Take the entry and the icon away again.")
def desktop(remove: bool) -> None:
    """Add Kibitz, with its icon, to your applications menu."""
    from kibitz.frontends.desktop import art

    system: str = sys.platform
    command = [sys.executable, "-m", str(__package__)]
    if system in ("win32", "darwin"):
        icon = paths.database().with_name("kibitz.ico" if system == "win32" else "kibitz.png")
        if remove:
            icon.unlink(missing_ok=True)
            say("Removed the icon. Delete your shortcut by hand.")
            return
        icon.parent.mkdir(parents=True, exist_ok=True)
        art.icon(256).save(icon)
        tool = "New > Shortcut" if system == "win32" else "Shortcuts > Run Shell Script"
        say(f"This system has no desktop entries. Make a shortcut with {tool}.")
        say(safe(f'Command: "{command[0]}" {" ".join(command[1:])}'))
        say(safe(f"Icon: {icon}"))
        return
    share = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    entry, icons = share / "applications/kibitz.desktop", share / "icons/hicolor"
    drawing = icons / "scalable/apps/kibitz.svg"
    pictures = {size: icons / f"{size}x{size}/apps/kibitz.png" for size in _SIZES}
    for file in [entry, drawing, *pictures.values()]:
        if remove:
            file.unlink(missing_ok=True)
        else:
            file.parent.mkdir(parents=True, exist_ok=True)
    if not remove:
        drawing.write_text(art.icon_svg(), encoding="utf-8")
        for size, file in pictures.items():
            art.icon(size).save(file)
        entry.write_text(_ENTRY.format(command=" ".join(map(_quoted, command))), encoding="utf-8")
    say(safe(f"{'Removed' if remove else 'Installed'} {entry} and its icons."))


def _quoted(argument: str) -> str:
    """An argument of `Exec`, whose backslashes are read twice."""
    if re.fullmatch(r"[\w./-]+", argument):
        return argument
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", argument)
    return '"' + escaped.replace("\\", "\\\\").replace("%", "%%").replace("\n", "\\n") + '"'
