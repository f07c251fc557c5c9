"""Which games the chooser shows: those of a shelf or a search, less what the filters leave out."""

from kibitz.core.control.controller import Controller
from kibitz.core.game import Game
from kibitz.core.history.players import Totals
from kibitz.core.log import names
from kibitz.core.options import Options
from kibitz.core.text import _, pgettext
from kibitz.frontends import browsing, odds
from kibitz.frontends.desktop import forms

ALL, FAVOURITES, RECENT = "all", "favourites", "recent"
FILTERS: dict[str, tuple[str, dict[str, str]]] = {
    "skill": (_("Luck or skill"), {"": _("Luck or skill"), **browsing.SKILLS}),
    "packs": (_("Packs"), {"": _("Any packs"), "one": _("One pack"), "more": _("Two or more")}),
    "record": (
        _("Your record"),
        {
            "": _("Played or not"),
            "new": _("Never played"),
            "lost": _("Not yet won"),
            "won": pgettext("kinds of game that were won", "Won"),
        },
    ),
}
"""Each one's label and choices."""
_MOST_RECENT = 12


class Shelves:
    def __init__(self, controller: Controller) -> None:
        self._profile, self._all = controller.profile, controller.registry.games()
        self.shelf, self.words = ALL, ""
        self.filters = dict.fromkeys(FILTERS, "")
        self.favourites = self._profile.favourites
        history, by_key = controller.history, {game.key: game for game in self._all}
        self._totals = history.players.totals.get(names.key(controller.player), {})
        recent = [by_key[key] for key in history.recent(controller.player) if key in by_key]
        self._stock = {ALL: self._all, RECENT: recent[:_MOST_RECENT]}
        self.titles = {ALL: _("All games"), FAVOURITES: _("Favourites"), RECENT: _("Recent")}
        """By shelf, in their order."""
        for heading, games in browsing.families(self._all).items():
            self.titles[f"family {heading}"], self._stock[f"family {heading}"] = heading, games
        self._packs: dict[str, int] = {}
        self._odds: dict[str, str] = {}
        self._offered: dict[str, Options] = {}

    def games(self, shelf: str) -> list[Game]:
        if shelf == FAVOURITES:
            games = [game for game in self._all if game.key in self.favourites]
        else:
            games = self._stock[shelf]
        return list(filter(self._passes, games))

    def shown(self) -> list[Game]:
        return browsing.search(self.games(self.shelf), self.words)

    def why_empty(self) -> str:
        if any(self.filters.values()):
            return _("No game fits. Try with fewer filters.")
        if self.shelf == FAVOURITES:
            return _("Click a game's star to keep it here.")
        return _("No game has those words.") if self.words else _("You have played no game yet.")

    def switch_favourite(self, game: Game) -> None:
        self._profile.set_favourite(game.key, game.key not in self.favourites)
        self.favourites = self._profile.favourites

    def totals(self, game: Game) -> Totals:
        return self._totals.get(game.key) or Totals()

    def packs(self, game: Game) -> int:
        if game.key not in self._packs:
            # If its plugin hangs, it is not asked again.
            self._packs[game.key] = 0
            self._packs[game.key] = browsing.packs(game)
        return self._packs[game.key]

    def odds(self, game: Game) -> str:
        """Under the rules that the player would get."""
        if game.deals and game.key not in self._odds:
            self._odds[game.key] = odds.brief(game, self._options(game))
        return self._odds.get(game.key, "")

    def form(self, game: Game) -> str | None:
        """The title of the one that the player would get."""
        return forms.current(game, self._options(game)) if game.forms else None

    def _options(self, game: Game) -> Options:
        if game.key not in self._offered:
            self._offered[game.key] = self._profile.options(game, greeting=True)
        return self._offered[game.key]

    def _passes(self, game: Game) -> bool:
        skill, packs, record = (self.filters[name] for name in ("skill", "packs", "record"))
        totals = self.totals(game)
        standing = "won" if totals.own_wins else "lost" if totals.played else "new"
        if skill not in ("", game.skill) or record not in ("", standing):
            return False
        return not packs or packs == ("more" if self.packs(game) > 1 else "one")
