"""The help for players. The window shows these pages, and the manual in docs/ is made from them."""

from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from kibitz.core.errors import KibitzError
from kibitz.core.game import Game
from kibitz.core.options import Opponent, Scope
from kibitz.core.play import preferences
from kibitz.core.plugins.blame import blame

PLAYING = ("contents", "table", "keyboard", "players", "kibitzer", "history", "preferences")
_LAST = ("using-help", "about")


def topic(name: str) -> str:
    return Path(__file__).with_name(f"{name}.md").read_text(encoding="utf-8")


def pages(games: Iterable[Game]) -> dict[str, str]:
    """Markdown by title."""
    texts = [topic(name) for name in PLAYING]
    for game in games:
        with suppress(KibitzError):
            texts.append(game_page(game))
    texts += [topic(name).replace("{version}", version("kibitz")) for name in _LAST]
    return {text.partition("\n")[0].removeprefix("# "): text for text in texts}


def game_page(game: Game) -> str:
    """A game's help in Markdown: its own text, its rules as declared, and its options."""
    with blame(game.name):
        rules = game.rules(preferences.resolve(preferences.declared(game))).explain()
    parts = [f"# {game.title}", game.help.strip() or game.summary]
    if rules:
        varies = any(option.scope is Scope.FIXED for option in game.options)
        parts += ["## Rules" + " with the standard options" * varies, rules]
    if game.options:
        rows = ["| Option | Name for `-o` | Standard |", "|---|---|---|"]
        for option in game.options:
            standard = option.label(option.default) or "blank"
            values = getattr(option, "choices", None) if not isinstance(option, Opponent) else None
            name = f"`{option.name}`" + (f": {', '.join(map(str, values))}" if values else "")
            rows.append(f"| {option.title} | {name} | {standard} |")
        parts += ["## Options", "\n".join(rows)]
    return "\n\n".join(filter(None, parts)) + "\n"
