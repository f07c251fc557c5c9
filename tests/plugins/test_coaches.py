import re
from random import Random

import pytest

from kibitz.core.cards import HIDDEN
from kibitz.core.game import Advice
from kibitz.plugins.fourcorners.search import ahead
from kibitz.plugins.klondike.search import masks, thumb, trials
from kibitz.plugins.klondike.search.position import read
from tests.core.patience.boards import Solo
from tests.plugins.plain import RULE_SETS, Solitaire, cards, klondike_board

REASONS = {
    "See what the stock holds.",
    "The X is worth playing when it comes up.",
    "It frees the X to go home.",
    "No other card needs it.",
    "It turns up a card.",
    "It helps to move the X and turn up a card.",
    "It makes way for the X.",
    "It empties a column.",
    "It thins out the stock.",
    "Nothing on the table is worth playing yet.",
    "It is a step towards getting the X to a corner.",
    "It is a step towards getting the X off the discards.",
    "It builds up a corner.",
    "It gets the X off the discards.",
    "It helps to empty a pile.",
    "It helps to make better places for the cards to come.",
}


def follow(game, state):
    """The position where the hints end. None may be illegal, unexplained or a repetition."""
    coach, rules, seen = game.game.coach(game.rules), game.rules, set()
    while not rules.won(state) and (advice := coach.advise(view := rules.view(state, 0), Random())):
        position = (*state.piles.values(), state.redeals, state.known)
        assert position not in seen
        assert rules.refusal(view, advice[0].move) is None
        assert re.sub(r"\w+[♣♦♥♠]", "X", advice[0].why) in REASONS
        seen.add(position)
        state = rules.apply(state, advice[0].move, tuple)
    return state


def forget():
    for cached in (trials.plan, trials._round, trials._guesses, thumb.plan):
        cached.cache_clear()


@pytest.fixture
def short_sighted(monkeypatch):
    """Hints must not loop at any effort, and a small one meets the edge of sight most often."""
    monkeypatch.setattr(ahead, "EFFORT", 30)
    monkeypatch.setattr(ahead, "UNCOMPILED", 3)
    monkeypatch.setattr(trials, "ROUND", 3)
    monkeypatch.setattr(trials, "TRIALS", 20)
    forget()
    yield
    forget()


@pytest.mark.parametrize("compiled", [True, False])
@pytest.mark.parametrize(("name", "options"), RULE_SETS, ids=str)
def test_hints_end_in_a_win_or_in_no_advice(name, options, compiled, short_sighted, monkeypatch):
    for module in (ahead, trials):
        monkeypatch.setattr(module, "ready", lambda kernel: compiled)
    game = Solitaire(name, options)
    for number in range(1, 4 if compiled else 2):
        end = follow(game, game.deal(number))
        assert game.rules.won(end) or game.solve(end, 0.2).result != "win"


def test_the_learnt_hints_win_a_third_of_four_corners_even_at_small_effort(short_sighted):
    game = Solitaire("fourcorners", {"wrap": True})
    assert sum(game.rules.won(follow(game, game.deal(number))) for number in range(1, 19)) >= 6


def with_unseen_cards_exchanged(game, state, rng):
    view = game.rules.view(state, 0)
    places = {
        name: list(zip(state.cards(name), view.cards(name), strict=True)) for name in view.piles
    }
    unseen = [card for pile in places.values() for card, shown in pile if shown is HIDDEN]
    rng.shuffle(unseen)
    return state.put(
        {
            name: tuple(unseen.pop() if shown is HIDDEN else card for card, shown in pile)
            for name, pile in places.items()
        }
    )


@pytest.mark.parametrize(("name", "options"), RULE_SETS, ids=str)
def test_a_hint_depends_on_the_view_alone(name, options, short_sighted):
    game, rng = Solitaire(name, options), Random(1)
    coach, state = game.game.coach(game.rules), game.deal(4)
    for _ in range(20):
        advice = coach.advise(game.rules.view(state, 0), rng)
        other = with_unseen_cards_exchanged(game, state, rng)
        forget()
        assert other != state
        assert coach.advise(game.rules.view(other, 0), rng) == advice
        state = game.rules.apply(state, advice[0].move, tuple)


def test_a_guess_is_the_same_table_with_its_unseen_cards_exchanged():
    game = Solitaire("klondike", {"stock": "draw3-pass3"})
    board = game.rules.apply(game.deal(1), "draw", tuple)
    unseen = masks.ALL - masks.mask(
        card for pile in board.piles.values() for card in pile if card.face_up
    )
    deal, _at = read(game.rules, board)
    guesses = trials._guesses(deal, unseen, 0)
    assert len({tuple(guess.order) for guess in guesses}) == trials.ROUND
    for guess in guesses:
        stock = [masks.CARDS[card].down for card in guess.order[:2:-1]]
        piles = {"stock": tuple(stock)}
        for name in (f"t{n}" for n in range(1, 8)):
            piles[name] = board.cards(name)[-1:]
            while under := guess.under[masks.index(masks.bit(piles[name][0]))]:
                piles[name] = (masks.CARDS[under].down, *piles[name])
        guessed = board.put(piles)
        assert game.rules.view(guessed, 0) == game.rules.view(board, 0)
        assert sorted(game.rules.cards(guessed)) == sorted(game.rules.pack)
        assert read(game.rules, guessed)[0] == (*map(tuple, guess[:3]), *guess[3:])


def test_turning_the_stock_to_a_card_takes_no_new_trials(short_sighted):
    game = Solitaire("klondike", {"stock": "draw3-unlimited"})
    coach, state, waits = game.game.coach(game.rules), game.deal(1), []
    while len(waits) < 2:
        [advice] = coach.advise(game.rules.view(state, 0), Random())
        waits = [*waits, trials._round.cache_info().misses] if "comes up" in advice.why else []
        state = game.rules.apply(state, advice.move, tuple)
    assert waits[0] == waits[1] > 0


def test_hints_take_a_card_back_when_nothing_else_helps():
    game = Solitaire("klondike", {"stock": "draw3-unlimited"})
    piles = ["#QC #TH JH", "KH", "KS QH", "KC", "", "", ""]
    assert game.rules.won(follow(game, klondike_board((12, 9, 11, 13), map(cards, piles))))


def test_a_dead_stock_is_not_turned_for_ever():
    game = Solitaire("klondike", {"stock": "draw1-unlimited"})
    piles = ["#KS #KC #KH #QC #QS #TH JH", "", "", "", "", "", ""]
    board = klondike_board((11, 9, 11, 13), map(cards, piles), stock=cards("QH"))
    end = follow(game, board)
    assert end.cards("waste") == cards("QH")
    assert game.game.coach(game.rules).advise(game.rules.view(end, 0), Random()) == []


def test_hints_go_on_after_a_cheat():
    game = Solitaire("klondike", {"stock": "draw3-pass3"})
    board = klondike_board((12, 12, 13, 13), map(cards, ["KS KH", "", "", "", "", "", ""]))
    [advice, *_] = game.game.coach(game.rules).advise(board, Random())
    assert advice.move == "KH>f"


@pytest.mark.parametrize(
    ("name", "piles", "move", "why"),
    [
        ("klondike", {"t1": "#5C AH"}, "AH>f", "No other card needs it."),
        ("klondike", {"t1": "#5C 7H", "t2": "8S"}, "7H>t2", "It turns up a card."),
        ("fourcorners", {"f1": "5S", "t1": "6S"}, "6S>f", "No other card needs it."),
    ],
)
def test_a_hint_gives_the_reason_for_its_move(name, piles, move, why):
    game = Solo(name, **piles)
    assert game.coach.advise(game.view, Random()) == [Advice(move, why)]
