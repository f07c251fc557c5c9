"""A month laid out as cards on the felt. Days to come lie face down."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

from kibitz.core.ai import days, odds
from kibitz.core.control import ticks
from kibitz.core.control.daily import Daily
from kibitz.core.control.ticks import Result, Results
from kibitz.core.play.preferences import GRADES
from kibitz.core.scene import CARD_HEIGHT
from kibitz.core.text import _
from kibitz.frontends import day_words
from kibitz.frontends.desktop.media.assets import Assets
from kibitz.frontends.desktop.ui.colours import (
    ACCENT,
    BLUE,
    GOLD,
    INK,
    MINT,
    RED,
    SOFT_INK,
    WHITE,
    Colour,
    colour,
    faded,
    ink_on,
    mix,
)
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Control, Press, Surface

ID = "days"
_EARLIEST = date(2000, 1, 1)
_STEPS = {"Left": -1, "Right": 1, "Up": -7, "Down": 7}
_DOUBLE_CLICK = 0.4
_CAUGHT_UP = mix(MINT, WHITE, 0.6)


def ground_of(result: Result | None) -> Colour:
    if result and result.win:
        return GOLD if result.on_the_day else _CAUGHT_UP
    return WHITE


def draw_mark(ui: Surface, box: Rect, result: Result | None) -> None:
    """A tick in a disc if won on the day, a bare one if caught up, and dots if only tried."""
    if result and result.on_the_day:
        ui.fill(box, ACCENT, box.w / 2)
        _draw_tick(ui, box.inset(box.w * 0.1), WHITE)
    elif result and result.win:
        _draw_tick(ui, box, ACCENT)
    elif result and result.tries:
        dot = box.middle(box.w / 6, box.w / 6)
        for step in (-1, 0, 1):
            ui.fill(dot.moved(step * box.w * 0.28, 0), SOFT_INK, dot.w / 2)


def _draw_tick(ui: Surface, box: Rect, ink: Colour) -> None:
    corners = (0.24, 0.53), (0.43, 0.72), (0.77, 0.31)
    left, foot, right = ((box.x + x * box.w, box.y + y * box.h) for x, y in corners)
    ui.line(left, foot, ink, box.w / 7)
    ui.line(foot, right, ink, box.w / 7)


class Month:
    def __init__(
        self,
        deals: Daily,
        assets: Assets,
        today: date,
        choose: Callable[[], object],
        play: Callable[[], object],
    ) -> None:
        self._deals, self._assets, self._choose, self._play = deals, assets, choose, play
        self.today = self.chosen = today
        self._pressed: tuple[date | None, float] = None, 0

    def go_to(self, day: date) -> None:
        day = min(self.today, max(_EARLIEST, day))
        if day != self.chosen:
            self.chosen = day
            self._choose()

    def turn(self, months: int) -> None:
        """To the same day of another month, or to its last."""
        month = days.of_month(days.months_on(self.chosen, months))
        if _EARLIEST <= month[0] <= self.today:
            self.go_to(month[: self.chosen.day][-1])

    def key(self, key: str) -> bool:
        if key in _STEPS:
            self.go_to(self.chosen + timedelta(_STEPS[key]))
        elif key in ("PageUp", "PageDown"):
            self.turn(-1 if key == "PageUp" else 1)
        elif key in ("Home", "End"):
            self.go_to(self.chosen.replace(day=1) if key == "Home" else self.today)
        else:
            return False
        return True

    def draw(self, ui: Surface, box: Rect, results: Results) -> None:
        felt, month = colour(self._assets.look["colour"]), days.of_month(self.chosen)
        ink = ink_on(felt)
        ui.fill(box, felt, 10)
        head, box = box.inset(10, 6).cut_top(38)
        names, box = box.cut_top(20)
        self._draw_heading(ui, head, ink, is_won=ticks.is_month_won(results, self.chosen))
        blanks = (month[0].weekday() - day_words.FIRST_WEEKDAY) % 7
        rows = max(5, (blanks + len(month) + 6) // 7)
        across, down = box.w / 7, box.h / rows
        for column in range(7):
            name = day_words.SHORT_WEEKDAYS[(day_words.FIRST_WEEKDAY + column) % 7]
            place = Rect(names.x + column * across, names.y, across, names.h)
            ui.text(name, place, faded(ink, 0.8), 13, "centre")
        shown = day_words.long_date(self.chosen)
        ui.add(Control(ID, "list", _("Days"), box, value=shown, focusable=True, key=self.key))
        width = round(min(across - 11, (down - 9) / CARD_HEIGHT))
        cards = {}
        for nth, day in enumerate(month, blanks):
            cell = Rect(box.x + nth % 7 * across, box.y + nth // 7 * down, across, down)
            cards[day] = cell.middle(width, width * CARD_HEIGHT)
        self._draw_ribbons(ui, cards, results, across)
        for day, card in cards.items():
            self._draw_day(ui, card, day, results.get(day), ink)

    def _draw_heading(self, ui: Surface, box: Rect, ink: Colour, *, is_won: bool) -> None:
        title = day_words.month(self.chosen)
        ui.text(title, box, ink, 20, "centre", bold=True)
        if is_won:
            for side in (-1, 1):
                star = box.middle(22, 22).moved(side * (ui.width(title, 20, True) / 2 + 20), 0)
                self._assets.pictures.star(ui, star, GOLD, filled=True)
        for months, sign, label, place in [
            (-1, "◀", _("Month Before"), box.cut_left(48)[0]),
            (1, "▶", _("Month After"), box.cut_right(48)[0]),
        ]:
            can = _EARLIEST <= days.months_on(self.chosen, months) <= self.today
            arrow = ui.add(Control(f"month {months}", "button", label, place, enabled=can))
            arrow.click = partial(self.turn, months) if can else None
            if can and ui.hovered(arrow.id):
                ui.fill(place.inset(4), faded(ink, 0.15), 6)
            ui.text(sign, place, faded(ink, 1 if can else 0.25), 20, "centre")

    def _draw_ribbons(
        self, ui: Surface, cards: dict[date, Rect], results: Results, across: float
    ) -> None:
        """A ribbon joins the days of a streak, and runs off the row where that goes on."""
        won = {day for day in results if results[day].on_the_day}
        for day in sorted(won & set(cards)):
            half = cards[day].middle(across / 2, 8)
            for side in (-1, 1):
                if day + timedelta(side) in won:
                    ui.fill(half.moved(side * across / 4, 0).inset(-0.5, 0), GOLD)

    def _draw_day(
        self, ui: Surface, card: Rect, day: date, result: Result | None, ink: Colour
    ) -> None:
        control = Control(f"day {day}", "row", day_words.short_date(day), card.inset(-4), parent=ID)
        control.selected, control.enabled = day == self.chosen, day <= self.today
        control.value = self._spoken(day, result) if control.enabled else ""
        control.press = partial(self._press, ui, day) if control.enabled else None
        ui.add(control)
        if control.selected:
            has_keys = ui.keyboard and ui.focus == ID
            ui.outline(card.inset(-4), BLUE if has_keys else ink, 9, 2.5)
        elif control.enabled and ui.hovered(control.id):
            ui.outline(card.inset(-4), faded(ink, 0.5), 9, 2)
        ui.shadow(card, 2)
        # A clock that is put back hides no tick.
        if control.enabled or (result and result.win):
            self._draw_face(ui, card, day, result)
        else:
            self._assets.pictures.back(ui, self._assets.look["back"], card)
            badge = card.middle(24, 24)
            ui.fill(badge, faded(WHITE, 0.92), 12)
            ui.text(str(day.day), badge, SOFT_INK, 13, "centre")

    def _spoken(self, day: date, result: Result | None) -> str:
        pick = self._deals.pick(day)
        grade = GRADES[pick.grade] if pick and pick.grade in odds.GRADES else ""
        today = _("Today") if day == self.today else ""
        return ", ".join(filter(None, [today, day_words.outcome(result), grade]))

    def _draw_face(self, ui: Surface, card: Rect, day: date, result: Result | None) -> None:
        ui.fill(card, ground_of(result), 5)
        ink, unit = RED if day == self.today else INK, card.w / 50
        if day == self.today:
            ui.outline(card, RED, 5, 2)
        foot, face = card.cut_bottom(16 * unit)
        if result and result.tries:
            corner = Rect(card.x + 4 * unit, card.y, card.w, 21 * unit)
            ui.text(str(day.day), corner, ink, 15 * unit, bold=True)
            draw_mark(ui, face.middle(28 * unit, 28 * unit).moved(0, 9 * unit), result)
        else:
            ui.text(str(day.day), face.moved(0, 3 * unit), ink, 25 * unit, "centre", bold=True)
        pick = self._deals.pick(day)
        if pick and pick.grade in odds.GRADES:
            pips = list(odds.GRADES).index(pick.grade) + 1
            ui.text("♦" * pips, foot.moved(0, -2 * unit), RED, 15 * unit, "centre")

    def _press(self, ui: Surface, day: date, press: Press) -> None:
        earlier, at = self._pressed
        self._pressed, ui.focus = (day, ui.now), ID
        self.go_to(day)
        if earlier == day and ui.now - at < _DOUBLE_CLICK and not press.right:
            self._play()
