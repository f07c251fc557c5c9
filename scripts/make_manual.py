"""Writes the players' part of the manual from the help that the window shows.

Run `python -m scripts.make_manual` from the top of the checkout.
"""

import re
from importlib.metadata import distribution
from pathlib import Path

from kibitz.core.plugins.registry import Registry
from kibitz.frontends import manual
from kibitz.frontends.desktop import commands

DOCS = Path(__file__).parent.parent / "docs"
NOTE = "<!-- Written by scripts/make_manual.py, from the help in the program. -->\n"
PICTURES = {
    "table": ["chooser"],
    "kibitzer": ["review"],
    "klondike": ["klondike"],
    "fourcorners": ["fourcorners"],
    "whist": ["whist", "whist-trumps", "whist-cut"],
}


def illustrated(text, name, folder):
    return text + "".join(
        f"\n![{image}]({folder}/{image}.png)\n" for image in PICTURES.get(name, ())
    )


def pages():
    """Markdown by path under docs/."""
    shown = manual.pages([], commands.shortcuts())
    topics = [illustrated(shown[name], name, "images") for name in manual.PLAYING[1:]]
    made = {"playing.md": "# Playing\n\n" + re.sub("(?m)^#", "##", "\n".join(topics))}
    index = "# The games\n\n| Game | Name | |\n|---|---|---|\n"
    ours = [entry.name for entry in distribution("kibitz").entry_points]
    for game in Registry().games():
        if f"game.{game.name}" in ours:
            page = illustrated(manual.game_page(game), game.name, "../images")
            made[f"games/{game.name}.md"] = page
            index += f"| [{game.title}]({game.name}.md) | `{game.name}` | {game.summary} |\n"
    return {path: NOTE + text for path, text in (made | {"games/README.md": index}).items()}


if __name__ == "__main__":
    (DOCS / "games").mkdir(exist_ok=True)
    for path, text in pages().items():
        (DOCS / path).write_text(text, encoding="utf-8", newline="\n")
