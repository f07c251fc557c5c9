"""Choosing a game: shelves on the left, filters above, and a tile for each game that is left."""

import math
import random
from collections.abc import Callable, Sequence
from functools import partial

from kibitz.core.control.controller import Controller
from kibitz.core.errors import PluginHung
from kibitz.core.game import Game
from kibitz.core.text import _
from kibitz.frontends import browsing
from kibitz.frontends.desktop import forms
from kibitz.frontends.desktop.dialogs.dialog import Dialog
from kibitz.frontends.desktop.dialogs.previews import Previews
from kibitz.frontends.desktop.dialogs.shelves import ALL, FILTERS, RECENT, Shelves
from kibitz.frontends.desktop.media.assets import Assets
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.canvas import SQUEEZE
from kibitz.frontends.desktop.ui.colours import (
    ACCENT,
    BLUE,
    FIELD,
    GOLD,
    INK,
    LINE,
    SOFT_INK,
    WHITE,
    colour,
)
from kibitz.frontends.desktop.ui.columns import Column
from kibitz.frontends.desktop.ui.listing import Listing
from kibitz.frontends.desktop.ui.shapes import Point, Rect
from kibitz.frontends.desktop.ui.surface import Control, Scroll, Surface
from kibitz.frontends.desktop.ui.textbox import TextBox
from kibitz.frontends.desktop.ui.widgets import ROW, Field, Item

_GAP, _CAPTION, _NARROWEST, _SIDE = 8, 44, 160, 216
_STAR = colour("#d98a00")


class Chooser(Dialog):
    title, size, first = _("Choose a Game"), (1160, 760), "games"
    least_height = 320

    def __init__(
        self, controller: Controller, assets: Assets, choose: Callable[[Game, str | None], object]
    ) -> None:
        """`choose` gets a game, and the title of one of its forms if the player picked one."""
        self._choose, self._star = choose, assets.pictures.star
        self._shelves, self._previews = Shelves(controller), Previews(controller, assets)
        self._current = controller.table.game.key if controller.table else ""
        hint = _("Search by any name")
        self._search = TextBox("search", _("Search"), hint=hint, changed=self._find)
        columns = [Column("", 4.2), Column("", 1, "right")]
        self._side = Listing("shelves", _("Families"), columns, choose=self._turn_to)
        self._side.ruled = list(self._shelves.titles).index(RECENT)
        self._scroll, self._columns, self._page = Scroll(), 4, 8
        self._resting: Point | None = None
        """Where the pointer lay at the last key. Until it moves, it points at nothing."""
        self._refresh(self._current)
        games = self._shelves.games(ALL)
        self._titles = [game.title for game in games]
        self._facts = {browsing.facts(game, packs) for game in games for packs in (1, 2)}
        self._summaries = sorted((game.summary for game in games), key=len)[-5:]
        """The longest."""

    def buttons(self) -> Sequence[Item]:
        game = self._game
        starred = game and game.key in self._shelves.favourites
        star = _("Remove Favourite") if starred else _("Add Favourite")
        offers = [
            Item("ok", _("Play"), self._play(game) if game else None),
            Item("random", _("Random Game"), self._play_any if game else None, keys="Ctrl+R"),
            Item("favourite", star, partial(self._favour, game) if game else None, keys="Ctrl+D"),
        ]
        return self.or_cancel(*offers)

    def key(self, key: str) -> None:
        ui, self._resting = self.stack.ui, None
        if key == "Ctrl+F" or (key == "Backspace" and self._search.text):
            ui.focus = self._search.id
        elif key in ("Down", "PageDown") and ui.focus == self._search.id:
            ui.focus = "games"
        super().key(key)

    def beside_title(self, ui: Surface, box: Rect) -> None:
        width = min(box.w, max(280, ui.width(self._search.hint) + 24))
        self._search.draw(ui, box.cut_right(width)[0].middle(width, 32))

    def body(self, ui: Surface, box: Rect) -> None:
        first = len(ui.controls)
        self._resting = self._resting or ui.pointer
        is_narrow = box.w < 900
        about_height = self._about_height(ui, box.w if is_narrow else box.w - _SIDE - 12)
        if is_narrow:
            about, box = box.cut_bottom(about_height, 6)
        side, box = box.cut_left(min(_SIDE, box.w * 0.29), 12)
        filters, box = box.cut_top(ROW, 6)
        if not is_narrow:
            about, box = box.cut_bottom(about_height, 6)
        self._draw_filters(ui, filters)
        self._side.row = max(24, min(ROW, (side.h - 6) // len(self._rows)))
        self._side.draw(ui, side, self._rows)
        self._draw_games(ui, box)
        hovered = (game for game in self._games if self._pointed_at(ui, game))
        if game := next(hovered, self._game):
            self._describe(ui, game, about)
        for control, _seen in ui.controls[first:]:
            control.type = control.type or self._type

    # What is shown

    @property
    def _game(self) -> Game | None:
        return self._games[self._chosen] if self._games else None

    def _refresh(self, keep: str = "") -> None:
        """The game with that key stays chosen, if it is still there."""
        shelves = self._shelves
        self._games = shelves.shown()
        self._rows = [
            [title, str(len(shelves.games(key)))] for key, title in shelves.titles.items()
        ]
        self._chosen = next((n for n, game in enumerate(self._games) if game.key == keep), 0)
        self._follow = True

    def _find(self, text: str) -> None:
        """A search is among all the games, whichever shelf was open."""
        self._shelves.shelf, self._shelves.words = ALL, text.strip()
        self._side.chosen = self._side.scroll.offset = 0
        self._refresh()

    def _turn_to(self, row: int) -> None:
        self._search.set("")
        self._shelves.shelf, self._shelves.words = list(self._shelves.titles)[row], ""
        self._refresh()

    def _filter(self, name: str, value: str) -> None:
        self._shelves.filters[name] = value
        self._refresh()

    def _favour(self, game: Game) -> None:
        chosen, place = self._game, self._chosen
        self._shelves.switch_favourite(game)
        self._refresh(chosen.key if chosen else "")
        if chosen not in self._games:
            self._chosen = max(0, min(place, len(self._games) - 1))
        # The star may be far from the chosen game.
        self._follow = False

    def _play(self, game: Game, form: str | None = None) -> widgets.Run:
        return self.closing(lambda: self._choose(game, form))

    def _play_any(self) -> None:
        others = [game for game in self._games if game.key != self._current]
        self._play(random.choice(others or self._games))()

    # Keys

    def _type(self, text: str) -> None:
        """Typing anywhere goes to the search box."""
        if text.strip():
            self.stack.ui.focus = self._search.id
            self._search.insert(text)

    def _move(self, key: str) -> bool:
        steps = {"Left": -1, "Right": 1, "Up": -self._columns, "Down": self._columns}
        steps |= {"PageUp": -self._page, "PageDown": self._page}
        steps |= {"Home": -len(self._games), "End": len(self._games)}
        if key == "Left" and not self._chosen:
            # It goes on to the shelves.
            return False
        if key in steps:
            self._chosen = max(0, min(len(self._games) - 1, self._chosen + steps[key]))
            self._follow = True
        return key in steps

    # Drawing

    def _pointed_at(self, ui: Surface, game: Game) -> bool:
        ids = [f"game {game.name}", *(_form_id(game, title) for title in game.forms)]
        return ui.pointer != self._resting and any(map(ui.hovered, ids))

    def _draw_filters(self, ui: Surface, row: Rect) -> None:
        width = (row.w + _GAP) / len(FILTERS) - _GAP
        for name, (label, choices) in FILTERS.items():
            place, row = row.cut_left(width, _GAP)
            value = self._shelves.filters[name]
            field = Field(name, label, value, partial(self._filter, name))
            widgets.stepper(ui, field, place, choices)
            if value:
                ui.outline(place, ACCENT, 6, 2)

    def _draw_games(self, ui: Surface, box: Rect) -> None:
        ui.add(Control("games", "list", _("Games"), box, focusable=True, key=self._move))
        self._previews.begin(ui)
        facts = max((ui.width(text, 13 * SQUEEZE) for text in self._facts), default=0)
        narrowest = max(_NARROWEST, facts + 16)
        self._columns = columns = max(1, int((box.w - 12 + _GAP) // (narrowest + _GAP)))
        width = (box.w - 12 + _GAP) / columns - _GAP
        are_short = all(ui.fits(title, width - 36, bold=True) for title in self._titles)
        self._name_height = 20 if are_short else 32
        height = round(min(width, 220) * 0.62) + _CAPTION - 20 + self._name_height
        pitch, scroll = height + _GAP, self._scroll
        self._page = columns * max(1, int(box.h // pitch))
        scroll.height = math.ceil(len(self._games) / columns) * pitch
        if self._follow:
            top, self._follow = self._chosen // columns * pitch, False
            scroll.offset = min(top, max(scroll.offset, top + pitch - box.h))
        with ui.scrolled("games", box, scroll) as area:
            for n, game in enumerate(self._games):
                row, column = divmod(n, columns)
                tile = Rect(area.x + column * (width + _GAP), area.y + row * pitch, width, height)
                if tile.shared(box):
                    self._draw_tile(ui, game, tile.moved(0, 2), chosen=n == self._chosen)
        if not self._games:
            ui.label(self._shelves.why_empty(), box, SOFT_INK, align="centre")

    def _draw_tile(self, ui: Surface, game: Game, tile: Rect, *, chosen: bool) -> None:
        control = ui.add(Control(f"game {game.name}", "row", game.title, tile, parent="games"))
        control.selected, control.click = chosen, self._play(game)
        ui.fill(tile, GOLD if chosen else WHITE, 8)
        caption, picture = tile.cut_bottom(_CAPTION - 23 + self._name_height)
        name, facts = caption.inset(8, 0).cut_top(self._name_height)
        star, name = name.cut_right(20)
        ui.label(game.title, name, INK, 15, bold=True)
        self._draw_star(ui, game, star, chosen=chosen)
        try:
            self._previews.draw(ui, game, picture.inset(3))
            told = browsing.facts(game, self._shelves.packs(game))
            control.value = told
            ui.text(told, facts.moved(0, -3), INK if chosen else SOFT_INK, 13)
        except PluginHung as error:
            self.error = str(error)
        if game.forms:
            self._draw_forms(ui, game, picture.inset(6).cut_bottom(22)[0], chosen=chosen)
        if ui.keyboard and chosen and ui.focus == "games":
            ui.outline(tile, INK if ui.contrast else BLUE, 8, 3)
        elif self._pointed_at(ui, game):
            ui.outline(tile, ACCENT, 8, 2)
        elif chosen:
            ui.outline(tile, INK, 8, 1.5)

    def _draw_forms(self, ui: Surface, game: Game, row: Rect, *, chosen: bool) -> None:
        """A button for each. Tab goes through those of the chosen game."""
        current = self._shelves.form(game)
        widths = {title: ui.width(title, 12, bold=True) for title in game.forms}
        padding = (row.w + 3 - sum(widths.values())) / len(widths) - 3
        sizes = {title: (width + max(2, padding), row.h) for title, width in widths.items()}
        places = widgets.flow(row, sizes, 3)
        rise = max(place.y for place in places.values()) - row.y
        for title in places:
            place = places[title].moved(0, -rise)
            label = _("{game}, {form}", game=game.title, form=title)
            control = Control(_form_id(game, title), "button", label, place, focusable=chosen)
            control.selected, control.click = title == current, self._play(game, title)
            ground = GOLD if control.selected else WHITE if ui.hovered(control.id) else FIELD
            ui.fill(place, ground, 5)
            if control.selected:
                ui.outline(place, INK, 5)
            ui.text(title, place.inset(-1, 0), INK, 12, "centre", bold=True)
            ui.ring(ui.add(control))

    def _draw_star(self, ui: Surface, game: Game, box: Rect, *, chosen: bool) -> None:
        label = _("{game} is a favourite", game=game.title)
        control = Control(f"star {game.name}", "checkbox", label, box.inset(-5), parent="games")
        control.selected = game.key in self._shelves.favourites
        ui.add(control).click = partial(self._favour, game)
        if control.selected:
            ink = INK if chosen else _STAR
        else:
            ink = INK if ui.hovered(control.id) else SOFT_INK if chosen else LINE
        self._star(ui, box.middle(18, 18).moved(2, 0), ink, filled=control.selected)

    def _about_height(self, ui: Surface, width: float) -> float:
        """The same for every game, so that the tiles keep their places."""
        are_short = all(ui.fits(summary, width, 14) for summary in self._summaries)
        return 58 if are_short and width > 700 else 80

    def _describe(self, ui: Surface, game: Game, box: Rect) -> None:
        totals = self._shelves.totals(game)
        record = _("You have won {won:,} of {played:,}.", won=totals.own_wins, played=totals.played)
        record = record if totals.played else _("You have not played it yet.")
        head, summary = box.cut_top(20)
        place, head = head.cut_right(ui.width(record, 14) + 2, 12)
        ui.text(record, place, SOFT_INK, 14, "right")
        place, head = head.cut_left(min(head.w, ui.width(game.title, bold=True) + 2), 10)
        ui.text(game.title, place, INK, bold=True)
        if ui.fits(others := browsing.other_names(game), head.w, 14):
            ui.text(others, head, SOFT_INK, 14)
        summary, odds = summary.cut_top(summary.h / 2)
        ui.label(game.summary, summary, INK, 14)
        ui.label(self._odds(ui, game), odds, SOFT_INK, 14)

    def _odds(self, ui: Surface, game: Game) -> str:
        for title in game.forms:
            if ui.hovered(_form_id(game, title)) or ui.focus == _form_id(game, title):
                return forms.explained(game, title)
        if self._shelves.form(game):
            return forms.compared(game)
        return self._shelves.odds(game)


def _form_id(game: Game, title: str) -> str:
    return f"form {game.name} {list(game.forms).index(title)}"
