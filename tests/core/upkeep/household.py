"""People who play at random, and what can be asked about their logs."""

from contextlib import closing, suppress

from kibitz.core.control.controller import Controller
from kibitz.core.errors import KibitzError
from kibitz.core.plugins.registry import Registry
from kibitz.core.upkeep import merge, salvage
from tests.helpers import easy, make

REGISTRY = Registry()


def opened(path):
    return closing(Controller(path, REGISTRY))


def merged(other, into):
    return merge.merge(other, into, REGISTRY, max)


def salvaged(damaged, new):
    return salvage.salvage(damaged, new, REGISTRY, max)


def golf(controller, rng, moves, deals=10**6):
    table = controller.deal(REGISTRY.game("golf"), 1 + rng.randrange(deals))
    go_on(table, rng, moves)
    return table


def go_on(table, rng, moves):
    for _ in range(moves):
        if table.play.legal:
            table.move(rng.choice(table.play.legal))


def evening(path, rng, clock, deeds):
    """Any few of the things that a player can do, on six deals so that some repeat."""
    with opened(path) as controller:
        kinds = [REGISTRY.game("golf"), REGISTRY.game("klondike")]

        def nearly_win():
            table, line = easy(controller, rng.randrange(3))
            make(table, line[: -rng.randint(1, 3)])

        def resume():
            table = controller.resume(rng.choice(controller.history.games(limit=3) or [None]).id)
            go_on(table, rng, rng.choice([0, 0, 1, 4]))

        def leave():
            controller.on_table.leave()

        choices = [
            *[lambda: golf(controller, rng, rng.choice([0, 2, 5]), deals=3)] * 3,
            *[lambda: controller.history.games() and resume()] * 5,
            nearly_win,
            leave,
            lambda: controller.hand_over(rng.choice(["Ann", "Bob", "Guest"])),
            lambda: controller.save(rng.choice("ab")),
            lambda: go_on(controller.load(rng.choice("ab")), rng, 3),
            lambda: controller.delete_save(rng.choice("ab")),
            lambda: rng.random() < 0.4 and controller.clear_statistics(rng.choice(kinds)),
            lambda: rng.random() < 0.3 and controller.clear_best_times(kinds[1]),
        ]
        for _ in range(deeds):
            clock.seconds += rng.choice([1, 1, 60])
            with suppress(KibitzError):
                rng.choice(choices)()


def figures(path):
    """All that statistics show, with no ids, as those of a game's lines differ from log to log."""

    def told(game):
        return game.player, game.game, game.at, game.status, game.moves, game.ms, game.flags

    with opened(path) as controller:
        history, klondike = controller.history, REGISTRY.game("klondike")
        standings = history.standings()
        names = sorted(history.players.names.values())
        return {
            "players": names,
            "standings": standings,
            "streaks": [
                [game.won for game in history.results(s.player, s.game)] for s in standings
            ],
            "times": [
                told(game) for game in history.best_times(klondike, {"stock": "draw1-pass1"})
            ],
            "saves": [[(s.name, s.at, s.seq) for s in history.saves(name)] for name in names],
            "played": sorted(told(game)[:5] for game in history.games()),
        }
