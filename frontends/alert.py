"""Shows an error in a box of the system's, for when there is no terminal and no window."""

import ctypes
import shutil
import subprocess
import sys
from contextlib import suppress
from html import escape
from textwrap import fill

_ERROR_ICON = 0x10
_APPLESCRIPT = 'on run argv\ndisplay alert "Kibitz" message (item 1 of argv)\nend run'


def show(message: str) -> None:
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, message, "Kibitz", _ERROR_ICON)
        return
    for command in [
        ["osascript", "-e", _APPLESCRIPT, message],
        ["zenity", "--error", "--title=Kibitz", "--no-markup", f"--text={message}"],
        ["kdialog", "--title", "Kibitz", "--error", f"<qt>{escape(message)}</qt>"],
        ["notify-send", "--", "Kibitz", escape(message)],
        ["xmessage", "-center", "-title", "Kibitz", fill(f" {message}")],
    ]:
        with suppress(OSError):
            if shutil.which(command[0]):
                subprocess.run(command, stdin=subprocess.DEVNULL, check=False)
                return
