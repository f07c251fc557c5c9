"""Other programs' boards. The samples are in the forms of fc-solve, PySolFC and Solvitaire."""

import json
import re
from random import Random

import pytest

from kibitz.core import testing
from kibitz.core.ai import analysis
from kibitz.core.errors import KibitzError
from kibitz.core.files import deals
from kibitz.core.files.boards import forms
from kibitz.core.patience import Patience, Role
from kibitz.core.play.shuffle import Chance, numbered
from kibitz.core.plugins.registry import Registry

GAMES = {game.name: game for game in Registry().games()}
# Its form has one waste, and either one reserve or several of a card each.
BEYOND_SOLVITAIRE = {"pyramid", "thirteen", "yield", "backbone", "ladyjane"}
SOLITAIRES = [name for name in GAMES if forms.apply_to(testing.deal(GAMES[name])[0])]

FREECELL_1 = """\
JD KD 2S 4C 3S 6D 6S
2D KC KS 5C TD 8S 9C
9H 9S 9D TS 4S 8D 2H
JC 5S QD QH TH QS 6H
5D AD JS 4H 8H 6C
7H QC AS AC 2C 3D
7C KH AH 4D JH 8C
5H 3H 3C 7S 7D TC
"""
KLONDIKE_5 = """\
Talon: 8H JH JC 7D 5S QH 8C 9D KS QD 4H AC 2H TC TH 6D 6H 6C QC JS 9S AD 7C TS
7H
<9H> JD
<4C> <9C> 7S
<QS> <AS> <3C> TD
<2D> <5C> <2C> <5D> 8D
<8S> <3D> <4D> <3S> <3H> 6S
<AH> <2S> <KH> <4S> <KC> <KD> 5H
"""
GOLF = """\
Talon: KS QD 4H AC 2H TC TH 6D 6H 6C QC JS 9S AD 7C TS
Foundations: 9D
AH 3D 3C 5H 8H
8S 5C 4S 6S JH
2D AS 3S 8D JC
QS 9C 5D TD 7D
4C KH KC 7S 5S
9H 4D 3H JD QH
2S 2C KD 7H 8C
"""
LATE = """\
Foundations: H-J C-T D-K S-9
Freecells:      KH      QC
: KS QH JS
:
: KC JC
: TS
:
: QS
:
:
"""
LATE_AS_PYSOL = "Founds: C-T S-9 H-J D-K\nFC: - KH - QC\nKS QH JS\n\nKC JC\nTS\n\nQS\n\n\n"


@pytest.fixture
def read(tmp_path):
    def read(game, content, **options):
        text = content if isinstance(content, str) else json.dumps(content)
        (tmp_path / "board").write_bytes(text.encode())
        rules = testing.deal(GAMES[game], **options)[0]
        return deals.read_with_positions(rules, tmp_path / "board")

    return read


def piles(position):
    return {name: " ".join(cards) for name, cards in position.state.piles.items() if cards}


def as_solvitaire(rules, board):
    def spelt(card):
        text = card.up.replace("T", "10")
        return text if card.face_up else text[:-1] + text[-1].lower()

    def held(role):
        return [spelt(card.up) for name in rules.named(role) for card in board.piles[name]]

    deal = {"tableau piles": [[*map(spelt, board.piles[t])] for t in rules.named(Role.TABLEAU)]}
    deal |= {role.value: held(role) for role in (Role.STOCK, Role.RESERVE, Role.FOUNDATION)}
    deal["cells"] = [board.top(name) or "" for name in rules.named(Role.CELL)]
    waste = held(Role.WASTE)
    return deal | ({"waste": waste} if rules.home else {"hole": waste[-1]})


def as_text(rules, board):
    tops = [top for name in rules.home if (top := board.top(name))]
    lines = ["Founds: " + " ".join(f"{top.suit}-{top[0]}" for top in tops)]
    lines.append("FC: " + " ".join(board.top(name) or "-" for name in rules.named(Role.CELL)))
    lines.append("Talon: " + " ".join(card.up for card in board.piles.get("stock", ())[::-1]))
    for name in rules.named(Role.WASTE, Role.RESERVE):
        lines.append(f"{name}: " + " ".join(card.up for card in board.piles[name]))
    for name in rules.named(Role.TABLEAU):
        lines.append(" ".join(c if c.face_up else f"<{c.up}>" for c in board.piles[name]))
    return "\n".join(lines) + "\n"


def wandered(name, number):
    """The rules, and a board after random moves that favour the foundations."""
    rules, board = testing.deal(GAMES[name], number)
    rng = Random(number)
    for _ in range(10 * number):
        moves = [move for move in rules.moves(board) if move != "redeal"]
        if moves:
            homeward = [move for move in moves if move.endswith(">f")]
            board = rules.apply(board, rng.choice(homeward or moves), tuple)
    return rules, board


@pytest.mark.parametrize(
    ("game", "number", "text"), [("freecell", 1, FREECELL_1), ("klondike", 5, KLONDIKE_5)]
)
def test_a_numbered_deal_is_written_and_read_as_pysol_has_it(read, game, number, text):
    rules = testing.deal(GAMES[game])[0]
    cards = numbered(rules.pack, number)
    assert forms.to_text(rules, cards) + "\n" == text
    assert read(game, text) == [deals.Deal(None, cards)]


@pytest.mark.parametrize("name", SOLITAIRES)
def test_a_written_board_reads_back_as_the_same_deal(read, name):
    for number in range(1, 3 if GAMES[name].extra else 15):
        rules, start = testing.deal(GAMES[name], number)
        (deal,) = read(name, forms.to_text(rules, numbered(rules.pack, number)))
        is_position = isinstance(deal, deals.Position)
        # A deal that depends on its cards cannot be traced back to a pack.
        assert not is_position or list(rules.deal_form()) == ["pack"]
        state = deal.state if is_position else rules.start(Chance(deal.cards))
        assert all(state.piles[pile] == start.piles[pile] for pile in rules._afield)
        assert sorted(rules.moves(state)) == sorted(rules.moves(start))


@pytest.mark.parametrize(
    "saved",
    [
        FREECELL_1.replace("T", "10"),
        FREECELL_1.replace("A", "1"),
        FREECELL_1.lower(),
        FREECELL_1.replace("H", "♥"),
        FREECELL_1.replace(" ", ", "),
        FREECELL_1.replace(" ", "\t").replace("\n", " \r\n"),
        FREECELL_1.replace("\n", "\n\n"),
        FREECELL_1.rstrip(),
        f"\n# Deal 1\n```\n{FREECELL_1}```\n",
        "Foundations: H-0 C-0 D-0 S-0 \nFreecells:                \n"
        + "".join(f": {line}\n" for line in FREECELL_1.splitlines()),
        FREECELL_1 + "FC: - - - -\n",
    ],
    ids=lambda saved: "",
)
def test_boards_as_people_save_them_are_the_same_deal(read, saved):
    assert read("freecell", saved) == read("freecell", FREECELL_1)


def test_solvitaires_stock_is_turned_from_its_end_and_case_may_be_lost(read):
    rules, start = testing.deal("klondike", 5)
    text = json.dumps(as_solvitaire(rules, start))
    assert json.loads(text)["stock"][-1] == KLONDIKE_5.split()[1]
    for saved in (text, text.upper(), text.lower(), text.replace('"J', '"11')):
        assert read("klondike", saved) == read("klondike", KLONDIKE_5)


def test_the_aces_that_a_game_lays_out_may_be_left_unsaid(read):
    rules, start = testing.deal("beleagueredcastle", 3)
    deal = {"tableau piles": as_solvitaire(rules, start)["tableau piles"]}
    assert read("beleagueredcastle", deal) == [deals.Deal(None, numbered(rules.pack, 3))]


@pytest.mark.parametrize("text", [LATE, LATE_AS_PYSOL, LATE_AS_PYSOL.rstrip()])
def test_a_position_keeps_its_empty_cells_and_columns_in_place(read, text):
    found = piles(*read("freecell", text))
    tops = [found.pop(f"f{n}")[-2:] for n in range(1, 5)]
    assert tops == ["9S", "JH", "TC", "KD"]
    columns = {"t1": "KS QH JS", "t3": "KC JC", "t4": "TS", "t6": "QS"}
    assert found == columns | {"c2": "KH", "c4": "QC"}


def test_a_file_may_hold_many_boards(read):
    found = read("freecell", f"-=-=-=-\n\n{FREECELL_1}{FREECELL_1}\n====\n\n{LATE}{LATE}")
    assert found == read("freecell", FREECELL_1) * 2 + read("freecell", LATE) * 2


@pytest.mark.parametrize(
    ("name", "form"),
    [(name, as_text) for name in SOLITAIRES if name != "pyramid"]
    + [(name, as_solvitaire) for name in SOLITAIRES if name not in BEYOND_SOLVITAIRE],
)
def test_any_position_of_real_play_is_read_as_it_stood(read, name, form):
    for number in (2, 7) if GAMES[name].extra else range(1, 9):
        rules, board = wandered(name, number)
        (found,) = read(name, form(rules, board))
        state = (
            found.state if isinstance(found, deals.Position) else rules.start(Chance(found.cards))
        )
        for pile in rules.named(Role.TABLEAU, Role.CELL, Role.STOCK):
            assert state.piles[pile] == board.piles[pile]
        assert sorted(rules.cards(state)) == sorted(rules.cards(board))
        assert sorted(rules.moves(state)) == sorted(rules.moves(board))


@pytest.mark.parametrize("name", ["klondike", "fourcorners"])
def test_an_exact_solver_decides_a_position_as_it_does_in_play(read, name):
    game = GAMES[name]
    for number in range(2, 8):
        rules, board = wandered(name, number)
        (found,) = read(name, as_text(rules, board))
        verdict = analysis.solve(game.solver, rules, found.state, {}, 60)
        assert verdict.result == analysis.solve(game.solver, rules, board, {}, 60).result
        assert analysis.wins(rules, board, verdict.line) == (verdict.result == "win")


def test_golfs_played_cards_lie_under_the_one_that_is_named(read):
    (position,) = read("golf", "Talon: 5C 9D\nFoundations: 7H\n8S 6D\n\n\n\n\n\n\n")
    found = piles(position)
    assert (found["t1"], found["stock"], found["waste"][-2:]) == ("8S 6D", "#9D #5C", "7H")
    assert len(found["waste"].split()) == 48
    assert isinstance(*read("golf", GOLF), deals.Deal)


def test_pyramids_turned_card_is_named_by_its_pile(read):
    (position,) = read("pyramid", "Turned: 5H\nWaste: 2C 3C\n8D\n" + ":\n" * 27)
    found = piles(position)
    assert (found["t1"], found["turned"], found["waste"]) == ("8D", "5H", "2C 3C")


def test_whole_suits_are_named_by_their_kings(read):
    column = " ".join(f"{rank}S" for rank in "QJT98765432A")
    (position,) = read("spider", f"Founds:{' S-K' * 7}\nKS\n{column}\n")
    assert len(position.state.piles["f1"]) == 91


def test_a_position_may_say_how_often_it_was_redealt(read):
    (position,) = read("klondike", f"Redealt: 2\n{KLONDIKE_5}")
    assert position.state.redeals == 2


def test_a_turned_card_makes_a_position_of_what_is_shaped_like_a_deal(read):
    rules, start = testing.deal("yukon")
    turned = start.put({"t2": tuple(card.up for card in start.piles["t2"])})
    assert read("yukon", as_text(rules, turned)) == [deals.Position(None, turned)]


ROW_BY_ROW = "\n".join(
    " ".join(line.split()[row] for line in FREECELL_1.splitlines() if len(line.split()) > row)
    for row in range(7)
)
LAST_COLUMN = KLONDIKE_5.splitlines()[-1]


@pytest.mark.parametrize(
    ("game", "content", "why"),
    [
        ("freecell", FREECELL_1.replace("9H", "9X"), "line 3: this is not JSON, nor a column"),
        ("freecell", FREECELL_1.replace("9H", "9S"), "too many of 9S and lacks 9H"),
        ("freecell", FREECELL_1.replace(" AH", ""), "lacks AH"),
        ("freecell", FREECELL_1.replace(" 6S", "\n6S"), "8 columns, and the board has 9 lines"),
        ("freecell", ROW_BY_ROW + "\n\n", "8 columns, and the board has 7 lines"),
        ("freecell", LATE_AS_PYSOL.replace("\n", "\n\n"), "a colon for an empty one"),
        ("freecell", LATE.replace("H-J", "H-T"), "lacks JH"),
        ("freecell", LATE.replace("H-J", "H-X"), "line 1: 'XH' is not a card"),
        ("freecell", f"FC: -\n{LATE}", "line 3: the board gives its cells twice"),
        ("freecell", LATE_AS_PYSOL.replace("QC", "- QC"), "room for only 4 in its cells"),
        ("freecell", LATE_AS_PYSOL.replace("FC", "Talon"), "the game has no stock"),
        ("freecell", f"Redealt: 1\n{LATE}", "do not allow 1 redeal"),
        ("freecell", {"tableau piles": [[]]}, "8 tableau piles, not 1"),
        ("freecell", {"tableau piles": ["AS"]}, "in tableau piles, 'AS' is not a list"),
        ("klondike", f"Redealt: 3\n{KLONDIKE_5}", "do not allow 3 redeals"),
        ("klondike", f"Redealt: few\n{KLONDIKE_5}", "redeals made cannot be 'few'"),
        (
            "klondike",
            KLONDIKE_5.replace(LAST_COLUMN, re.sub("[<>]", "", LAST_COLUMN)),
            "cannot have come to lie on a face-up",
        ),
        (
            "klondike",
            KLONDIKE_5.replace(LAST_COLUMN, " ".join(LAST_COLUMN.split()[::-1])),
            "is face down on",
        ),
        ("golf", GOLF[: GOLF.rindex("\n", 0, -1) + 1], "7 columns, and the board has 6 lines"),
        ("golf", re.sub("Foundations.*\n", "", GOLF), "does not say which card is on the waste"),
        ("spider", "Founds: H-K\n", "the pack has no AH"),
        ("whist", FREECELL_1, "line 1 is not JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_bad_board_is_refused_with_the_cause(read, game, content, why):
    with pytest.raises(KibitzError, match=re.escape(why)):
        read(game, content)


def test_four_corners_gives_no_verdict_on_a_buried_starter(read):
    rules, start = testing.deal("fourcorners")
    stock = [card.up for card in start.piles["stock"]]
    stock.sort(key=lambda card: card.rank != start.piles["f1"][0].rank)
    (found,) = read("fourcorners", as_text(rules, start.put({"stock": (), "waste": tuple(stock)})))
    assert (
        analysis.solve(GAMES["fourcorners"].solver, rules, found.state, {}, 60).result == "unknown"
    )


@pytest.mark.parametrize("name", SOLITAIRES)
def test_a_mangled_board_is_refused_or_else_holds_every_card(read, name):
    rng = Random(1)
    rules, board = wandered(name, 4)
    junk = ["", "\n", ":", "-", "<", "[]", "{}", "null", "0", '""', "AS", "S-K", "\nFC: AS\n", "7"]
    for text in (as_text(rules, board), json.dumps(as_solvitaire(rules, board))):
        for _ in range(5 if GAMES[name].extra else 50):
            at = rng.randrange(len(text))
            try:
                found = read(
                    name, text[:at] + rng.choice(junk) + text[at + rng.choice([0, 2, 4]) :]
                )
            except KibitzError:
                continue
            for entry in found:
                if isinstance(entry, deals.Position):
                    assert sorted(rules.cards(entry.state)) == sorted(rules.cards(board))


@pytest.mark.parametrize("name", ["calculation", "gaps", "glenwood", "osmosis", "eaglewing"])
def test_a_game_that_a_board_cannot_describe_has_none(name):
    assert name not in SOLITAIRES
    assert isinstance(testing.deal(GAMES[name])[0], Patience)


def test_a_deal_that_depends_on_its_cards_is_written_as_a_plain_pack():
    for name in ("citadel", "cruel", "nestor"):
        assert list(testing.deal(GAMES[name])[0].deal_form()) == ["pack"]
