"""`desktop`: puts Kibitz in the applications menu."""

import os
import re
import sys
from pathlib import Path

import click
import platformdirs

from kibitz.core.errors import KibitzError
from kibitz.core.system import paths
from kibitz.core.text import _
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


@click.command(help=_("Add Kibitz, with its icon, to your applications menu."))
@click.option("--remove", is_flag=True, help=_("Take the entry and the icon away again."))
def desktop(remove: bool) -> None:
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
        say(safe(_("Removed {file} and its icon.", file=shortcut)))
        return
    _save_icon(icon)
    shortcut.parent.mkdir(parents=True, exist_ok=True)
    try:
        link = CoCreateInstance(ShellLink._reg_clsid_, IShellLinkW)
        link.SetPath(str(Path(sys.executable).with_name("pythonw.exe")))
        link.SetArguments(" ".join(_ARGUMENTS))
        link.SetDescription(_("A card table that remembers every move"))
        link.SetIconLocation(str(icon), 0)
        link.QueryInterface(IPersistFile).Save(str(shortcut), True)
    except COMError as error:
        problem = _("Cannot write {file}: {cause}", file=shortcut, cause=error.text)
        raise KibitzError(problem) from None
    say(safe(_("Installed {file} and its icon.", file=shortcut)))


def _by_hand(remove: bool) -> None:
    icon = paths.database().with_name("kibitz.png")
    if remove:
        icon.unlink(missing_ok=True)
        say(_("Removed the icon. Delete your shortcut by hand."))
        return
    _save_icon(icon)
    say(_("This system has no desktop entries. Make a shortcut with Shortcuts > Run Shell Script."))
    say(safe(_("Command: {command}", command=" ".join([f'"{sys.executable}"', *_ARGUMENTS]))))
    say(safe(_("Icon: {file}", file=icon)))


def _save_icon(file: Path, size: int = 256) -> None:
    from kibitz.frontends.desktop.media import art

    file.parent.mkdir(parents=True, exist_ok=True)
    art.icon(size).save(file)


def _desktop_entry(remove: bool) -> None:
    from kibitz.frontends.desktop.media import art

    command = " ".join(map(_quoted, [sys.executable, *_ARGUMENTS]))
    share = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    entry, icons = share / "applications/kibitz.desktop", share / "icons/hicolor"
    drawing = icons / "scalable/apps/kibitz.svg"
    pictures = {size: icons / f"{size}x{size}/apps/kibitz.png" for size in _SIZES}
    if remove:
        for file in [entry, drawing, *pictures.values()]:
            file.unlink(missing_ok=True)
        say(safe(_("Removed {file} and its icons.", file=entry)))
        return
    for size, file in pictures.items():
        _save_icon(file, size)
    for file, text in [(drawing, art.icon_svg()), (entry, _ENTRY.format(command=command))]:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
    say(safe(_("Installed {file} and its icons.", file=entry)))


def _quoted(argument: str) -> str:
    """An argument of `Exec`, whose backslashes are read twice."""
    if re.fullmatch(r"[\w./-]+", argument):
        return argument
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", argument)
    return '"' + escaped.replace("\\", "\\\\").replace("%", "%%").replace("\n", "\\n") + '"'
