"""The file chooser."""

import errno
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from kibitz.core.errors import KibitzError
from kibitz.core.files import browsing
from kibitz.core.system import places
from kibitz.frontends.desktop.dialogs.files import OpenFile, SaveFile

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs what only Linux allows")


@pytest.fixture
def chosen(documents):
    for name in ("Club", "Empty", ".hidden"):
        (documents / name).mkdir()
    for name in ("a 10.db", "a 9.DB", "notes.txt", "Club/b.db"):
        (documents / name).write_text("old")
    return []


def show(ui, dialog):
    ui.app.parts.dialogs.open(dialog)
    ui.frame()


def opening(ui, chosen):
    show(ui, OpenFile("Pick", [".db"], chosen.append))


def rows(ui):
    return {c.label.split(",")[0]: c for c, _ in ui.app.ui.controls if c.parent == "files"}


def enter(ui, text):
    ui.clipboard = str(text)
    ui.key("Ctrl+A", "Ctrl+V", "Enter")


def test_folders_come_first_and_then_the_files_with_the_suffix(ui, chosen):
    opening(ui, chosen)
    assert list(rows(ui)) == ["Club", "Empty", "a 9.DB", "a 10.db"]
    ui.click("All files")
    assert list(rows(ui)) == ["Club", "Empty", "a 9.DB", "a 10.db", "notes.txt"]


def test_the_mouse_goes_into_folders_up_and_to_places(ui, chosen, documents):
    opening(ui, chosen)
    ui.click("↑ Up")
    assert list(rows(ui)) == ["Documents"]
    ui.click("#places 2")
    ui.click("#files 1", times=2)
    ui.press("#files 1")
    ui.release("#files 1")
    assert (list(rows(ui)), chosen) == (["b.db"], []), "a third click opens nothing"
    ui.click("Open")
    assert (chosen, ui.dialog) == ([documents / "Club/b.db"], None)
    opening(ui, chosen)
    assert list(rows(ui)) == ["b.db"], "the folder is remembered"


def test_the_keyboard_alone_finds_a_file(ui, chosen, documents):
    opening(ui, chosen)
    ui.key("Down", "Down", "Enter")
    assert "There is no .db file here." in ui.said
    ui.type("..")
    ui.key("Enter", "Shift+Tab", "Down", "Enter")
    assert list(rows(ui)) == ["b.db"]
    ui.key("Backspace", "End", "Enter")
    assert chosen == [documents / "a 10.db"]


@pytest.mark.parametrize(
    "spell",
    [str, Path.as_uri, '"{}"'.format, lambda file: "a 10", lambda file: "~/Documents/a 10.db"],
)
def test_a_name_or_a_whole_path_can_be_pasted(ui, chosen, documents, spell):
    opening(ui, chosen)
    enter(ui, spell(documents / "a 10.db"))
    assert chosen == [documents / "a 10.db"]


def test_a_name_that_cannot_be_used_is_explained_and_the_dialog_stays(ui, chosen):
    opening(ui, chosen)
    enter(ui, "lost.db")
    assert "There is no file called “lost.db”" in ui.said
    enter(ui, "x" * 900)
    ui.click("#name")
    ui.picture()
    assert (ui.dialog, chosen) == ("Pick", []) and ui.app.parts.dialogs[-1].error


def test_an_unreadable_folder_is_explained_and_not_entered(ui, chosen, monkeypatch):
    def refuse(folder):
        raise PermissionError(errno.EACCES, "Permission denied")

    opening(ui, chosen)
    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refuse)
        ui.key("Down", "Enter")
    assert "Club: Permission denied." in ui.said and "Empty" in rows(ui)


def test_a_remembered_folder_that_is_gone_gives_way_to_the_first(ui, chosen, documents):
    opening(ui, chosen)
    enter(ui, "Empty")
    ui.key("Escape")
    (documents / "Empty").rmdir()
    opening(ui, chosen)
    assert "Club" in rows(ui) and not ui.app.parts.dialogs[-1].error


def test_a_frame_does_not_touch_the_disk(ui, chosen, monkeypatch):
    opening(ui, chosen)
    for name in ("listed", "kind"):
        monkeypatch.setattr(browsing, name, None)
    ui.key("Down")
    ui.wait()
    assert ui.dialog


@on_linux
def test_odd_names_are_listed_and_opened_but_pipes_and_broken_links_are_not(ui, documents):
    chosen, odd = [], [os.fsdecode(b"a\xff.db"), "b\n{0}.db", "c 李.db ", "~d.db"]
    for name in odd:
        (documents / name).touch()
    os.mkfifo(documents / "pipe.db")
    (documents / "link.db").symlink_to("nowhere")
    for row in range(4):
        opening(ui, chosen)
        ui.click("All files")
        assert list(rows(ui)) == ["a?.db", "b?{0}.db", "c 李.db ", "~d.db"]
        ui.click(f"#files {row + 1}", times=2)
    assert chosen == [documents / name for name in odd]
    opening(ui, chosen)
    enter(ui, "pipe.db")
    assert "is not an ordinary file" in ui.said


def test_a_huge_folder_is_listed_in_part_and_any_name_can_be_typed(
    ui, chosen, documents, monkeypatch
):
    monkeypatch.setattr(browsing, "MOST_LISTED", 3)
    opening(ui, chosen)
    assert len(rows(ui)) == 3 and "too large to list in full" in ui.said
    enter(ui, "Empty/../a 10.db")
    assert chosen == [documents / "a 10.db"]


def test_the_name_to_save_under_outlasts_a_change_of_folder_and_gets_its_suffix(
    ui, chosen, documents
):
    show(ui, SaveFile("Keep", "copy.db", chosen.append))
    ui.key("Down", "Enter", "Enter")
    show(ui, SaveFile("Keep", "copy.db", chosen.append))
    enter(ui, "no/such")
    assert "There is no folder" in ui.said
    enter(ui, "../week 1.5")
    assert chosen == [documents / "Club/copy.db", documents / "week 1.5.db"]


def test_replacing_a_file_takes_a_yes(ui, chosen, documents):
    show(ui, SaveFile("Keep", "copy.db", chosen.append))
    enter(ui, "a 10")
    assert ui.dialog == "Replace it?"
    ui.key("Enter")
    assert (ui.dialog, chosen) == ("Keep", [])
    ui.key("Enter")
    ui.click("Yes")
    assert (ui.dialog, chosen) == (None, [documents / "a 10.db"])


def test_a_file_that_may_not_be_replaced_is_refused(ui, chosen):
    show(ui, SaveFile("Keep", "a 10.db", chosen.append, may_replace=False))
    ui.key("Enter")
    assert (ui.dialog, chosen) == ("Keep", []) and "exists already" in ui.said


def test_an_error_in_saving_shows_where_another_name_can_be_typed(ui, chosen):
    def fail(file):
        raise KibitzError("The disk is full.")

    show(ui, SaveFile("Keep", "a 10.db", fail))
    ui.key("Enter")
    ui.click("Yes")
    assert ui.dialog == "Keep" and "The disk is full." in ui.said


@on_linux
def test_mounted_volumes_are_places_but_the_systems_own_mounts_are_not(monkeypatch):
    mounts = ["/", "/proc", "/media/ann/STICK", "/Volumes/Camera", "/run/media/ann/Disk", "/mntx"]
    parts = [SimpleNamespace(mountpoint=mount) for mount in mounts]
    monkeypatch.setattr("psutil.disk_partitions", lambda all: parts)
    assert [place.title for place in places.drives()] == ["Computer", "Camera", "STICK", "Disk"]


def test_the_drives_of_windows_are_places(monkeypatch):
    kernel = SimpleNamespace(GetLogicalDrives=lambda: 0b10100)
    monkeypatch.setattr("ctypes.windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(places, "sys", SimpleNamespace(platform="win32"))
    assert places.drives() == [("Drive C:", Path("C:\\")), ("Drive E:", Path("E:\\"))]
