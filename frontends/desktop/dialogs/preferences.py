"""One dialog for every option. A game's page is generated from what its plugin declares."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from kibitz.core.cards import Card
from kibitz.core.errors import KibitzError
from kibitz.core.options import Choice, Opponent, Option, Scope, Toggle
from kibitz.core.play import preferences
from kibitz.frontends.desktop import settings
from kibitz.frontends.desktop.dialogs.dialog import Buttons, Dialog
from kibitz.frontends.desktop.media import art
from kibitz.frontends.desktop.media.textures import CardTextures
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.shapes import (
    ACCENT,
    GOLD,
    INK,
    SOFT_INK,
    WHITE,
    Rect,
    colour,
    faded,
)
from kibitz.frontends.desktop.ui.surface import Scroll, Surface
from kibitz.frontends.desktop.ui.textbox import TextBox
from kibitz.frontends.desktop.ui.widgets import ROW, Change

if TYPE_CHECKING:
    from kibitz.frontends.desktop.app import App

_LABELS, _MANY = 150, 8


class Preferences(Dialog):
    title, size, first = "Preferences", (740, 570), "Page"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        table = app.controller.table
        self._game = table.game if table else None
        self._pages: dict[str, Sequence[Option]] = dict(settings.PAGES)
        # By identity, as a game may give an option the name of one of ours.
        self._values = {id(o): app.look[o.name] for o in settings.OPTIONS}
        self._locked: list[Option] = []
        if table:
            own, options = preferences.declared(table.game), app.controller.options(table.game)
            self._pages = {
                table.game.title: sorted(own, key=lambda o: o.scope is Scope.CHEAT),
                **self._pages,
            }
            if not table.play.solo and table.play.touched and not table.play.ended:
                self._locked = [option for option in own if option.scope is Scope.FIXED]
                options |= {option.name: table.play.options[option.name] for option in self._locked}
            self._values |= {id(option): options[option.name] for option in own}
        self._first = dict(self._values)
        self._page, self._scroll = next(iter(self._pages)), Scroll()
        self._boxes: dict[int, TextBox] = {}
        self._packs: dict[str, str] = {}
        self._preview = CardTextures(self._complain)

    def buttons(self) -> Buttons:
        return {"OK": self.closing(self._apply), "Cancel": self.close}

    def body(self, ui: Surface, box: Rect) -> None:
        tabs, box = box.cut_top(ROW + 4, 8)
        widgets.tabs(ui, "Page", tabs, list(self._pages), self._page, self._turn_to)
        options = self._pages[self._page]
        locked = any(option in self._locked for option in options)
        note = "Greyed settings are locked until this game ends or you quit it." * locked
        with ui.scrolled("Options", box.inset(-6, 0), self._scroll) as area:
            rest = area.inset(6, 0).moved(0, 6)
            for option in options:
                row = rest._replace(h=self._row(ui, option, rest._replace(h=ROW)))
                if option.title == ui.focus if ui.keyboard else row.overlap(box).holds(ui.pointer):
                    note = option.help or note
                rest = rest.moved(0, row.h)
            self._scroll.height = rest.y - area.y
        if not self.error:
            ui.paragraph(note, Rect(box.x, box.bottom + 12, box.w - 200, 34), SOFT_INK, 13)

    def _row(self, ui: Surface, option: Option, row: Rect) -> float:
        """Draws an option, and gives its height."""
        value = self._values[id(option)]
        change = None if option in self._locked else partial(self._values.__setitem__, id(option))
        if isinstance(option, Toggle):
            widgets.toggle(ui, option.title, row, value, change)
            return ROW + 4
        label, box = row.cut_left(_LABELS, 8)
        ui.text(option.title, label, INK if change else faded(INK, 0.45))
        return self._control(ui, option, box, value, change) + 9

    def _control(self, ui: Surface, option: Option, box: Rect, value: Any, change: Change) -> float:
        name = option.title
        match option:
            case Opponent():
                return self._opponents(ui, option, box, value, change)
            case settings.Back():
                return self._backs(ui, option, box, value, change)
            case settings.Pack():
                return self._pack(ui, name, box, value, change)
            case settings.Paint():
                return self._swatches(ui, option, box, value)
            case settings.Speed(low=low, high=high) if change:
                dial, box = box._replace(h=50).cut_right(96, 8)
                number, box = box.cut_right(30, 8)
                widgets.slider(ui, name, box._replace(h=ROW), range(low, high + 1), value, change)
                ui.text(option.label(value), number._replace(h=ROW), bold=True)
                widgets.gauge(ui, dial.moved(0, -4), (value - low) / (high - low))
                return 54
            case Choice(choices=choices) if len(choices) <= _MANY:
                return widgets.chips(ui, name, box, choices, value, change)
            case Choice(choices=choices):
                widgets.stepper(ui, name, box, choices, value, change)
            case _:
                self._box(option, name).draw(ui, box._replace(w=220), enabled=bool(change))
        return ROW

    def _box(self, option: Option, name: str) -> TextBox:
        def typed(text: str) -> None:
            with suppress(ValueError):
                self._values[id(option)] = option.parse(text)

        if id(option) not in self._boxes:
            self._boxes[id(option)] = TextBox(
                name, self.app.host, str(self._values[id(option)]), changed=typed
            )
        return self._boxes[id(option)]

    def _opponents(
        self, ui: Surface, option: Opponent, box: Rect, value: str, change: Change
    ) -> float:
        bots = {
            bot.name: bot
            for bot in self.app.controller.registry.bots(self._game.name if self._game else "")
        }
        faces, words = box.cut_left(min(box.w - 200, 48 * len(option.choices)), 6)
        places = widgets.flow(faces, dict.fromkeys(option.choices, (44, 44)), 4)
        for name, place in places.items():
            if name == value:
                ui.fill(place.inset(-3), ACCENT, 25)
            if name in bots and (face := bots[name].face):
                self.app.album.face(
                    ui, face, place, tint=WHITE if change or name == value else faded(WHITE, 0.35)
                )
        widgets.gallery(ui, option.title, places, option.choices, value, change)
        ui.text(option.label(value), words._replace(h=14), INK, 14, bold=True)
        bottom = ui.paragraph(
            bots[value].blurb if value in bots else "", words.moved(0, 14), SOFT_INK, 12
        ).y
        return max(bottom, *(place.bottom for place in places.values())) - box.y

    def _backs(self, ui: Surface, option: Choice, box: Rect, value: str, change: Change) -> float:
        width = (box.w - 12) / len(option.choices) - 8
        places = widgets.flow(
            box.inset(10, 0).moved(0, 10), dict.fromkeys(option.choices, (width, width * 1.4)), 8
        )
        self._felt(ui, box._replace(h=width * 1.4 + 20))
        for name, place in places.items():
            self.app.album.back(ui, name, place)
            if name == value:
                ui.outline(place.inset(-4), GOLD, 7, 3)
        widgets.gallery(ui, option.title, places, option.choices, value, change)
        return width * 1.4 + 20

    def _pack(self, ui: Surface, name: str, box: Rect, value: str, change: Change) -> float:
        self._packs = self._packs or art.packs()
        widgets.stepper(ui, name, box, self._packs, value, change)
        strip = Rect(box.x, box.bottom + 6, box.w, 118)
        self._felt(ui, strip)
        self._preview.want(ui, value, "lattice", 70)
        cards = ["AS", "7C", "TD", "JC", "QH", "KS"]
        row = strip.middle(len(cards) * 78 - 8, 98)
        for text in cards:
            place, row = row.cut_left(70, 8)
            self._preview.draw(
                ui, Card(text), place, WHITE if self._preview.ready else faded(WHITE, 0.5)
            )
        if not self._preview.ready:
            ui.fill(strip.middle(130, 32), WHITE, 16)
            ui.text("Drawing…", strip, align="centre")
        return strip.bottom - box.y

    def _swatches(self, ui: Surface, option: Option, box: Rect, value: str) -> float:
        custom = self._box(option, f"Custom {option.title.lower()}")

        def choose(code: str) -> None:
            self._values[id(option)] = code
            custom.set(code)

        places = widgets.flow(box, dict.fromkeys(settings.SWATCHES, (ROW, ROW)), 8)
        field, _ = box.cut_right(96)
        sample = Rect(field.x - ROW - 6, box.y, ROW, ROW)
        ui.text("Custom", sample.moved(-76, 0)._replace(w=70), SOFT_INK, 14, "right")
        for code, place in [*places.items(), (value, sample)]:
            ui.fill(place, colour(code), 6)
            if code == value and place is not sample:
                ui.outline(place.inset(-3), INK, 8, 2)
        widgets.gallery(ui, option.title, places, settings.SWATCHES, value, choose)
        custom.draw(ui, field)
        return ROW

    def _felt(self, ui: Surface, box: Rect) -> None:
        chosen = next(self._values[id(o)] for o in settings.OPTIONS if o.name == "colour")
        ui.fill(box, colour(chosen), 8)

    def _turn_to(self, page: str) -> None:
        self._page, self._scroll.offset = page, 0

    def _complain(self, problem: str) -> None:
        self.error = problem

    def _apply(self) -> None:
        changes: dict[bool, dict[str, Any]] = {True: {}, False: {}}
        for page, options in self._pages.items():
            for option in options:
                value, box = self._values[id(option)], self._boxes.get(id(option))
                try:
                    value = option.parse(box.text) if box else value
                except ValueError as wanted:
                    self._turn_to(page)
                    raise KibitzError(f"{option.title} must be {wanted}.") from None
                if value != self._first[id(option)]:
                    changes[page in settings.PAGES][option.name] = value
        self.app.controller.prefer(changes[True])
        if self._game and changes[False]:
            self.app.dealer.configure(self._game, changes[False])
