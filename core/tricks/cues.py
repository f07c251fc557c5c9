"""How the characters react. Only what the whole table has seen decides it."""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from kibitz.core.game import PERSON, Bot
from kibitz.core.scene import Cue
from kibitz.core.tricks.state import Phase, Public, winning
from kibitz.core.tricks.words import SUIT_IDS, trumps_are

_GLUM = ("setback", "out")


class Remark(NamedTuple):
    """A seat has cause to show its feelings, and one time in `one_in` it speaks of the occasion."""

    seat: int
    occasion: str
    one_in: int = 1
    """With 0 it only pulls a face."""


def usual_remarks(before: Public, after: Public, winners: Iterable[int]) -> Iterator[Remark]:
    assert before.turn is not None
    yield from (Remark(seat, "winning") for seat in winners)
    if before.phase is Phase.NAME:
        yield Remark(before.turn, SUIT_IDS[after.trumps])
    elif len(after.trick) > len(before.trick):
        best = winning(after.trick, after.trumps)
        if best.seat == before.turn and best.card.suit != after.trick[0].card.suit:
            yield Remark(best.seat, "trumping", 5)
            yield Remark(winning(before.trick, before.trumps).seat, "setback", 0)
    elif before.phase is Phase.CUT and after.phase is Phase.DEAL:
        for seat in before.best:
            yield Remark(seat, "winning" if seat in after.best else "setback", 0)


def cues(public: Public, remarks: Iterable[Remark], bots: Mapping[int, Bot]) -> list[Cue]:
    """Everyone concerned shows a mood, and the first who has something to say speaks."""
    # A checksum of the open cards stands in for chance, so that a replay says the same things.
    facts = (public.size, public.dealer, public.scores, public.sheet, public.turn, public.trumps)
    luck = zlib.crc32(f"{facts} {''.join(play.card for play in public.plays)}".encode())
    found: dict[int, Cue] = {}
    for seat, occasion, one_in in remarks:
        if seat == PERSON or seat in found:
            continue
        mood = "put out" if occasion in _GLUM else "pleased"
        lines = bots[seat].lines.get(occasion, ()) if seat in bots else ()
        may_speak = one_in and luck % one_in == 0 and not any(cue.text for cue in found.values())
        if lines and may_speak:
            line = lines[luck // one_in % len(lines)]
            found[seat] = Cue(seat, mood=mood, text=line.text, sound=line.sound)
        elif public.trumps and occasion == SUIT_IDS[public.trumps]:
            found[seat] = Cue(seat, mood=mood, text=trumps_are(public.trumps))
        else:
            found[seat] = Cue(seat, mood=mood)
    return list(found.values())
