"""The calendar of the Deal of the Day: a month, and beside it all about the chosen day."""

from collections.abc import Callable, Sequence
from datetime import timedelta

from kibitz.core.ai import days
from kibitz.core.ai.days import Pick
from kibitz.core.control import ticks
from kibitz.core.control.controller import Controller
from kibitz.core.control.daily import Daily
from kibitz.core.errors import KibitzError
from kibitz.core.log.events import Flag
from kibitz.core.log.names import GUEST, key
from kibitz.core.text import _
from kibitz.frontends import day_words
from kibitz.frontends.desktop.dialogs import month
from kibitz.frontends.desktop.dialogs.dialog import Dialog
from kibitz.frontends.desktop.media.assets import Assets
from kibitz.frontends.desktop.ui.colours import ACCENT, FIELD, INK, LINE, RED, SOFT_INK, WHITE
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Control, Scroll, Surface
from kibitz.frontends.desktop.ui.tiles import tiles
from kibitz.frontends.desktop.ui.widgets import Item

_ROW, _LEAST_MONTH = 45, 340


def _is_upright(ui: Surface) -> bool:
    """Whether the month goes above the rest, and not beside it."""
    return ui.box.w < 1000 <= ui.box.h or ui.box.w < 740


class Calendar(Dialog):
    title, first = _("Deal of the Day"), month.ID
    least_height = 400.0

    def __init__(
        self, controller: Controller, deals: Daily, assets: Assets, deal: Callable[[int], object]
    ) -> None:
        self._deals, self._deal, self._players = deals, deal, controller.history.players
        self._take_up = controller.take_up
        self._month = month.Month(deals, assets, days.today(), self._look, self._play)
        self._results, self._scroll = deals.results(), Scroll()
        self._own = self._results[deals.player]
        self._count_streaks()
        self.aside = _("♦ Easy    ♦♦ Medium    ♦♦♦ Hard") if deals.has_solver else ""
        self._plays_when_found = self._copied = self._failed = False

    def opened(self) -> None:
        self._look()

    def close(self) -> None:
        self._deals.stop()
        super().close()

    def buttons(self) -> Sequence[Item]:
        result, title = self._result, _("Play")
        if result and result.unfinished:
            title = _("Go On") if result.tries else title
        elif result and result.tries:
            title = _("Play Again") if result.win else _("Try Again")
        return [
            Item("play", title, None if self._plays_when_found else self._play),
            Item("copy", _("Copy for a Friend"), self._copy if self._line else None, keys="Ctrl+C"),
            *super().buttons(),
        ]

    def key(self, key: str) -> None:
        if key in ("PageUp", "PageDown"):
            self._month.key(key)
        else:
            super().key(key)

    # The chosen day

    @property
    def _result(self) -> ticks.Result | None:
        return self._own.get(self._month.chosen)

    @property
    def _pick(self) -> Pick | None:
        day = self._month.chosen
        return days.unproved(day) if self._failed else self._deals.pick(day)

    @property
    def _line(self) -> str:
        """To send to a friend, once the deal's number is known."""
        result, pick = self._result, self._pick
        number = (result.win or result.latest).number if result else pick and pick.number
        if not number:
            return ""
        day = self._month.chosen
        return day_words.to_send(self._deals, day, number, result, ticks.run_up_to(self._own, day))

    def _look(self) -> None:
        """At a day that has just been chosen."""

        def found() -> None:
            if self._plays_when_found and self in self.stack:
                self._play()

        def failed(why: KibitzError) -> None:
            self.error, self._failed, self._plays_when_found = str(why), True, False

        self._deals.stop()
        self._plays_when_found = self._copied = self._failed = False
        self.error = ""
        if not self._pick:
            self._deals.search(self._month.chosen, found, failed)

    def _play(self) -> None:
        result, pick = self._result, self._pick
        self._plays_when_found = False
        if result and result.unfinished:
            self._take_up(result.unfinished)
        elif pick:
            self._deal(pick.number)
        else:
            self._plays_when_found = True
            return
        self.close()

    def _copy(self) -> None:
        self.stack.ui.clipboard.set_clipboard_text(self._line)
        self._copied = True

    def _count_streaks(self) -> None:
        self._best, now = ticks.best_streak(self._own), days.now()
        self._streaks = {who: ticks.streak(own, now) for who, own in self._results.items()}

    # Drawing

    def draw(self, ui: Surface) -> None:
        if (today := days.today()) != self._month.today:
            self._month.today = today
            self._month.go_to(self._month.chosen)
            self._count_streaks()
        self.size = (640, 1160) if _is_upright(ui) else (960, 660)
        super().draw(ui)

    def beside_title(self, ui: Surface, box: Rect) -> None:
        ui.label(day_words.form(self._deals), box.inset(0, -4), SOFT_INK, 16, "right")

    def body(self, ui: Surface, box: Rect) -> None:
        whole = box
        if _is_upright(ui):
            grid, box = box.cut_top(box.h * 0.56 if ui.box.h >= 1000 else _LEAST_MONTH, 12)
        else:
            grid, box = box.cut_left(box.w * (0.56 if box.w > 800 else 0.5), 16)
        self._month.draw(ui, grid, self._own)
        figures, box = box.cut_top(66, 10)
        tiles(ui, figures, self._figures())
        box = self._draw_line(ui, self._draw_day(ui, box))
        self._draw_family(ui, box)
        if box.h < _ROW + 7:
            self.least_height = whole.h - box.h + _ROW + 8
            ui.again()

    def _figures(self) -> dict[str, str]:
        shown = days.of_month(self._month.chosen)
        won = sum(bool(self._own[day].win) for day in shown if day in self._own)
        return {
            _("Days in a row"): str(self._streaks[self._deals.player]),
            _("Best streak"): str(self._best),
            day_words.month_name(shown[0]): _("{won} of {days}", won=won, days=len(shown)),
        }

    def _draw_day(self, ui: Surface, box: Rect) -> Rect:
        """Gives the room below."""
        day, pick = self._month.chosen, self._pick
        head, box = box.cut_top(28)
        if day == self._month.today:
            place, head = head.cut_right(ui.width(_("Today"), bold=True), 8)
            ui.text(_("Today"), place, RED, bold=True)
        ui.text(day_words.long_date(day), head, INK, 19, bold=True)
        if self._failed:
            about = _("The solver failed, so this deal comes with no promise.")
        elif pick:
            about = day_words.promise(self._deals, pick.grade)
        else:
            about = _("Looking for a deal that can be won…")
        box = ui.paragraph(about, box, INK, 14)
        return ui.paragraph(self._stakes(), box, SOFT_INK, 14).cut_top(10)[1]

    def _stakes(self) -> str:
        day, result = self._month.chosen, self._result
        if self._plays_when_found:
            return _("It will be dealt when it is found, which may take half a minute.")
        if result and result.win:
            return _("A new deal comes tomorrow.") if day == self._month.today else ""
        if result and result.barred:
            return _("A tick needs a win without the solver or a cheat.")
        if days.now() >= ticks.span(day)[1]:
            return _("Catch up on it for a tick.")
        if day != self._month.today:
            return _("It is still that day somewhere, so a win counts for your streak.")
        if ticks.run_up_to(self._own, day - timedelta(1)):
            return _("Win it today to keep your streak going.")
        if self._streaks[self._deals.player]:
            return _("Be quick, and yesterday’s deal can still save your streak.")
        return _("Win it today to start a streak.")

    def _draw_line(self, ui: Surface, box: Rect) -> Rect:
        """What a friend would get. Gives the room above."""
        lines = max(2, len(ui.wrap(self._line, box.w - 22, 13)))
        place, box = box.cut_bottom(13 * 1.4 * lines + 34, 10)
        ui.fill(place, FIELD, 8)
        head, text = place.inset(10, 6).cut_top(20)
        title = _("Copied. Paste it into a message.") if self._copied else _("For a friend")
        ui.text(title, head, ACCENT if self._copied else INK, 13, bold=True)
        ui.paragraph(self._line, text, SOFT_INK, 13)
        return box

    def _family(self) -> list[str]:
        """Winners come first, by tries, hints and time. Guest is listed only after playing."""
        day, players = self._month.chosen, self._players

        def rank(player: str) -> tuple[object, ...]:
            result = self._results.get(player, {}).get(day)
            if result and (win := result.win):
                pace = Flag.UNTIMED in win.flags, win.ms, win.moves
                return 0, not result.on_the_day, result.tries, result.hints, pace
            return 1 if result and result.tries else 2, player != self._deals.player

        absent = players.retired | ({key(GUEST)} - set(self._results))
        present = (set(players.names) - absent) | {self._deals.player}
        return sorted(present, key=lambda player: (rank(player), player))

    def _draw_family(self, ui: Surface, box: Rect) -> None:
        def scroll(key: str) -> bool:
            self._scroll.offset += {"Up": -_ROW, "Down": _ROW}.get(key, 0)
            return key in ("Up", "Down")

        family, inner = self._family(), box.inset(0, 4)
        ui.fill(box, WHITE, 8)
        control = Control("family", "list", _("Players"), box, key=scroll)
        control.focusable = self._scroll.height > inner.h
        ui.ring(ui.add(control))
        with ui.scrolled("family", inner, self._scroll) as area:
            self._scroll.height = len(family) * _ROW
            for player in family:
                row, area = area.cut_top(_ROW)
                self._draw_player(ui, row.cut_left(12)[1], player)
            if len(family) == 1:
                invitation = _("Add players, and see who wins the same deal first.")
                ui.fill(Rect(area.x + 12, area.y + 2, area.w - 12, 1), LINE)
                below = ui.paragraph(invitation, area.inset(12, 10), SOFT_INK, 13)
                self._scroll.height += below.y - area.y

    def _draw_player(self, ui: Surface, row: Rect, player: str) -> None:
        result = self._results.get(player, {}).get(self._month.chosen)
        name, streak = self._players.names.get(player, player), self._streaks.get(player, 0)
        told = " · ".join([day_words.outcome(result), *day_words.details(result)])
        ui.add(Control(f"player {player}", "row", name, row, parent="family", value=told))
        card, row = row.cut_left(26, 10)
        card = card.middle(26, 36)
        ui.fill(card, month.ground_of(result), 4)
        ui.outline(card, LINE, 4)
        month.draw_mark(ui, card.middle(18, 18), result)
        top, bottom = row.cut_top(21)
        if streak > 1:
            place, top = top.cut_right(ui.width(day_words.in_a_row(streak), 13) + 2, 8)
            ui.text(day_words.in_a_row(streak), place, SOFT_INK, 13, "right")
        ui.text(name, top, ACCENT if player == self._deals.player else INK, bold=True)
        ui.label(told, bottom, SOFT_INK, 13)
