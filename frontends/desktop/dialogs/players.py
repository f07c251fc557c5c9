"""Who plays: signing in, and switching, renaming and retiring players."""

from collections.abc import Callable, Sequence

from kibitz.core.control.controller import Controller
from kibitz.core.language import formats
from kibitz.core.log.names import GUEST, key
from kibitz.core.text import _, pgettext
from kibitz.frontends.desktop.dialogs.dialog import Dialog
from kibitz.frontends.desktop.dialogs.kinds import player_choices
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.columns import Column
from kibitz.frontends.desktop.ui.listing import Listing
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Surface
from kibitz.frontends.desktop.ui.textbox import TextBox
from kibitz.frontends.desktop.ui.widgets import ROW, Field, Item

_COLUMNS = [
    Column(_("Player"), 9),
    Column("", 5),
    Column(pgettext("number of games", "Played"), 3, "right"),
    Column(pgettext("number of games", "Won"), 3, "right"),
]


class SignIn(Dialog):
    title, size, first = _("New Player"), (440, 380), "name"
    text = _("Each player has their own preferences, saves and statistics.")

    def __init__(self, controller: Controller) -> None:
        players = controller.history.players
        self._names = list(player_choices(players, set(players.names) - players.retired).values())
        self._name = TextBox("name", _("Name"), hint=_("Your name"))
        self._list = Listing("players", _("Known players"), [Column(_("Known players"))], -1)
        self._list.choose = lambda row: self._name.set(self._names[row])
        self._list.enter = self.closing(lambda: controller.hand_over(self._name.text))

    def body(self, ui: Surface, box: Rect) -> None:
        place, box = box.cut_top(8)[1].cut_top(34, 10)
        self._name.draw(ui, place)
        self._list.draw(ui, box, [[name] for name in self._names])

    def buttons(self) -> Sequence[Item]:
        return self.or_cancel(Item("ok", _("Sign In"), self._list.enter))


class Players(Dialog):
    """It opens at whoever played last before this player, so that Enter switches back."""

    title, size, first = _("Players"), (600, 440), "players"

    def __init__(self, controller: Controller) -> None:
        self._controller, self._with_retired = controller, False
        self._list = Listing("players", _("Players"), _COLUMNS)
        self._list.enter, self._list.choose = self.closing(self._switch), lambda row: self._say("")
        history, me = controller.history, key(controller.player)
        # Guest would start afresh, so nobody gets there by a hasty key.
        others = set(history.players.names) - history.players.retired - {me, key(GUEST)}
        last = {player: game.last if (game := history.latest(player)) else 0 for player in others}
        self._list_them(max(sorted(last), key=last.__getitem__, default=me))

    def body(self, ui: Surface, box: Rect) -> None:
        line, above = box.cut_bottom(ROW, 6)
        rows = [self._row(player) for player in self._listed]
        self._list.draw(ui, above if self._players.retired else box, rows)
        if self._players.retired:
            label = _("Show retired players")
            widgets.toggle(
                ui, Field("retired", label, self._with_retired, self._show_retired), line
            )

    def buttons(self) -> Sequence[Item]:
        named = self._chosen != key(GUEST)
        retire = Item("retire", _("Retire"), self._retire if named and not self._is_me else None)
        if self._chosen in self._players.retired:
            retire = Item("retire", _("Bring Back"), self._bring_back)
        return [
            Item(
                "ok",
                pgettext("to another player", "Switch"),
                None if self._is_me else self._list.enter,
            ),
            Item("new", _("New Player…"), self.closing(self._new_player)),
            Item("rename", _("Rename…"), self._rename if named else None),
            retire,
            *super().buttons(),
        ]

    @property
    def _chosen(self) -> str:
        return self._listed[self._list.chosen]

    @property
    def _name(self) -> str:
        """Another program may have changed it since the list was made."""
        return self._controller.history.players.names[self._chosen]

    @property
    def _is_me(self) -> bool:
        return self._chosen == key(self._controller.player)

    def _list_them(self, chosen: str) -> None:
        self._players = players = self._controller.history.players
        hidden = set() if self._with_retired else players.retired - {key(self._controller.player)}
        self._listed = list(player_choices(players, set(players.names) - hidden))
        row = self._listed.index(chosen) if chosen in self._listed else self._list.chosen
        self._list.chosen = min(row, len(self._listed) - 1)
        self._list.scroll.offset = max(0, self._list.chosen - 5) * ROW

    def _row(self, player: str) -> list[str]:
        states = {key(GUEST): _("For visitors")} | dict.fromkeys(
            self._players.retired, _("Retired")
        )
        states[key(self._controller.player)] = _("Playing now")
        totals = self._players.overall(player)
        figures = map(formats.number, (totals.played, totals.own_wins))
        return [self._players.names[player], states.get(player, ""), *figures]

    def _say(self, text: str) -> None:
        self.note, self.error = text, ""

    def _show_retired(self, on: bool) -> None:
        self._with_retired = on
        self._list_them(self._chosen)

    def _switch(self) -> None:
        if not self._is_me:
            self._controller.hand_over(self._name)

    def _new_player(self) -> None:
        self.stack.open(SignIn(self._controller))

    def _rename(self) -> None:
        self.stack.open(_Rename(self._name, self._rename_to))

    def _rename_to(self, new_name: str) -> None:
        controller = self._controller
        controller.profile.rename(self._name, new_name)
        self._list_them(self._chosen)
        self._say("")
        if self._is_me and controller.table:
            controller.table.seat(self._name)

    def _retire(self) -> None:
        self._controller.profile.retire(self._name)
        self._say(_("{name} has retired. Their games and best times stay.", name=self._name))
        self._list_them(self._chosen)

    def _bring_back(self) -> None:
        self._controller.profile.retire(self._name, retired=False)
        self._say(_("{name} is back.", name=self._name))
        self._list_them(self._chosen)


class _Rename(Dialog):
    title, size, first = _("Rename Player"), (440, 176), "name"
    text = _("Games, saves, statistics and best times all go with the player to the new name.")

    def __init__(self, name: str, rename: Callable[[str], object]) -> None:
        self._name = TextBox("name", _("New name"), name)
        self._rename = self.closing(lambda: rename(self._name.text))

    def body(self, ui: Surface, box: Rect) -> None:
        self._name.draw(ui, box.cut_bottom(38)[0].cut_top(34)[0])

    def buttons(self) -> Sequence[Item]:
        return self.or_cancel(Item("ok", _("Rename"), self._rename))
