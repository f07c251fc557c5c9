"""What the odder solitaires ask of the mouse."""

import pytest


def test_a_click_on_a_gap_fills_it(ui):
    ui.deal("gaps", 4)
    gap = next(m for m in ui.table.play.legal if ">" in m and not m.startswith("2")).split(">")[1]
    ui.click(gap)
    ui.wait()
    assert len(ui.cards(gap)) == 1


def test_a_click_on_an_empty_place_puts_the_turned_card_there(ui):
    ui.deal("poker")
    turned = ui.cards("waste")
    ui.click("t13")
    ui.wait()
    assert ui.cards("t13") == turned != ui.cards("waste")


def test_a_pair_goes_to_the_discards_and_a_false_one_is_explained(ui):
    ui.deal("fourteen")
    ui.play(next(iter(ui.table.play.legal)))
    assert len(ui.cards("f1")) == 2
    assert "Discards" in ui.said
    ui.drag("t1", next(f"t{n}" for n in range(2, 13) if not is_pair(ui, "t1", f"t{n}")))
    assert "do not add up to 14" in ui.said


def is_pair(ui, *piles):
    return sum(ui.table.play.view.top(pile).rank for pile in piles) == 14


def test_the_draw_is_dragged_to_the_top_of_its_own_fan(ui):
    ui.deal("labellelucie", 7, draw=True)
    ui.advance(["redeal", "redeal"])
    ui.drag(("t6", ui.cards("t6").index("4H")), "t6")
    ui.wait()
    assert ui.cards("t6")[-1] == "4H"


@pytest.mark.parametrize("name", ["montecarlo", "fortress", "golf"])
def test_a_message_covers_no_card(ui, name):
    ui.deal(name)
    ui.key("H")
    ui.wait()
    lowest = max(card.y + card.h for cards in ui.geometry.cards.values() for card in cards)
    assert lowest <= ui.app.parts.notice.box.y
