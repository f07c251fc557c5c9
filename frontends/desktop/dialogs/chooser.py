"""The installed games, each with a picture of its deal."""

import math
from collections.abc import Callable, Sequence

from kibitz.core.control.controller import Controller
from kibitz.core.errors import PluginHung
from kibitz.core.game import Game
from kibitz.core.scene import Portrait, Scene
from kibitz.core.text import _
from kibitz.frontends.desktop.dialogs.dialog import Dialog
from kibitz.frontends.desktop.media.assets import Assets
from kibitz.frontends.desktop.table.drawing import place
from kibitz.frontends.desktop.table.geometry import Geometry
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.colours import GOLD, INK, SOFT_INK, WHITE, colour, ink_on
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Control, Scroll, Surface
from kibitz.frontends.desktop.ui.textbox import TextBox
from kibitz.frontends.desktop.ui.widgets import Item

_GAP, _CAPTION = 10, 28


class Chooser(Dialog):
    title, size, first = _("Choose a Game"), (1000, 650), "games"

    def __init__(
        self, controller: Controller, assets: Assets, choose: Callable[[Game], object]
    ) -> None:
        self._controller, self._assets, self._choose = controller, assets, choose
        self._all = self._games = controller.registry.games()
        self._search = TextBox("search", _("Search"), hint=_("Search"), changed=self._filter)
        self._scroll, self._columns, self._follow = Scroll(), 4, True
        self._scenes: dict[str, Scene | None] = {}
        current = controller.table.game.name if controller.table else ""
        self._chosen = next((n for n, game in enumerate(self._games) if game.name == current), 0)

    def buttons(self) -> Sequence[Item]:
        play = self._play(self._games[self._chosen]) if self._games else None
        return self.or_cancel(Item("ok", _("Play"), play))

    def body(self, ui: Surface, box: Rect) -> None:
        self._search.draw(ui, Rect(box.right - 252, box.y - 40, 240, 32))
        if not self._assets.cards.wanted:
            self._assets.cards.want(ui, self._assets.look["pack"], self._assets.look["back"], 96)
        games = ui.add(Control("games", "list", _("Games"), box, focusable=True))
        games.key, games.type = self._key, self._type
        self._columns = 5 if box.w > 900 else 4
        width = (box.w - 12 + _GAP) / self._columns - _GAP
        height = width * 0.74 + _CAPTION
        self._scroll.height = math.ceil(len(self._games) / self._columns) * (height + _GAP)
        if self._follow:
            top, self._follow = self._chosen // self._columns * (height + _GAP), False
            self._scroll.offset = min(top, max(self._scroll.offset, top + height + _GAP - box.h))
        told = self._games[self._chosen].summary if self._games else _("No game has those words.")
        with ui.scrolled("games", box, self._scroll) as area:
            sizes = dict.fromkeys(range(len(self._games)), (width, height))
            for n, tile in widgets.flow(area.moved(0, 3), sizes, _GAP).items():
                game = self._games[n]
                if tile.shared(box):
                    self._tile(ui, game, tile, chosen=n == self._chosen)
                told = game.summary if ui.hovered(f"game {game.name}") else told
        ui.text(told, Rect(box.x, box.bottom + 12, box.w - 200, 34), SOFT_INK)

    def _tile(self, ui: Surface, game: Game, tile: Rect, *, chosen: bool) -> None:
        assets, felt = self._assets, colour(self._assets.look["colour"])
        caption, picture = tile.cut_bottom(_CAPTION)
        control = ui.add(Control(f"game {game.name}", "row", game.title, tile, parent="games"))
        control.selected, control.click = chosen, self._play(game)
        ui.fill(tile, GOLD if chosen else WHITE, 8)
        ui.fill(picture.inset(3), felt, 6)
        bold = chosen or ui.hovered(control.id)
        ui.text(game.title, caption.moved(0, -2), INK, 15, "centre", bold)
        geometry = Geometry(self._scene(game) or Scene((10, 6), ()), picture.inset(6), ui.scale)
        for pile in geometry.piles.values():
            if not pile.cards:
                place(ui, geometry, pile, ink_on(felt))
            for box, card in dict(zip(geometry.cards[pile.name], pile.cards, strict=True)).items():
                assets.cards.draw(ui, card, box, exact=True)
        for item in geometry.scene.items:
            if isinstance(item, Portrait):
                assets.pictures.face(ui, item.face, geometry.rect(item.box))

    def _scene(self, game: Game) -> Scene | None:
        if game.name not in self._scenes:
            self._scenes[game.name] = None
            try:
                self._scenes[game.name] = self._controller.preview(game)
            except PluginHung as error:
                self.error = str(error)
        return self._scenes[game.name]

    def _play(self, game: Game) -> widgets.Run:
        return self.closing(lambda: self._choose(game))

    def _filter(self, text: str) -> None:
        def fits(game: Game) -> bool:
            about = f"{game.title} {game.name} {game.summary}".casefold()
            return all(word in about for word in text.casefold().split())

        found = filter(fits, self._all)
        self._games = sorted(found, key=lambda game: text.casefold() not in game.title.casefold())
        self._chosen, self._follow = 0, True

    def _type(self, text: str) -> None:
        """Typing among the games goes to the search box."""
        if text.strip():
            self.stack.ui.focus = self._search.id
            self._search.insert(text)

    def _key(self, key: str) -> bool:
        if step := {"Left": -1, "Right": 1, "Up": -self._columns, "Down": self._columns}.get(key):
            self._chosen = max(0, min(len(self._games) - 1, self._chosen + step))
            self._follow = True
        return bool(step)
