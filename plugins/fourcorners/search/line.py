"""Turns a path of the search into moves, without those that the win does not need."""

from collections.abc import Iterable, Sequence

from kibitz.core.game import Move
from kibitz.plugins.fourcorners.search.masks import TO_HOME, takes, wanted
from kibitz.plugins.fourcorners.search.position import DRAW, Game, Position, Step


def spell(game: Game, path: Iterable[tuple[Step | None, int]]) -> tuple[Move, ...]:
    """`path` has each step with the cards that are home once the safe ones have followed it."""
    at, line = game.start, []
    for step, home in path:
        if step:
            line.append((at, step))
            at = game.after(at, step)
        while due := [card for card in at.tops if card & home & wanted(at.home)]:
            step = due[0], TO_HOME
            line.append((at, step))
            at = game.after(at, step)
    for place in reversed(range(len(line))):
        at, (card, onto) = line[place]
        if onto != TO_HOME and card & sum(at.piles):
            line[place:] = _rejoined(game, at, line[place + 1 :]) or line[place:]
    return tuple(game.spell(at, step) for at, step in line)


def _rejoined(
    game: Game, at: Position, rest: Sequence[tuple[Position, Step]]
) -> list[tuple[Position, Step]]:
    """The rest of a line when played from `at` instead, or nothing if it no longer works."""
    line: list[tuple[Position, Step]] = []
    for place, (planned, step) in enumerate(rest):
        if at == planned:
            return [*line, *rest[place:]]
        card, onto = step
        tops = at.tops
        if step != DRAW and card not in tops:
            return []
        if step != DRAW and onto != TO_HOME and onto not in tops[:-1]:
            others = [top for top in tops[:-1] if takes(top, card, game.deal.loners)]
            if any(pile & card and pile & onto for pile in at.piles):
                continue
            if not others:
                return []
            step = card, max(others)
        line.append((at, step))
        at = game.after(at, step)
    return line
