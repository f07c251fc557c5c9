"""How the characters react. Only what the whole table has seen decides it."""

import zlib
from collections.abc import Iterator, Mapping

from kibitz.core.game import PERSON, Bot
from kibitz.core.scene import Cue
from kibitz.plugins.whist.cast import CAST
from kibitz.plugins.whist.state import Phase, Public, winning
from kibitz.plugins.whist.words import SUIT_IDS, trumps_are

_CHARACTERS = {character.name: character for character in CAST}


def react(before: Public, after: Public, bots: Mapping[int, Bot]) -> list[Cue]:
    """Everyone concerned shows a mood, and at most one speaks."""
    # A checksum of the open cards stands in for chance, so that a replay says the same things.
    plays = [play for trick in before.tricks for play in trick.plays] + list(after.trick)
    facts = (before.size, before.dealer, before.games, before.fallen, before.turn, after.trumps)
    luck = zlib.crc32(f"{facts} {''.join(play.card for play in plays)}".encode())
    cues: list[Cue] = []
    for seat, mood, occasion, one_in in _occasions(before, after):
        if seat == PERSON:
            continue
        character = _CHARACTERS.get(bots[seat].name) if seat in bots else None
        if character and occasion and luck % one_in == 0 and not any(cue.text for cue in cues):
            lines = character.lines(occasion)
            line = lines[luck // one_in % len(lines)]
            cues.append(Cue(seat, mood=mood, text=line.text, sound=line.sound))
        elif before.phase is Phase.NAME:
            cues.append(Cue(seat, mood=mood, text=trumps_are(after.trumps)))
        else:
            cues.append(Cue(seat, mood=mood))
    return cues


def _occasions(before: Public, after: Public) -> Iterator[tuple[int, str, str, int]]:
    """The seat, its mood, what it might remark on, and one time in how many it does."""
    assert before.turn is not None
    if before.phase is Phase.NAME:
        yield before.turn, "pleased", SUIT_IDS[after.trumps], 1
    elif before.phase is Phase.PLAY:
        best = winning(after.trick, after.trumps)
        if best.seat == before.turn and best.card.suit != after.trick[0].card.suit:
            yield best.seat, "pleased", "trumping", 5
            yield winning(before.trick, before.trumps).seat, "put out", "", 1
    elif before.phase is Phase.GATHER:
        winner, ended = after.tricks[-1].winner, len(after.tricks) == after.size
        if len(after.alive) == 1:
            yield winner, "pleased", "winning", 1
        for seat in after.fallen if ended else ():
            yield seat, "put out", "out", 1
        if len(after.alive) > 1:
            scraped = ended and after.taken[winner] == 1
            yield winner, "pleased", "scraping" if scraped else "", 2
    elif before.phase is Phase.CUT and after.phase is Phase.DEAL:
        for seat in before.best:
            yield seat, "pleased" if seat in after.best else "put out", "", 1
