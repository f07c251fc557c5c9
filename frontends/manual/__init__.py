"""The help for players. The window shows these pages, and the manual in docs/ is made from them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from importlib.metadata import version
from pathlib import Path

from kibitz.core.ai.odds import measured
from kibitz.core.ai.odds import of as odds_of
from kibitz.core.errors import KibitzError
from kibitz.core.game import Game
from kibitz.core.history import rule_sets
from kibitz.core.options import Choice, Number, Opponent, Option, Scope, Toggle
from kibitz.core.play import preferences
from kibitz.core.plugins.blame import blame
from kibitz.core.text import _, page
from kibitz.frontends import browsing, odds

PLAYING = (
    "contents",
    "table",
    "daily",
    "keyboard",
    "by-ear",
    "low-vision",
    "players",
    "kibitzer",
    "history",
    "records",
    "upkeep",
    "preferences",
    "languages",
)
_LAST = ("using-help", "about")


@dataclass(eq=False)
class Page:
    """Its text is written when it is first read, since a game's takes its rules to be built."""

    id: str
    """A topic's name, `family HEADING` or `game NAME`."""
    title: str
    write: Callable[[], str]
    parent: str = ""
    """The id of a game's family."""

    @cached_property
    def text(self) -> str:
        """Markdown, which begins with the title."""
        try:
            return self.write()
        except KibitzError as error:
            return f"# {self.title}\n\n{error}\n"


def topic(name: str, shortcuts: Mapping[str, str]) -> str:
    """`shortcuts` are the titles of commands, by their keys."""
    text = page(Path(__file__).with_name(f"{name}.md"))
    keys = _table([_("Key"), _("Command")], shortcuts.items())
    return text.replace("{shortcuts}", keys).replace("{version}", version("kibitz"))


def pages(games: Iterable[Game], shortcuts: Mapping[str, str]) -> list[Page]:
    """The topics, and each family followed by its games."""

    def topic_page(name: str) -> Page:
        text = topic(name, shortcuts)
        return Page(name, text.partition("\n")[0].removeprefix("# "), lambda: text)

    found = list(map(topic_page, PLAYING))
    for heading, members in browsing.families(games).items():
        family = Page(f"family {heading}", heading, partial(_family_page, heading, members))
        found.append(family)
        for game in members:
            found.append(Page(f"game {game.name}", game.title, partial(game_page, game), family.id))
    return [*found, *map(topic_page, _LAST)]


def _family_page(heading: str, games: Iterable[Game]) -> str:
    return f"# {heading}\n\n" + "".join(f"- **{game.title}**. {game.summary}\n" for game in games)


def game_page(game: Game, *, typed: bool = False) -> str:
    """A game's help in Markdown: its own text, its rules as declared, and its options.

    With `typed`, the options are given as the command line takes them.
    """
    with blame(game.name):
        rules = game.rules(preferences.resolve(preferences.declared(game))).explain()
    parts = [f"# {game.title}", browsing.other_names(game), game.help.strip() or game.summary]
    if rules:
        varies = any(option.scope is Scope.FIXED for option in game.options)
        parts += ["## " + (_("Rules with the standard options") if varies else _("Rules")), rules]
    if measured(game):
        parts += ["## " + _("Odds"), *_odds(game)]
    if game.options:
        heads = _("Option"), _("On the command line") if typed else _("Choices"), _("Standard")
        spell = _as_typed if typed else _choices
        rows = [(o.title, spell(o), o.label(o.default) or _("blank")) for o in game.options]
        parts += ["## " + _("Options"), _table(heads, rows)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _odds(game: Game) -> Iterator[str]:
    is_standard_only = measured(game) == [odds_of(game, {})]
    for found in measured(game):
        told = f"{odds.sentence(found)} {odds.evidence(found)}".strip()
        if not found.rules:
            yield told
        elif is_standard_only:
            yield _("With the standard options: {odds}", odds=told)
        else:
            yield f"**{rule_sets.describe(game, found.rules)}.** {told}"
    yield _("These odds are for a player who knows every card, and makes no mistake.")


def _as_typed(option: Option) -> str:
    name = f"`{option.name}`"
    if isinstance(option, Choice) and option.choices and not isinstance(option, Opponent):
        name += f": {', '.join(map(str, option.choices))}"
    return name


def _choices(option: Option) -> str:
    match option:
        case Choice(choices=choices):
            return "; ".join(choices.values())
        case Toggle():
            return _("On or off")
        case Number(low=low, high=high):
            return _("From {low} to {high}", low=low, high=high)
    return _("Any text")


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head, *body = (f"| {' | '.join(cells)} |" for cells in [heads, *rows])
    return "\n".join([head, "|---" * len(heads) + "|", *body])
