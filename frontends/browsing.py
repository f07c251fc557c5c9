"""Finding one game among many, for any frontend: by family, by name, and by its facts."""

import math
import unicodedata
from collections.abc import Iterable
from contextlib import suppress

from kibitz.core.cards import JOKERS, PACK
from kibitz.core.errors import KibitzError
from kibitz.core.game import Game
from kibitz.core.language import formats
from kibitz.core.play import preferences
from kibitz.core.plugins import discovery
from kibitz.core.plugins.blame import blame
from kibitz.core.plugins.registry import Registry
from kibitz.core.text import _, ngettext

SKILLS = {"luck": _("Mostly luck"), "balanced": _("Luck and skill"), "skill": _("Mostly skill")}


def installed(registry: Registry, keys: Iterable[str]) -> dict[str, Game]:
    """Those of the log's games whose plugins are still there."""
    found = {}
    for key in set(keys):
        with suppress(KibitzError):
            found[key] = registry.logged(key)
    return found


def first(registry: Registry) -> Game | None:
    """A newcomer's game. The later built-ins are not loaded to find it."""
    games = installed(registry, discovery.find().owners).values() or registry.games()
    return min(games, key=lambda game: (-game.prominence, game.name), default=None)


def families(games: Iterable[Game]) -> dict[str, list[Game]]:
    """By heading, in the order of the alphabet. Games of no family come last."""
    found: dict[str, list[Game]] = {}
    for game in sorted(games, key=lambda game: (not game.family, simplified(game.family))):
        found.setdefault(game.family or _("Other games"), []).append(game)
    return found


def search(games: Iterable[Game], text: str) -> list[Game]:
    """The games that these words describe, best first."""
    if not (words := simplified(text).split()):
        return [] if text.strip() else list(games)
    ranked = [(rank, game) for game in games if (rank := _rank(game, words)) is not None]
    return [game for _place, game in sorted(ranked, key=lambda pair: pair[0])]


def simplified(text: str) -> str:
    """Without case, accents and punctuation, which nobody should have to get right."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("-", " ").replace("œ", "oe"))
    return "".join(char for char in letters if char.isalnum() or char.isspace())


def _rank(game: Game, words: list[str]) -> int | None:
    # Spaces do not count in a name, since players part its words as they like.
    phrase = "".join(words)
    own, others = (
        ["".join(simplified(name).split()) for name in names]
        for names in ([game.title, game.name], game.aliases)
    )
    about = " ".join([game.title, *game.aliases, game.family, game.summary])
    known = simplified(about).split()
    tests = [
        phrase in own,
        phrase in others,
        any(name.startswith(phrase) for name in own),
        any(phrase in name for name in own),
        any(phrase in name for name in others),
        # The name is the English title, or else its main word.
        game.name in words and not formats.is_english(),
        all(any(other.startswith(word) for other in known) for word in words),
    ]
    return tests.index(True) if any(tests) else None


def packs(game: Game) -> int:
    """How many packs a game needs with its standard options, or 0 if its plugin fails to say."""
    if game.packs:
        return game.packs
    with blame(game.name, quietly=True):
        cards = game.rules(preferences.resolve(preferences.declared(game))).pack
        return math.ceil(sum(card not in JOKERS for card in cards) / len(PACK))
    return 0


def facts(game: Game, pack_count: int) -> str:
    """As in `2 packs · Mostly skill`."""
    count = ngettext("{count} pack", "{count} packs", pack_count) if pack_count else ""
    return " · ".join(filter(None, [count, SKILLS.get(game.skill)]))


def other_names(game: Game) -> str:
    """A sentence, or nothing."""
    return _("Also called {names}.", names=", ".join(game.aliases)) if game.aliases else ""
