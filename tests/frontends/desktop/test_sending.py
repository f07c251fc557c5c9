"""Copying, saving, pasting and opening records in the window."""

import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from kibitz.core.errors import KibitzError
from kibitz.core.files import exchange
from kibitz.frontends.desktop.dialogs import imported

FRIEND = """Kibitz record 1
Id: aaaabbbb
Game: klondike
Player: "Zoë"
Date: 2030-01-31
Deal: 1
Play: AH>f, draw +61, (abandoned)
End
"""


def several(count):
    return "".join(FRIEND.replace("aaaabbbb", f"a{n:07}") for n in range(count))


def record_of(ui, game_id):
    return exchange.export(ui.controller.history, game_id)


def imports(ui):
    return [game.id for game in ui.controller.history.games() if game.from_record]


def test_copying_an_unfinished_solitaire_says_that_it_shows_the_hidden_cards(ui):
    table = ui.deal("klondike")
    ui.click("stock")
    ui.menu("Records", "Copy Record")
    assert ui.clipboard == record_of(ui, table.id) and "Play: draw" in ui.clipboard
    assert "is copied" in ui.said and "still hidden" in ui.said


@pytest.mark.parametrize("key", ["Ctrl+C", "Ctrl+Shift+S"])
def test_the_hands_of_opponents_are_given_away_only_after_a_yes(ui, documents, key):
    table = ui.deal("whist")
    ui.key(key)
    assert "every player’s cards" in ui.said
    ui.key("Enter")
    assert (ui.dialog, ui.clipboard) == (None, "")
    ui.key(key)
    ui.click("Yes")
    if ui.dialog:
        ui.key("Enter")
    given = ui.clipboard or next(documents.iterdir()).read_text(encoding="utf-8")
    assert f"Id: {table.id}" in given


def test_history_and_the_replay_give_their_own_game_and_not_the_tables(ui, documents):
    old = ui.deal("klondike")
    ui.click("stock")
    new = ui.deal("klondike", 2)
    ui.click("stock")
    ui.key("Ctrl+Shift+H")
    ui.click("Copy Record")
    assert ui.clipboard == record_of(ui, new.id)
    ui.key("Shift+Tab", "Shift+Tab", "Down", "Ctrl+C")
    assert ui.clipboard == record_of(ui, old.id)
    assert "is copied" in ui.said and "hidden" not in ui.said
    ui.click("Save Record…")
    ui.key("Enter")
    (file,) = documents.iterdir()
    assert file.name.endswith(f"{old.id}.txt") and file.read_bytes() == ui.clipboard.encode()
    assert ui.dialog == "History" and f"saved as “{file.name}”" in ui.said
    ui.click("Replay")
    ui.clipboard = ""
    ui.key("Ctrl+C")
    assert ui.clipboard == record_of(ui, old.id)


def test_a_record_is_never_saved_over_the_log(ui, documents):
    ui.deal("klondike")
    ui.key("Ctrl+Shift+S")
    ui.type(str(ui.controller.log.path))
    ui.key("Enter")
    ui.click("Yes")
    assert ui.dialog == "Save Record" and "is a database" in ui.said


def test_pasting_imports_says_what_came_and_offers_the_replay(ui):
    table = ui.deal("golf")
    ui.clipboard = "[8:03] Zoë: " + FRIEND.replace("\n", "\r\n")
    ui.key("Ctrl+V")
    assert (ui.dialog, imports(ui)) == ("Game Imported", ["aaaabbbb"])
    assert "Klondike Player Zoë Result Abandoned Time 1:01 Moves 2" in ui.said
    ui.key("Enter")
    assert ui.app.parts.replay.past.id == "aaaabbbb"
    ui.menu("Records", "Paste Record")
    assert ui.dialog == "You Have This Game"
    ui.key("Escape", "Escape")
    assert ui.app.parts.table is table


def test_a_file_of_several_records_lists_them_and_replays_the_chosen_one(ui, documents):
    ui.deal("golf")
    (documents / "club.txt").write_text(several(3), encoding="utf-16")
    ui.menu("Records", "Open Record…")
    ui.key("Down", "Enter")
    assert [dialog.title for dialog in ui.app.parts.dialogs] == ["3 Games Imported"]
    ui.key("Down", "Enter")
    assert ui.app.parts.replay.past.id == "a0000001"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "The clipboard has no text"),
        ("Hello", "There is no record in it"),
        (several(1) + FRIEND.replace("AH>f", "KH>f"), "line 9 is refused"),
        (FRIEND.replace("klondike", "bridge"), "No game called 'bridge'"),
    ],
)
def test_what_cannot_be_imported_is_explained_and_adds_nothing(ui, text, why):
    ui.deal("golf")
    ui.clipboard = text
    ui.key("Ctrl+V")
    assert (ui.dialog, imports(ui)) == ("Nothing Was Imported", [])
    assert why in ui.said and "`" not in ui.said


def test_a_file_without_a_record_leaves_the_chooser_open(ui, documents):
    (documents / "letter.txt").write_text("Hello")
    ui.key("Ctrl+Shift+O", "Down", "Enter")
    assert ui.dialog == "Open Record" and "“letter.txt” could not be imported" in ui.said


@pytest.fixture
def slowly(ui, monkeypatch):
    """An import goes one record to a frame."""
    for name in ("_AT_ONCE", "_EACH_FRAME"):
        monkeypatch.setattr(imported, name, 0)
    ui.deal("golf")


def test_a_long_import_shows_its_progress_and_can_be_stopped(ui, slowly):
    ui.clipboard = several(20)
    ui.key("Ctrl+V")
    assert ui.dialog == "Importing…" and "Checked 2 records." in ui.said
    ui.key("Escape")
    assert (ui.dialog, imports(ui)) == (None, [])
    ui.key("Ctrl+V")
    ui.until(lambda: "Adding game" in ui.said)
    ui.click("Stop")
    stopped_at = len(imports(ui))
    assert ui.dialog == f"{stopped_at} Games Imported" and "You stopped" in ui.said
    ui.key("Escape", "Ctrl+V")
    ui.until(lambda: "Replay" in ui.controls)
    assert ui.dialog == f"{20 - stopped_at} of 20 Games Were New"


def test_a_fault_late_in_a_long_import_adds_nothing(ui, slowly):
    ui.clipboard = several(9) + FRIEND.replace("End", "")
    ui.key("Ctrl+V")
    ui.until(lambda: ui.dialog == "Nothing Was Imported")
    assert "line 73 is cut short" in ui.said and imports(ui) == []


OTHERS = {
    "xclip": (["xclip", "-selection", "clipboard", "-o"], ["xclip", "-sel", "clip", "-quiet"]),
    "xsel": (["xsel", "--clipboard", "-o"], ["xsel", "--clipboard", "-i", "--nodetach"]),
}
"""The commands with which another program pastes, and copies."""
needs_x11 = pytest.mark.skipif(
    sys.platform != "linux" or not all(map(shutil.which, OTHERS)), reason="needs xclip and xsel"
)


def serve(window, until):
    """Answers other programs, as the event loop would."""
    deadline = time.monotonic() + 30
    while not until():
        assert time.monotonic() < deadline
        window.display.select()
        time.sleep(0.01)


@pytest.fixture
def copied_elsewhere(window):
    started = []

    def copy(program, text):
        window.set_clipboard_text("stale")
        assert window.get_clipboard_text() == "stale"
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        started.append(
            owner := subprocess.Popen(OTHERS[program][1], stdin=subprocess.PIPE, **quiet)
        )
        with owner.stdin:
            owner.stdin.write(text.encode())
        serve(window, until=lambda: not window._clipboard_str)
        return owner

    yield copy
    for owner in started:
        owner.kill()
        owner.wait()


@needs_x11
@pytest.mark.parametrize("program", OTHERS)
@pytest.mark.parametrize("lines", [1, 100_000])
def test_the_clipboard_carries_long_text_with_accents_both_ways(
    window, copied_elsewhere, tmp_path, program, lines
):
    text, file = "Zoë 李 👩 draw +1.5,\n" * lines + "End\n", tmp_path / "pasted"
    window.set_clipboard_text(text)
    with file.open("wb") as output:
        paster = subprocess.Popen(OTHERS[program][0], stdout=output)
    serve(window, until=lambda: paster.poll() is not None)
    assert file.read_bytes() == text.encode()
    copied_elsewhere(program, text)
    assert window.get_clipboard_text() == text


@needs_x11
def test_a_program_that_hangs_with_the_clipboard_does_not_hang_the_window(
    window, copied_elsewhere, monkeypatch
):
    monkeypatch.setattr("kibitz.frontends.desktop.x11._PATIENCE", 0.1)
    os.kill(copied_elsewhere("xclip", "text").pid, signal.SIGSTOP)
    with pytest.raises(KibitzError, match="does not answer"):
        window.get_clipboard_text()
