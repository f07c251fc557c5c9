"""The Deal of the Day in words: dates, results, and the line to send to a friend."""

from datetime import date

from kibitz.core.ai import odds
from kibitz.core.control import ticks
from kibitz.core.control.daily import Daily
from kibitz.core.control.ticks import Result, Results
from kibitz.core.history import rule_sets
from kibitz.core.language import formats
from kibitz.core.log.events import Flag
from kibitz.core.play.preferences import GRADES
from kibitz.core.text import _, ngettext
from kibitz.frontends import wording

_A_WEEK = [date.fromisocalendar(2001, 1, weekday) for weekday in range(1, 8)]
SHORT_WEEKDAYS = [formats.day(day, "E") for day in _A_WEEK]
"""From Monday on."""
FIRST_WEEKDAY = formats.first_weekday()
_PROMISES = {
    "easy": _("An easy deal, which can be won."),
    "medium": _("A medium deal, which can be won."),
    "hard": _("A hard deal, but it can be won."),
    odds.ANY: _("This deal can be won."),
}
_INVITATIONS = {
    "easy": _("It is an easy one. Try it as Deal Number {number}."),
    "medium": _("It is a medium one. Try it as Deal Number {number}."),
    "hard": _("It is a hard one. Try it as Deal Number {number}."),
    None: _("Try it as Deal Number {number}."),
}


def month_name(day: date) -> str:
    return _as_a_heading(formats.day(day, "MMMM"))


def month(day: date) -> str:
    return _as_a_heading(formats.day(day, "yMMMM"))


def short_date(day: date) -> str:
    return formats.day(day, "MMMMd")


def long_date(day: date) -> str:
    return _as_a_heading(formats.day(day, "MMMMEEEEd"))


def _as_a_heading(words: str) -> str:
    return words[0].upper() + words[1:]


def form(deals: Daily) -> str:
    """The game, with its rule set unless that goes without saying."""
    game = deals.game
    if not game.forms and deals.rules == rule_sets.of(game, {}):
        return game.title
    return _("{game} ({rules})", game=game.title, rules=rule_sets.describe(game, deals.rules))


def label(day: date, grade: str | None) -> str:
    if grade in odds.GRADES:
        return _("Deal of the Day, {date} · {grade}", date=short_date(day), grade=GRADES[grade])
    return _("Deal of the Day, {date}", date=short_date(day))


def promise(deals: Daily, grade: str | None) -> str:
    """What is known of a day's deal."""
    if grade and deals.is_bent:
        return _("This deal can be won with the standard options, but you have changed one.")
    if grade:
        return _PROMISES[grade]
    if deals.has_solver:
        return _("The solver found no deal that it could win, so this one comes with no promise.")
    return _("The same cards for everyone, with no promise that they can be won.")


def outcome(result: Result | None) -> str:
    if result and result.win:
        return _("Won on the day") if result.on_the_day else _("Caught up")
    if not (result and result.tries):
        return _("Not played yet")
    return _("Unfinished") if result.unfinished else _("Not won yet")


def details(result: Result | None) -> list[str]:
    """Time, moves, tries and hints, as far as they are worth telling."""
    if not (result and result.tries):
        return []
    told = []
    if (win := result.win) and win.solo:
        told += [] if Flag.UNTIMED in win.flags else [wording.clock(win.ms)]
        told.append(ngettext("{count} move", "{count:,} moves", win.moves))
    if result.tries > 1:
        told.append(ngettext("{count} try", "{count:,} tries", result.tries))
    return [*told, wording.hints(result.hints)] if result.hints else told


def in_a_row(streak: int) -> str:
    return ngettext("{count} day in a row", "{count:,} days in a row", streak)


def after_win(day: date, results: Results, game_id: str, now: float) -> str:
    """What the win of this game has done for the calendar."""
    result, when = results[day], short_date(day)
    if not result.win and result.barred:
        return _("For the tick of {date}, win this deal without the solver or a cheat.", date=when)
    if not result.win:
        return _("This is the deal of {date}, and earns no tick before that day.", date=when)
    if result.win.id != game_id:
        return _("You already have the tick for {date}.", date=when)
    if ticks.is_month_won(results, day):
        # Translators: {month} is a month's name alone, in the nominative.
        return _("Every day of {month} now has its tick!", month=formats.day(day, "MMMM"))
    if not result.on_the_day:
        return _("You have caught up on the deal of {date}.", date=when)
    if (streak := ticks.streak(results, now)) < 2:
        return _("{date} has its tick. Win the next day’s deal to make it a streak.", date=when)
    if streak == ticks.best_streak(results):
        return ngettext(
            "That makes {count} day in a row, your best streak yet.",
            "That makes {count:,} days in a row, your best streak yet.",
            streak,
        )
    return _streak_grows(streak)


def to_send(deals: Daily, day: date, number: object, result: Result | None, streak: int) -> str:
    """One line, which names no card. `streak` is what it came to on that day."""
    when = formats.day(day, "yMMMMd")
    said = [_("Kibitz Deal of the Day, {date}: {game}.", date=when, game=form(deals))]
    facts = ", ".join(details(result))
    if result and result.win:
        said.append(_("I won it ({facts}).", facts=facts) if facts else _("I won it."))
    elif result and result.tries:
        said.append(_("I have not won it yet."))
    if streak > 1:
        said.append(_streak_grows(streak))
    invitation = _INVITATIONS.get(deals.grade(number), _INVITATIONS[None])
    return " ".join([*said, invitation.format(number=number)])


def _streak_grows(days: int) -> str:
    return ngettext("That makes {count} day in a row.", "That makes {count:,} days in a row.", days)
