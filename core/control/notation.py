"""Typed lines in the standard notation of games with cells, as moves in our own.

To an empty column, the standard moves the longest run. fc-solve writes the same two signs for a
single card, so where moves are known to follow, they decide.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import islice, takewhile

from kibitz.core.errors import Refused
from kibitz.core.game import PERSON, Move
from kibitz.core.log.events import Moved
from kibitz.core.play.state import Play
from kibitz.core.play.table import Draft, Table
from kibitz.core.plugins.blame import blame
from kibitz.core.text import _

_WORD = re.compile(r"[0-9a-h]{2}(v[1-9a-f])?")
_FARTHEST = 1000
"""Lines to look ahead."""
_EFFORT = 10_000
"""Moves to try before the standard's reading is taken after all."""


def applies(table: Table) -> bool:
    # Imported here, so that games which are not of the kit start without it.
    from kibitz.core.patience import Patience, Role

    rules = table.play.rules
    return isinstance(rules, Patience) and bool(rules.named(Role.CELL))


def moves(table: Table, line: str, ahead: Iterable[str] = ()) -> list[Move]:
    """The moves of a line, or none if it is in another notation. `ahead` has the next lines.

    Raises `Refused` unless every one of them can be made.
    """
    words = _words(line)
    if not words or not applies(table) or table.can_move(line):
        return []
    with blame(table.game.name):
        play, found = table.play, []
        for nth, word in enumerate(words, 1):
            try:
                choices = _readings(play, word)
            except Refused as why:
                if len(words) == 1:
                    raise
                none = _("No move of this line was made, because of number {nth}, {word}. {why}")
                raise Refused(none.format(nth=nth, word=word, why=why)) from None
            move = choices[0]
            if len(choices) > 1:
                rest = words[nth:]
                move = (
                    _leading_through(table, play, choices, rest + _following(ahead))
                    or _leading_through(table, play, choices, rest)
                    or move
                )
            found.append(move)
            play = _after(table, play, move)
    return found


def _words(line: str) -> list[str]:
    words = re.findall(r"[^\s,;]+", line.lower())
    return words if all(map(_WORD.fullmatch, words)) else []


def _following(lines: Iterable[str]) -> list[str]:
    """The words up to the first line that is something else."""
    written = filter(str.strip, islice(lines, _FARTHEST))
    return [word for words in takewhile(bool, map(_words, written)) for word in words]


def _readings(play: Play, word: str) -> list[Move]:
    from kibitz.core.patience import Patience, standard

    assert isinstance(play.rules, Patience)
    if play.turn != PERSON:
        raise Refused(play.refusal(word))
    return standard.readings(play.rules, play.view, word)


def _after(table: Table, play: Play, move: Move) -> Play:
    """As the table would make the move, but without logging it."""
    if not play.options.get("autoplay"):
        return play.after(Moved(move))
    draft = Draft(play, play.ms)
    draft.move(move)
    draft.repeat(table.coach.automatic)
    return draft.play


def _leading_through(
    table: Table, play: Play, choices: list[Move], words: Sequence[str]
) -> Move | None:
    """The first of the choices after which all the words are legal, in some reading of them."""
    waiting = [(move, play, move, 0) for move in reversed(choices)]
    for _try in range(_EFFORT):
        if not waiting:
            break
        first, before, move, done = waiting.pop()
        if done == len(words):
            return first
        try:
            after = _after(table, before, move)
            waiting += [
                (first, after, m, done + 1) for m in reversed(_readings(after, words[done]))
            ]
        except Refused:
            continue
    return None
