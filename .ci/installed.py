"""Plays an installed Kibitz in its window, and checks that all its files came along."""

import subprocess
import sys
import time
from pathlib import Path

from kibitz.core.control.controller import Controller
from kibitz.core.system import paths
from kibitz.frontends import manual

package, checkout = Path(manual.__file__).parents[2], Path(__file__).parents[1]
assert package.is_relative_to(sys.prefix), package
listing = [
    "git",
    "-C",
    checkout,
    "ls-tree",
    "-r",
    "--name-only",
    "HEAD",
    "core",
    "plugins",
    "frontends",
]
missing = [
    name
    for name in subprocess.check_output(listing, text=True).split()
    if not (package / name).exists()
]
assert not missing, missing

kibitz = Path(sys.executable).with_name("kibitz")
with subprocess.Popen([kibitz, "play", "klondike", "--deal", "1"]) as window:
    try:
        find = ["search", "--sync", "--onlyvisible", "--name", "Klondike", "windowfocus", "--sync"]
        subprocess.run(["xdotool", *find], check=True, timeout=60)
        subprocess.run(["xdotool", "key", "n"], check=True)
        for _ in range(600):
            drawn = any(
                file.stat().st_size > 10**6
                for file in paths.cache_dir().rglob("*")
                if file.is_file()
            )
            if drawn and Controller().history.games()[0].moves == 1:
                break
            time.sleep(0.1)
        else:
            sys.exit("The installed window drew no pack, or took no move.")
    finally:
        window.kill()
