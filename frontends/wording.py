"""Figures in words, for any frontend."""

import math
from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING

from kibitz.core.history.summary import Summary
from kibitz.core.language import catalogues, formats
from kibitz.core.log.events import Flag
from kibitz.core.log.rows import parse_time
from kibitz.core.text import _, ngettext

if TYPE_CHECKING:
    from kibitz.core.play.state import Play

RESULTS = {
    "won": _("Won"),
    "lost": _("Lost"),
    "abandoned": _("Abandoned"),
    "playing": _("Unfinished"),
}
SOLVERS_WIN = _("Won with the solver")
_MARKS = {
    Flag.CHEATED: _("with a cheat"),
    Flag.SOLVED: _("with the solver’s help"),
    Flag.ASSISTED: _("with undo"),
    Flag.IMPORTED: _("from a record"),
    Flag.FORKED: _("taken up again"),
}
_NO_TIME = {
    Flag.CHEATED: _("A cheat was used, so it counts as played but not as won."),
    Flag.SOLVED: _("The solver had a hand in it, so it is counted apart and sets no best time."),
    Flag.HINTED: _("It counts as won, but a game with a hint sets no best time."),
    Flag.FORKED: _("It was left and taken up again, so it sets no best time."),
    Flag.REPEATED: _("You have played this deal before, so it sets no best time."),
}
_NO_SCORE = {
    Flag.CHEATED: _("A cheat was used, so it sets no best score."),
    Flag.SOLVED: _("The solver had a hand in it, so it sets no best score."),
    Flag.HINTED: _("A hint was given, so it sets no best score."),
    Flag.FORKED: _("It was left and taken up again, so it sets no best score."),
    Flag.REPEATED: _("You have played this deal before, so it sets no best score."),
}


def result(game: Summary) -> str:
    """As in `Unfinished, with the solver’s help, 2 hints`."""
    return ", ".join([outcome(game), *circumstances(game)])


def outcome(game: Summary) -> str:
    return SOLVERS_WIN if game.solved else RESULTS.get(game.status, game.status)


def circumstances(game: Summary) -> list[str]:
    """What the `outcome` leaves unsaid."""
    unsaid = set(game.flags) - {Flag.SOLVED} if game.solved else set(game.flags)
    marks = [words for flag, words in _MARKS.items() if flag in unsaid]
    return [*marks, hints(game.hints)] if game.hints else marks


def share(part: int, whole: int) -> str:
    """A percentage, which is 0 or 100 only if that is exact."""
    rate = part / whole if whole else 0
    return formats.number(min(max(rate, 0.01), 0.99) if 0 < rate < 1 else rate, ".0%")


def hints(count: int) -> str:
    return ngettext("{count} hint", "{count:,} hints", count)


def hints_given(count: int) -> str:
    return ngettext("{count} hint was given.", "{count:,} hints were given.", count)


def why_unranked(play: "Play") -> str:
    """What keeps a solitaire's win or score out of the best ones, if anything does."""
    if not play.solo or not (play.game.scored or play.ended == "won"):
        return ""
    reasons = _NO_SCORE if play.game.scored else _NO_TIME
    return next((text for flag, text in reasons.items() if flag in play.flags), "")


def clock(ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def amount(value: float, *, money: bool, places: int = 0) -> str:
    places = 2 if money and places else places
    sign = "−" if round(value, places) < 0 else ""
    digits = formats.number(abs(value), f",.{places}f")
    # Translators: play money, as in $52.
    return sign + (_("${amount}", amount=digits) if money else digits)


def size(count: int) -> str:
    """Of a file with this many bytes."""
    if count >= 10**9:
        return _("{size:,.1f} GB", size=count / 10**9)
    if count >= 10**6:
        return _("{size:.1f} MB", size=count / 10**6)
    return _("{size} kB", size=math.ceil(count / 1000))


def changed(seconds: float) -> str:
    """A file's time, in the player's zone."""
    with suppress(ValueError, OverflowError, OSError):
        return formats.moment(datetime.fromtimestamp(seconds))
    return ""


def when(at: str, *, time: bool = True) -> str:
    """A logged time, in the player's zone. An imported record may have a date alone."""
    with suppress(ValueError, OverflowError, OSError):
        if moment := parse_time(at):
            local = moment.astimezone() if "T" in at else moment
            return formats.moment(local, time=time)
    return at


def faulty_catalogues() -> list[str]:
    """Those that have not been told of yet."""
    faults, catalogues.problems[:] = catalogues.problems[:], []
    told = _("The translation in {file} has a fault, and what it spoils is left out ({cause}).")
    return [told.format(file=file, cause=cause) for file, cause in faults]
