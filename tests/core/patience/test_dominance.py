"""Whatever is declared, the compiled search's short cuts lose no win."""

from collections import Counter
from copy import copy
from itertools import count
from random import Random

import pytest

from kibitz.core import patience as kit
from kibitz.core.patience import solver
from kibitz.core.patience.engine import deadlock, deciding
from kibitz.core.patience.engine.kernel import records, search
from kibitz.core.patience.engine.searcher import Searcher
from kibitz.core.patience.engine.sending import sending
from kibitz.core.patience.engine.tastes import Taste
from tests.core.patience.boards import Solo, suit


def random_rules(rng):
    """A building game of any common parts, whether or not they make sense together."""
    match = rng.choice([kit.ALTERNATING, kit.SAME_SUIT, kit.ANY_SUIT, kit.OTHER_SUIT])
    wrap, packs = rng.random() < 0.3, rng.choice([1, 1, 1, 2])
    accept = kit.builds(rng.choice([kit.DOWN] * 4 + [kit.EITHER_WAY]), match, wrap=wrap)
    limits = [kit.no_spaces, kit.starts(kit.KING), kit.holds(4), kit.room_to_move]
    limits += [kit.never_from("t", spaces=True), kit.empty("stock"), kit.filled("t")]
    for limit in limits:
        accept = accept & limit if rng.random() < 0.15 else accept
    run = kit.sequence(kit.DOWN, match, wrap=wrap)
    lifts = [kit.one_card, run, kit.any_run, kit.one_card | kit.whole_pile, run & kit.keeps_one]
    stocks = [
        kit.talon(),
        kit.stock(turn=rng.choice([1, 2, 3]), passes=rng.choice([1, 2, None])),
        kit.stock(turn=rng.choice([1, 3]), passes=None),
        kit.dealer(piles=rng.choice([2, "t"]), ready=rng.choice([None, kit.filled("t")])),
    ]
    parts = [kit.packs(packs), rng.choice(stocks[1:] if rng.random() < 0.8 else stocks)]
    parts += [
        kit.tableau(rng.choice([2, 3, 4]), down=1, up=1, lift=rng.choice(lifts), accept=accept)
    ]
    back = rng.choice([None, None, kit.one_card])
    parts += [kit.foundations(4 * packs, base="f1" if wrap else kit.ACE, lift=back)]
    extras = [(), (), kit.cells(1), kit.reserves(), [kit.reserves(), kit.fills("t", "c")]]
    return kit.Patience(*parts, rng.choice(extras))


def ending(rules, rng):
    """Most cards are home, and the rest lie anywhere."""
    board = rules.start(lambda pack: tuple(rng.sample(pack, len(pack))))
    base = board.piles["f1"][0].rank if board.piles["f1"] else kit.ACE
    piles, left = dict.fromkeys(board.piles, ()), []
    for name, letter in zip(rules.home, "SHCD" * 2, strict=False):
        cards = [kit.Card(word) for word in suit(letter).split()]
        cards = cards[base - 1 :] + cards[: base - 1]
        height = 13 - rng.randint(1, 5 if len(rules.home) == 4 else 3)
        piles[name], left = tuple(cards[:height]), left + cards[height:]
    is_dealt = bool(rules.actions)
    places = [*rules.named(kit.Role.TABLEAU, kit.Role.RESERVE), *["stock"] * (3 * is_dealt)]
    for card in rng.sample(left, len(left)):
        name = rng.choice(places)
        is_down = name == "stock" or (name[0] == "t" and not piles[name] and rng.random() < 0.4)
        piles[name] += (card.down if is_down else card,)
    return rules.settle(board.put(piles))


def can_win(model, board):
    """By the kernel's moves, which other tests hold to the rules, and with no short cut."""
    plain = copy(model)
    plain.laws = model.laws.copy()
    plain.laws.keeps[:], plain.laws.row = records.ALL_CARDS, 0
    searcher = Searcher(plain, board)
    searcher.prefer(Taste(folds=False))
    searcher.run.sends, searcher.run.telling = records.NONE_GO, -1
    searcher.run.kind[:] = range(records.PILES)
    searcher.make_room(40_000)
    return {search.WON: True, search.EXHAUSTED: False}.get(searcher.begin(200_000))


def exact_verdict(model, board):
    """The exact search alone, since a hunt that finds the win first would hide its faults."""
    if deadlock.is_locked(model, board):
        return False
    searcher = Searcher(model, board)
    searcher.prefer(Taste())
    searcher.make_room(80_000)
    return {search.WON: True, search.EXHAUSTED: False}.get(searcher.begin(400_000))


def compare(seed, endings):
    rng, met = Random(seed), Counter()
    rules = random_rules(rng)
    model = solver.model(rules)
    for board in (ending(rules, rng) for _ending in range(endings)):
        if (expected := can_win(model, board)) is not None:
            assert exact_verdict(model, board) in (expected, None), (seed, board)
            met.update([expected, f"sends {sending(model, board)[0]}"])
            met.update(["folds"] if model.laws.turn else [])
    return met


def test_short_cuts_change_no_verdict_in_games_declared_at_random():
    met = sum((compare(seed, endings=10) for seed in range(60)), Counter())
    assert min(met[each] for each in (True, False, "folds", "sends 1", "sends 2")) > 25


def decide(game, looks=3000):
    asked = count()
    return deciding.decide(solver.model(game.rules), game.board, lambda: next(asked) > looks)[0]


@pytest.mark.parametrize("number", [11982, "ms146692"])
def test_microsofts_lost_deals_are_proved_lost(number):
    assert decide(Solo("freecell", number=number)) == "loss"


def test_two_cards_that_each_wait_for_the_other_are_a_deadlock():
    model = solver.model(Solo("scorpion").rules)
    crossed = Solo("scorpion", t1="9S 4H", t2="5H 8S")
    assert deadlock.is_locked(model, crossed.board)
    assert not deadlock.is_locked(model, Solo("scorpion", t1="9S 4H", t2="5H", t3="8S").board)


def test_a_card_with_every_partner_over_it_is_a_deadlock():
    model = solver.model(Solo("pyramid").rules)
    piles = {"t1": "2D", "t2": "JS", "stock": "#2C"}
    assert deadlock.is_locked(model, Solo("pyramid", **piles).board)
    assert not deadlock.is_locked(model, Solo("pyramid", **piles, waste="JC").board)


def test_a_full_table_does_not_end_a_search_that_has_time_left(monkeypatch):
    monkeypatch.setattr(deciding, "FIRST_PROOF", 100)
    monkeypatch.setattr(deciding, "LARGEST_TABLE", 100)
    monkeypatch.setattr(deciding, "LARGEST_HUNT", 500)
    game, asked = Solo("freecell", number=11982), count()
    verdict = solver.solve(game.rules, game.board, {}, lambda: next(asked) >= 300)
    assert (verdict.result, next(asked)) == ("unknown", 301)


def test_the_solver_sees_through_a_shuffle_only_when_it_knows_the_deal():
    game = Solo("labellelucie", t1="QS KS", f1=suit("S", 1, 11))
    assert solver.solve(game.rules, game.board, {}, lambda: False).result == "unknown"
    verdicts = [
        solver.solve(game.rules, game.board, {}, lambda: False, Solo(game.game, None, n)._chance)
        for n in range(1, 13)
    ]
    assert {verdict.result for verdict in verdicts} == {"win", "loss"}
    for number, verdict in enumerate(verdicts, 1):
        again = Solo("labellelucie", None, number, t1="QS KS", f1=suit("S", 1, 11))
        assert again.play(*verdict.line).won == (verdict.result == "win")


def test_a_game_with_code_of_its_own_gets_the_plain_search():
    assert solver.model(Solo("fourcorners").rules) is None
    assert solver.model(Solo("gaps").rules) is None


def test_the_plain_search_answers_while_there_is_no_compiler(monkeypatch):
    monkeypatch.setattr(solver, "_is_ready", lambda: False)
    monkeypatch.delattr(deciding, "decide")
    game = Solo("freecell", number=2)
    assert game.play(*solver.solve(game.rules, game.board, {}, lambda: False).line).won


def test_a_test_of_two_cards_need_not_expect_jokers():
    below = {rank: rank - 1 for rank in range(1, 14)}
    accept = kit.fits("Build down.", lambda top, card: below[top.rank] == card.rank)
    rules = kit.Patience(kit.tableau(13, up=4, accept=accept), kit.foundations())
    board = rules.start(tuple)
    assert solver.model(rules)
    assert solver.solve(rules, board, {}, lambda: False).result == "win"


def test_a_position_with_unknown_cards_is_never_a_loss():
    game = Solo("golf", t1="6S", waste="9H", stock="#7C")
    assert solver.solve(game.rules, game.view, {}, lambda: False).result == "unknown"
