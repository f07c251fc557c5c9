"""The history, and the viewer."""

import pytest

from tests.frontends.desktop.opponents import PLAIN


def watch(ui, row=1):
    ui.menu("File", "History…")
    ui.click(f"#games {row}", times=2)
    return ui.app.parts.replay


def test_history_filters_by_game_player_and_result(ui):
    ui.deal("klondike")
    ui.sign_in("Ann")
    ui.advance(ui.winnable("fourcorners"))
    ui.until(lambda: ui.dialog)
    ui.key("Escape", "Escape")
    ui.sign_in("Bo")
    for game in ("fourcorners", "klondike"):
        ui.deal(game)
        ui.click("stock")
    ui.menu("File", "History…")

    def rows():
        return sum(c.role == "row" for c, _ in ui.app.ui.controls)

    counts = [rows()]
    for name, choice in [("game", "Four Corners"), ("player", "Bo"), ("result", "Won")]:
        ui.click(f"Filter by {name}")
        ui.click(choice)
        counts.append(rows())
    assert counts == [3, 2, 1, 0]


def test_the_viewer_steps_plays_scrubs_and_writes_nothing(ui):
    line = ui.winnable("fourcorners")
    ui.advance(line[:60])
    head, viewer = ui.controller.log.head(), watch(ui)
    for control in ("Forward", "Forward", "Back"):
        ui.click(control)
    assert "1 of 60" in ui.said
    ui.click("Play")
    ui.wait(2, 40)
    slow = viewer.at - 1
    ui.click("Speed", times=2)
    ui.wait(2, 40)
    assert viewer.at - slow > 2 * slow > 0
    ui.click("Pause")
    paused = viewer.at
    ui.wait()
    assert viewer.at == paused
    ui.click("Position")
    assert viewer.at == 30
    ui.click("stock")
    ui.key("End")
    assert ui.geometry.scene == ui.app.parts.play.drawing.geometry.scene
    ui.key("Escape")
    assert (ui.app.parts.replay, ui.controller.log.head()) == (None, head)


def test_a_game_is_shown_as_it_stood_or_as_it_happened(ui):
    ui.deal("klondike")
    ui.click("stock", times=2)
    ui.key("Ctrl+Z")
    ui.click("t6")
    watch(ui)
    assert "0 of 2" in ui.said
    ui.click("With undos")
    ui.key("Right", "Right", "Right")
    assert ("3 of 4" in ui.said, "Undone" in ui.said, len(ui.cards("waste"))) == (True, True, 3)


def test_play_from_here_branches_and_sets_no_best_time(ui):
    line = ui.winnable("fourcorners")
    ui.advance(line[:10])
    ui.key("F2")
    watch(ui)
    ui.key(*["Right"] * 5)
    ui.click("Play from Here")
    assert ui.moves == line[:5]
    ui.advance(line[5:])
    ui.until(lambda: ui.dialog)
    assert "sets no best time" in ui.said
    assert (ui.figure("Won"), ui.figure("Played")) == ("1", "1")


@pytest.mark.parametrize("finished", [True, False])
def test_hands_can_be_opened_only_in_a_finished_game(ui, finished):
    table = ui.deal("whist", **PLAIN)
    table.let_others_move()
    while table.play.legal and (finished or not table.play.touched):
        table.move(table.play.legal[0])
        table.let_others_move()
    ui.deal("whist", 2, **PLAIN)
    watch(ui)
    assert not any(card.face_up for card in ui.cards("hand1"))
    ui.click("Open hands")
    assert [card.face_up for card in ui.cards("hand1")] == [finished] * 7
