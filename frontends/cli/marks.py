"""A game's status and flags as a person reads them. JSON and CSV have the ids."""

from kibitz.core.log.events import Flag
from kibitz.core.text import pgettext

_WORDS: dict[str, str] = {
    "playing": pgettext("said of a game", "playing"),
    "won": pgettext("said of a game", "won"),
    "lost": pgettext("said of a game", "lost"),
    "abandoned": pgettext("said of a game", "abandoned"),
    Flag.CHEATED: pgettext("said of a game", "cheated"),
    # Translators: undo was used against opponents.
    Flag.ASSISTED: pgettext("said of a game", "assisted"),
    # Translators: the solver chose a move.
    Flag.SOLVED: pgettext("said of a game", "solved"),
    Flag.HINTED: pgettext("said of a game", "hinted"),
    Flag.UNTIMED: pgettext("said of a game", "untimed"),
    # Translators: the player had played this deal before.
    Flag.REPEATED: pgettext("said of a game", "repeated"),
    # Translators: it was left and taken up again.
    Flag.FORKED: pgettext("said of a game", "forked"),
    Flag.IMPORTED: pgettext("said of a game", "imported"),
}


def in_words(mark: str) -> str:
    """One from a later release is shown as it is."""
    return _WORDS.get(mark, mark)
