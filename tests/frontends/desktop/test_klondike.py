"""Klondike at the table."""

import pytest

from kibitz.frontends.desktop.ui.colours import MINT

# On top of the columns: 7♥ 8♠ A♣ 2♣ 9♥ 6♠ 8♦. The 3♣ lies under the 2♣.
TOPS = {
    ("tableau", n, n): card for n, card in enumerate(["7H", "8S", "AC", "2C", "9H", "6S", "8D"])
}
TOPS["tableau", 3, 2] = "3C"

AISLERIOT = {
    (800, 600): 97,
    (900, 700): 117,
    (1100, 740): 123,
    (1280, 800): 134,
    (1920, 1080): 187,
    (720, 1000): 96,
}
"""The width of its cards in version 3.22, by the size of the window."""


@pytest.fixture
def table(ui):
    return ui.arrange("klondike", TOPS)


def below(ui, pile):
    return ui.geometry.places[pile].centre[0], ui.geometry.area.bottom - 70


def test_the_stock_and_the_foundations_lie_in_a_row_over_the_columns(ui, table):
    at = ui.geometry.places
    assert at["stock"].x == at["t1"].x and at["f4"].x == at["t7"].x
    assert at["stock"].y == at["waste"].y == at["f1"].y < at["t1"].y - at["t1"].h


@pytest.mark.parametrize(("size", "width"), AISLERIOT.items())
def test_the_cards_are_at_least_as_wide_as_aisleriots(ui, table, size, width):
    ui.resize(*size)
    if ui.window.get_size() != size:
        pytest.skip("Windows keeps a window within the screen")
    assert round(ui.geometry.card * ui.app.ui.scale) >= width


def test_the_original_has_the_columns_left_and_the_stock_over_the_foundations(ui, table):
    ui.settings("Klondike", "Layout: At the side, as in 1992")
    at = ui.geometry.places
    assert at["t7"].right < at["waste"].x < at["stock"].x
    assert at["stock"].y == at["t1"].y
    assert all(at[f].y > at["stock"].bottom and at[f].x > at["t7"].right for f in ("f1", "f4"))


def test_the_stock_thins_and_turns_by_click_button_menu_and_key(ui, table):
    ui.settings("Klondike", "Layout: At the side, as in 1992")
    thickness = len(set(ui.geometry.cards["stock"]))
    ui.click("stock")
    ui.click("NEXT")
    ui.menu("Game", "Next")
    ui.key("N")
    assert ui.moves == ["draw"] * 4
    assert len(set(ui.geometry.cards["stock"])) < thickness


def test_a_batch_lies_fanned_and_the_passes_left_are_shown(ui, table):
    assert "2 more passes" in ui.said
    ui.click("stock", times=2)
    assert len(set(ui.geometry.cards["waste"])) == 3
    ui.click("stock", times=25)
    assert ui.moves.count("redeal") == 2
    assert "Last pass" in ui.said
    assert "All 3 passes are used up." in ui.said


def test_a_drop_anywhere_in_a_columns_strip_counts(ui, table):
    ui.drag("t1", below(ui, "t2"))
    assert ui.moves == ["7H>t2"]


def test_a_drop_anywhere_in_the_home_area_finds_the_foundation(ui, table):
    first, last = ui.geometry.places["f1"], ui.geometry.places["f4"]
    ui.drag("t3", first.centre)
    ui.drag("t4", first.union(last).centre)
    assert ui.cards("f3") == ["AC", "2C"]


def test_a_press_below_a_column_lifts_its_last_card_and_at_its_head_the_run(ui, table):
    ui.drag(below(ui, "t1"), "t2")
    ui.drag(("t2", 0), "t5")
    assert ui.moves == ["7H>t2", "8S>t5"]
    assert ui.cards("t5")[-3:] == ["9H", "8S", "7H"]


def test_a_refused_drop_slides_back_with_the_reason(ui, table):
    head = ui.controller.log.head()
    ui.drag("t1", "t7")
    assert "The 7♥ needs a black 8." in ui.said
    assert (list(ui.screen.drawing.motion.flights), ui.controller.log.head()) == ([("t1", 0)], head)


def test_legal_targets_light_up_while_a_card_is_held(ui, table):
    ui.press("t1")
    ui.pull(below(ui, "t4"))
    rings = [quad.box for quad in ui.app.ui.quads if quad.stroke and quad.colour == MINT]
    # The smaller ring is that of the tick.
    lit = [box for box in rings if box.h > box.w + 1]
    assert [box.holds(ui.geometry.top("t2").centre) for box in lit] == [True]


def test_only_the_foundation_that_takes_a_card_lights_up(ui, table):
    for pile, targets in [("t3", ["f3"]), ("stock", [])]:
        ui.press(pile)
        ui.pull(below(ui, "t1"))
        assert [name for name in ui.screen.pointer.targets if name != "t4"] == targets
        ui.key("Escape")


def test_a_right_click_or_a_double_click_sends_the_top_card_home(ui, table):
    ui.click(("t3", 0), right=True)
    ui.click(("t4", 0), times=2)
    ui.click("t1", right=True)
    assert ui.moves == ["AC>f", "2C>f"]


def test_a_double_click_does_not_play_the_card_beneath_too(ui, table):
    ui.click("t3")
    ui.click(ui.geometry.top("t4").centre, times=2)
    assert ui.moves == ["AC>f", "2C>f"]


def test_a_click_that_wobbles_is_still_a_click(ui, table):
    x, y = ui.geometry.top("t3").centre
    ui.press((x, y))
    ui.pull((x + 7, y + 3))
    ui.release((x + 7, y + 3))
    assert ui.moves == ["AC>f"]


def test_autohome_goes_on_with_cards_that_it_turns_up_and_undoes_as_one(ui, table):
    dealt = table.play.step.state
    ui.menu("Game", "Autohome")
    assert ui.cards("f3") == ["AC", "2C", "3C"]
    assert ui.greyed("Game", "Autohome")
    ui.key("Ctrl+Z")
    assert table.play.step.state == dealt


def test_safe_cards_follow_a_move_home_only_when_asked(ui, table):
    ui.click("stock")
    assert ui.cards("f3") == []
    ui.settings("Klondike", "Send safe cards home")
    ui.click("stock")
    assert ui.cards("f3") == ["AC", "2C"]


def test_backup_can_be_turned_off(ui, table):
    ui.click("stock")
    ui.settings("Klondike", "Undo: Off")
    ui.key("Ctrl+Z")
    assert (ui.moves, ui.greyed("Edit", "Undo")) == (["draw"], True)


def test_unscaled_cards_stay_large_with_every_index_in_sight(ui, table):
    ui.click("stock")
    ui.resize(640, 420)
    small = ui.geometry.card
    ui.settings("Table", "Scale cards")
    geometry = ui.geometry
    assert geometry.card > 1.2 * small
    for name in ["waste", *(f"t{n}" for n in range(1, 8))]:
        box = geometry.top(name)
        index = box.x + box.w * 0.15, box.y + box.h * 0.12
        assert (geometry.area.holds(index), geometry.at(index).pile) == (True, name)


def test_without_dragging_one_click_marks_and_the_next_places(ui, table):
    ui.settings("Table", "Drag cards")
    ui.hover("t1")
    assert "Click to mark" in ui.said
    ui.click("t1")
    ui.window.frame()
    assert (ui.moves, ui.window._holding) == ([], True)
    ui.click("t2")
    ui.window.frame()
    assert (ui.moves, ui.window._holding) == (["7H>t2"], False)
    ui.click("t3", times=2)
    assert ui.moves[1:] == ["AC>f"]


@pytest.mark.parametrize(
    ("method", "figures"),
    [("None", [None, None]), ("Points", ["1", None]), ("Money", ["−$47", "−$99"])],
)
def test_scoring_methods(ui, method, figures):
    ui.deal("klondike")
    ui.click("stock")
    ui.arrange("klondike", TOPS)
    ui.click("t3")
    ui.settings("Klondike", f"Scoring: {method}")
    assert [ui.figure("Score"), ui.figure("Balance")] == figures


def test_lifting_a_face_down_card_by_cheat_turns_it_up_as_a_move(ui, table):
    ui.click("t3")
    ui.settings("Klondike", "Cheat: pick up any card", "Cheat: drop anywhere")
    buried = table.play.step.state.piles["t4"][0].up
    ui.drag(("t4", 0), "t1")
    assert (ui.moves[1:], ui.cards("t1")) == (["turn t4.1", f"{buried}>t1"], ["7H", buried])
    assert "Cheated" in ui.said
    ui.relaunch()
    ui.drag("t7", "t1")
    assert (len(ui.moves), ui.table.play.options["pick_any"]) == (3, False)


def test_a_cheated_win_counts_as_played_only(ui):
    line = ui.winnable("klondike", drop_anywhere=True)
    ui.drag("t1", ui.geometry.top("t1").moved(ui.geometry.card * 1.14, 0).centre)
    ui.key("Ctrl+Z")
    ui.menu("Game", "Standard Game")
    ui.advance(line)
    ui.until(lambda: ui.dialog)
    assert "A cheat was used" in ui.said
    assert (ui.figure("Won"), ui.figure("Played")) == ("0", "1")


def test_standard_game_turns_cheats_off_and_selects_three_passes(ui):
    ui.deal("klondike", stock="draw1-pass1", pick_any=True, drop_anywhere=True)
    ui.menu("Game", "Standard Game")
    assert not ui.table.play.options["pick_any"] | ui.table.play.options["drop_anywhere"]
    ui.click("Deal Now")
    assert ui.table.play.options["stock"] == "draw3-pass3"


def test_a_change_of_stock_waits_for_the_next_deal(ui, table):
    ui.settings("Klondike", "Stock: Turn one, one pass")
    ui.click("Later")
    ui.click("stock")
    assert len(ui.cards("waste")) == 3
    ui.key("F2", "N")
    assert len(ui.cards("waste")) == 1


def test_the_help_gives_the_odds_of_each_stock(ui, table):
    ui.menu("Help", "Search…")
    ui.type("odds")
    ui.key("Escape", "Shift+F1")
    seen = ""
    for _ in range(6):
        seen += ui.said
        ui.key("PageDown")
    assert seen.count("%") >= 8


def test_unscaled_cards_keep_their_size_in_the_smallest_window(ui, table):
    ui.prefer(scale_cards=False)
    ui.resize(480, 360)
    assert ui.geometry.card * ui.app.ui.scale == pytest.approx(96)


def test_the_key_of_a_greyed_move_gives_the_reason(ui):
    table = ui.deal("klondike", stock="draw1-pass1")
    ui.advance(["draw"] * 24)
    ui.key("N")
    assert ui.app.parts.notice.text == table.play.refusal("redeal")


def test_standard_game_says_what_it_has_set(ui, table):
    ui.menu("Game", "Standard Game")
    assert "Stock: Turn three, three passes." in ui.app.parts.notice.text


def test_a_cheat_does_not_wipe_out_a_loss(ui):
    ui.deal("klondike", scoring="money", pick_any=True)
    ui.click(("t7", 0))
    assert "Cheated" in ui.said
    assert ui.figure("Balance") == ui.figure("Average")[:-3] == "−$52"
    ui.menu("File", "History…")
    assert ui.app.ui.texts.count("−$52") == 3


def test_a_clicked_button_has_no_ring_beside_the_tables_focus(ui, table):
    ui.click("Hint")
    ui.key("Right")
    assert (ui.screen.keyboard.visible, ui.app.ui.focused) == (True, None)
