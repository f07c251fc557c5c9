"""Which games someone may have meant by a name that none has."""

import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher

from kibitz.core.game import Game
from kibitz.core.text import _

_MOST = 4
_ALIKE = 0.7


def nearest(typed: str, games: Iterable[Game]) -> list[str]:
    """The names of the few games whose name, title or alias is most like `typed`, best first."""
    likeness = {
        game.name: max(_likeness(typed, name) for name in (game.name, game.title, *game.aliases))
        for game in games
    }
    best = max(likeness.values(), default=0)
    enough = 1 if best == 1 else _ALIKE
    near = [name for name in likeness if likeness[name] >= enough]
    return sorted(near, key=lambda name: (-likeness[name], name))[:_MOST]


def advice(typed: str, games: Iterable[Game]) -> str:
    """The sentence that follows the news that there is no such game."""
    if names := nearest(typed, games):
        return _("The nearest names are: {names}.", names=", ".join(names))
    return _("`kibitz games` lists the games.")


def _likeness(typed: str, name: str) -> float:
    typed, name = letters(typed), letters(name)
    ratio = SequenceMatcher(None, typed, name).ratio()
    is_part = len(typed) >= 3 and typed in name
    return max(ratio, _ALIKE + ratio * (1 - _ALIKE)) if is_part and typed != name else ratio


def letters(name: str) -> str:
    """Without case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", str(name).casefold())))
