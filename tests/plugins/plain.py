"""Small positions, and searches of every legal move that share nothing with the solvers."""

from kibitz.core.ai import analysis
from kibitz.core.cards import PACK, RANKS, Card
from kibitz.core.patience import Board
from kibitz.core.play.shuffle import Chance, numbered
from kibitz.core.plugins.registry import Registry

STOCKS = ("draw1-pass1", "draw1-unlimited", "draw3-pass3", "draw3-unlimited")
RULE_SETS = [("klondike", {"stock": stock}) for stock in STOCKS]
RULE_SETS += [("fourcorners", {"wrap": wrap}) for wrap in (True, False)]
SUITS = "SHCD"


class Solitaire:
    def __init__(self, name, options):
        self.game, self.options = Registry().game(name), options
        self.rules, self.solver = self.game.rules(options), self.game.solver

    def deal(self, number):
        return self.rules.start(Chance(numbered(self.rules.pack, number)))

    def solve(self, state, seconds=60):
        return analysis.solve(self.solver, self.rules, state, self.options, seconds)

    def states(self, state, line):
        found = [state]
        for move in line:
            found.append(self.rules.apply(found[-1], move, tuple))
        return found


def cards(text):
    return tuple(map(Card, text.split()))


def foundations(heights, first=0):
    return {
        f"f{n + 1}": tuple(Card(RANKS[(first + up) % 13] + SUITS[n]) for up in range(height))
        for n, height in enumerate(heights)
    }


def klondike_board(heights, columns, stock=(), waste=(), redeals=0):
    piles = {f"t{n}": tuple(column) for n, column in enumerate(columns, 1)}
    piles |= {"stock": tuple(card.down for card in stock), "waste": tuple(waste)}
    return Board(piles | foundations(heights), redeals)


def _rest(rng, homes):
    rest = [card for card in PACK if not any(card in pile for pile in homes.values())]
    rng.shuffle(rest)
    return rest


def small_klondike(rng, rules):
    heights = [rng.randint(3, 8) for _ in SUITS]
    rest = _rest(rng, foundations(heights))
    talon = [rest.pop() for _ in range(rng.randint(0, 9))]
    # Low cards sink, so that about half of the positions are lost.
    rest.sort(key=lambda card: card.rank + rng.gauss(0, 4))
    columns = [rest[n::7] for n in range(7)]
    columns = [[card.down for card in column[:-1]] + column[-1:] for column in columns]
    cut = rng.randint(0, len(talon))
    return klondike_board(
        heights, columns, talon[cut:], talon[:cut], rng.randrange(rules.passes or 1)
    )


def small_fourcorners(rng, rules):
    first = rng.randrange(13)
    homes = foundations([rng.randint(5, 10) for _ in SUITS], first)
    rest = _rest(rng, homes)
    stock = tuple(rest.pop().down for _ in range(rng.randint(0, 3)))
    piles = {f"t{n}": (rest.pop(),) for n in range(1, 6)}
    rest.sort(key=lambda card: (card.rank - 1 - first) % 13 + rng.gauss(0, 2))
    return Board(piles | {"stock": stock, "waste": tuple(rest)} | homes)


def exhaust(start, successors, limit):
    """`win`, `loss`, or `None` if there are over `limit` positions. Each ends with the heights."""
    seen, stack = {start}, [start]
    while stack and len(seen) <= limit:
        for after in successors(*stack.pop()):
            if sum(after[-1]) == 52:
                return "win"
            if after not in seen:
                seen.add(after)
                stack.append(after)
    return None if stack else "loss"


def _raised(heights, card, by=1):
    return tuple(
        height + by * (suit == card.suit) for suit, height in zip(SUITS, heights, strict=True)
    )


def _tidy(piles):
    return tuple(sorted((*pile[:-1], pile[-1].up) if pile else () for pile in piles))


def _laid(piles, run, fits):
    for n, pile in enumerate(piles):
        if fits(run[0], pile):
            yield _tidy((*piles[:n], pile + run, *piles[n + 1 :]))


def _parts(rules, board):
    piles = _tidy(cards for name, cards in board.piles.items() if name.startswith("t"))
    stock = tuple(card.up for card in reversed(board.cards("stock")))
    return piles, stock, board.cards("waste"), tuple(len(board.cards(f)) for f in rules.home)


def exhaust_klondike(rules, board, limit):
    def fits(card, pile):
        if not pile:
            return card.rank == 13
        return pile[-1].face_up and card.rank + 1 == pile[-1].rank and card.red != pile[-1].red

    def successors(used, piles, stock, waste, heights):
        for suit, height in zip(SUITS, heights, strict=True):
            top = Card(RANKS[height - 1] + suit)
            for laid in _laid(piles, (top,), fits) if height else ():
                yield used, laid, stock, waste, _raised(heights, top, -1)
        if stock:
            yield used, piles, stock[rules.turns :], waste + stock[: rules.turns], heights
        elif not rules.passes or used + 1 < rules.passes:
            yield used + bool(rules.passes), piles, waste, (), heights
        lifts = [(waste[-1:], piles, waste[:-1])] if waste else []
        for n, pile in enumerate(piles):
            for cut in (cut for cut, card in enumerate(pile) if card.face_up):
                lifts.append((pile[cut:], (*piles[:n], pile[:cut], *piles[n + 1 :]), waste))
        for run, left, rest in lifts:
            for laid in _laid(left, run, fits):
                yield used, laid, stock, rest, heights
        for run, left, rest in lifts:
            if len(run) == 1 and run[0].rank == heights[SUITS.index(run[0].suit)] + 1:
                yield used, _tidy(left), stock, rest, _raised(heights, run[0])

    return exhaust((board.redeals, *_parts(rules, board)), successors, limit)


def exhaust_fourcorners(rules, board, limit):
    first = board.cards("f1")[0].rank

    def fits(card, pile):
        return not pile or pile[-1].rank - card.rank in ((1, -12) if rules.wrap else (1,))

    def successors(piles, stock, waste, heights):
        if stock:
            yield piles, stock[1:], waste + stock[:1], heights
        lifts = [(waste[-1], piles, waste[:-1])] if waste else []
        for n, pile in enumerate(piles):
            if pile:
                lifts.append((pile[-1], _tidy((*piles[:n], pile[:-1], *piles[n + 1 :])), waste))
        for card, left, rest in lifts:
            for laid in _laid(left, (card,), fits):
                yield laid, stock, rest, heights
        for card, left, rest in lifts:
            if (card.rank - first) % 13 == heights[SUITS.index(card.suit)]:
                yield left, stock, rest, _raised(heights, card)

    return exhaust(_parts(rules, board), successors, limit)


SMALL = {
    "klondike": (small_klondike, exhaust_klondike),
    "fourcorners": (small_fourcorners, exhaust_fourcorners),
}
