"""Wall: the cards of the waste attack a castle, by the sum of their ranks."""

from collections.abc import Iterator
from dataclasses import replace

from kibitz.core import patience as kit
from kibitz.core.text import _
from kibitz.plugins.solitaires import DEALS

WALL = [(x + 1.6, y + 2.05) for x, y in kit.centred(8, 7, 8, 7, 8, 7, step=(1, 0.42))]
LOW_POSTS = kit.grid((2.1, 1), 4, step=(2, 0))
HIGH_POSTS = kit.grid((3.1, 0), 3, step=(2, 0))
PLACES = {f"t{n}": at for n, at in enumerate(WALL + LOW_POSTS + HIGH_POSTS, 1)}
IN_WALL, LOW, HIGH = list(PLACES)[:45], list(PLACES)[45:49], list(PLACES)[49:]


def _near(name: str, among: list[str], across: float, down: float) -> Iterator[str]:
    """The piles that lie so far to either side of this one, and so far below it."""
    x, y = PLACES[name]
    for other in among:
        u, v = PLACES[other]
        if abs(abs(u - x) - across) < 0.01 and abs(v - y - down) < 0.01:
            yield other


def _ways_in(name: str) -> list[str]:
    """A pile can be attacked once one of these has fallen."""
    if name in IN_WALL:
        return [*_near(name, IN_WALL, 0.5, 0.42), *_near(name, IN_WALL, 1, 0)]
    if name in LOW:
        return [*_near(name, IN_WALL, 0.5, 1.05), *_near(name, LOW, 2, 0)]
    return [*_near(name, LOW, 1, 1), *_near(name, HIGH, 2, 0)]


def _backers(name: str) -> list[str]:
    """The cards that add their ranks to a card of the wall."""
    above = list(_near(name, IN_WALL, 0.5, -0.42))
    return above + list(_near(name, IN_WALL, 0, -0.84)) if len(above) == 1 else above


WAYS_IN = {name: _ways_in(name) for name in PLACES}
BACKERS = {name: _backers(name) for name in IN_WALL}


def health(board: kit.Board, pile: str) -> int:
    return sum(card.rank for name in [pile, *BACKERS.get(pile, [])] for card in board.cards(name))


@kit.rule(
    _("A pile can be attacked from below or from beside, and the throne when its guards are gone.")
)
def in_reach(run: kit.Cards, pile: str, board: kit.Board) -> bool:
    if pile == "throne":
        return not any(map(board.cards, HIGH))
    return pile in IN_WALL[-7:] or not all(map(board.cards, WAYS_IN[pile]))


def _is_stronger(run: kit.Cards, pile: str, board: kit.Board) -> bool:
    is_hidden = not all(card.face_up for card in board.cards(pile))
    return is_hidden or sum(card.rank for card in run) > health(board, pile)


def _too_weak(run: kit.Cards, pile: str, board: kit.Board) -> str:
    text = _("The {card} leads an attack of {strength}, and more than {health} is needed.")
    strength = sum(card.rank for card in run)
    return text.format(card=run[0].label, strength=strength, health=health(board, pile))


STRONGER = kit.Rule(
    _("The attackers must add up to more than the defenders."), _is_stronger, _too_weak
)
ATTACK = kit.comes_from("waste") & kit.no_spaces.saying("") & in_reach & STRONGER
ANY_ATTACKER = kit.any_run.saying(_("Any of its cards may attack alone, or be moved to the end."))


def next_three(board: kit.Board, shuffle: kit.Shuffle) -> kit.Board:
    return board.move("waste", "f1", 3).move("stock", "waste", 3)


class Wall(kit.Patience):
    def __init__(self, options: kit.Options) -> None:
        stock, waste, draw, _redeal = kit.stock((0, 2.6), (0, 3.7), reach=0.6)
        super().__init__(
            kit.tableau(
                PLACES.values(),
                down=[0] * 45 + [3] * 4 + [0] * 3,
                up=[1] * 45 + [0] * 4 + [2] * 3,
                fan=None,
                turns="never",
            ),
            kit.change(LOW + HIGH, fan="right", reach=0.5),
            kit.Pile(
                "throne",
                (9.4, 0),
                title=_("the throne"),
                start=(kit.Card("KS"),) * 2,
                fan="right",
                reach=0.3,
            ),
            kit.change(kit.Role.TABLEAU, lift=None, accept=ATTACK, under=()),
            [
                stock,
                waste,
                replace(draw, text=_("Discard the waste, and turn three new cards"), do=next_three),
            ],
            kit.change(
                "waste",
                lift=kit.any_run,
                pull=ANY_ATTACKER,
                accept=kit.comes_from("waste").saying(""),
            ),
            kit.discards((10, 3.7)),
            kit.packs(2),
            kit.clears("throne"),
        )

    def carry(self, board: kit.Board, transfer: kit.Transfer) -> kit.Board:
        target, needed = transfer.target, health(board, transfer.target)
        board = super().carry(board, transfer)
        if target == "waste":
            return board
        attackers = board.cards(target)[-transfer.size :]
        board = board.move(target, "f1", transfer.size)
        if sum(card.rank for card in attackers) <= needed:
            return board.put({target: tuple(card.up for card in board.cards(target))})
        return board.move(target, "f1", 3).counted(points=board.counter("points") + needed)

    def scores(self, board: kit.Board) -> dict[str, int]:
        return {"points": board.counter("points")}

    def progress(self, board: kit.Board) -> int:
        """The nearer the throne a fallen pile lay, the more it counts."""
        fallen = [PLACES[name] for name in PLACES if not board.cards(name)]
        return sum(round(5 - y) ** 3 for _x, y in fallen)


GAME = kit.solitaire(
    "wall",
    _("Wall"),
    Wall,
    skill="balanced",
    scored=True,
    summary=_("Storm a castle with three cards at a time, and topple its two kings."),
    help=_("""
    Turn three cards, and click a card of the wall to attack it with as few of them as will do; or
    drag the ones that you choose. An ace counts 1, a jack 11, a queen 12 and a king 13.

    - A card of the wall is defended by itself and by the cards at its upper corners. At the edge,
      the card straight above it helps too.
    - A guard post is defended by all its cards. The first attack on a hidden one turns it up, and
      is spent even if it fails.
    - The throne, at the top right, has a strength of 26.

    An attack scores the strength that it overcomes. You have 13 turns, so keep to one path.
    """),
)

kibitz_games = kit.offer(GAME, family=_("Gaps and others"), deals=DEALS)
