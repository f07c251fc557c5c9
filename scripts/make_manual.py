"""Writes the players' part of the manual from the help that the window shows.

Run `python -m scripts.make_manual` from the top of the checkout.
"""

import re
from collections import defaultdict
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


def link(game, family, folder=""):
    has_page = game.name in PICTURES
    target = f"{game.name}.md" if has_page else f"{family_file(family)}#{anchor(game.title)}"
    return f"[{game.title}]({folder}{target})"


def family_page(family, games):
    # With the family's name alone, the title would take the anchor of the game of that name.
    page = f"# Family: {family}\n\n[All the games](README.md)\n\n"
    page += "| Game | Name | Packs | Decided by | About |\n|---|---|--:|---|---|\n"
    for game in games:
        facts = f"{browsing.packs(game)} | {browsing.SKILLS.get(game.skill, '')}"
        page += f"| {link(game, family)} | `{game.name}` | {facts} | {game.summary} |\n"
    sections = [
        demoted(manual.game_page(game, typed=True)) for game in games if game.name not in PICTURES
    ]
    return "\n".join([page, *sections])


def by_family(families):
    table = "| Family | Games |\n|---|---|\n"
    for family, games in families.items():
        links = ", ".join(link(game, family) for game in games)
        table += f"| **[{family}]({family_file(family)})** | {links} |\n"
    return table


def kind(game):
    if game.opponents({option.name: option.default for option in game.options}):
        return "Against opponents"
    packs = "one pack" if browsing.packs(game) == 1 else "two packs or more"
    return f"{browsing.SKILLS[game.skill]}, {packs}"


def by_kind(listed):
    kinds = defaultdict(list)
    for game, family in sorted(listed, key=lambda pair: browsing.simplified(pair[0].title)):
        kinds[kind(game)].append(link(game, family))
    rows = [f"| **{name}** | {', '.join(links)} |\n" for name, links in sorted(kinds.items())]
    return "| Kind | Games |\n|---|---|\n" + "".join(rows)


def by_name(listed):
    names = []
    for game, family in listed:
        names.append((game.title, link(game, family)))
        names += [(alias, f"{alias} ({link(game, family)})") for alias in game.aliases]
    letters = defaultdict(list)
    for name, entry in sorted(names, key=lambda pair: browsing.simplified(pair[0])):
        letters[browsing.simplified(name)[0].upper()].append(entry)
    return "".join(f"- **{letter}**: {', '.join(row)}\n" for letter, row in letters.items())


def index(families):
    listed = [(game, family) for family, games in families.items() for game in games]
    return f"""# The games

Kibitz has {len(listed)} games. Find one [by family](#by-family), [by kind](#by-kind) or
[by name](#by-name). Each link leads to its rules and options, and [one table](../odds.md) compares
their odds. In a terminal, `kibitz games WORDS` searches them.

## By family

{by_family(families)}
## By kind

{by_kind(listed)}
## By name

Where a game has another name, ours follows it in brackets.

{by_name(listed)}"""


def own_page(game, family):
    title, text = manual.game_page(game, typed=True).split("\n", 1)
    way_back = f"[All the games](README.md) · [Family: {family}]({family_file(family)})"
    return illustrated(f"{title}\n\n{way_back}\n{text}", game.name, "../images")


def game_pages(games):
    """Markdown by path under docs/games/."""
    families = browsing.families(games)
    made = {"README.md": index(families)}
    made |= {family_file(family): family_page(family, own) for family, own in families.items()}
    for family, own in families.items():
        made |= {f"{game.name}.md": own_page(game, family) for game in own if game.name in PICTURES}
    return made


def odds_row(game, found):
    rules = "" if found.rules == rule_sets.of(game, {}) else rule_sets.describe(game, found.rules)
    low, high = (f"{n / found.tried:.1%}" for n in (found.won, found.won + found.undecided))
    winnable = f"{low} to {high}" if found.undecided else low
    decided = f"{1 - found.undecided / found.tried:.1%}"
    name = link(game, game.family, folder="games/")
    cells = [name, rules, winnable, decided, f"{found.tried:,}", f"{found.seconds:g}"]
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
