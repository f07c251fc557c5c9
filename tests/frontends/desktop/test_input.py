"""The keyboard, interruptions, and anything at all that a hand might do."""

import random

import pytest

from kibitz.core.audit.auditor import audit

LEADING = ["klondike", "fourcorners", "whist"]
GAMES = [*LEADING, "freecell", "spider", "labellelucie", "pyramid", "golf", "hearts"]
"""A fixed sample, with one game for each way of handling the cards."""


def focus(ui, pile, index=None):
    cursor = ui.screen.keyboard
    for _ in range(40):
        if getattr(cursor.stop, "pile", None) == pile:
            break
        ui.key("Tab")
    while index is not None and cursor.stop[1] != index:
        ui.key("Up" if cursor.stop[1] > index else "Down")


@pytest.mark.parametrize("game", ["klondike", "fourcorners"])
def test_a_game_is_won_by_keyboard_alone(ui, game):
    line = ui.winnable(game)
    for count, move in enumerate(line, 1):
        spots = ui.table.presenter.spots(ui.table.play, move)
        focus(ui, spots.source, spots.index if spots.target else None)
        ui.key("Space")
        if spots.target:
            focus(ui, spots.target)
            ui.key("Space")
        assert ui.moves == line[:count]
    assert ui.table.play.status == "won"


def test_arrows_move_a_visible_focus_and_enter_clicks(ui):
    ui.deal("klondike")
    ui.key("Right", *["Right"] * 5)
    ring = [quad.box for quad in ui.app.ui.quads if quad.stroke >= 3]
    assert {box.holds(ui.geometry.top("t6").centre) for box in ring} == {True}
    ui.key("Enter")
    assert ui.moves == ["AH>f"]


@pytest.mark.parametrize("interruption", ["Escape", "Ctrl+Z", "F2", "resize", "blur"])
def test_an_interrupted_drag_leaves_every_card_in_its_place(ui, interruption):
    ui.deal("klondike")
    ui.click("stock")
    ui.press("t6")
    ui.pull("f2")
    if interruption == "resize":
        ui.resize(800, 600)
    elif interruption == "blur":
        ui.event("on_deactivate")
    else:
        ui.key(interruption)
    ui.release("f2")
    ui.wait()
    assert "AH>f" not in ui.moves
    assert not (ui.screen.pointer.held or ui.screen.drawing.motion.flights)
    assert ui.geometry.scene == ui.table.presenter.scene(ui.table.play)


def test_input_does_not_wait_for_an_animation(ui):
    ui.deal("klondike")
    ui.prefer(animation=1)
    for pile in ("t6", "t7"):
        point = ui.where(pile)
        ui.press(point)
        ui.release(point)
    assert (ui.moves, len(ui.screen.drawing.motion.flights) >= 2) == (["AH>f", "AS>f"], True)


def test_a_long_column_tightens_to_stay_in_the_window(ui):
    table = ui.deal("klondike", drop_anywhere=True)
    for _ in range(20):
        if not table.play.view.piles["waste"]:
            table.move("draw")
        table.move(f"{table.play.view.piles['waste'][-1]}>t7")
    ui.resize(800, 480)
    tops = [box.y for box in ui.geometry.cards["t7"]]
    assert tops == sorted(set(tops))
    last, table = ui.geometry.top("t7"), ui.control("#table")[1]
    assert last.y + last.w * 0.6 < table.bottom
    ui.press((last.centre[0], table.bottom - 2))
    ui.pull((100, 100))
    assert list(ui.screen.pointer.held) == [("t7", len(tops) - 1)]


def test_painting_only_the_changes_gives_the_same_picture_as_painting_all(ui):
    ui.deal("klondike")
    for step in (lambda: ui.click("stock"), lambda: ui.press("t1"), lambda: ui.pull((400, 500))):
        step()
        ui.picture()
    patched = ui.picture()
    ui.window._painter._last = ()
    assert ui.picture() == patched


@pytest.mark.parametrize("game", GAMES)
def test_a_monkey_breaks_nothing(ui, game, monkeypatch, documents):
    """Its searches are cut short, and it draws no packs, to keep it quick."""
    monkeypatch.setattr(
        "kibitz.frontends.desktop.media.textures.CardTextures.want", lambda *arguments: None
    )
    monkeypatch.setattr("kibitz.frontends.desktop.upkeep.Upkeep._run", lambda *work, **how: None)
    # The file chooser can reach any folder.
    monkeypatch.setattr("kibitz.core.files.saving.save", lambda file, data: None)
    ui.controller.searcher.stalled = True
    rng = random.Random(game)
    ui.deal(game, rng.randrange(1, 10**6))
    keys = ["Space", "Enter", "Tab", "Escape", "Escape", "Left", "Right", "Up", "Down", "Ctrl+Z"]
    keys += [
        "Ctrl+R",
        "F2",
        "F3",
        "F4",
        "F5",
        "F10",
        "A",
        "N",
        "M",
        "P",
        "F",
        "R",
        "C",
        "Ctrl+B",
        "Ctrl+S",
        "Ctrl+O",
    ]

    def point():
        controls = [seen for _, seen in ui.app.ui.controls if seen.w and seen.h]
        piles = [
            box
            for name in ui.geometry.piles
            for box in (ui.geometry.top(name), *ui.geometry.cards[name][-3:])
        ]
        box = rng.choice(
            rng.choice([controls, piles or controls, piles or controls, [ui.app.ui.box]])
        )
        return box.x + rng.random() * box.w, box.y + rng.random() * box.h

    deeds = {
        lambda: ui.click(point(), right=rng.random() < 0.15, times=rng.choice([1, 1, 2, 3])): 30,
        lambda: ui.drag(point(), point()): 20,
        lambda: (ui.press(point(), frame=False), ui.pull(point())): 6,
        lambda: ui.release(point()): 6,
        lambda: ui.key(rng.choice(keys)): 20,
        lambda: ui.key("Escape") if ui.dialog or ui.app.parts.replay else ui.wait(1, 1): 16,
        lambda: ui.resize(*rng.choice([(480, 360), (800, 600), (1100, 740), (600, 900)])): 1,
    }
    # The other games all have a kit's layout, so their turns add up.
    turns = 500 if game in LEADING else 200
    for deed in rng.choices(list(deeds), list(deeds.values()), k=turns):
        deed()
        if ui.table.game.name != game:
            ui.deal(game)
    ui.app.parts.stop_watching()
    ui.frame()
    play = ui.table.play
    assert ui.controller.past(ui.table.id).last.step.state == play.step.state
    assert ui.app.parts.play.drawing.scene == ui.table.presenter.scene(play)
    assert sorted(play.rules.cards(play.step.state)) == sorted(
        play.rules.cards(play.step.line()[0].state)
    )
    assert not audit(ui.controller.log, ui.controller.registry).problems
