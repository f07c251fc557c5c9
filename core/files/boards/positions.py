"""Fits a listing to the piles of a solitaire, and refuses what cannot be a position of it."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from kibitz.core.cards import KING, PACK, Card, Cards
from kibitz.core.files.boards.listing import Listing, Places
from kibitz.core.files.boards.scope import heap
from kibitz.core.files.packs import check_pack
from kibitz.core.patience.board import Board
from kibitz.core.patience.data import Role
from kibitz.core.patience.rules import Patience
from kibitz.core.patience.stocks import Turn, TurnOver
from kibitz.core.play.shuffle import Chance
from kibitz.core.text import _, ngettext

_CARDS = {(card.rank, card.suit): card for card in PACK}


def board_of(rules: Patience, listing: Listing) -> Board:
    """The board with every card of the game on it, once."""
    board = Board(dict.fromkeys(rules.piles, ()), listing.redeals).put(_tableau(rules, listing))
    for label, places in listing.others.items():
        board = board.put(_labelled(rules, label, places))
    every = rules.cards(rules.start(Chance(rules.pack)))
    if name := heap(rules):
        return _with_heap(rules, board, name, [*listing.home, *listing.tops], every)
    home = listing.home + _beneath(rules, board, listing.tops)
    # Cards that the game lays out by itself may be left unsaid.
    home = home or list((Counter(every) - Counter(rules.pack)).elements())
    check_pack([*rules.cards(board), *home], every)
    return _with_home(rules, board, home)


def deal_of(rules: Patience, board: Board) -> Cards | None:
    """The cards in dealing order, if the board is that of a game not yet begun."""
    left = {name: [card.up for card in cards] for name, cards in board.piles.items()}
    dealt = []
    for name in rules._spec.order:
        if not left[name]:
            return None
        dealt.append(left[name].pop(-1 if rules.piles[name].role is Role.STOCK else 0))
    if board.redeals or Counter(dealt) != Counter(rules.pack):
        return None
    # A board with all its cards one way up does not say which are hidden.
    columns = rules.named(Role.TABLEAU)
    marked = len({card.face_up for name in columns for card in board.piles[name]}) > 1
    start, settled = rules.start(Chance(tuple(dealt))), rules.settle(board)
    for name in rules.piles:
        ours, theirs = start.piles[name], settled.piles[name]
        if not (marked and name in columns):
            ours, theirs = _face_up(ours), _face_up(theirs)
        if ours != theirs:
            return None
    return tuple(dealt)


def position_of(rules: Patience, board: Board) -> Board:
    """The board in mid-game, after what happens by itself."""
    columns = rules.named(Role.TABLEAU)
    faces = {card.face_up for name in columns for card in board.piles[name]}
    if faces == {False}:
        raise ValueError(_("every card of the tableau is written as face down"))
    for name in columns:
        _check_column(rules, board, name)
    _check_redeals(rules, board)
    return rules.settle(board)


def _face_up(cards: Cards) -> Cards:
    return tuple(card.up for card in cards)


def _tableau(rules: Patience, listing: Listing) -> dict[str, Cards]:
    names = rules.named(Role.TABLEAU)
    if len(listing.tableau) != len(names):
        wrong = ngettext(
            "the game has {count} tableau pile, not {has}",
            "the game has {count} tableau piles, not {has}",
            len(names),
            has=len(listing.tableau),
        )
        raise ValueError(wrong)
    hides = any(rules.piles[name].down for name in names)
    piles = listing.tableau if hides else map(_face_up, listing.tableau)
    return dict(zip(names, piles, strict=True))


def _labelled(rules: Patience, label: str, places: Places) -> dict[str, Cards]:
    """A label names one pile, or several of a role, which then have a card each."""
    cards = tuple(card for card in places if card)
    if not cards:
        return {}
    placed = (Role.TABLEAU, Role.FOUNDATION)
    piles = [pile for pile in rules.piles.values() if pile.role not in placed]
    named = [pile for pile in piles if pile.name == label]
    piles = named or [pile for pile in piles if pile.role.value == label]
    if not piles:
        raise ValueError(_("the game has no {part}", part=label))
    if piles[0].role is Role.STOCK:
        return {piles[0].name: tuple(card.down for card in cards)}
    if len(piles) == 1 and piles[0].role is not Role.CELL:
        return {piles[0].name: cards}
    if any(places[len(piles) :]):
        many = _("the game has room for only {most} in its {part}", most=len(piles), part=label)
        raise ValueError(many)
    return {pile.name: (card,) for pile, card in zip(piles, places, strict=False) if card}


def _with_heap(
    rules: Patience, board: Board, name: str, tops: list[Card], every: Sequence[Card]
) -> Board:
    """The cards that a board leaves out have been played, and so lie under the heap's top."""
    board = board.put({name: (*board.piles[name], *tops)})
    if rules.piles[name].up and not board.piles[name]:
        raise ValueError(
            _("the board does not say which card is on {pile}", pile=rules.piles[name].title)
        )
    if rules.piles[name].start and not board.piles[name]:
        board = board.put({name: rules.start(Chance(rules.pack)).piles[name]})
    played = Counter(every) - Counter(rules.cards(board))
    board = board.put({name: (*played.elements(), *board.piles[name])})
    check_pack(rules.cards(board), every)
    return board


def _beneath(rules: Patience, board: Board, tops: list[Card]) -> list[Card]:
    """The foundations with these top cards, each from its first card."""
    base = _base(rules, board, tops)
    ranks = [(base + step - 1) % KING + 1 for step in range(KING)]
    return [_CARDS[rank, top.suit] for top in tops for rank in ranks[: ranks.index(top.rank) + 1]]


def _base(rules: Patience, board: Board, tops: list[Card]) -> int:
    """The rank that the foundations start from."""
    if not any(rules.piles[name].up for name in rules.home):
        homes = [(name, rules.piles[name].accept) for name in rules.home]
        firsts = (c for c in PACK for name, rule in homes if rule and rule.test((c,), name, board))
        return next(firsts, PACK[0]).rank
    # The deal chose it, so it is where a foundation's cards meet those that are still in play.
    in_play = set(rules.cards(board))
    for top in tops:
        for step in range(KING):
            rank = (top.rank - step - 1) % KING + 1
            if _CARDS[rank - 1 or KING, top.suit] in in_play:
                return rank
    return tops[0].rank % KING + 1 if tops else 1


def _with_home(rules: Patience, board: Board, cards: list[Card]) -> Board:
    """Plays the cards onto the foundations, in whatever order those take them."""
    piles = [rules.piles[name] for name in rules.home]
    for pile in piles:
        if pile.up and not cards:
            raise ValueError(_("the board does not say which card is on {pile}", pile=pile.title))
        if pile.up:
            board, cards = board.put({pile.name: (cards[0],)}), cards[1:]
    takers = [(pile.name, pile.accept) for pile in piles if pile.accept]
    if cards and piles and not takers:
        return board.put({piles[0].name: _whole_suits(cards)})
    while cards:
        waiting = []
        for card in cards:
            name = next((name for name, rule in takers if rule.test((card,), name, board)), None)
            if name:
                board = board.put({name: (*board.piles[name], card)})
            else:
                waiting.append(card)
        if waiting == cards:
            raise ValueError(_("no foundation takes {card}", card=cards[0]))
        cards = waiting
    return board


def _whole_suits(cards: list[Card]) -> Cards:
    suits = [card.suit for card in cards if card.rank == KING]
    whole = [card for suit in suits for card in PACK if card.suit == suit]
    if Counter(whole) != Counter(cards):
        raise ValueError(_("only whole suits can be on the foundation"))
    return tuple(whole)


def _check_column(rules: Patience, board: Board, name: str) -> None:
    """A solver may rely on what holds in play, so its verdict on other columns means nothing."""
    pile = rules.piles[name]
    for lower, upper in pairwise(board.piles[name]):
        if not lower.face_up:
            continue
        if not upper.face_up:
            hidden = _("in {pile}, {upper} is face down on {lower}, which is face up")
            raise ValueError(hidden.format(pile=pile.title, upper=upper.up, lower=lower))
        alone = board.put({name: (lower,)})
        if pile.accept and _only_built(rules) and not pile.accept.test((upper,), name, alone):
            unbuilt = _("in {pile}, {upper} cannot have come to lie on a face-up {lower}")
            raise ValueError(unbuilt.format(pile=pile.title, upper=upper, lower=lower))


def _only_built(rules: Patience) -> bool:
    """Whether a card can get onto a face-up one in the tableau only by being built there."""
    dealt_singly = all(rules.piles[name].up <= 1 for name in rules.named(Role.TABLEAU))
    stock_deals = any(not isinstance(a.do, Turn | TurnOver) for a in rules.actions.values())
    return dealt_singly and not stock_deals and not rules._spec.forced


def _check_redeals(rules: Patience, board: Board) -> None:
    if not board.redeals:
        return
    # The last of them must have been allowed, with the stock run through.
    talon = dict.fromkeys(rules.named(Role.STOCK), ())
    turned = dict.fromkeys(rules.named(Role.WASTE), PACK[:1])
    before = board.put(talon).put(turned)._replace(redeals=board.redeals - 1)
    redeal = rules.actions.get("redeal")
    if not (redeal and redeal.ready.test((), redeal.pile, before)):
        many = ngettext(
            "these rules do not allow {count} redeal",
            "these rules do not allow {count} redeals",
            board.redeals,
        )
        raise ValueError(many)
