"""The preferences dialog, and what each preference does to the table."""

import pytest

from kibitz.frontends.desktop import settings
from kibitz.frontends.desktop.media import art
from kibitz.frontends.desktop.ui.colours import colour, ink_on


def test_cancel_changes_nothing(ui):
    ui.deal("klondike")
    head = ui.controller.log.head()
    ui.menu("Options", "Preferences…")
    for control in ("Scoring: Money", "Page: Look", "Table colour: Blue", "Cancel"):
        ui.click(control)
    assert (ui.controller.log.head(), ui.figure("Score"), ui.app.assets.look["colour"]) == (
        head,
        "0",
        "#1f6f47",
    )


def test_the_dialog_works_by_keyboard_with_a_visible_focus(ui):
    ui.deal("fourcorners")
    ui.key("F5", "Tab", "Tab", "Right")
    box = ui.control("Scoring")[0].box
    rings = [quad.box for quad in ui.app.ui.quads if quad.stroke == 2]
    assert ui.app.ui.pixels(box.inset(-3)) in rings
    ui.key("Tab", "Tab", "Space", "Tab", "Tab", "Tab", "Enter")
    assert (ui.table.play.options["scoring"], ui.table.play.options["timer"]) == ("value", False)


def test_enter_confirms_even_on_a_tick_box(ui):
    ui.deal("klondike")
    ui.key("F5")
    ui.click("Timer")
    ui.key("Enter")
    assert (ui.dialog, ui.table.play.options["timer"]) == (None, False)


def test_preferences_last_to_the_next_start(ui):
    ui.deal("klondike")
    ui.settings(
        "Look", "Card back: Waves", "Table colour: Claret", "Page: Klondike", "Undo: Single"
    )
    ui.relaunch()
    assert (ui.app.assets.look["back"], ui.table.play.options["undo"]) == ("waves", "single")
    red, green, _ = ui.picture().getpixel((60, 600))
    assert red > 2 * green


def test_card_backs_are_a_gallery_on_the_chosen_colour(ui):
    ui.deal("klondike")
    before = ui.picture().crop(tuple(map(int, (*ui.where("stock"), 1100, 200))))
    ui.key("F5", "Right", "Right")
    ui.click("Table colour: Sand")
    backs = [c.box for c, _ in ui.app.ui.controls if c.parent == "look back"]
    assert len(backs) >= 6
    assert ui.picture().getpixel((int(backs[1].right + 3), int(backs[1].y))) == (0xD9, 0xC9, 0xA3)
    for control in ("Table colour: Green", "Card back: Garden", "OK"):
        ui.click(control)
    assert ui.picture().crop(tuple(map(int, (*ui.where("stock"), 1100, 200)))) != before


def test_a_custom_colour_is_checked(ui):
    ui.deal("klondike")
    ui.key("F5", "Right", "Right")
    ui.click("Table colour, custom")
    ui.key("Ctrl+A")
    ui.type("FFFFF")
    ui.key("Enter")
    assert "six hexadecimal digits" in ui.said
    ui.type("0")
    ui.key("Enter")
    assert ui.app.assets.look["colour"] == "#fffff0"
    assert min(map(sum, ui.picture().crop((20, 78, 150, 108)).get_flattened_data())) < 150


@pytest.mark.parametrize("code", [*settings.SWATCHES, "#777777", "#ffff00", "#0000ff", "#00aa00"])
def test_text_is_readable_on_any_colour(code):
    def light(rgb):
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in rgb]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    darker, lighter = sorted([light(colour(code)), light(ink_on(colour(code)))])
    assert lighter / darker >= 4.4


def test_other_packs_can_be_chosen(ui):
    ui.deal("klondike")
    seen = [ui.picture().crop((20, 300, 700, 500))]
    for pack in list(art.packs())[1:3]:
        ui.settings("Look", "Card faces: Next")
        assert ui.app.assets.look["pack"] == pack
        seen.append(ui.picture().crop((20, 300, 700, 500)))
        assert seen[-1] not in seen[:-1]


def test_a_theme_that_is_gone_is_reported_and_our_pack_stands_in(ui):
    ui.deal("klondike")
    ui.prefer(pack="kpat:gone")
    ui.until(lambda: "gone" in ui.said)
    assert ui.app.assets.cards.ready


def test_speeds_are_sliders_whose_needles_follow(ui):
    ui.deal("klondike")
    ui.key("F5", "Left", "Left")
    needles = [quad for quad in ui.app.ui.quads if quad.angle]
    track = ui.control("Play speed")[0].box
    ui.drag(track.centre, (track.right + 50, track.y))
    assert len(set(needles) - set(ui.app.ui.quads)) == 1
    ui.key("Shift+Tab", "Home", "Enter")
    assert (ui.app.assets.look["pace"], ui.app.assets.look["animation"]) == (10, 0)
    ui.click("stock")
    assert not ui.screen.drawing.motion.flights


@pytest.mark.parametrize(
    ("off", "heard"),
    [
        ("Shuffle sound", {"place", "win"}),
        ("Win sound", {"place", "shuffle"}),
        ("Card sound", {"shuffle", "win"}),
        ("Sound", set()),
    ],
)
def test_each_sound_is_turned_off_by_itself(ui, off, heard):
    ui.deal("fourcorners")
    ui.settings("Speed and sound", off)
    ui.sounds.clear()
    ui.advance(ui.winnable("fourcorners"))
    ui.until(lambda: ui.dialog)
    assert {file.stem for file in ui.sounds} == heard


def test_the_status_bar_says_what_is_under_the_pointer_and_gives_way(ui):
    ui.deal("klondike")
    ui.hover("t1")
    assert "Column 1: Q♥. Drag or click to move." in ui.said
    ui.hover("stock")
    assert "Click to turn 3 cards" in ui.said
    ui.resize(640, 400)
    assert "Deal 1" not in ui.app.ui.texts
    ui.resize(1100, 740)
    assert "Deal 1" in ui.app.ui.texts
    ui.settings("Table", "Status bar")
    assert "Deal 1" not in ui.app.ui.texts
