"""One dialog for every option. A game's page is generated from what its plugin declares."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec import Struct

from kibitz.core.cards import Card
from kibitz.core.control.controller import Controller
from kibitz.core.errors import KibitzError
from kibitz.core.options import Choice, Opponent, Option, Options, Scope, Toggle
from kibitz.core.play import preferences
from kibitz.core.text import _, pgettext
from kibitz.frontends.desktop import language, settings
from kibitz.frontends.desktop.dialogs.dialog import Dialog, Dialogs, Question
from kibitz.frontends.desktop.media import art
from kibitz.frontends.desktop.media.art.letters import court_letters
from kibitz.frontends.desktop.media.assets import Assets
from kibitz.frontends.desktop.media.textures import CardTextures
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.colours import ACCENT, GOLD, INK, SOFT_INK, WHITE, colour, faded
from kibitz.frontends.desktop.ui.lettering import ENGLISH_LETTERS
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Scroll, Surface
from kibitz.frontends.desktop.ui.textbox import TextBox
from kibitz.frontends.desktop.ui.widgets import ROW, Field, Item

_LABELS, _MANY = 150, 8
_LOCKED = _("Greyed settings are locked until this game ends or you quit it.")
_CUSTOM = pgettext("colour", "Custom")
_SAMPLES = ("AS", "7C", "TD", "JC", "QH", "KS")


def configure(controller: Controller, dialogs: Dialogs, values: Options) -> None:
    """Sets options of the game on the table, and offers a new deal if some of them need one."""
    table = controller.on_table
    controller.set_options(table.game, values)
    if not table.play.ended and table.play.fixed_otherwise(values):
        deal = partial(controller.new_deal, table.game, or_any=False)
        question = Question(_("Deal now?"), _("The change takes effect at the next deal."), deal)
        question.yes, question.no, question.first = _("Deal Now"), _("Later"), "yes"
        dialogs.open(question)


def _as_offered(option: Option) -> Option | None:
    """The court letters are offered where the language has its own, and are then named."""
    if option.name != "court_letters":
        return option
    if court_letters() == ENGLISH_LETTERS:
        return None
    letters = " ".join(court_letters())
    return Toggle(option.name, _("Letters on the cards: {letters}", letters=letters))


class _Setting(Struct):
    """An option, as the dialog has it so far."""

    page: str
    option: Option
    saved: Any
    locked: bool = False
    box: TextBox | None = None
    value: Any = None

    def __post_init__(self) -> None:
        self.value = self.saved

    @property
    def field(self) -> Field:
        change = None if self.locked else partial(setattr, self, "value")
        return Field(f"{self.page} {self.option.name}", self.option.title, self.value, change)

    def text_box(self, label: str) -> TextBox:
        def typed(text: str) -> None:
            with suppress(ValueError):
                self.value = self.option.parse(text)

        if self.box is None:
            self.box = TextBox(f"{self.field.id} text", label, str(self.value), changed=typed)
        return self.box


class Preferences(Dialog):
    title, size, first = _("Preferences"), (740, 570), "page"
    least_height = 0

    def __init__(self, controller: Controller, assets: Assets) -> None:
        self._controller, self._assets, self._titles = controller, assets, settings.TITLES
        self._settings = []
        if table := controller.table:
            play, values = table.play, controller.profile.options(table.game)
            self._titles = {"game": table.game.title, **self._titles}
            under_way = not play.solo and play.touched and not play.ended
            unused = table.game.unused
            declared = [o for o in preferences.declared(table.game) if o.name not in unused]
            for option in sorted(declared, key=lambda option: option.scope is Scope.CHEAT):
                locked = under_way and option.scope is Scope.FIXED
                value = play.options[option.name] if locked else values[option.name]
                self._settings.append(_Setting("game", option, value, locked))
        # Not `assets.look`, in which high contrast overrules some.
        stored = preferences.resolve(settings.OPTIONS, controller.profile.preferred())
        for page, options in settings.PAGES.items():
            for option in filter(None, map(_as_offered, options)):
                self._settings.append(_Setting(page, option, stored[option.name]))
        self._page, self._scroll = next(iter(self._titles)), Scroll()
        self._packs: dict[str, str] = {}
        self._preview = CardTextures(partial(setattr, self, "error"))

    def buttons(self) -> Sequence[Item]:
        return self.or_cancel(Item("ok", _("OK"), self.closing(self._apply)))

    def asides(self) -> Sequence[str]:
        shown = [setting for setting in self._settings if setting.page == self._page]
        return [_LOCKED, *(setting.option.help for setting in shown)]

    def body(self, ui: Surface, box: Rect) -> None:
        page = Field("page", _("Page"), self._page, self._turn_to)
        box = box.cut_top(widgets.tabs(ui, page, box._replace(h=ROW + 4), self._titles), 8)[1]
        shown = [setting for setting in self._settings if setting.page == self._page]
        note = _LOCKED if any(setting.locked for setting in shown) else ""
        titles = [each.option.title for each in shown if not isinstance(each.option, Toggle)]
        self._labels = min(box.w * 0.4, max([_LABELS, *(ui.width(text) + 4 for text in titles)]))
        with ui.scrolled("options", box.inset(-6, 0), self._scroll) as area:
            rest = area.inset(6, 0).moved(0, 6)
            for setting in shown:
                row = rest._replace(h=self._row(ui, setting, rest._replace(h=ROW)))
                focused = ui.focus.removesuffix(" text") == setting.field.id
                if focused if ui.keyboard else row.overlap(box).holds(ui.pointer):
                    note = setting.option.help or note
                rest = rest.moved(0, row.h)
            self._scroll.height = rest.y - area.y
        self.aside = "" if self.error else note

    def _row(self, ui: Surface, setting: _Setting, row: Rect) -> float:
        """Draws an option, and gives its height."""
        if isinstance(setting.option, Toggle):
            return widgets.toggle(ui, setting.field, row) + 4
        label, box = row.cut_left(self._labels, 8)
        ui.label(
            setting.option.title, label.inset(0, -2), faded(INK, 0.45) if setting.locked else INK
        )
        return self._control(ui, setting, box) + 9

    def _control(self, ui: Surface, setting: _Setting, box: Rect) -> float:
        field = setting.field
        match option := setting.option:
            case Opponent():
                return self._opponents(ui, field, box, option)
            case settings.Back():
                return self._backs(ui, field, box, option)
            case settings.Pack():
                return self._pack(ui, field, box)
            case settings.Language():
                return widgets.chips(ui, field, box, language.choices())
            case settings.Paint():
                return self._swatches(ui, setting, box)
            case settings.Speed(low=low, high=high):
                dial, box = box._replace(h=50).cut_right(96, 8)
                number, box = box.cut_right(max(30, ui.width(option.label(low), bold=True)), 8)
                widgets.slider(ui, field, box._replace(h=ROW), range(low, high + 1))
                ui.text(option.label(field.value), number._replace(h=ROW), bold=True)
                widgets.gauge(ui, dial.moved(0, -4), (field.value - low) / (high - low))
                return 54
            case Choice(choices=choices) if len(choices) <= _MANY:
                return widgets.chips(ui, field, box, choices)
            case Choice(choices=choices):
                widgets.stepper(ui, field, box, choices)
            case _:
                text_box = setting.text_box(option.title)
                text_box.draw(ui, box._replace(w=min(220, box.w)), enabled=not setting.locked)
        return ROW

    def _opponents(self, ui: Surface, field: Field, box: Rect, option: Opponent) -> float:
        game, value = self._controller.on_table.game, field.value
        bots = {bot.name: bot for bot in self._controller.registry.bots(game.key)}
        faces, words = box.cut_left(min(box.w - 200, 48 * len(option.choices)), 6)
        # A few more than usual shrink to keep to one row.
        side = max(32, faces.w // len(option.choices) - 4)
        places = widgets.flow(faces, dict.fromkeys(option.choices, (side, side)), 4)
        for name, place in places.items():
            if name == value:
                ui.fill(place.inset(-3), ACCENT, 25)
            if name in bots and (face := bots[name].face):
                tint = WHITE if field.change or name == value else faded(WHITE, 0.35)
                self._assets.pictures.face(ui, face, place, tint=tint)
        widgets.gallery(ui, field, places, option.choices)
        ui.text(option.label(value), words._replace(h=14), INK, 14, bold=True)
        blurb = bots[value].blurb if value in bots else ""
        below = ui.paragraph(blurb, words.moved(0, 14), SOFT_INK, 12)
        return max(below.y, *(place.bottom for place in places.values())) - box.y

    def _backs(self, ui: Surface, field: Field, box: Rect, option: Choice) -> float:
        width = (box.w - 12) / len(option.choices) - 8
        sizes = dict.fromkeys(option.choices, (width, width * 1.4))
        places = widgets.flow(box.inset(10, 0).moved(0, 10), sizes, 8)
        self._felt(ui, box._replace(h=width * 1.4 + 20))
        for name, place in places.items():
            self._assets.pictures.back(ui, name, place)
            if name == field.value:
                ui.outline(place.inset(-4), GOLD, 7, 3)
        widgets.gallery(ui, field, places, option.choices)
        return width * 1.4 + 20

    def _pack(self, ui: Surface, field: Field, box: Rect) -> float:
        self._packs, preview = self._packs or art.packs(), self._preview
        widgets.stepper(ui, field, box, self._packs)
        strip = Rect(box.x, box.bottom + 6, box.w, 118)
        self._felt(ui, strip)
        preview.want(ui, field.value, "lattice", 70)
        samples = _SAMPLES[-int(strip.w // 78) :]
        row = strip.middle(len(samples) * 78 - 8, 98)
        for card in map(Card, samples):
            place, row = row.cut_left(70, 8)
            preview.draw(ui, card, place, WHITE if preview.ready else faded(WHITE, 0.5))
        if not preview.ready:
            ui.fill(strip.middle(ui.width(_("Drawing…")) + 60, 32), WHITE, 16)
            ui.text(_("Drawing…"), strip, align="centre")
        return strip.bottom - box.y

    def _swatches(self, ui: Surface, setting: _Setting, box: Rect) -> float:
        custom = setting.text_box(_("{option}, custom", option=setting.option.title))

        def choose(code: str) -> None:
            setting.value = code
            custom.set(code)

        places = widgets.flow(box, dict.fromkeys(settings.SWATCHES, (ROW, ROW)), 8)
        last, needed = list(places.values())[-1], ui.width(_CUSTOM, 14) + 146
        row = box._replace(y=last.y if last.right + needed <= box.right else last.bottom + 8)
        typed, row = row.cut_right(96, 6)
        sample, row = row.cut_right(ROW, 6)
        ui.text(_CUSTOM, row, SOFT_INK, 14, "right")
        ui.fill(sample, colour(setting.value), 6)
        for code, place in places.items():
            ui.fill(place, colour(code), 6)
            if code == setting.value:
                ui.outline(place.inset(-3), INK, 8, 2)
        widgets.gallery(ui, setting.field._replace(change=choose), places, settings.SWATCHES)
        custom.draw(ui, typed)
        return typed.bottom - box.y

    def _felt(self, ui: Surface, box: Rect) -> None:
        chosen = next(each.value for each in self._settings if each.field.id == "look colour")
        ui.fill(box, colour(chosen), 8)

    def _turn_to(self, page: str) -> None:
        self._page, self._scroll.offset = page, 0

    def _apply(self) -> None:
        for setting in self._settings:
            try:
                if setting.box:
                    setting.value = setting.option.parse(setting.box.text)
            except ValueError as wanted:
                self._turn_to(setting.page)
                unfit = _("{option} must be {wanted}.", option=setting.option.title, wanted=wanted)
                raise KibitzError(unfit) from None
        changed = [setting for setting in self._settings if setting.value != setting.saved]
        of_the_window = {s.option.name: s.value for s in changed if s.page != "game"}
        self._controller.profile.prefer(of_the_window)
        if of_the_game := {s.option.name: s.value for s in changed if s.page == "game"}:
            configure(self._controller, self.stack, of_the_game)
