"""Holds the compiled search to the Python rules of every game and option that it plays."""

from itertools import count
from random import Random

import pytest

from kibitz.core.history import rule_sets
from kibitz.core.patience import Patience, solver
from kibitz.core.patience.engine import deciding
from kibitz.core.patience.engine.kernel import records
from kibitz.core.patience.engine.model import model_of
from kibitz.core.patience.engine.searcher import Searcher
from kibitz.core.patience.engine.tables import CODE
from kibitz.core.patience.engine.tastes import Taste
from kibitz.core.play.shuffle import Chance, numbered
from kibitz.core.plugins.registry import Registry

REGISTRY = Registry()
CARD = {code: card for card, code in CODE.items()}


def settings(game):
    """The default options, and each other value of each option of the rules."""
    usual = {option.name: option.default for option in game.options}
    yield usual
    for option in game.options:
        if option.name in rule_sets.of(game, usual):
            values = getattr(option, "choices", (True, False))
            yield from ({**usual, option.name: v} for v in values if v != option.default)


def compiled_rules(game):
    rules = [game.rules(options) for options in settings(game)]
    return [each for each in rules if isinstance(each, Patience) and solver.model(each)]


def dealt(rules, number):
    chance = Chance(numbered(rules.pack, number))
    return rules.start(chance), chance


def plain_searcher(model, board, chance):
    """One that leaves nothing out, and forces nothing."""
    searcher = Searcher(model, board)
    searcher.foresee(chance, len(model.rules.pack))
    searcher.prefer(Taste())
    searcher.make_room(2000)
    searcher.run.sends = searcher.run.folds = 0
    searcher.run.kind[:] = range(records.PILES)
    return searcher


def piles_of(searcher):
    here = searcher._records[2]
    return {
        name: tuple(CARD[code] for code in here.words[n].astype("<i8").tobytes()[: here.sizes[n]])
        for n, name in enumerate(searcher.model.names)
    }


def check_moves(rules, number, moves):
    model, rng, line = model_of(rules), Random(number), []
    board, chance = dealt(rules, number)
    searcher = plain_searcher(model, board, chance)
    for _move in range(moves):
        searcher.begin(0, line)
        assert piles_of(searcher) == dict(board.piles)
        if rules.won(board) or len(chance.used) > records.SHUFFLES:
            break
        searcher.begin(1, line)
        listed = searcher.run.moves[: searcher.run.move_count].tolist()
        steps = {rules._spell(board, model.step(board, move)): move for move in listed}
        legal = rules.moves(rules.view(board, 0))
        # The kernel may list a named move that changes nothing.
        idle = [m for m in steps if m not in legal and rules.apply(board, m, tuple) == board]
        assert sorted([*legal, *idle]) == sorted(steps)
        assert len(steps) == len(listed)
        if not legal:
            break
        move = rng.choice([m for m in legal if ">f" in m and rng.random() < 0.8] or legal)
        line.append(steps[move])
        board = rules.apply(board, move, chance)


def can_win(rules, board, chance, most):
    """By trying everything. `None` if there is too much of it."""
    stack, seen = [(board, 0)], set()
    while stack:
        board, shuffled = stack.pop()
        if rules.won(board):
            return True
        if len(seen) > most:
            return None
        for move in sorted(rules.moves(board), key=lambda move: ">f" in move):
            ahead = chance.ahead(shuffled)
            after = rules.apply(board, move, ahead)
            key = (*after.piles.values(), after.redeals, after.counters)
            if key not in seen:
                seen.add(key)
                stack.append((after, shuffled + len(ahead.used)))
    return False


def late_position(rules, number):
    """Near the end of the best line that a short search finds, and then a few moves astray."""
    model, rng = model_of(rules), Random(number)
    board, chance = dealt(rules, number)
    searcher = Searcher(model, board)
    searcher.foresee(chance, len(rules.pack))
    searcher.prefer(Taste())
    searcher.make_room(20_000)
    searcher.begin(20_000)
    line = searcher.line()
    for move in line[: max(0, len(line) - rng.randrange(4, 30))]:
        board = model.after(board, model.step(board, move), chance)
    for _move in range(rng.randrange(5)):
        if legal := rules.moves(board):
            board = rules.apply(board, rng.choice(legal), chance)
    return board, chance


def check_verdict(rules, number, most):
    """What the plain search found, if anything."""
    board, chance = late_position(rules, number)
    if (expected := can_win(rules, board, chance, most)) is None:
        return None
    looks = count()
    result, line = deciding.decide(model_of(rules), board, lambda: next(looks) > 200, chance)
    assert result != ("loss" if expected else "win")
    assert expected or result == "loss"
    for move in model_of(rules).spelt(board, line, chance.ahead()):
        assert rules.refusal(rules.view(board, 0), move) is None
        board = rules.apply(board, move, chance)
    assert rules.won(board) == (result == "win")
    return expected


GAMES = [game.name for game in REGISTRY.games()]


def test_over_a_hundred_games_run_on_the_kernel():
    assert sum(bool(compiled_rules(game)) for game in REGISTRY.games()) > 100


@pytest.mark.parametrize("share", range(4))
def test_the_kernel_makes_the_moves_of_the_rules(share):
    for name in GAMES[share::4]:
        for rules in compiled_rules(REGISTRY.game(name)):
            check_moves(rules, 7, moves=100)


@pytest.mark.parametrize("share", range(4))
def test_verdicts_on_late_positions_are_those_of_trying_everything(share):
    games = [rules for name in GAMES[share::4] for rules in compiled_rules(REGISTRY.game(name))]
    found = [check_verdict(rules, number, most=150) for rules in games for number in (1, 2)]
    assert found.count(True) > 10
    assert found.count(False) > 5
