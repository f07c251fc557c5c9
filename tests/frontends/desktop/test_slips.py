"""The review of a game against opponents."""

import pytest

from kibitz.core.cards import Card
from kibitz.frontends.desktop.table.lights import WORSE
from kibitz.frontends.desktop.ui.colours import MINT
from tests import high_cards


@pytest.fixture(autouse=True)
def installed(ui):
    ui.controller.registry.add("high_cards", lambda: high_cards)


def played(ui, choose, count, name="highcards"):
    """No hand of this deal has a pair, so the lowest card is always a slip."""
    table = ui.deal(name, 4)
    for _ in range(count):
        table.move(choose(table.play.legal, key=lambda move: move != "on" and Card(move).rank))
        table.let_others_move()
    ui.frame()
    return table


def lit(ui):
    return {ink: ui.cards(spot.pile)[spot.card] for spot, ink in ui.screen._guide.lit()}


def places(ui):
    """Of every slip, on the scrubber."""
    return [pin.at for pin in ui.screen._guide.pins()]


def test_a_review_opens_at_the_worst_move_and_goes_from_slip_to_slip(ui):
    table = played(ui, min, 6)
    head, scene = ui.controller.log.head(), ui.geometry.scene
    ui.key("R")
    gaps = []
    for nth, go_on in enumerate(["Next", "Down", "PageDown", "Next", "Next"], 1):
        yours, better = lit(ui)[WORSE], lit(ui)[MINT]
        gaps.append(better.rank - yours.rank)
        assert yours == ui.moves[ui.screen.at]
        assert f"Slip {nth} of 5" in ui.said
        assert ui.said.index(f"Throw the {yours.label}") < ui.said.index(f"the {better.label}")
        assert f"It was {gaps[-1]} too low." in ui.said
        ui.click(go_on) if go_on in ui.controls else ui.key(go_on)
    assert gaps == sorted(gaps, reverse=True)
    ui.click("Previous")
    assert "Slip 5 of 5" in ui.said
    assert ui.control("Open hands")[0].click is None
    ui.key("Escape")
    assert (ui.table, ui.geometry.scene, ui.controller.log.head()) == (table, scene, head)


def test_the_slips_are_marked_on_the_scrubber_and_playing_stops_at_them(ui):
    played(ui, min, 3)
    ui.key("R")
    ui.click("Slip 3 of 3")
    at = ui.screen.at
    assert (at, lit(ui)[WORSE]) == (places(ui)[2], ui.moves[at])
    ui.key("Right")
    assert not lit(ui)
    ui.click("Back to the Slip")
    assert ui.screen.at == at
    ui.key("Home", "Space")
    ui.wait(4, 8)
    assert (ui.screen.at, lit(ui)[WORSE]) == (2, ui.moves[2])


@pytest.mark.parametrize(("count", "rounds"), [(6, {0, 1}), (7, {1}), (11, {0, 1, 2})])
def test_from_a_sheet_in_a_game_that_goes_on_only_the_last_round_is_reviewed(ui, count, rounds):
    if played(ui, min, count).play.ended:
        ui.until(lambda: ui.dialog)
        ui.key("Escape")
    ui.key("R")
    assert {at // 7 for at in places(ui)} == rounds


def test_a_game_without_a_slip_is_praised(ui):
    played(ui, max, 2)
    ui.key("R")
    assert "Well played." in ui.said
    ui.click("Back to the Table")
    assert ui.app.parts.replay is None


def test_escape_stops_a_review_and_the_replays_button_begins_it_again(ui):
    played(ui, min, 1)
    ui.controller.searcher.stalled = True
    ui.key("R", "Escape")
    assert not ui.controller.searcher.busy()
    ui.controller.searcher.stalled = False
    ui.click("Review")
    assert "Slip 1 of 1" in ui.said


def test_there_is_no_review_before_a_move_or_without_a_judge(ui):
    played(ui, min, 0)
    assert ui.greyed("Kibitzer", "Review This Game")
    played(ui, min, 1, "unjudged")
    assert ui.greyed("Kibitzer", "Review This Game")
