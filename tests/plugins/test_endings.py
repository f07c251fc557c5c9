"""The last moves of the games in which the solver seldom finds a win."""

import pytest

from tests.core.patience.boards import Solo, suit


def homes(*texts):
    return {f"f{n}": text for n, text in enumerate(texts, 1)}


def round_from(rank, letter, count=13):
    ranks = "A23456789TJQK" * 2
    return " ".join(sign + letter for sign in ranks[rank - 1 : rank - 1 + count])


def up_and_down(letter):
    return f"{suit(letter)} {suit(letter, 13, 1)}"


TO_THE_KINGS = homes(suit("S", 1, 11), *map(suit, "HCD")), "QS>f KS>f"
FROM_FIVES = homes(round_from(5, "S", 11), *(round_from(5, letter) for letter in "HCD"))
GALLERY = {
    f"x{8 * row + n + 1}": " ".join(rank + "SHCD"[n % 4] for rank in ranks)
    for row, ranks in enumerate(["47TK", "369Q", "258J"])
    for n in range(8)
}
ACES = "AS AH AC AD AS AH AC AD"
SPIDER_HOME = " ".join(map(suit, "HCDSHCD"))

ENDINGS = {
    "accordion": ({"t1": "5S", "t2": "9H", "t3": "9S"}, "9S>t2 9S>t1"),
    "agnes": (FROM_FIVES | {"t1": "4S 3S"}, "3S>f 4S>f"),
    "kansas": (FROM_FIVES | {"t1": "4S", "waste": "3S"}, "3S>f 4S>f"),
    "auldlangsyne": (TO_THE_KINGS[0] | {"t1": "KS QS"}, TO_THE_KINGS[1]),
    "scuffle": (TO_THE_KINGS[0] | {"t1": "QS KS"}, "redeal QS>f KS>f"),
    "auntmary": (TO_THE_KINGS[0] | {"t1": "QS KS"}, "KS>t2 QS>f KS>f"),
    "backbone": (
        homes(suit("S", 1, 11), *map(suit, "HCDSHCD")) | {"c1": "QS", "c3": "KS"},
        "KS@c3>t1 QS@c1>f KS@t1>f",
    ),
    "diamondmine": (
        {"f1": round_from(9, "D", 12), "t1": suit("S", 13, 1), "t2": suit("H", 13, 1)}
        | {"t3": suit("C", 13, 3), "t4": "2C AC 8D"},
        "8D>f 2C>t3",
    ),
    "groundsforadivorce": (
        {"f1": SPIDER_HOME, "t1": suit("S", 5, 1), "t2": suit("S", 13, 6)},
        "KS@t2>t1",
    ),
    "spiderthreedecks": (
        {"f1": f"{SPIDER_HOME} {' '.join(map(suit, 'SHCD'))}"}
        | {"t1": suit("S", 13, 6), "t2": suit("S", 5, 1)},
        "5S@t2>t1",
    ),
    "mod3": (GALLERY | {"x1": "4S 7S", "t1": "KS TS", "f1": ACES}, "TS@t1>x1 KS@t1>x1"),
    "unionsquare": (
        homes(f"{suit('S')} {suit('S', 13, 3)}", *map(up_and_down, "HCD")) | {"t1": "AS 2S"},
        "2S@t1>f AS@t1>f",
    ),
    "valentine": (
        {f"t{n}": suit(letter, 13, 1) for n, letter in enumerate("HCD", 1)}
        | {"t4": suit("S", 13, 2), "waste": "AS"},
        "AS>t4",
    ),
}


@pytest.mark.parametrize("name", ENDINGS)
def test_the_last_move_wins(name):
    piles, line = ENDINGS[name]
    game = Solo(name, **piles)
    if name != "accordion":
        assert sorted(game.rules.cards(game.board)) == sorted(game.rules.pack)
    for move in line.split():
        assert not game.won
        game.play(move)
    assert game.won
