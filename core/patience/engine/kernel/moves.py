"""Listing the moves of a position, and making them."""

from kibitz.core.compiled import shared
from kibitz.core.patience.engine.kernel.conditions import allows
from kibitz.core.patience.engine.kernel.effects import flip, perform, remove
from kibitz.core.patience.engine.kernel.piles import copy, put, resize, take, top, turn
from kibitz.core.patience.engine.kernel.records import (
    DOWN,
    FACE,
    LINE,
    MOVES,
    NO,
    PULLS,
    REDEALS,
    UNSEEN,
    Laws,
    Position,
    Run,
    card_at,
    counter,
    first,
    has,
)

STAYS, PAIRS, REPLACES = range(3)

# A move holds its source, its target, the index of its card, and how often the stock is turned
# first. A named move has its number in place of the source.
TARGET, START, TURNS = 6, 12, 20
PULLED, NAMED = 1 << 29, 1 << 30
DRAW, REDEAL = range(2)
"""The named moves of a game whose turns are folded."""


@shared
def transfer(source: int, start: int, target: int) -> int:
    return source | target << TARGET | start << START


@shared
def is_folded(laws: Laws, run: Run, at: Position) -> bool:
    """Whether turning the stock counts as part of playing a card from it."""
    is_unseen = run.blind and at.sizes[laws.stock] and card_at(at, laws.stock, 0) & UNSEEN
    return run.folds != 0 and not is_unseen


@shared
def list_moves(laws: Laws, run: Run, at: Position, scratch: Position) -> None:
    """Fills `run.moves`. `scratch` is the same position, and is left so."""
    run.move_count = 0
    targets, wanted = _targets(laws, run, at)
    sources = laws.givers & at.occupied
    while sources:
        source = first(sources)
        sources &= sources - 1
        if not laws.under[source] & at.occupied:
            _list_runs(laws, run, at, source, targets, wanted, 0)
    if laws.pullers:
        _list_pulls(laws, run, at, targets)
    if is_folded(laws, run, at):
        _list_stock(laws, run, scratch, targets, wanted)
        copy(at, scratch, scratch.changed)
        return
    for action in range(laws.actions):
        if allows(laws, at, laws.ready[action], laws.stock, 0, 0, 0):
            _add(run, NAMED | action)


@shared
def _add(run: Run, move: int) -> None:
    # The count goes on past the limit, so that the search can tell.
    run.moves[min(run.move_count, MOVES - 1)] = move
    run.move_count += 1


@shared
def _targets(laws: Laws, run: Run, at: Position) -> tuple[int, int]:
    """The piles that might take a card, but only one empty pile of a kind; and those cards."""
    targets = wanted = empty_kinds = 0
    piles = laws.takers
    while piles:
        pile = first(piles)
        piles &= piles - 1
        cards = laws.fit[pile, top(at, pile)]
        if not cards or laws.under[pile] & at.occupied:
            continue
        if not at.sizes[pile]:
            if has(empty_kinds, run.kind[pile]):
                continue
            empty_kinds |= 1 << run.kind[pile]
        run.wants[pile] = cards
        targets |= 1 << pile
        wanted |= cards
    return targets, wanted


@shared
def _list_runs(
    laws: Laws, run: Run, at: Position, source: int, targets: int, wanted: int, turns: int
) -> None:
    height = at.sizes[source]
    targets &= ~(laws.one_target if has(laws.one_target, source) else 1 << source)
    for start in range(height - 1, -1, -1):
        card, size = card_at(at, source, start), height - start
        if card >= DOWN:
            break
        if size > 1 and not has(laws.join[source, card], card_at(at, source, start + 1)):
            break
        if not has(wanted, card):
            continue
        if not allows(laws, at, laws.lift[source], source, source, start, size):
            continue
        left = targets
        while left:
            target = first(left)
            left &= left - 1
            if not has(run.wants[target], card):
                continue
            if start == 0 and at.sizes[target] == 0 and run.kind[source] == run.kind[target]:
                continue
            if allows(laws, at, laws.accept[target], target, source, start, size):
                _add(run, transfer(source, start, target) | turns << TURNS)
                if has(laws.one_target, target):
                    left &= ~laws.one_target


@shared
def _list_pulls(laws: Laws, run: Run, at: Position, targets: int) -> None:
    """Buried cards that come out by themselves. The piles that allow it lift only single cards."""
    sources = laws.pullers
    while sources:
        source = first(sources)
        sources &= sources - 1
        test = laws.pull[source] if counter(at, PULLS) < laws.pull_limit[source] else NO
        for start in range(at.sizes[source] - 1):
            card = card_at(at, source, start)
            left = targets if card < DOWN else 0
            if left and not allows(laws, at, test, source, source, start, 1):
                is_second = laws.stacked[source] and start + 2 == at.sizes[source]
                left &= 1 << source if is_second else 0
            while left:
                target = first(left)
                left &= left - 1
                might_fit = has(run.wants[target], card)
                if might_fit and allows(laws, at, laws.accept[target], target, source, start, 1):
                    _add(run, transfer(source, start, target) | PULLED)
                    if has(laws.one_target, target):
                        left &= ~laws.one_target


@shared
def _list_stock(laws: Laws, run: Run, at: Position, targets: int, wanted: int) -> None:
    """The moves of each card that turning brings up, as far as the end of the next pass."""
    began = turned = at.sizes[laws.waste]
    total, turns, made, redealt = began + at.sizes[laws.stock], 0, 0, False
    while True:
        if turned == total:
            if redealt or counter(at, REDEALS) >= laws.redeals:
                return
            turned, redealt = 0, True
        else:
            turned = min(turned + laws.turn, total)
        turns += 1
        if redealt and turned == began:
            return
        if turned > at.sizes[laws.waste]:
            card = card_at(at, laws.stock, total - turned) & FACE
        else:
            card = card_at(at, laws.waste, turned - 1) if turned else 0
        if has(wanted, card):
            _turn_stock(laws, run, at, turns - made)
            made = turns
            _list_runs(laws, run, at, laws.waste, targets, wanted, turns)


@shared
def _turn_stock(laws: Laws, run: Run, at: Position, turns: int) -> None:
    """Counts its way through the turns, and then moves the cards just once."""
    began = turned = at.sizes[laws.waste]
    total = began + at.sizes[laws.stock]
    for _turn in range(turns):
        is_redeal = turned == total
        turned = 0 if is_redeal else min(turned + laws.turn, total)
        at.counters += (is_redeal and not laws.endless) << REDEALS
        _note(run, at, NAMED | (REDEAL if is_redeal else DRAW))
    turn(run, at, laws.stock, laws.waste, max(0, turned - began), 0)
    turn(run, at, laws.waste, laws.stock, max(0, began - turned), DOWN)


@shared
def make(laws: Laws, run: Run, at: Position, move: int) -> None:
    """Makes a move, with the turns before it."""
    source, turns = move & 63, move >> TURNS & 511
    if turns:
        _turn_stock(laws, run, at, turns)
    if move & NAMED:
        perform(laws, run, at, laws.does[source, 0], laws.does[source, 1])
    else:
        _carry(laws, at, source, move >> START & 255, move >> TARGET & 63, move & PULLED)
    if laws.settles[1] > laws.settles[0]:
        perform(laws, run, at, laws.settles[0], laws.settles[1])
    if laws.flippers:
        flip(laws, run, at)
    _note(run, at, move - (turns << TURNS))


@shared
def _note(run: Run, at: Position, move: int) -> None:
    """Adds a move to the line, if that is being traced."""
    if run.tracing:
        run.line[min(run.length, LINE - 1)] = move
        run.length += 1
        if at.revealed and not run.first_exit:
            run.first_exit = run.length


@shared
def _carry(laws: Laws, at: Position, source: int, start: int, target: int, pulled: int) -> None:
    if pulled:
        at.counters += (laws.pull_limit[source] < 255) << PULLS
        card = remove(at, source, start)
        put(at, _make_way(laws, at, target), card)
        return
    target = _make_way(laws, at, target)
    for index in range(start, at.sizes[source]):
        put(at, target, card_at(at, source, index))
    resize(at, source, start)


@shared
def _make_way(laws: Laws, at: Position, target: int) -> int:
    """Discards the top card if the pile does so, and says where the cards in hand go."""
    if laws.landing[target] == STAYS or not at.sizes[target]:
        return target
    put(at, laws.discards, take(at, target))
    return laws.discards if laws.landing[target] == PAIRS else target
