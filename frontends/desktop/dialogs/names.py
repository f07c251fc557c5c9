"""Dialogs that ask for a name or a number: saves and deals."""

from collections.abc import Callable, Sequence

from kibitz.core.control.controller import Controller
from kibitz.core.errors import KibitzError
from kibitz.core.game import Game
from kibitz.core.history.players import Save
from kibitz.core.log import names
from kibitz.core.play import shuffle
from kibitz.core.text import _, pgettext
from kibitz.frontends import browsing, wording
from kibitz.frontends.desktop.dialogs.dialog import Dialog, Question
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.colours import SOFT_INK
from kibitz.frontends.desktop.ui.columns import Column
from kibitz.frontends.desktop.ui.listing import Listing
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Surface
from kibitz.frontends.desktop.ui.textbox import TextBox
from kibitz.frontends.desktop.ui.widgets import Field, Item


class DealNumber(Dialog):
    title, size, first = _("Deal Number"), (440, 170), "number"
    text = _("A number of up to 20 digits gives the same cards to everyone, so you can swap deals.")

    def __init__(
        self, game: Game, number: str | None, deal: Callable[[shuffle.DealNumber], object]
    ) -> None:
        self._number = TextBox("number", _("Number"), number or "")
        self._deal = self.closing(lambda: deal(shuffle.deal_number(self._number.text)))
        self._microsoft_deals = game.microsoft_deals
        if game.microsoft_deals:
            self.size = (440, 260)

    def body(self, ui: Surface, box: Rect) -> None:
        place, box = box.cut_top(10)[1].cut_top(34, 10)
        self._number.draw(ui, place)
        if self._microsoft_deals:
            self._offer_microsofts(ui, box)

    def _offer_microsofts(self, ui: Surface, box: Rect) -> None:
        """The choice only rewrites the number, so the box always shows what will be dealt."""
        try:
            typed = shuffle.deal_number(self._number.text)
        except KibitzError:
            return
        plain = shuffle.unprefixed(typed)
        if plain <= shuffle.LAST_MICROSOFT:
            ui.paragraph(_("This is Microsoft's deal of that number too."), box, SOFT_INK)
        elif plain <= shuffle.LAST_PREFIXED:
            box = ui.paragraph(_("Two different deals have this number."), box, SOFT_INK)
            choices = {
                str(plain): _("Kibitz's deal"),
                str(shuffle.microsofts(plain)): _("Microsoft's deal"),
            }
            field = Field("whose", _("Whose deal"), str(typed), self._number.set)
            widgets.chips(ui, field, box.moved(0, 8), choices)

    def buttons(self) -> Sequence[Item]:
        return self.or_cancel(Item("ok", pgettext("verb", "Deal"), self._deal))


class _Saves(Dialog):
    size = (560, 420)

    def __init__(self, controller: Controller) -> None:
        self.controller = controller
        saved = browsing.installed(controller.registry, (save.game for save in self.saves))
        self._titles = {name: game.title for name, game in saved.items()}
        columns = [Column(_("Name"), 5), Column(_("Game"), 4), Column(_("Saved"), 4, "right")]
        self.list = Listing("saves", _("Saves"), columns)

    @property
    def saves(self) -> list[Save]:
        return self.controller.history.saves(self.controller.player)

    def body(self, ui: Surface, box: Rect) -> None:
        rows = [
            [save.name, self._titles.get(save.game, save.game), wording.when(save.at)]
            for save in self.saves
        ]
        self.list.draw(ui, box, rows)


class SaveGame(_Saves):
    title, first = _("Save Game"), "name"

    def __init__(self, controller: Controller, say: Callable[[str], object]) -> None:
        super().__init__(controller)
        self._name, self._say = TextBox("name", _("Name"), hint=_("A name for this save")), say
        self.list.chosen, self.list.empty = -1, _("Nothing is saved yet.")
        self.list.choose = lambda row: self._name.set(self.saves[row].name)

    def body(self, ui: Surface, box: Rect) -> None:
        place, box = box.cut_top(34, 10)
        self._name.draw(ui, place)
        super().body(ui, box)

    def buttons(self) -> Sequence[Item]:
        return self.or_cancel(Item("ok", _("Save"), self._ask))

    def _ask(self) -> None:
        name = self._name.text.strip()

        def save() -> None:
            self.controller.save(name)
            self._say(_("Saved as “{name}”.", name=name))
            self.close()

        if any(names.key(known.name) == names.key(name) for known in self.saves):
            text = _("There is a save called “{name}” already.", name=name)
            self.stack.open(Question(_("Replace it?"), text, save))
        else:
            save()


class LoadGame(_Saves):
    title, first = _("Load Game"), "saves"

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.list.empty = _("Nothing is saved.")
        self.list.enter = self.closing(lambda: controller.load(self.saves[self.list.chosen].name))

    def buttons(self) -> Sequence[Item]:
        load, delete = (self.list.enter, self._delete) if self.saves else (None, None)
        return self.or_cancel(Item("ok", _("Load"), load), Item("delete", _("Delete"), delete))

    def _delete(self) -> None:
        name = self.saves[self.list.chosen].name
        text = _("“{name}” leaves this list. The game itself stays in the history.", name=name)
        question = Question(_("Delete this save?"), text, lambda: self.controller.delete_save(name))
        self.stack.open(question)
