"""Whether a solitaire's own code leaves a board as the kit expects it."""

from collections.abc import Callable
from difflib import get_close_matches
from types import FrameType

from kibitz.core.patience import Board, Patience
from kibitz.core.plugins.places import Place
from kibitz.core.testing import tracing
from kibitz.core.text import _

Again = Callable[[], object]
"""Makes the board once more, so that its making can be watched."""


def stray_pile(rules: Patience, before: Board | None, board: Board, again: Again) -> str | None:
    """One that the deal makes may be a store out of sight, unless it looks like a slip."""
    for name in board.piles:
        if name in rules.piles or (before is not None and name in before.piles):
            continue
        near = get_close_matches(str(name), list(rules.piles), n=1, cutoff=0.5)
        if before is None and not near:
            continue
        sentences = [_("A board was given the pile {name!r}, which the game lacks.", name=name)]
        if found := _first_given(name, again):
            sentences.append(_("That was at {file}, line {line}.", file=found[0], line=found[1]))
        if near:
            sentences.append(_("Write {name!r} if that is meant.", name=near[0]))
        else:
            sentences.append(_("Declare it with kit.Pile."))
        return " ".join(sentences)
    return None


def unsettled(rules: Patience, board: Board, again: Again) -> str | None:
    """Of the board after a transfer: whether something that happens by itself is still to do."""
    carry = type(rules).carry
    if carry is Patience.carry or rules.settle(board).piles == board.piles:
        return None
    settled: list[Board] = []

    def hear(frame: FrameType, result: object) -> None:
        if frame.f_code.co_name == "settle" and isinstance(result, Board):
            settled.append(result)

    with tracing.returns(hear):
        again()
    # Some games do one thing at each move, and so always have more to do.
    if any(rules.settle(last).piles != last.piles for last in settled[-1:]):
        return None
    code = getattr(carry, "__code__", None)
    file, line = Place.at(code.co_filename, code.co_firstlineno) if code else ("?", None)
    return _(
        "`carry` at {file}, line {line}, leaves a card unturned or a forced step undone."
        " End it with `return self.settle(board)`.",
        file=file,
        line=line,
    )


def _first_given(name: str, again: Again) -> Place | None:
    found: list[Place | None] = []

    def hear(frame: FrameType, result: object) -> None:
        if not found and isinstance(result, Board) and name in result.piles:
            found.append(tracing.place(frame))

    with tracing.returns(hear):
        again()
    return next(iter(found), None)
