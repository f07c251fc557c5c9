"""Writes the players' part of the manual from the help that the window shows.

Run `python -m scripts.make_manual` from the top of the checkout.
"""

import re
from importlib.metadata import distribution
from pathlib import Path

from kibitz.core.ai import odds
from kibitz.core.history import rule_sets
from kibitz.core.plugins.registry import Registry
from kibitz.frontends import browsing, manual
from kibitz.frontends.desktop import commands

DOCS = Path(__file__).parent.parent / "docs"
NOTE = "<!-- Written by scripts/make_manual.py, from the help in the program. -->\n"
PICTURES = {
    "daily": ["calendar"],
    "table": ["chooser"],
    "kibitzer": ["review"],
    "klondike": ["klondike"],
    "fourcorners": ["fourcorners"],
    "whist": ["whist", "whist-trumps", "whist-cut", "whist-sheet"],
    "hearts": ["hearts-pass", "hearts"],
}
"""A game that has pictures also has a page to itself."""


def illustrated(text, name, folder):
    return text + "".join(
        f"\n![{image}]({folder}/{image}.png)\n" for image in PICTURES.get(name, ())
    )


def demoted(text):
    return re.sub("(?m)^#", "##", text)


def anchor(heading):
    """As GitHub makes it."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def family_file(family):
    return f"family-{anchor(family)}.md"


def link(game, family, title=None):
    own_page = game.name in PICTURES
    target = f"{game.name}.md" if own_page else f"{family_file(family)}#{anchor(game.title)}"
    return f"[{title or game.title}]({target})"


def family_page(family, games):
    # With the family's name alone, the title would take the anchor of the game of that name.
    page = f"# Family: {family}\n\n[All the games](README.md)\n\n"
    page += "| Game | Name | Packs | Decided by | |\n|---|---|--:|---|---|\n"
    for game in games:
        facts = f"{browsing.packs(game)} | {browsing.SKILLS.get(game.skill, '')}"
        page += f"| {link(game, family)} | `{game.name}` | {facts} | {game.summary} |\n"
    sections = [
        demoted(manual.game_page(game, typed=True)) for game in games if game.name not in PICTURES
    ]
    return "\n".join([page, *sections])


def index(families):
    count = sum(map(len, families.values()))
    page = f"# The games\n\nKibitz has {count} games. A family's page has their rules.\n"
    page += "\n## By family\n\n| Family | Games |\n|---|---|\n"
    names = []
    for family, games in families.items():
        links = ", ".join(link(game, family) for game in games)
        page += f"| **[{family}]({family_file(family)})** | {links} |\n"
        for game in games:
            names.append((game.title, link(game, family)))
            names += [(alias, f"{alias} ({link(game, family)})") for alias in game.aliases]
    letters = {}
    for name, entry in sorted(names, key=lambda pair: browsing.simplified(pair[0])):
        letters.setdefault(browsing.simplified(name)[0].upper(), []).append(entry)
    page += "\n## By name\n\nAnother name for a game is followed by ours.\n\n"
    return page + "".join(f"- **{key}**: {', '.join(row)}\n" for key, row in letters.items())


def game_pages(games):
    """Markdown by path under docs/games/."""
    families = browsing.families(games)
    made = {"README.md": index(families)}
    made |= {family_file(family): family_page(family, own) for family, own in families.items()}
    for game in games:
        if game.name in PICTURES:
            made[f"{game.name}.md"] = illustrated(
                manual.game_page(game, typed=True), game.name, "../images"
            )
    return made


def odds_row(game, found):
    rules = "" if found.rules == rule_sets.of(game, {}) else rule_sets.describe(game, found.rules)
    low, high = (f"{n / found.tried:.1%}" for n in (found.won, found.won + found.undecided))
    winnable = f"{low} to {high}" if found.undecided else low
    decided = f"{1 - found.undecided / found.tried:.1%}"
    cells = [game.title, rules, winnable, decided, f"{found.tried:,}", f"{found.seconds:g}"]
    return f"| {' | '.join(cells)} |\n"


def odds_page(games):
    page = """# Odds

How many deals can be won by a player who knows every card, and how many the solver decides.
Where it leaves some undecided, the true share of the deals tried lies in the range given.
Sampling adds up to 10 points either way for 100 deals, and 3 for 1,000. The rules are the standard
ones unless others are named. [The solver's page](solver.md#odds-and-grades) gives the method.

| Game | Rules | Winnable | Decided | Deals | Seconds a deal |
|---|---|--:|--:|--:|--:|
"""
    games = sorted(games, key=lambda game: browsing.simplified(game.title))
    return page + "".join(odds_row(game, found) for game in games for found in odds.measured(game))


def pages():
    """Markdown by path under docs/."""
    keys = commands.shortcuts()
    topics = [illustrated(manual.topic(name, keys), name, "images") for name in manual.PLAYING[1:]]
    made = {"playing.md": "# Playing\n\n" + demoted("\n".join(topics))}
    ours = {entry.name.partition(".")[2] for entry in distribution("kibitz").entry_points}
    games = [game for game in Registry().games() if game.name in ours]
    made |= {f"games/{path}": text for path, text in game_pages(games).items()}
    made["odds.md"] = odds_page(games)
    return {path: NOTE + text for path, text in made.items()}


def write():
    made = pages()
    (DOCS / "games").mkdir(exist_ok=True)
    for old in (DOCS / "games").glob("*.md"):
        if old.read_text(encoding="utf-8").startswith(NOTE):
            old.unlink()
    for path, text in made.items():
        (DOCS / path).write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    write()
