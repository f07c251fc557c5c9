"""Hearts and other games of the kit at the table: passing, bidding, the sheet and the deal."""

import pytest

from kibitz.core.cards import HIDDEN
from tests.core.plugins.test_manual import FILES
from tests.frontends.desktop.opponents import answer, asked, asks, at_sheet, reach

QUICK = {"left": "pip", "across": "pip", "right": "pip"}


def raised(ui):
    tops = [box.y for box in ui.geometry.cards["hand"]]
    return [card for card, top in zip(ui.cards("hand"), tops, strict=True) if top < max(tops)]


def test_a_game_is_played_to_its_standings_with_the_mouse(ui):
    table = ui.deal("hearts", 2, **QUICK)
    ui.prefer(pace=10, animation=0)
    done = []
    while not table.play.ended:
        done.append(answer(ui))
    ui.until(lambda: ui.dialog)
    public = table.play.view.public
    assert (max(public.scores) >= 100, done.count("sheet")) == (True, len(public.sheet) - 1)
    assert done.count("pass") == len(public.sheet) - len(public.sheet) // 4
    assert {*map(str, public.scores), "Total"} <= set(ui.app.ui.texts)
    ui.key("Escape")
    ui.click(ui.control("#sheet new")[1].centre)
    assert ui.table is not table


def test_three_cards_are_picked_and_passed_and_those_received_stand_out(ui):
    table = ui.deal("hearts", **QUICK)
    hand = ui.cards("hand")
    ui.wait()
    for index in (0, 4, 4, 7):
        ui.click(("hand", index))
    assert (raised(ui), ui.control("Pass Left")[0].enabled) == ([hand[0], hand[7]], False)
    ui.click(("hand", 12))
    ui.click(("hand", 1))
    assert ("Put one back" in ui.app.parts.notice.text, ui.moves) == (True, [])
    ui.click("Pass Left")
    assert (ui.moves, ui.cards("gift1")) == ([f"pass {hand[0]} {hand[7]} {hand[12]}"], [HIDDEN] * 3)
    ui.until(lambda: "exchange" in ui.moves)
    assert raised(ui) == list(table.play.view.received)
    assert "You were passed" in ui.said


def test_cards_are_passed_by_keyboard(ui):
    ui.deal("hearts", **QUICK)
    hand = ui.cards("hand")
    ui.wait()
    ui.key("Right", "Space", "Right", "Space", "Right", "Space")
    assert "press Enter" in ui.said
    ui.key("Enter")
    assert ui.moves == [" ".join(["pass", *hand[:3]])]


def test_a_card_that_is_dragged_to_the_middle_is_picked(ui):
    ui.deal("hearts", **QUICK)
    ui.drag(("hand", 3), ui.geometry.places["played2"].centre)
    assert raised(ui) == [ui.cards("hand")[3]]


@pytest.mark.parametrize("animation", [0, 6])
@pytest.mark.parametrize("by_key", [False, True])
def test_going_on_twice_over_makes_no_blind_move(ui, animation, by_key):
    reach(
        ui, lambda t: at_sheet(t) and t.play.view.public.alive == (1,), {"players": 2, "target": 3}
    )
    ui.prefer(animation=animation)
    ui.key("Enter")
    assert (ui.moves[-1], ui.table.play.turn) == ("deal", 0)
    if by_key:
        ui.key("Enter")
    else:
        ui.press(("hand", 6))
        ui.release(("hand", 6))
    assert (ui.moves[-1], ui.screen.drawing.motion.flights) == ("deal", {})
    ui.click(("hand", 6))
    assert len(ui.cards("hand")) == 6


def test_a_hint_lights_the_three_cards_to_pass_while_they_are_picked(ui):
    ui.deal("hearts", **QUICK)
    ui.key("H")
    ui.until(lambda: ui.lit)
    for spot, _colour in ui.lit:
        ui.click(tuple(spot))
    assert len(raised(ui)) == len(ui.lit) == 3


def test_a_new_hand_is_gathered_shuffled_and_dealt_face_down_from_one_pack(ui):
    reach(ui, at_sheet, QUICK, "hearts")
    ui.key("Enter")
    motion, count = ui.screen.drawing.motion, len(ui.moves)
    (pack,) = {flight.origin for flight in motion.flights.values()}
    assert {flight.was for flight in motion.flights.values()} == {HIDDEN}
    assert len(motion.flights) == 52
    assert pack in {leg.goal for leg in motion.shuffle}
    assert min(f.start for f in motion.flights.values()) >= max(leg.until for leg in motion.shuffle)
    assert "Pass Right" not in ui.controls
    ui.wait(3)
    assert (motion.flights, len(ui.moves), "Pass Right" in ui.controls) == ({}, count, True)


def test_opponents_wait_for_the_deal(ui):
    reach(ui, lambda t: at_sheet(t) and t.play.view.public.alive == (1,), {"target": 3})
    ui.prefer(pace=10, animation=1)
    ui.screen.drawing.speech.waiting.clear()
    ui.click("Next Game")
    ui.wait(3, 12)
    assert ui.moves[-1] == "deal"
    ui.wait(6, 12)
    assert ui.moves[-1] != "deal"


@pytest.mark.parametrize("size", [(640, 480), (600, 1000)])
def test_the_score_sheet_keeps_to_a_small_window(ui, size):
    reach(
        ui,
        lambda t: len(t.play.view.public.sheet) == 6 and at_sheet(t),
        QUICK | {"target": 200},
        "hearts",
    )
    ui.resize(*size)
    card, area = ui.control("#score sheet")[0].box, ui.geometry.area
    assert card.overlap(area) == pytest.approx(card)
    assert not [text for text in ui.app.ui.texts if text.endswith("…")]


def test_a_game_that_was_left_at_the_score_sheet_opens_there(ui):
    reach(ui, at_sheet, QUICK, "hearts")
    ui.relaunch()
    ui.wait(10)
    assert "After hand 1" in ui.said or "moon" in ui.said
    ui.click("Next Hand")
    assert ui.moves[-1] == "deal"


def test_the_tutorials_game_takes_bids_from_buttons_and_greys_a_barred_one(ui, home, monkeypatch):
    (folder := home / "plugins").mkdir(parents=True)
    for name in ("ohhell.py", "robot.py"):
        (folder / name).write_text(FILES[name], encoding="utf-8")
    monkeypatch.setenv("KIBITZ_PLUGINS", str(folder))
    ui.relaunch()
    ui.key("Escape")

    def is_barred(table):
        return asks("bid")(table) and len(table.play.legal) == table.play.view.public.size

    table = reach(ui, is_barred, QUICK | {"left": "robot"}, "ohhell")
    bids = range(table.play.view.public.size + 1)
    assert [f"bid {n}" for n in bids if ui.control(str(n))[0].enabled] == table.play.legal
    ui.click(("hand", 0))
    assert ("Bid first" in ui.app.parts.notice.text, "Unit 7" in ui.said) == (True, True)
    assert (answer(ui), ui.moves[-1][:4], asked(ui)) == ("bid", "bid ", "play")
