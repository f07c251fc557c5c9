"""Which games the history shows, and in what words. A long log is read only as far as need be."""

from collections.abc import Callable
from typing import NamedTuple

from kibitz.core.history.queries import History
from kibitz.core.history.summary import Summary
from kibitz.core.text import _, ngettext
from kibitz.frontends import browsing, wording
from kibitz.frontends.desktop.dialogs.kinds import Kinds
from kibitz.frontends.desktop.ui.columns import Cell, Column

COLUMNS = [
    Column(_("Game"), 28),
    Column(_("Player"), 19),
    Column(_("Result"), 24),
    Column(_("Deal"), 16, "right"),
    Column(_("Score"), 11.5, "right"),
    Column(_("Time"), 12, "right"),
]
RESULTS: dict[str, tuple[str, str | None, Callable[[Summary], bool]]] = {
    "": (_("Any result"), None, lambda game: True),
    "won": (wording.RESULTS["won"], "won", lambda game: not game.solved),
    "solved": (wording.SOLVERS_WIN, "won", lambda game: game.solved),
    **{
        status: (wording.RESULTS[status], status, lambda game: True)
        for status in ("lost", "abandoned", "playing")
    },
}
"""Each filter's title, the status that it asks the log for, and which of those games it keeps."""
_PAGE = 200


class Entry(NamedTuple):
    id: str
    cells: list[Cell]
    about: str
    """In full, what a narrow column may cut short."""
    words: str
    """What a search looks in."""


class PastGames:
    def __init__(self, history: History, kinds: Kinds) -> None:
        self._history, self._kinds = history, kinds
        self.filters = {"game": "", "player": "", "status": ""}
        """A game's key, a player's key, and one of `RESULTS`."""
        self._wanted: list[str] = []
        self.filter("game", "")

    def filter(self, name: str, value: str) -> None:
        self.filters[name] = value
        self._entries: list[Entry] = []
        self.shown: list[Entry] = []
        self._read = 0
        self.read_on()

    def search(self, text: str) -> None:
        # A word may have hyphens, as a date has, and its parts must then stay together.
        self._wanted = [browsing.simplified(word) for word in text.split()]
        self.shown = list(filter(self._fits, self._entries))

    def read_on(self) -> None:
        """Takes in the next page, and notes whether there may be `more`."""
        history, kind = self._history, self.filters["game"]
        player = history.players.names.get(self.filters["player"])
        _title, status, keeps = RESULTS[self.filters["status"]]
        page = history.games(kind or None, player, status, _PAGE, self._read)
        self._read, self.more = self._read + len(page), len(page) == _PAGE
        wanted = (game for game in page if game.counted and kind in ("", game.game) and keeps(game))
        entries = list(map(self._entry, wanted))
        self._entries += entries
        self.shown += filter(self._fits, entries)

    def _fits(self, entry: Entry) -> bool:
        return all(word in entry.words for word in self._wanted)

    def _entry(self, game: Summary) -> Entry:
        history, kinds = self._history, self._kinds
        title, rules, number = kinds.title(game.game), kinds.rules(game), history.deal_number(game)
        cells = [
            Cell(title, rules),
            Cell(history.name(game), wording.when(game.at)),
            Cell(wording.outcome(game), ", ".join(wording.circumstances(game))),
            Cell(number),
            self._score(game),
            Cell(wording.clock(game.ms), ngettext("{count} move", "{count:,} moves", game.moves)),
        ]
        deal = _("Deal {number}", number=number) if number else ""
        facts = [history.name(game), title, rules, deal, wording.result(game)]
        about = " · ".join(filter(None, facts))
        words = browsing.simplified(f"{about} {wording.when(game.at)}")
        return Entry(game.id, cells, about, words)

    def _score(self, game: Summary) -> Cell:
        history, kinds = self._history, self._kinds
        if (score := history.score(game)) is None:
            return Cell("")
        method = history.scored_by(game)
        # Players choose their own methods, and an old game may lack the chosen one.
        in_doubt = len(game.scores) > 1 or history.scored_otherwise(game)
        label = kinds.method(game.game, method) if in_doubt else ""
        return Cell(kinds.amount(game.game, method, score), label)
