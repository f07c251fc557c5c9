"""The help for players. The window shows these pages, and the manual in docs/ is made from them."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from kibitz.core.errors import KibitzError
from kibitz.core.game import Game
from kibitz.core.options import Choice, Opponent, Option, Scope
from kibitz.core.play import preferences
from kibitz.core.plugins.blame import blame
from kibitz.core.text import _

PLAYING = (
    "contents",
    "table",
    "keyboard",
    "players",
    "kibitzer",
    "history",
    "records",
    "upkeep",
    "preferences",
)
_LAST = ("using-help", "about")


def topic(name: str, shortcuts: Mapping[str, str]) -> str:
    """`shortcuts` are the titles of commands, by their keys."""
    text = Path(__file__).with_name(f"{name}.md").read_text(encoding="utf-8")
    keys = _table([_("Key"), _("Command")], shortcuts.items())
    return text.replace("{shortcuts}", keys).replace("{version}", version("kibitz"))


def pages(games: Iterable[Game], shortcuts: Mapping[str, str]) -> dict[str, str]:
    """Markdown by id: a topic's name, or `game NAME`. Each begins with its title."""
    texts = {name: topic(name, shortcuts) for name in PLAYING}
    for game in games:
        with suppress(KibitzError):
            texts[f"game {game.name}"] = game_page(game)
    return texts | {name: topic(name, shortcuts) for name in _LAST}


def title(page: str) -> str:
    return page.partition("\n")[0].removeprefix("# ")


def game_page(game: Game) -> str:
    """A game's help in Markdown: its own text, its rules as declared, and its options."""
    with blame(game.name):
        rules = game.rules(preferences.resolve(preferences.declared(game))).explain()
    parts = [f"# {game.title}", game.help.strip() or game.summary]
    if rules:
        varies = any(option.scope is Scope.FIXED for option in game.options)
        parts += ["## " + (_("Rules with the standard options") if varies else _("Rules")), rules]
    if game.options:
        heads = _("Option"), _("Name for `-o`"), _("Standard")
        parts += ["## " + _("Options"), _table(heads, map(_option_row, game.options))]
    return "\n\n".join(filter(None, parts)) + "\n"


def _option_row(option: Option) -> Sequence[str]:
    name = f"`{option.name}`"
    if isinstance(option, Choice) and option.choices and not isinstance(option, Opponent):
        name += f": {', '.join(map(str, option.choices))}"
    return option.title, name, option.label(option.default) or _("blank")


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head, *body = (f"| {' | '.join(cells)} |" for cells in [heads, *rows])
    return "\n".join([head, "|---" * len(heads) + "|", *body])
