"""What a screen reader is given, as plain data, and the keys that read out the table."""

import random
import shutil
import sys
from pathlib import Path

import pytest

from kibitz.core.cards import PACK
from kibitz.frontends.desktop.access import bridge
from kibitz.frontends.desktop.access.announcers import FocusDescription, LiveRegion
from kibitz.frontends.desktop.access.nodes import Node, Tree
from kibitz.frontends.desktop.access.translation import Translation
from kibitz.frontends.desktop.ui.shapes import Rect
from tests.frontends.desktop import opponents


class Ear:
    """It reads the tree after every frame, as the window does."""

    def __init__(self, ui):
        self.ui, self._heard, frame = ui, [], ui.frame
        ui.app.start_reading()

        def read():
            frame()
            self.tree = ui.app.tree()
            self._heard.append(self.tree.news)

        ui.frame = read
        read()

    def heard(self):
        """Since it was last asked."""
        heard, self._heard = self._heard, []
        return " ".join(filter(None, heard))

    @property
    def names(self):
        return [node.name for node in self.tree.root.walk()]

    @property
    def focus(self):
        return self.tree.root.find(self.tree.focus)

    def node(self, name):
        assert name in self.names
        nodes = [node for node in self.tree.root.walk() if node.name == name]
        return max(nodes, key=lambda node: len(node.actions))

    def do(self, name, verb="click", *value):
        self.ui.app.handle(lambda: self.ui.app.on_action(self.node(name).id, verb, *value))
        self.ui.frame()


@pytest.fixture
def ear(ui):
    ui.prefer(animation=0)
    return Ear(ui)


@pytest.fixture
def klondike(ui, ear):
    ui.winnable("klondike")
    assert ear.heard().endswith("Klondike: a new deal.")


def test_nothing_is_built_until_a_screen_reader_asks(ui):
    ui.deal("klondike")
    assert ui.app.tree() is None


def test_the_window_does_without_the_wheel(ui, monkeypatch):
    monkeypatch.setitem(sys.modules, "accesskit", None)
    assert bridge.connect(ui.window, ui.app, print) is None


def test_the_focus_follows_the_keys_over_the_table(ui, ear, klondike):
    assert ear.focus.name == "Column 1: jack of diamonds."
    ui.key("Right")
    assert ear.focus.name == "Column 2: 10 of hearts."
    assert ear.node("column 2").children[0].name == "Column 2: 1 card face down."
    ear.do("The stock: 24 cards face down.", "focus")
    ui.key("Space")
    assert ear.heard() == "jack of spades, 3 of diamonds, 2 of diamonds to the waste."


def test_moves_are_made_by_actions_and_announced(ui, ear, klondike):
    ui.prefer(undo="multiple")
    ear.do("Column 4: ace of hearts.")
    assert ear.heard().startswith("Picked up. The ace of hearts can go to: ")
    ear.do("foundation 2")
    shown = ui.cards("t4")[-1].full_name
    assert ear.heard() == f"ace of hearts to foundation 2. Now showing: {shown}."
    ui.key("Ctrl+Z")
    assert ear.heard().startswith("Undone. ace of hearts to column 4.")
    ui.key("Ctrl+R")
    assert ear.heard().startswith("Redone. ace of hearts to foundation 2.")


def test_a_refusal_is_heard_each_time_and_so_is_a_hint(ui, ear, klondike):
    for _ in range(2):
        ui.key("Enter")
        assert ear.heard() == "The jack of diamonds has nowhere to go."
    ui.key("H")
    ui.wait()
    assert "Move the ace of hearts home." in ear.heard()


def test_the_keys_that_read_out_show_their_answers(ui):
    ui.winnable("klondike")
    ui.key("Right", "Right", "I")
    assert "Column 2: 1 card face down, 10♥." in ui.said
    ui.key("T")
    assert "Column 1: J♦. Column 2: 10♥." in ui.said
    ui.key("Right", "Right", "G")
    assert "The A♥ can go to: column 7 (2♣), foundation 2" in ui.said
    ui.key("S")
    assert "Moves: 0." in ui.said


def test_the_offers_of_a_notice_are_reached_by_key(ui, ear):
    ui.advance(ui.winnable("klondike")[:-3])
    assert "F6 offers: Finish (F)." in ear.heard()
    ui.key("S", "F6")
    assert ear.focus.name == "Finish (F)"
    ui.key("Enter")
    assert "You have won!" in ear.heard()


@pytest.mark.skipif(sys.platform != "linux", reason="X11's key codes")
def test_a_letter_key_works_in_a_russian_layout(ui):
    from pyglet.window import key

    ui.deal("klondike")
    ui.event("on_key_press", key.user_key(33), 0)
    assert ui.table.paused


def test_a_paused_table_has_no_cards(ui, ear, klondike):
    ui.key("P")
    assert (ear.heard(), ear.focus.name) == ("Paused.", "Go On")
    assert not [node for node in ear.tree.root.walk() if node.role == "card"]


def test_menus_have_a_focus_and_shortcuts(ui, ear, klondike):
    ui.key("F10", "Down")
    assert (ear.focus.name, ear.focus.shortcut) == ("Start Again", "F3")
    ear.do("Deal Number…")
    assert ui.dialog == "Deal Number"


def test_a_dialog_has_its_text_its_values_and_its_errors(ui, ear, klondike):
    ui.key("Ctrl+D")
    assert any(name.startswith("A number of") and name.endswith(".") for name in ear.names)
    assert "column 1" not in ear.names
    ear.do("Number", "set value", "many")
    assert (ear.focus.role, ear.focus.value) == ("text box", "many")
    ui.key("Enter")
    assert ear.heard().startswith(ui.app.parts.dialogs[-1].error[:20])
    assert ui.app.parts.dialogs[-1].error


def test_a_key_reads_the_figures_of_a_dialog(ui, ear, klondike):
    ui.key("F4", "F6")
    assert "0 Played. 0 Won." in ear.heard()


def test_the_top_cards_of_a_pyramid_are_those_that_are_free(ui):
    ui.deal("pyramid")
    ui.key("T")
    assert ui.app.parts.notice.text.startswith("Place 1 of row 7: ")


def test_preferences_are_set_by_actions(ui, ear, klondike):
    ui.key("F5")
    ear.do("Speed and sound")
    ear.do("Play speed", "set value", "8.0")
    ear.do("Play speed", "increment")
    ear.do("OK")
    assert ui.app.assets.look["pace"] == 9


def test_the_help_is_read_by_paragraphs(ui, ear, klondike):
    ui.key("Shift+F1")
    assert ear.focus.name == "Klondike"
    ui.key("Down")
    assert ear.focus.role == "paragraph"
    assert ear.focus.name in " ".join(ui.said.split())


def test_a_replay_says_each_move(ui, ear, klondike):
    ui.advance(["AH>f"])
    ui.app.parts.watch(ui.table.id)
    ui.frame()
    ui.key("Right")
    assert "Move the ace of hearts home" in ear.heard()
    assert "Foundation 2: ace of hearts." in ear.names
    ui.key("T")
    assert "Column 4: queen of diamonds." in ear.heard()
    ui.key("Left", "I")
    assert "Column 4: 3 cards face down, ace of hearts." in ear.heard()


def test_a_trick_is_heard_and_read_out(ui, ear):
    ui.deal("whist", **opponents.PLAIN)
    opponents.asked(ui)
    heard = ear.heard()
    assert "Your hand: 2 of diamonds, 5 of clubs" in heard
    assert heard.count("Hearts are trumps.") == 1
    assert "Otto 3 played: " in heard
    ui.key("T")
    assert ", Led" in ear.heard()
    ui.key("S")
    assert "Otto 1, Needs a trick, Score 0 of 1" in ear.heard()
    ui.key("Enter")
    opponents.asked(ui)
    assert " the trick." in ear.heard()


def test_cards_that_are_passed_to_us_are_not_taken_for_the_whole_hand(ui, ear):
    ui.deal("hearts")
    opponents.asked(ui)
    ear.heard()
    ui.advance(ui.table.play.legal[:1])
    opponents.asked(ui)
    heard = ear.heard()
    assert ("You were passed" in heard, "Your hand:" in heard) == (True, False)


def test_cards_are_picked_to_pass_and_a_sheet_takes_the_focus(ui, ear):
    ui.deal("hearts")
    opponents.asked(ui)
    first = ear.focus.name
    ear.do(first)
    assert ear.focus.name == f"{first}, picked"
    opponents.reach(ui, opponents.at_sheet, {}, "hearts")
    ui.wait()
    assert ear.focus.name == "Next Hand"
    assert "Human, " in ear.tree.root.find("score sheet").description


def test_no_hidden_card_is_named(ui, home):
    fixtures = Path(__file__).parents[2] / "fixtures" / "plugins-1.0"
    shutil.copytree(
        fixtures, home / "data" / "plugins", copy_function=shutil.copy, dirs_exist_ok=True
    )
    ui.relaunch()
    ui.key("Escape")
    ui.prefer(animation=0)
    ear, rng = Ear(ui), random.Random(1)
    names = [game.name for game in ui.controller.registry.games()]
    for name in [*names[::12], "klondike", "whist", "hearts", "highcard", "tollgate"]:
        table = ui.deal(name)
        for _ in range(4):
            shown = {card for pile in ui.geometry.piles.values() for card in pile.cards}
            nodes = ear.tree.root.walk()
            told = " ".join(f"{node.id} {node.name} {node.description}" for node in nodes)
            named = {card for card in PACK if card.full_name in told or f" {card} " in told}
            assert named <= shown, name
            assert named or not any(card.face_up for card in shown), name
            if table.play.legal:
                table.move(rng.choice(table.play.legal))
            ui.frame()


def _tree(focus, news):
    box = Rect(0, 0, 9, 9)
    cards = [Node(name, "card", name, box) for name in "ab"] + [Node("ok", "button", "OK", box)]
    return Tree(Node("window", "window", "", box, cards), focus, 1, news)


def test_orca_hears_a_message_again_and_the_focus_cuts_none_short():
    announcer = FocusDescription()

    def said(focus, news, now):
        announcer.announce(tree := _tree(focus, news), now, after_input=False)
        return tree.focus, tree.root.find(tree.focus).description

    assert said("a", "No.", 0) != said("a", "No.", 5) != ("a", "")
    said("a", "Pip played.", 10)
    assert said("b", "Your turn.", 10.1) == ("a", "Your turn.")
    assert said("b", "", 15) == ("b", "")
    said("b", "You win.", 20)
    assert said("ok", "", 20.1) == ("ok", "You win.")


def test_each_live_message_is_a_new_node_and_only_changes_are_sent():
    translation, announcer = Translation(pytest.importorskip("accesskit")), LiveRegion()

    def sent(news):
        announcer.announce(tree := _tree("a", news), 0, after_input=False)
        update = translation.update(tree)
        return update and [node.value for _id, node in update.nodes if node.live]

    assert [sent("No."), sent("No."), sent("")] == [["No."], ["No."], None]
