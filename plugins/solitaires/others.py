"""Three games that are like no other: Clock, Valentine and Labyrinth."""

from collections.abc import Sequence
from random import Random

from kibitz.core import patience as kit
from kibitz.core.game import Advice
from kibitz.core.text import _
from kibitz.plugins.solitaires import DEALS
from kibitz.plugins.solitaires.common import BY_SUIT, SUIT_RUN

HOURS = [f"t{n}" for n in range(1, 13)]
AT_ITS_HOUR = _("A pile takes the cards of its own hour.")
FACE = [*kit.ring((3.8, 1.9), 12, (3.8, 1.9)), (3.8, 1.9)]


def _is_hidden(card: kit.Card) -> bool:
    return not card.face_up


@kit.forced(_("A card goes under its pile, and the top card there comes to the middle."))
def tuck_under(board: kit.Board) -> kit.Board:
    for name in HOURS:
        *cards, card = board.cards(name)
        if len(cards) == 4:
            board = board.put({name: tuple(sorted([*cards, card], key=_is_hidden))}).move(
                name, "t13"
            )
    middle = board.cards("t13")
    while middle[-1].rank == kit.KING and not all(card.face_up for card in middle):
        *cards, card = sorted(middle, key=_is_hidden)
        middle = (*cards, card.up)
    return board.put({"t13": middle})


@kit.aim(_("Bring every card to its hour before the fourth king turns up."), 48)
def on_time(board: kit.Board) -> int:
    piles = [board.cards(name) for name in HOURS]
    return sum(
        card.face_up and card.rank == hour for hour, cards in enumerate(piles, 1) for card in cards
    )


CLOCK = kit.declare(
    "clock",
    _("Clock"),
    kit.tableau(
        FACE, down=[4] * 12 + [3], up=[0] * 12 + [1], fan="right", reach=0.55, turns="never"
    ),
    [
        kit.change(name, lift=None, accept=kit.only(hour).saying(AT_ITS_HOUR))
        for hour, name in enumerate(HOURS, 1)
    ],
    tuck_under,
    on_time,
    skill="luck",
    aliases=[_("Sundial")],
    summary=_("Twelve piles round a dial, and no choices at all."),
    help=_("""
    Click the card in the middle to send it to its hour: an ace is one, a jack eleven and a queen
    twelve. Kings stay in the middle, and the fourth of them stops the clock.
    """),
)

PILES = ["t1", "t2", "t3", "t4"]


def _noting_what_was_seen(board: kit.Board, gathered: int) -> kit.Board:
    """The player knows the stock once it holds only cards that were put under it."""
    if "stock" in board.known or len(board.cards("stock")) <= board.counter("seen"):
        return board.counted(seen=0)._replace(known=frozenset(["stock"]))
    return board.counted(seen=board.counter("seen") + gathered)


def deal_on(board: kit.Board, shuffle: kit.Shuffle) -> kit.Board:
    if board.cards("waste"):
        gathered = [card.down for name in PILES for card in board.cards(name)]
        stock = (*reversed(gathered), *board.cards("stock"))
        board = _noting_what_was_seen(board, len(gathered))
        board = board.put({**dict.fromkeys(PILES, ()), "stock": stock}).move("waste", "t1")
    for name in PILES:
        board = board if board.cards(name) else board.move("stock", name)
    return board.move("stock", "waste")


class Joiner(kit.Coach):
    """Joins what it can and otherwise deals, until that would only lead back here."""

    def advise(self, view: kit.Board, rng: Random) -> Sequence[Advice]:
        if self.rules.won(view) or not (move := self._next(view)):
            return []
        if move != "draw":
            return [Advice(move, _("Cards that are joined come round together."))]
        if "stock" in view.known and self._goes_round(view):
            return []
        return [Advice(move, _("No card can be joined to another."))]

    def _next(self, board: kit.Board) -> str | None:
        # Moves of cards are listed before `draw`.
        return next(iter(self.rules.moves(board)), None)

    def _goes_round(self, start: kit.Board) -> bool:
        board, met = start, set()
        while (position := tuple(board.piles.values())) not in met and (move := self._next(board)):
            met.add(position)
            board = self.rules.apply(board, move, tuple)
        return board.piles == start.piles


VALENTINE = kit.declare(
    "valentine",
    _("Valentine"),
    kit.tableau(4, up=1, lift=SUIT_RUN, accept=BY_SUIT & kit.no_spaces.saying("")),
    kit.talon(),
    kit.Pile("waste", role=kit.Role.WASTE, up=1, lift=kit.one_card),
    kit.fills("t", "waste", "stock"),
    kit.Action(
        "draw",
        _("Turn a card, or else put the piles under the stock and deal four new ones"),
        (~kit.empty(["stock", "waste"])).saying(_("No card is left to deal.")),
        deal_on,
        "stock",
    ),
    kit.sorts(_("Have each suit in one pile, from king down to ace."), SUIT_RUN),
    coach=Joiner,
    skill="luck",
    summary=_("Join cards that belong together, and they will stay close."),
    help=_("""
    Whenever a card shows beside the next higher one of its suit, put it on that one. The piles go
    under the stock in order, so what you have joined comes round again together. It asks for little
    but patience.
    """),
)


@kit.forced("")
def note_the_first_deal(board: kit.Board) -> kit.Board:
    return board.counted(dealt=1) if len(board.cards("t1")) > 1 else board


LABYRINTH = kit.declare(
    "labyrinth",
    _("Labyrinth"),
    kit.tableau(8, up=1),
    kit.change("t", pull=kit.bottom_card),
    kit.foundations(start=True),
    kit.dealer(),
    note_the_first_deal,
    kit.fills(
        "t",
        "stock",
        when=kit.counter("dealt", 0),
        text=_("Until you deal the second row, the stock fills each gap in the first."),
    ),
    skill="luck",
    summary=_("Rows of eight, in which only the two ends of a column are free."),
    help=_("""
    There is no building. Send home all that you can from both ends before each deal, since a new
    row shuts in the one before it.
    """),
)

kibitz_games = kit.offer(CLOCK, VALENTINE, LABYRINTH, family=_("Gaps and others"), deals=DEALS)
