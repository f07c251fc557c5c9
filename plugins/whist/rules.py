"""The rules of Elimination Whist. A series is made of games, a game of hands, a hand of tricks."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kibitz.core import tricks as kit
from kibitz.core.cards import SUITS
from kibitz.core.game import PERSON, Move, Shuffle, Tally
from kibitz.core.options import Options
from kibitz.core.text import _, ngettext
from kibitz.core.tricks import Phase, Public, State, View

FIRST_HAND = 7
"""Cards each in the first hand of a game."""
KNOCK = "knock"


class Series(NamedTuple):
    """The score by seat, by each method."""

    game: tuple[int, ...]
    points: tuple[int, ...]


class Whist(kit.TrickRules):
    """One series. The `sheet` holds the tricks taken in each hand of the present game."""

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.scoring: str = options["scoring"]
        self.target: int = options["target"]
        self.dog: bool = options.get("dog", False)

    def start(self, shuffle: Shuffle) -> State:
        pack, nil = shuffle(self.pack), (0,) * len(self.seats)
        # The card to be turned up draws the dealer, so it is no secret. The chances are even,
        # but for one card in 52 when three play.
        turned = pack[FIRST_HAND * len(self.seats)]
        dealer = (turned.rank + SUITS.index(turned.suit)) % len(self.seats)
        return self.first_deal(pack, dealer, own=Series(nil, nil))

    def before_deal(self, public: Public) -> Public:
        """A game's winner deals the next game, to everyone."""
        if len(public.alive) > 1:
            return super().before_deal(public)
        return public._replace(dealer=public.alive[0], alive=self.seats, sheet=())

    def hand_size(self, public: Public, seat: int) -> int:
        return 1 if seat in dogs(public) else FIRST_HAND - len(public.sheet)

    def before_play(self, public: Public) -> Iterable[kit.Step]:
        yield kit.Naming(public.best[0]) if public.sheet else kit.TurnUp()

    def moves(self, view: View) -> Sequence[Move]:
        """A dog may keep its card for any trick up to the last."""
        public, moves = view.public, super().moves(view)
        is_dog = self.dog and view.is_asked(Phase.PLAY) and view.seat in dogs(public)
        return [*moves, KNOCK] if is_dog and len(public.tricks) < public.size - 1 else moves

    def refusal(self, view: View, move: Move) -> str | None:
        reason = super().refusal(view, move)
        if reason and move == KNOCK and view.is_asked(Phase.PLAY):
            return _("Only a player on a dog’s life may knock, and not at the last trick.")
        return reason

    def apply(self, state: State, move: Move, shuffle: Shuffle) -> State:
        if move == KNOCK:
            return state._replace(public=kit.next_turn(state.public))
        return super().apply(state, move, shuffle)

    def spares(self, public: Public) -> bool:
        """Whether those who take no trick in this hand will get the dog's life."""
        earlier = public.sheet[: FIRST_HAND - public.size]
        return self.dog and public.size > 1 and not any(0 in row for row in earlier)

    def after_hand(self, public: Public) -> Public:
        """Whoever took no trick is out, and the last one left wins the game."""
        spared, most = self.spares(public), max(public.taken)
        alive = tuple(seat for seat in public.alive if public.taken[seat] or spared)
        if len(alive) > 1:
            best = tuple(seat for seat in alive if public.taken[seat] == most)
            return public._replace(alive=alive, best=best)
        games, points = map(list, public.own)
        games[alive[0]] += 1
        points[alive[0]] += public.size
        series = Series(tuple(games), tuple(points))
        scores = series.game if self.scoring == "game" else series.points
        return public._replace(alive=alive, own=series, scores=scores)

    def is_over(self, public: Public) -> bool:
        return max(public.scores) >= self.target

    def tally(self, state: State) -> Tally:
        public = state.public
        scores = {"game": public.own.game[PERSON], "points": public.own.points[PERSON]}
        return Tally(scores, public.alive if public.phase is Phase.OVER else ())

    def explain(self) -> str:
        count = len(self.seats)
        players = ngettext("There is {count} player.", "There are {count} players.", count)
        aim = _("The winner of a game scores 1, and the first to reach {target} wins the series.")
        if self.scoring == "points":
            aim = _(
                "The winner of a game scores the number of cards dealt to each at the end, "
                "and the first to reach {target} wins the series."
            )
        dog = _("The first to take no trick in a game gets the dog’s life.") if self.dog else ""
        return f"{players} {aim.format(target=self.target)} {dog}".strip()


def blanks(public: Public) -> tuple[int, ...]:
    """Who took no trick in the last finished hand of this game."""
    last = public.sheet[-1] if public.sheet else ()
    return tuple(seat for seat, tricks in enumerate(last) if tricks == 0)


def dogs(public: Public) -> tuple[int, ...]:
    """Who is on a dog's life in this hand or, between hands, will be in the next."""
    return tuple(seat for seat in blanks(public) if seat in public.alive)
