"""The mistakes that authors make with the kit, and the sound games that look like them."""

from dataclasses import replace

import pytest

from kibitz.core import testing
from kibitz.plugins import whist

GAME = """from kibitz.core import patience as kit
{head}
class Mine(kit.Patience):
    {body}

def rules(options):
    down = kit.builds(kit.DOWN)
    return Mine(
        kit.tableau(kit.grid((0, 1.1), 6), down=2, up=1, accept={accept}),
        kit.stock((0, 0), (1, 0)),
        {homes},
        {more}
    )

@kit.hookimpl
def kibitz_games():
    return [kit.solitaire("mine", "Mine", rules, help={help!r})]
"""


def homes(count):
    return f"kit.foundations(kit.grid((3, 0), {count}))"


@pytest.fixture
def failures(folder):
    def check(**parts):
        usual = {"head": "", "body": "pass", "accept": "down", "more": "", "help": ""}
        (folder / "mine.py").write_text(GAME.format(**usual | {"homes": homes(4)} | parts))
        return {f.check: f.problem for f in testing.check("mine", games=1, moves=9) if not f.ok}

    return check


LAY_ACE = 'kit.forced("An ace starts.", once=True)(lambda b: b.put({"f1": (kit.Card("AS"),)}))'
NO_ACE = "tuple(card for card in kit.PACK if card != 'AS')"
RULE = '@kit.rule("Odd.")\ndef odd(run, pile, board):\n    '
CARRY = "def carry(self, board, transfer):\n        "
MISTAKES = {
    "three foundations": ({"homes": homes(3)}, "foundations", "the other 13 can never go home"),
    "four for two packs": ({"more": "pack=kit.PACK * 2"}, "foundations", "the game 8 foundations"),
    "51 cards": ({"more": "pack=kit.PACK[:-1]"}, "pack", "The K♠ is missing"),
    "103 cards": (
        {"homes": homes(8), "more": "pack=(kit.PACK * 2)[1:]"},
        "pack",
        "The A♣ is missing",
    ),
    "an ace too many": ({"more": LAY_ACE}, "cards", "The A♠ is there 2 times."),
    "a third ace": ({"homes": homes(8), "more": f"{LAY_ACE}, pack=kit.PACK * 2"}, "cards", "3 ti"),
    "no return": (
        {"head": RULE + "run[0].rank % 2", "accept": "down & odd"},
        "conditions",
        "The rule at mine.py, line 3, returns None",
    ),
    "no return on one path": (
        {"head": RULE + "if run[0].rank > 12: return True", "accept": "odd"},
        "conditions",
        "returns None",
    ),
    "None from fits": (
        {"accept": 'kit.fits("No.", lambda top, card: None)'},
        "conditions",
        "The rule at mine.py, line 9, returns None",
    ),
    "and": (
        {"accept": "down and kit.starts(13)"},
        "conditions",
        "At mine.py, line 9, `and` keeps only the last rule. Join rules with `&`.",
    ),
    "and, at the top": (
        {"head": "BOTH = kit.no_spaces and kit.one_card", "accept": "BOTH"},
        "conditions",
        "line 2, `and`",
    ),
    "or": ({"accept": "kit.builds(kit.UP) or down"}, "conditions", "`or` keeps only the first"),
    "wast": (
        {"body": CARRY + 'return super().carry(board, transfer).put({"wast": ()})'},
        "piles",
        "'wast', which the game lacks. That was at mine.py, line 5. Write 'waste' if",
    ),
    "wast, at the deal": (
        {"more": 'kit.forced("Oops.")(lambda board: board.put({"wast": ()}))'},
        "piles",
        "mine.py, line 12",
    ),
    "no settle": (
        {"body": CARRY + "return board.move(transfer.source, transfer.target)"},
        "settling",
        "`carry` at mine.py, line 4, leaves a card unturned",
    ),
    "settles too soon": (
        {"body": CARRY + 'return super().carry(board, transfer).move("t6", "waste")'},
        "settling",
        "End it with `return self.settle(board)`.",
    ),
}
SOUND = {
    "two packs with a starting card": {
        "homes": homes(8),
        "more": f"{LAY_ACE}, pack=kit.PACK + {NO_ACE}",
    },
    "no kings": {"more": "pack=kit.PACK[:48]"},
    "three suits": {"homes": homes(3), "more": "pack=tuple(c for c in kit.PACK if c.suit != 'D')"},
    "51 cards, as the help says": {"more": "pack=kit.PACK[:-1]", "help": "It takes 51 cards."},
    "jokers": {
        "head": "from kibitz.core.cards import JOKERS",
        "more": "pack=kit.PACK + JOKERS, clear=True",
    },
    "only the tableau must go": {"homes": homes(1), "more": "clear=True"},
    "an aim of its own": {
        "homes": homes(1),
        "body": "def won(self, board): return self.at_home(board) == 13",
    },
    "None for no": {"head": RULE + 'return board.top("f1") and run[0].red', "accept": "odd"},
    "and that joins no rules": {
        "head": "EXTRA = kit.one_card",
        "accept": "(options.get('x') and kit.no_spaces) or (EXTRA and EXTRA & down)",
    },
    "a store out of sight": {
        "more": 'kit.forced("Nothing.", once=True)(lambda board: board.put({"gone": ()}))'
    },
    "a card is dealt at every move": {
        "body": CARRY + "return super().carry(board, transfer)._replace(redeals=0)",
        "more": 'kit.forced("A card turns.")(lambda board: board.move("stock", "waste"))',
    },
}


@pytest.mark.parametrize(("parts", "check", "words"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_fails_its_check_and_no_other(failures, parts, check, words):
    found = failures(**parts)
    assert list(found) == [check]
    assert words in found[check]


@pytest.mark.parametrize("parts", SOUND.values(), ids=SOUND)
def test_a_sound_game_passes(failures, parts):
    assert failures(**parts) == {}


@pytest.mark.parametrize("name", ["whist", "uninstalled"])
def test_a_layout_may_read_who_sits_at_the_table(name):
    (game,) = whist.kibitz_games()
    seated = []

    def layout(rules, seating):
        seated.append(seating.bots[1].name)
        return game.layout(rules, seating)

    testing.assert_conforms(replace(game, name=name, layout=layout), games=1, moves=2)
    assert seated == [game.opponents({o.name: o.default for o in game.options})[0]]
