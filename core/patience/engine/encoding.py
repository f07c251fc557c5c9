"""Writes a game's `Spec` as the `Laws` that the kernel reads."""

from collections.abc import Iterable, Iterator, Sequence

from kibitz.core.patience import effects, redeals, stocks
from kibitz.core.patience.conditions import cards as on_cards
from kibitz.core.patience.conditions import elsewhere
from kibitz.core.patience.conditions.base import Both, Condition, Either, Not, Rule, Said
from kibitz.core.patience.conditions.orders import DOWN as DOWNWARDS
from kibitz.core.patience.conditions.orders import SAME_SUIT, Order
from kibitz.core.patience.engine.kernel import conditions as test
from kibitz.core.patience.engine.kernel import effects as step
from kibitz.core.patience.engine.kernel import moves
from kibitz.core.patience.engine.kernel.records import CARDS, DOWN, NO, PILES, YES, Array, Laws
from kibitz.core.patience.engine.tables import (
    FACES,
    conjuncts,
    fit_table,
    join_table,
    mask,
    pair_table,
)
from kibitz.core.patience.goals import Clears, Home, Sorts
from kibitz.core.patience.notation import HOME
from kibitz.core.patience.piles import Pile
from kibitz.core.patience.rules import Patience

NO_LIMIT = 255
_LANDINGS = {"stays": moves.STAYS, "pairs": moves.PAIRS, "replaces": moves.REPLACES}
_TURNS_AT = {"never": 0, "last": 1}
_IN_FIT_TABLE = (on_cards.OnTop, elsewhere.Starts, elsewhere.Uncovered)
_IN_JOIN_TABLE = (on_cards.OneCard, on_cards.Sequence, on_cards.AnyRun, elsewhere.Uncovered)

Row = tuple[int, ...]


class UnsupportedError(Exception):
    """The kernel cannot play this game, so the plain search must."""


class Encoder:
    """Piles are numbered with the foundations first, which is the order that moves try them in."""

    def __init__(self, rules: Patience) -> None:
        self._rules, self.laws = rules, Laws.zeros()
        self.names = [*rules.home, *rules._afield]
        self.actions = [a for a in rules.actions.values() if not _is_never(a.ready._data)]
        self._numbers = {name: number for number, name in enumerate(self.names)}
        self._tests: list[Row] = []
        self._steps: list[Row] = []
        self._tables: list[Array] = []
        self._listed: list[int] = []
        if len(self.names) > PILES or len(rules.pack) >= CARDS:
            raise UnsupportedError
        try:
            self._write_goal()
            for number, name in enumerate(self.names):
                self._write_pile(number, rules.piles[name])
            self._write_game()
        except (LookupError, ValueError, ArithmeticError):
            # Some array is too small for this game, or its test expects only its own cards.
            raise UnsupportedError from None

    def piles(self, names: Iterable[str]) -> int:
        return mask(self._numbers[name] for name in names)

    def _write_goal(self) -> None:
        match self._rules._spec.goal:
            case Home(piles):
                self.laws.to_clear = self.piles(piles.names)
            case Clears(piles, spare):
                self.laws.to_clear, self.laws.spare = self.piles(piles.names), spare
            case Sorts(order=order, size=size, tableau=tableau, in_play=in_play):
                self.laws.to_clear = self.piles(in_play.names)
                self.laws.to_sort, self.laws.sorted_size = self.piles(tableau.names), size
                self._table(join_table(order))
            case _:
                raise UnsupportedError

    def _write_pile(self, number: int, pile: Pile) -> None:
        laws = self.laws
        laws.lift[number] = self._rest(pile.lift, pile.name, _IN_JOIN_TABLE, placing=False)
        laws.accept[number] = self._rest(pile.accept, pile.name, _IN_FIT_TABLE, placing=True)
        laws.pull[number] = self._rest(pile.pull, pile.name, (), placing=False)
        if pile.lift:
            laws.join[number] = join_table(pile.lift._data)[:DOWN]
        if pile.accept:
            laws.fit[number] = fit_table(pile.accept._data)
        if (pile.pull or pile.stacked) and (laws.join[number].any() or number < self._homes):
            raise UnsupportedError
        laws.link[number] = (self._tables[0] if laws.to_sort else laws.fit[number])[:DOWN]
        collects = any(isinstance(do, effects.CollectSuits) for do in self._rules._always)
        laws.bond[number] = _suit_table(wrap=True)[:DOWN] if collects else laws.join[number]
        laws.pull_limit[number] = NO_LIMIT if pile.pull_limit is None else pile.pull_limit
        laws.stacked[number], laws.under[number] = pile.stacked, self.piles(pile.under or ())
        laws.landing[number] = _LANDINGS[pile.landing]
        laws.turns_at[number] = _TURNS_AT.get(pile.turns, NO_LIMIT)

    @property
    def _homes(self) -> int:
        return len(self._rules.home)

    def _write_game(self) -> None:
        laws, rules, piles = self.laws, self._rules, self._rules.piles.values()
        laws.piles, laws.homes = len(self.names), self.piles(rules.home)
        laws.givers = self.piles(pile.name for pile in piles if pile.lift)
        laws.takers = self.piles(pile.name for pile in piles if pile.accept)
        laws.pullers = self.piles(pile.name for pile in rules._pulls)
        laws.flippers = self.piles(rules._flips)
        laws.covered = self.piles(pile.name for pile in piles if pile.under)
        laws.one_target = self.piles(name for name in rules.home if rules._spelt[name] == HOME)
        laws.stock, laws.waste = self._numbers.get("stock", 0), self._numbers.get("waste", 0)
        laws.actions = len(self.actions)
        for number, action in enumerate(self.actions):
            if action.pile not in ("", "stock"):
                raise UnsupportedError
            laws.ready[number] = self._rest(action.ready, action.pile, (), placing=False)
            laws.does[number] = self._program([action.do])
        laws.settles[:] = self._program(rules._always)
        for place, card in enumerate(sorted(FACES)):
            laws.alphabet[FACES[card]] = place
        for array, rows in [
            (laws.tests, self._tests),
            (laws.steps, self._steps),
            (laws.tables, self._tables),
            (laws.listed, self._listed),
        ]:
            for index, row in enumerate(rows):
                array[index] = row

    def _table(self, table: Array) -> int:
        self._tables.append(table)
        return len(self._tables) - 1

    def _list(self, numbers: Sequence[int]) -> int:
        place = len(self._listed)
        self._listed += [len(numbers), *numbers]
        return place

    def _pile_list(self, names: Iterable[str]) -> int:
        return self._list([self._numbers[name] for name in names])

    # Conditions

    def _rest(self, rule: Rule | None, pile: str, known: tuple[type, ...], *, placing: bool) -> int:
        """The first test for those parts of a rule that are not of a `known` kind."""
        if rule is None:
            return NO
        chain = YES
        for part in reversed(list(conjuncts(rule._data))):
            if not isinstance(part, known):
                chain = self._chain(part, pile, placing, chain, NO)
        return chain

    def _chain(self, condition: Condition, pile: str, placing: bool, yes: int, no: int) -> int:
        def chain(part: Condition, yes: int, no: int) -> int:
            return self._chain(part, pile, placing, yes, no)

        match condition:
            case Both(first, second):
                return chain(first, chain(second, yes, no), no)
            case Either(first, second):
                return chain(first, yes, chain(second, yes, no))
            case Not(inner):
                return chain(inner, no, yes)
            case Said(inner):
                return chain(inner, yes, no)
            case on_cards.AnyRun():
                return yes
            case elsewhere.ComesFrom() if not placing:
                return yes
            case redeals.Matters() if no == NO:
                # A move that changes nothing leads to a position that the search has met.
                return yes
            case elsewhere.Showing() if not placing:
                raise UnsupportedError
        kind, a, b = (*self._test(condition, pile), 0, 0)[:3]
        self._tests.append((kind, a, b, yes, no))
        return len(self._tests) - 1

    def _test(self, condition: Condition, pile: str) -> Row:
        match condition:
            case on_cards.OnTop() | elsewhere.Starts():
                return test.ON_TOP, self._table(fit_table(condition))
            case on_cards.OneCard():
                return (test.ONE_CARD,)
            case on_cards.WholePile():
                return (test.WHOLE_PILE,)
            case on_cards.Keeps():
                return (test.KEEPS,)
            case on_cards.Holds(most):
                return test.HOLDS, most
            case on_cards.Sequence():
                return test.SEQUENCE, self._table(join_table(condition))
            case elsewhere.ComesFrom(sources, wanted, spaces_only):
                named = self.piles(sources.names)
                return test.COMES_FROM, named if wanted else ~named, spaces_only
            case elsewhere.Empty(piles) | elsewhere.Uncovered(piles):
                return test.EMPTY, self.piles(piles.names)
            case elsewhere.Filled(piles):
                return test.FILLED, self.piles(piles.names)
            case elsewhere.DownTo(piles, most):
                return test.DOWN_TO, self.piles(piles.names), most
            case elsewhere.Redealt(least, most):
                return test.REDEALT, least, 1 << 62 if most is None else most
            case elsewhere.RoomToMove(cells, columns):
                return test.ROOM, self.piles(cells), self.piles(set(columns) - {pile})
            case elsewhere.RoomByName():
                others = [name for name in self.names if name != pile]
                return test.ROOM, *(self.piles(n for n in others if n[0] == sign) for sign in "ct")
            case elsewhere.Showing(piles=piles, fit=fit):
                table = pair_table(fit)
                table[[code for card, code in FACES.items() if not card.rank]] = 0
                return test.SHOWING, self._table(table), self.piles(piles.names)
        return self._deep_test(condition, pile)

    def _deep_test(self, condition: Condition, pile: str) -> Row:
        """One that reads beneath the top card."""
        match condition:
            case on_cards.BottomCard():
                self._open([pile])
                return (test.BOTTOM_CARD,)
            case on_cards.FoundedOn(rank):
                self._open([pile])
                return test.FOUNDED_ON, rank
            case on_cards.InOrder(ranks, match):
                self._open([pile])
                return test.IN_ORDER, self._list(ranks), self._table(pair_table(match.test))
            case elsewhere.StartsLike(models, offset):
                return test.STARTS_LIKE, self._pile_list(self._open(models.names)), offset
            case elsewhere.OneWay(models):
                return test.ONE_WAY, self._pile_list(self._open(models.names if models else [pile]))
            case elsewhere.RankIn(piles):
                return test.RANK_IN, self.piles(self._open(piles.names))
        raise UnsupportedError

    def _open(self, names: Sequence[str]) -> Sequence[str]:
        """Rules read a view, in which a face-down card has no rank. The kernel would see one."""
        if any(name == "stock" or self._rules.piles[name].down for name in names):
            raise UnsupportedError
        return names

    # Effects

    def _program(self, effects: Iterable[object]) -> tuple[int, int]:
        begin = len(self._steps)
        self._steps += [(*row, 0, 0, 0, 0)[:5] for each in effects for row in self._rows(each)]
        return begin, len(self._steps)

    def _rows(self, effect: object) -> Iterator[Row]:
        match effect:
            case stocks.Turn(count):
                yield self._turn("stock", "waste", count)
            case stocks.TurnAside():
                yield from [self._turn("turned", "waste"), self._turn("stock", "turned")]
            case stocks.TurnOver(counts, with_turned):
                yield from [self._turn("turned", "waste")] if with_turned else []
                yield (step.TURN_OVER,)
                yield from [(step.SPEND,)] * counts
            case stocks.DealRow(piles, skips_spaces):
                yield step.DEAL_ROW, self._pile_list(piles.names), skips_spaces
            case stocks.GatherAndDeal(row, counts, shuffles):
                stock = self._list([self._numbers["stock"] | DOWN])
                yield step.RESTOCK, self._pile_list(row.piles.names), shuffles, stock
                yield from [*self._rows(row), *[(step.SPEND,)] * counts]
            case redeals.Spending(rearrange):
                yield from [*self._rows(rearrange), (step.SPEND,)]
            case redeals.Gather(piles, shuffles=shuffles, face_up=face_up, places=places):
                goals = self._list([self._numbers[name] | DOWN * down for name, down in places])
                yield step.GATHER, self._pile_list(piles.names), shuffles, goals, face_up
            case redeals.Rotate(piles):
                yield step.ROTATE, self._pile_list(piles.names)
            case redeals.Effects(parts):
                yield from (row for part in parts for row in self._rows(part))
            case _:
                yield self._forced(effect)

    def _turn(self, source: str, target: str, count: int = 1) -> Row:
        return step.TURN, self._numbers[source], self._numbers[target], count

    def _forced(self, effect: object) -> Row:
        match effect:
            case effects.Fill(spaces, sources, when, once):
                givers = self._pile_list(name for source in sources for name in source.names)
                ready = self._chain(when, "", False, YES, NO) if when else YES
                return step.FILL, self._pile_list(spaces.names), givers, ready, once
            case effects.CloseUp(piles):
                return step.CLOSE_UP, self._pile_list(piles.names)
            case effects.CollectFours(piles):
                return step.COLLECT_FOURS, self._numbers["f1"], self._pile_list(piles.names)
            case effects.CollectSuits(wrap):
                if any(pile.turns == "mixed" for pile in self._rules.piles.values()):
                    # A card that turns over could complete a suit, which the kernel would miss.
                    raise UnsupportedError
                return step.COLLECT_SUITS, self._numbers["f1"], self._table(_suit_table(wrap)), wrap
        raise UnsupportedError


def _suit_table(wrap: bool) -> Array:
    return join_table(on_cards.Sequence(Order(DOWNWARDS, SAME_SUIT, wrap, ace_high=False)))


def _is_never(ready: Condition) -> bool:
    """As for the redeal of a stock that has one pass."""
    limits = [part for part in conjuncts(ready) if isinstance(part, elsewhere.Redealt)]
    return any(limit.most is not None and limit.most < limit.least for limit in limits)
