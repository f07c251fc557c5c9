"""The moves home that are made without a choice. docs/solver.md argues why no win is lost."""

from kibitz.core.compiled import shared
from kibitz.core.patience.engine.kernel.conditions import allows
from kibitz.core.patience.engine.kernel.moves import make, transfer
from kibitz.core.patience.engine.kernel.piles import top
from kibitz.core.patience.engine.kernel.records import (
    ALL_GO,
    DOWN,
    SPARE_GO,
    Laws,
    Position,
    Run,
    card_at,
    first,
    has,
)


@shared
def send_home(laws: Laws, run: Run, at: Position) -> None:
    while run.sends and not (run.blind and at.revealed):
        move = _forced(laws, run, at)
        if move < 0:
            return
        make(laws, run, at, move)


@shared
def _forced(laws: Laws, run: Run, at: Position) -> int:
    wanted, homes = 0, laws.homes & laws.takers
    while homes:
        wanted |= laws.fit[first(homes), top(at, first(homes))]
        homes &= homes - 1
    sources = laws.givers & ~laws.homes if run.sends == ALL_GO else laws.safe_sources
    sources &= at.occupied
    if not at.changed & laws.homes:
        # What could not go before the move cannot go now.
        sources &= at.changed | laws.covered
    while sources:
        source = first(sources)
        sources &= sources - 1
        start = at.sizes[source] - 1
        card = card_at(at, source, start)
        if card >= DOWN or not has(wanted, card) or laws.under[source] & at.occupied:
            continue
        if run.sends != ALL_GO:
            is_refilled = start == 0 and has(laws.refilled, source)
            if is_refilled or not (has(laws.loners, card) or _is_safe(laws, run, at, card)):
                continue
        home = _home_for(laws, at, source, start)
        if home >= 0 and allows(laws, at, laws.lift[source], source, source, start, 1):
            return transfer(source, start, home)
    return -1


@shared
def _home_for(laws: Laws, at: Position, source: int, start: int) -> int:
    homes = laws.homes & laws.takers
    while homes:
        home = first(homes)
        homes &= homes - 1
        might_fit = has(laws.fit[home, top(at, home)], card_at(at, source, start))
        if might_fit and allows(laws, at, laws.accept[home], home, source, start, 1):
            return home
    return -1


@shared
def _is_safe(laws: Laws, run: Run, at: Position, card: int) -> bool:
    """Whether all that could come to lie on a card is home or, with `SPARE_GO`, can go there."""
    if not laws.copies:
        return False
    home, following = _progress(laws, run, at)
    if not has(following, card):
        return False
    spare = home | following if run.sends == SPARE_GO else home
    met = 0 if laws.takes_back else home
    waiting = laws.lies_on[card] & ~met
    while waiting:
        if waiting & ~spare:
            return False
        other = first(waiting)
        met |= 1 << other
        waiting = (waiting | laws.lies_on[other]) & ~met
    return True


@shared
def _progress(laws: Laws, run: Run, at: Position) -> tuple[int, int]:
    """The cards of which every copy is home, and those of which every copy could go now."""
    home = following = 0
    for suit in range(4):
        begun, height, homes = 0, 13, laws.homes & at.occupied
        while homes:
            pile = first(homes)
            homes &= homes - 1
            if card_at(at, pile, 0) >> 4 == suit:
                begun, height = begun + 1, min(height, at.sizes[pile])
        height = height if begun == laws.copies else 0
        home |= _ranks(run.base, height) << 16 * suit
        following |= _ranks(run.base, min(height + 1, 13)) << 16 * suit
    return home, following & ~home


@shared
def _ranks(base: int, count: int) -> int:
    """So many ranks from the base up, round the corner."""
    ranks = ((1 << count) - 1) << (base - 1)
    return ((ranks | ranks >> 13) & 0x1FFF) << 1
