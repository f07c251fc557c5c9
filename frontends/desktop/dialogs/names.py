"""Dialogs that ask for a name or a number: players, saves and deals."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from kibitz.core.history import players
from kibitz.core.play import shuffle
from kibitz.frontends.desktop.dialogs.dialog import Buttons, Dialog, Message
from kibitz.frontends.desktop.dialogs.history import title, when
from kibitz.frontends.desktop.ui.shapes import SOFT_INK, Rect
from kibitz.frontends.desktop.ui.surface import Surface
from kibitz.frontends.desktop.ui.textbox import TextBox
from kibitz.frontends.desktop.ui.widgets import Listing

if TYPE_CHECKING:
    from kibitz.frontends.desktop.app import App


class Players(Dialog):
    title, size, first = "New Player", (440, 420), "Name"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._names = sorted(app.controller.history.house.names.values(), key=players.key)
        self._name = TextBox("Name", app.host, hint="Your name")
        self._list = Listing("Player", [("Known players", 1, "left")], -1)
        self._sign_in = self.closing(lambda: app.dealer.sign_in(self._name.text))

    def body(self, ui: Surface, box: Rect) -> None:
        box = ui.paragraph(
            "Each player has their own preferences, saves and statistics.", box, SOFT_INK
        )
        place, box = box.cut_top(8)[1].cut_top(34, 10)
        self._name.draw(ui, place)
        rows = [[name] for name in self._names]
        self._list.draw(
            ui,
            box,
            rows,
            choose=lambda row: self._name.set(self._names[row]),
            enter=lambda row: self._sign_in(),
        )

    def buttons(self) -> Buttons:
        return {"Sign In": self._sign_in, "Cancel": self.close}


class DealNumber(Dialog):
    title, size, first = "Deal Number", (440, 220), "Number"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        play = app.controller.table.play if app.controller.table else None
        self._number = TextBox(
            "Number", app.host, play.opening.get("number", "") if play and play.solo else ""
        )

    def body(self, ui: Surface, box: Rect) -> None:
        text = (
            "A number of up to 20 digits gives the same cards to everyone, so you can swap deals."
        )
        self._number.draw(ui, ui.paragraph(text, box, SOFT_INK).moved(0, 10).cut_top(34)[0])

    def buttons(self) -> Buttons:
        deal = self.closing(lambda: self.app.dealer.new(shuffle.deal_number(self._number.text)))
        return {"Deal": deal, "Cancel": self.close}


class _Saves(Dialog):
    size = (560, 420)

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.list = Listing(
            "Saves", [("Name", 5, "left"), ("Game", 4, "left"), ("Saved", 4, "right")]
        )

    @property
    def saves(self) -> list[dict[str, Any]]:
        return self.app.controller.history.saves(self.app.controller.player)

    @property
    def rows(self) -> list[list[str]]:
        return [
            [save["name"], title(self.app, save["game"]), when(save["at"])] for save in self.saves
        ]


class Save(_Saves):
    title, first = "Save Game", "Name"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._name, self.list.chosen = TextBox("Name", app.host, hint="A name for this save"), -1

    def body(self, ui: Surface, box: Rect) -> None:
        place, box = box.cut_top(34, 10)
        self._name.draw(ui, place)
        self.list.draw(
            ui,
            box,
            self.rows,
            choose=lambda row: self._name.set(self.saves[row]["name"]),
            empty="Nothing is saved yet.",
        )

    def buttons(self) -> Buttons:
        return {"Save": self._ask, "Cancel": self.close}

    def _ask(self) -> None:
        name = self._name.text.strip()
        if any(players.key(save["name"]) == players.key(name) for save in self.saves):
            question = f"There is a save called “{name}” already."
            self.app.open(Message(self.app, "Replace it?", question, self.closing(self._save)))
        else:
            self.closing(self._save)()

    def _save(self) -> None:
        self.app.controller.save(self._name.text)
        self.app.notice.say(f"Saved as “{self._name.text.strip()}”.")


class Load(_Saves):
    title, first = "Load Game", "Saves"

    def body(self, ui: Surface, box: Rect) -> None:
        self.list.draw(
            ui, box, self.rows, enter=lambda row: self._load(), empty="Nothing is saved."
        )

    def buttons(self) -> Buttons:
        any_left = self.saves
        return {
            "Load": self._load if any_left else None,
            "Delete": self._delete if any_left else None,
            "Cancel": self.close,
        }

    def _load(self) -> None:
        self.app.controller.load(self.saves[self.list.chosen]["name"])
        self.app.stop_watching()
        self.close()

    def _delete(self) -> None:
        name = self.saves[self.list.chosen]["name"]
        question = f"“{name}” leaves this list. The game itself stays in the history."
        self.app.open(
            Message(
                self.app,
                "Delete this save?",
                question,
                lambda: self.app.controller.delete_save(name),
            )
        )
