"""Small games on the kit."""

from kibitz.core import tricks as kit
from tests.tricks import options_of


def game_with(*steps, size=3, players=(4,), **members):
    """One hand of a few cards, with these steps before play."""
    members = {"hand_size": lambda *_: size, "before_play": lambda *_: steps, **members}
    return kit.declare(
        "sample", "Sample", type("Sample", (kit.TrickRules,), members), players=players
    )


def rules_with(*steps, **members):
    game = game_with(*steps, **members)
    return game.rules(options_of(game))
