"""Elimination Whist at the table."""

import pytest

from kibitz.core.cards import PACK
from kibitz.core.scene import Frame, Portrait
from kibitz.frontends.desktop.media import sound
from tests.frontends.desktop.opponents import PLAIN, answer, asked, asks, at_sheet, reach


def is_out(table):
    public = table.play.view.public
    return 0 not in public.alive and len(public.alive) > 2


@pytest.mark.parametrize(("players", "dog", "target"), [(3, True, 1), (4, False, 2)])
def test_a_series_is_played_to_its_standings_with_the_mouse(ui, players, dog, target):
    table = ui.deal("whist", 3, players=players, dog=dog, target=target, **PLAIN)
    ui.prefer(pace=10)
    done = [answer(ui)]
    while not table.play.ended:
        done.append(answer(ui))
    ui.until(lambda: ui.dialog)
    assert done.count("sheet") == sum(table.play.view.public.scores) - 1
    assert ui.dialog.endswith("the series!")
    assert [row.name in ui.app.ui.texts for row in ui.geometry.scene.sheet.rows] == [True] * players
    assert ui.figure("Played") == "1"
    ui.click("New Game")
    assert ui.table is not table


def test_the_person_sits_at_the_bottom_with_the_others_left_across_and_right(ui):
    ui.deal("whist", **PLAIN)
    at = {name: box.centre for name, box in ui.geometry.places.items()}
    assert at["hand1"][0] < at["hand2"][0] < at["hand3"][0]
    assert at["hand2"][1] < at["hand1"][1] < at["hand"][1]
    ui.deal("whist", players=2)
    assert sum(isinstance(item, Portrait) for item in ui.geometry.scene.items) == 1


def test_a_card_that_may_not_be_played_is_dimmed_and_says_why(ui):
    table = reach(
        ui, lambda t: 0 < len(t.play.legal) < len(t.play.view.hand) and len(t.play.legal[0]) == 2
    )
    count, dimmed = len(ui.moves), ui.geometry.piles["hand"].dimmed
    assert {ui.cards("hand")[n] for n in dimmed} == set(ui.cards("hand")) - set(table.play.legal)
    ui.click(("hand", dimmed[0]))
    assert (len(ui.moves), "follow" in ui.app.parts.notice.text.lower()) == (count, True)
    ui.play(table.play.legal[0])


def test_trumps_dealer_tricks_score_and_the_last_trick_are_in_sight(ui):
    reach(ui, lambda table: table.play.view.public.tricks and table.play.legal)
    assert ui.geometry.places["trumps"].centre < (200, 200)
    frames = [item for item in ui.geometry.scene.items if isinstance(item, Frame)]
    assert sum("dealt" in frame.tip for frame in frames) == 1
    assert ("Tricks 1" in ui.said, ui.said.count("Score 0 of 1")) == (True, 4)
    assert [card.face_up for card in ui.cards("last")] == [True] * 4


def test_trumps_are_named_by_a_suit_card_with_the_hand_in_sight(ui):
    reach(ui, asks("trump"))
    assert all(card.face_up for card in ui.cards("hand"))
    last_trick = ui.table.play.view.public.closing[1]
    assert " ".join(PACK[place].label for place in last_trick) in ui.said
    ui.click("spades")
    assert (ui.moves[-1], ui.cards("trumps")) == ("trump S", [])
    assert {"♠", "Spades"} <= set(ui.app.ui.texts)


def test_named_hearts_show_red(ui):
    reach(ui, asks("trump"))
    ui.click("hearts")
    red, green, _blue = ui.picture().getpixel(ui.geometry.places["trumps"].centre)
    assert red > 150 > 60 > green


def test_play_stops_at_the_score_sheet_until_the_person_goes_on(ui):
    table = reach(ui, at_sheet, PLAIN | {"target": 2})
    count = len(ui.moves)
    ui.wait(60)
    assert (len(ui.moves), ui.said.count("the game!"), "Score" in ui.app.ui.texts) == (
        count,
        2,
        True,
    )
    ui.key("Enter")
    assert (ui.moves[count:], table.play.view.public.size) == (["deal"], 7)


def test_a_knock_out_is_announced_and_play_waits_for_it(ui):
    reach(ui, lambda table: table.presenter.scene(table.play).dwell > 1)
    count = len(ui.moves)
    ui.wait(2)
    assert (ui.said.count("out!"), len(ui.moves)) == (2, count)
    assert sound.FOLDER / "news.wav" in ui.sounds
    ui.until(lambda: len(ui.moves) > count)


def test_a_dog_knocks_by_a_button(ui):
    reach(ui, asks("knock"), PLAIN | {"dog": True})
    ui.click("Knock")
    assert (ui.moves[-1], len(ui.cards("hand"))) == ("knock", 1)


def test_the_keys_go_to_the_suits_when_trumps_are_to_be_named(ui):
    reach(ui, asks("trump"))
    ui.click(("hand", 0))
    assert "Name trumps first" in ui.app.parts.notice.text
    ui.key("Right", "Right", "Enter")
    assert ui.moves[-1] == "trump C"


def test_unscaled_cards_do_not_cover_the_seats(ui):
    ui.deal("whist")
    ui.resize(640, 480)
    ui.prefer(scale_cards=False)
    assert ui.geometry.card == ui.geometry.unit


def test_a_new_player_takes_the_settings_but_not_the_name_of_the_one_before(ui):
    whist = ui.controller.registry.game("whist")
    ui.controller.set_options(whist, {"name": "Opa", "target": 3})
    ui.sign_in("Lily")
    ui.deal("whist")
    assert ("Lily" in ui.app.ui.texts, "Opa" in ui.said, "of 3" in ui.said) == (True, False, True)


def test_an_error_takes_the_place_of_an_options_help(ui):
    ui.deal("whist")
    ui.menu("Game", "Quit Game")
    ui.click("Yes")
    ui.key("F5")
    ui.click("Winning score")
    assert "The score that wins" in ui.said
    ui.key("Ctrl+A")
    ui.type("0")
    ui.key("Enter")
    assert ("must be a whole number" in ui.said, "The score that wins" in ui.said) == (True, False)


@pytest.mark.parametrize("by_key", [False, True])
def test_the_longer_the_pack_is_held_the_deeper_the_cut(ui, by_key):
    reach(ui, asks("cut"))
    ui.controller.save("at the cut")
    depths = []
    for seconds in (0.3, 1.8):
        ui.key("Ctrl+O", "Enter")
        assert ui.geometry.places["pack"].x < 200 < ui.geometry.places["pack"].y
        ui.key("Space", release=False) if by_key else ui.press("pack")
        ui.wait(seconds)
        ui.event("on_key_release", 32, 0) if by_key else ui.release("pack")
        depths.append(int(ui.moves[-1].removeprefix("cut ")))
    assert depths[0] + 10 < depths[1]


def test_once_out_the_person_can_skip_to_the_result(ui):
    table = reach(ui, is_out)
    ui.click("Skip to the Result")
    for _ in range(400):
        ui.frame()
    assert len(table.play.view.public.alive) == 1


def test_skipping_from_the_menu_ends_a_pause(ui):
    table = reach(ui, is_out)
    ui.key("P")
    ui.menu("Game", "Skip to the Result")
    assert (table.paused, ui.controller.opponents.skipping) == (False, True)


@pytest.mark.parametrize(("pace", "moves"), [(1, 1), (10, 3)])
def test_play_speed_sets_the_pace(ui, pace, moves):
    reach(ui, lambda table: table.play.turn == 1 and not table.play.view.public.trick)
    ui.prefer(pace=pace, sound=False)
    ui.screen.drawing.speech.waiting.clear()
    count = len(ui.moves)
    ui.wait(1.8, 90)
    assert len(ui.moves) - count == moves


def test_the_window_goes_on_while_an_opponent_thinks(ui):
    table = reach(ui, lambda table: table.play.turn == 1)
    ui.controller.thinker.stalled = True
    ui.wait(30)
    ui.key("F4")
    assert (table.play.turn, ui.dialog) == (1, "Guest at Elimination Whist")


def test_an_opponent_says_its_trumps_and_no_speed_cuts_the_line_short(ui):
    def naming(table):
        seat, rules = table.play.turn, table.play.rules
        return (
            seat and seat > 0 and "trump H" in rules.moves(rules.view(table.play.step.state, seat))
        )

    reach(ui, naming)
    speech = ui.screen.drawing.speech
    speech.waiting.clear()
    ui.prefer(pace=10, animation=10)
    ui.wait(0.1, 1)
    while not (speech.line and ui.moves and any("trump" in move for move in ui.moves[-3:])):
        ui.wait(0.1, 1)
    line, faces = speech.line, set()
    assert line.sound in ui.sounds or ui.frame() or line.sound in ui.sounds
    for _ in range(int(sound.length(line.sound) / 0.05) - 3):
        ui.wait(0.05, 1)
        assert line.text in ui.said
        faces |= {
            quad.picture
            for quad in ui.app.ui.quads
            if quad.picture and quad.box.w == quad.box.h > 80
        }
    assert len(faces) >= 3


def test_quit_game_clears_the_table_and_unlocks_the_settings(ui):
    table = ui.deal("whist", **PLAIN)
    answer(ui)
    ui.menu("Game", "Players…")
    locked = ["Players", "Scoring", "Winning score", "Your name", "Across"]
    assert not any(ui.control(name)[0].takes_focus for name in locked)
    ui.key("Escape")
    ui.menu("Game", "Quit Game")
    ui.click("Yes")
    assert (table.play.status, "The table is clear" in ui.said) == ("abandoned", True)
    ui.menu("Game", "Players…")
    for control in ("On your left: Pip", "Across: Pip", "Winning score"):
        ui.click(control)
    ui.key("Ctrl+A", "Delete", "Tab", "Tab")
    ui.type("Kim")
    ui.key("Enter", "F2")
    assert ([bot.name for bot in ui.table.bots.values()], ui.table.play.options["target"]) == (
        ["pip", "pip", "otto"],
        1,
    )
    assert "Kim" in ui.app.ui.texts


def test_the_person_is_human_until_named_and_opponents_show_their_strength(ui):
    ui.deal("whist")
    assert "Human" in ui.app.ui.texts
    ui.menu("Game", "Players…")
    assert ui.said.count("%") >= 3


def test_a_save_resumes_in_mid_trick_with_its_settings(ui):
    table = reach(ui, lambda table: table.play.legal and len(table.play.view.public.trick) == 2)
    state = table.play.step.state
    ui.key("Ctrl+S", "A", "Enter")
    ui.deal("whist", players=2)
    ui.key("Ctrl+O", "Enter")
    assert (ui.table.play.step.state, ui.table.play.options["players"]) == (state, 4)


def test_save_settings_makes_them_those_of_the_next_start(ui):
    ui.deal("whist", players=2)
    ui.menu("Game", "Save Settings")
    ui.relaunch()
    ui.key("F2")
    assert ui.table.play.options["players"] == 2


def test_table_and_background_have_colours_of_their_own(ui):
    ui.deal("whist", **PLAIN)
    ui.settings("Look", "Table colour: Blue", "Background: Claret")
    picture = ui.picture()
    felt, edge = picture.getpixel((300, 620)), picture.getpixel((3, 400))
    assert (felt[2] > felt[0], edge[0] > edge[2]) == (True, True)


def test_practice_undo_goes_back_to_the_persons_turn_and_marks_the_series(ui):
    table = ui.deal("whist", **PLAIN)
    asked(ui)
    state = table.play.step.state
    answer(ui)
    asked(ui)
    assert ui.greyed("Edit", "Undo")
    ui.settings("Elimination Whist", "Undo: Multiple")
    ui.key("Ctrl+Z")
    assert (table.play.step.state, "Assisted" in ui.said) == (state, True)


def test_a_hint_gives_the_chance_to_survive(ui):
    ui.deal("whist", **PLAIN)
    asked(ui)
    ui.key("H")
    ui.until(lambda: "%" in ui.app.parts.notice.text)
    assert ui.lit[0][0].pile == "hand"


def test_a_series_is_played_by_keyboard(ui):
    table = ui.deal("whist", 3, players=2, **PLAIN)
    while kind := asked(ui):
        count = len(ui.moves)
        for _ in range(12):
            if len(ui.moves) == count:
                ui.key("Space") if kind == "cut" else ui.key("Tab", "Enter")
        assert len(ui.moves) > count
    assert table.play.outcome


def test_voices_have_a_switch_of_their_own(ui):
    reach(ui, asks("cut"))
    ui.settings("Speed and sound", "Opponents’ voices")
    ui.sounds.clear()
    speech = ui.screen.drawing.speech
    while not (speech.line and speech.line.sound):
        if ui.table.play.legal:
            ui.table.move(ui.table.play.legal[0])
        ui.wait(0.2, 1)
    ui.wait(0.1, 1)
    assert speech.line.text in ui.said
    assert {file.parent for file in ui.sounds} == {sound.FOLDER}
