"""The installed games, each with a picture of its deal."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from kibitz.core.errors import PluginHung
from kibitz.core.game import PERSON, Game, Seating
from kibitz.core.play import shuffle
from kibitz.core.plugins.blame import blame
from kibitz.core.scene import Portrait, Scene
from kibitz.frontends.desktop.dialogs.dialog import Buttons, Dialog
from kibitz.frontends.desktop.table.drawing import place
from kibitz.frontends.desktop.table.geometry import Geometry
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.shapes import GOLD, INK, SOFT_INK, WHITE, Rect, colour, ink_on
from kibitz.frontends.desktop.ui.surface import Control, Scroll, Surface
from kibitz.frontends.desktop.ui.textbox import TextBox

if TYPE_CHECKING:
    from kibitz.frontends.desktop.app import App

_GAP, _CAPTION = 10, 28


class Chooser(Dialog):
    title, size, first = "Choose a Game", (1000, 650), "Games"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._all = self._games = app.controller.registry.games()
        self._search = TextBox("Search", app.host, hint="Search", changed=self._filter)
        self._scroll, self._columns = Scroll(), 4
        self._scenes: dict[str, Scene] = {}
        current = app.controller.table.game.name if app.controller.table else ""
        self._chosen = next((n for n, game in enumerate(self._games) if game.name == current), 0)
        self._follow = True

    def buttons(self) -> Buttons:
        play = self._play(self._games[self._chosen]) if self._games else None
        return {"Play": play, "Cancel": self.close}

    def body(self, ui: Surface, box: Rect) -> None:
        self._search.draw(ui, Rect(box.right - 252, box.y - 40, 240, 32))
        if self.app.controller.table is None and self.app.viewer is None:
            self.app.deck.want(ui, self.app.look["pack"], self.app.look["back"], 96)
        ui.add(Control("Games", box, key=self._key, type=self._type, focusable=True))
        self._columns = 5 if box.w > 900 else 4
        width = (box.w - 12 + _GAP) / self._columns - _GAP
        height = width * 0.74 + _CAPTION
        self._scroll.height = -(-len(self._games) // self._columns) * (height + _GAP)
        if self._follow:
            top, self._follow = self._chosen // self._columns * (height + _GAP), False
            self._scroll.offset = min(top, max(self._scroll.offset, top + height + _GAP - box.h))
        told = self._games[self._chosen].summary if self._games else "No game has those words."
        with ui.scrolled("Games", box, self._scroll) as area:
            tiles = widgets.flow(
                area.moved(0, 3), dict.fromkeys(range(len(self._games)), (width, height)), _GAP
            )
            for n, tile in tiles.items():
                game = self._games[n]
                if tile.shared(box):
                    self._tile(ui, game, tile, chosen=n == self._chosen)
                told = game.summary if ui.hovered(game.title) else told
        ui.text(told, Rect(box.x, box.bottom + 12, box.w - 200, 34), SOFT_INK)

    def _tile(self, ui: Surface, game: Game, tile: Rect, *, chosen: bool) -> None:
        app, table = self.app, colour(self.app.look["colour"])
        lit = chosen or ui.hovered(game.title)
        caption, picture = tile.cut_bottom(_CAPTION)
        ui.add(Control(game.title, tile, click=self._play(game)))
        ui.fill(tile, GOLD if chosen else WHITE, 8)
        ui.fill(picture.inset(3), table, 6)
        ui.text(game.title, caption.moved(0, -2), INK, 15, "centre", lit)
        geometry = Geometry(self._scene(game), picture.inset(6), ui.scale)
        for pile in geometry.piles.values():
            if not pile.cards:
                place(ui, geometry, pile, ink_on(table))
            for box, card in dict(zip(geometry.cards[pile.name], pile.cards, strict=True)).items():
                app.deck.draw(ui, card, box, exact=True)
        for item in geometry.scene.items:
            if isinstance(item, Portrait):
                app.album.face(ui, item.face, geometry.rect(item.box))

    def _scene(self, game: Game) -> Scene:
        if game.name not in self._scenes:
            self._scenes[game.name] = Scene((10, 6), ())
            try:
                if game.name not in self.app.hung:
                    self._draw_up(game)
            except PluginHung as error:
                self.app.hung.add(game.name)
                self.error = str(error)
        return self._scenes[game.name]

    def _draw_up(self, game: Game) -> None:
        controller = self.app.controller
        options = controller.options(game)
        with blame(game.name, quietly=True):
            seats = enumerate(game.opponents(options), 1)
            bots = {seat: controller.registry.bot(game.name, name) for seat, name in seats}
            rules = game.rules(options)
            state = rules.start(shuffle.Chance(shuffle.numbered(rules.pack, 1)))
            layout = game.layout(rules, Seating(options, "", bots))
            self._scenes[game.name] = layout.scene(rules.view(state, PERSON))

    def _play(self, game: Game) -> widgets.Run:
        return self.closing(partial(self.app.dealer.choose, game))

    def _filter(self, text: str) -> None:
        words = text.casefold().split()
        found = [
            g
            for g in self._all
            if all(w in f"{g.title} {g.name} {g.summary}".casefold() for w in words)
        ]
        self._games = sorted(found, key=lambda game: text.casefold() not in game.title.casefold())
        self._chosen, self._follow = 0, True

    def _type(self, text: str) -> None:
        """Typing among the games goes to the search box."""
        if text.strip():
            self.app.ui.focus = "Search"
            self._search.insert(text)

    def _key(self, key: str) -> bool:
        step = {"Left": -1, "Right": 1, "Up": -self._columns, "Down": self._columns}.get(key)
        if step:
            self._chosen, self._follow = (
                max(0, min(len(self._games) - 1, self._chosen + step)),
                True,
            )
        return bool(step)
