"""`desktop`: puts Kibitz in the applications menu."""

import os
import re
import sys
from pathlib import Path

import click
import platformdirs

from kibitz.core.errors import KibitzError
from kibitz.core.system import paths
from kibitz.frontends.cli.output import safe, say

_ARGUMENTS = ("-P", "-m", f"{__package__}.windowed")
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
    system: str = sys.platform
    if system == "win32":
        _start_menu(remove)
    elif system == "darwin":
        _by_hand(remove)
    else:
        _desktop_entry(remove)


def _start_menu(remove: bool) -> None:
    from comtypes import CoCreateInstance, COMError
    from comtypes.persist import IPersistFile
    from comtypes.shelllink import IShellLinkW, ShellLink

    folder = platformdirs.user_applications_path()
    shortcut, icon = Path(folder, "Kibitz.lnk"), paths.database().absolute().with_name("kibitz.ico")
    if remove:
        shortcut.unlink(missing_ok=True)
        icon.unlink(missing_ok=True)
        say(safe(f"Removed {shortcut} and its icon."))
        return
    _save_icon(icon)
    shortcut.parent.mkdir(parents=True, exist_ok=True)
    try:
        link = CoCreateInstance(ShellLink._reg_clsid_, IShellLinkW)
        link.SetPath(str(Path(sys.executable).with_name("pythonw.exe")))
        link.SetArguments(" ".join(_ARGUMENTS))
        link.SetDescription("A card table that remembers every move")
        link.SetIconLocation(str(icon), 0)
        link.QueryInterface(IPersistFile).Save(str(shortcut), True)
    except COMError as error:
        raise KibitzError(f"Cannot write {shortcut}: {error.text}") from None
    say(safe(f"Installed {shortcut} and its icon."))


def _by_hand(remove: bool) -> None:
    icon = paths.database().with_name("kibitz.png")
    if remove:
        icon.unlink(missing_ok=True)
        say("Removed the icon. Delete your shortcut by hand.")
        return
    _save_icon(icon)
    say("This system has no desktop entries. Make a shortcut with Shortcuts > Run Shell Script.")
    say(safe(f'Command: "{sys.executable}" {" ".join(_ARGUMENTS)}'))
    say(safe(f"Icon: {icon}"))


def _save_icon(file: Path) -> None:
    from kibitz.frontends.desktop.media import art

    file.parent.mkdir(parents=True, exist_ok=True)
    art.icon(256).save(file)


def _desktop_entry(remove: bool) -> None:
    from kibitz.frontends.desktop.media import art

    command = [sys.executable, *_ARGUMENTS]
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
