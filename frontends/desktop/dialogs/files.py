"""Choosing a file to open, or a name to save under.

Each dialog gives the path to `then`, and closes. If that raises a `KibitzError`, it stays open
and shows the error.
"""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from kibitz.core.errors import KibitzError
from kibitz.core.files import browsing
from kibitz.core.files.browsing import Entry, Folder, shown
from kibitz.core.system import places
from kibitz.core.text import _
from kibitz.frontends import wording
from kibitz.frontends.desktop.dialogs.dialog import Dialog, Question
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.colours import GOLD, INK, LINE, SOFT_INK, WHITE, mix
from kibitz.frontends.desktop.ui.columns import Column
from kibitz.frontends.desktop.ui.listing import Listing
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Surface
from kibitz.frontends.desktop.ui.textbox import TextBox
from kibitz.frontends.desktop.ui.widgets import ROW, Field, Item

Then = Callable[[Path], object]

_LONGEST_PATH = 1000
_COLUMNS = [Column(_("Name"), 11), Column(_("Size"), 3, "right"), Column(_("Changed"), 6, "right")]
_LIST_KEYS = ("Up", "Down", "PageUp", "PageDown")


class _FileDialog(Dialog):
    """The disk is read only when the player does something, and never for a frame."""

    size, first = (760, 540), "name"
    verb = ""

    def __init__(self, title: str, suffixes: Sequence[str], then: Then, name: str = "") -> None:
        self.title, self._suffixes, self._then = title, suffixes, then
        self._all_files = False
        self._name = TextBox("name", _("Name"), name, _("A name, or a whole path"), self._typed)
        self._name.longest = _LONGEST_PATH
        self._places = [*places.own(), *places.drives()]
        self._place_list = Listing("places", _("Places"), [Column("")], -1)
        self._place_list.choose = lambda row: self._go(self._places[row].folder)
        self._list = Listing("files", _("Files"), _COLUMNS, -1, icon=self._icon)
        self._list.choose, self._list.enter = self._chosen, self._confirm
        self._folder = Folder(Path())
        self._rows: list[list[str]] = []

    def opened(self) -> None:
        try:
            self._go(self.stack.last_folder or places.first_folder())
        except KibitzError:
            # A stick may have been pulled out since. The places still lead somewhere.
            self._folder = Folder(places.first_folder())
            try:
                self._go(self._folder.path)
            except KibitzError as error:
                self.error = str(error)

    def accept(self, file: Path) -> None:
        """Decides about a path that is no folder."""
        raise NotImplementedError

    def finish(self, file: Path) -> None:
        self._then(file)
        self.stack.last_folder = file.parent
        self.close()

    def body(self, ui: Surface, box: Rect) -> None:
        top, box = box.cut_top(ROW, 8)
        bottom, box = box.cut_bottom(34, 10)
        widest = max(ui.width(shown(place.title)) for place in self._places)
        side = min(max(150, widest + 34), box.w / 4)
        place, top = top.cut_left(side, 10)
        at_top = self._folder.path == self._folder.path.parent
        # Translators: to the folder that holds this one.
        widgets.button(ui, Item("up", _("↑ Up"), None if at_top else self._up), place)
        ui.text(_tail(ui, shown(self._folder.path), top.w - 10), top.inset(4, 0), bold=True)
        place, box = box.cut_left(side, 10)
        self._place_list.draw(ui, place, [[shown(each.title)] for each in self._places])
        if not self._folder.complete:
            place, box = box.cut_bottom(30, 2)
            more = _("This folder is too large to list in full. Any name in it can be typed.")
            ui.label(more, place, SOFT_INK, 13)
        self._list.draw(ui, box, self._rows)
        place, bottom = bottom.cut_left(side, 10)
        ui.text(self._name.label, place, INK, align="right")
        all_files = Field("all", _("All files"), self._all_files, self._show_all)
        place, bottom = bottom.cut_right(widgets.toggle_width(ui, all_files.label), 12)
        self._name.draw(ui, bottom)
        widgets.toggle(ui, all_files, place)

    def buttons(self) -> Sequence[Item]:
        entry = self._entry
        title = _("Open") if entry and entry.is_folder else self.verb
        possible = entry or self._name.text.strip()
        return self.or_cancel(Item("ok", title, self._confirm if possible else None))

    def key(self, key: str) -> None:
        ui = self.stack.ui
        files = next(control for control, _seen in ui.controls if control.id == self._list.id)
        if ui.focus == self._name.id and key in _LIST_KEYS and files.key:
            if self._rows:
                files.key(key)
        elif key == "Backspace" and ui.focus != self._name.id:
            self._up()
        else:
            super().key(key)

    @property
    def _entry(self) -> Entry | None:
        entries, row = self._folder.entries, self._list.chosen
        return entries[row] if 0 <= row < len(entries) else None

    def _go(self, path: Path) -> None:
        suffixes = () if self._all_files else self._suffixes
        self._folder = browsing.listed(path, suffixes)
        self._rows = [_row(entry) for entry in self._folder.entries]
        self._list.reset()
        self._list.empty = _("This folder is empty.")
        if suffixes:
            self._list.empty = _("There is no {kind} file here.", kind=", ".join(suffixes))
        folders = [place.folder for place in self._places]
        self._place_list.chosen = folders.index(path) if path in folders else -1
        self.stack.last_folder, self.error = path, ""
        if self.stack.ui.focus == self._list.id and not self._rows:
            self.stack.ui.focus = self._name.id

    def _up(self) -> None:
        self._go(self._folder.path.parent)

    def _show_all(self, all_files: bool) -> None:
        self._all_files = all_files
        self._go(self._folder.path)

    def _chosen(self, row: int) -> None:
        self.error = ""
        if (entry := self._entry) and not entry.is_folder:
            self._name.set(shown(entry.path.name))

    def _typed(self, text: str) -> None:
        self._list.chosen, self.error = -1, ""

    def _confirm(self) -> None:
        # A chosen row keeps its exact path, which the text of an odd name may not.
        entry = self._entry
        path = entry.path if entry else browsing.typed(self._name.text, self._folder.path)
        if browsing.kind(path) != "folder" and not (entry and entry.is_folder):
            self.accept(path)
            return
        self._go(path)
        if not entry:
            self._name.set(self._name_after_a_folder())

    def _name_after_a_folder(self) -> str:
        return ""

    def _icon(self, ui: Surface, box: Rect, row: int) -> None:
        if self._folder.entries[row].is_folder:
            shape = box.middle(18, 14)
            ui.fill(shape.cut_left(9)[0], mix(GOLD, INK, 0.2), 2)
            ui.fill(shape.cut_top(3)[1], GOLD, 2)
        else:
            ui.fill(box.middle(13, 16), WHITE, 2)
            ui.outline(box.middle(13, 16), mix(LINE, INK, 0.3), 2)


class OpenFile(_FileDialog):
    """Asks for a file that exists. `suffixes`, such as `[".db"]`, say which are listed at first."""

    verb = _("Open")

    def __init__(self, title: str, suffixes: Sequence[str], then: Then) -> None:
        super().__init__(title, suffixes, then)

    def accept(self, file: Path) -> None:
        candidates = [file, *(browsing.with_suffix(file, suffix) for suffix in self._suffixes)]
        found = next((each for each in candidates if browsing.kind(each) == "file"), None)
        if found is None:
            missing = _("There is no file called “{name}” in {folder}.")
            raise KibitzError(missing.format(name=shown(file.name), folder=shown(file.parent)))
        self.finish(found)


class SaveFile(_FileDialog):
    """Offers a `name`, whose suffix is given to any that is typed without one.

    It asks before replacing a file or, without `may_replace`, refuses to.
    """

    verb = _("Save")

    def __init__(self, title: str, name: str, then: Then, *, may_replace: bool = True) -> None:
        self._offered, self._suffix, self._may_replace = name, Path(name).suffix, may_replace
        super().__init__(title, [self._suffix] if self._suffix else [], then, name)

    def accept(self, file: Path) -> None:
        if browsing.kind(file.parent) != "folder":
            raise KibitzError(_("There is no folder {folder}.", folder=shown(file.parent)))
        if not self._entry:
            file = browsing.with_suffix(file, self._suffix)
        kind, name = browsing.kind(file), shown(file.name)
        if kind == "missing":
            self.finish(file)
        elif kind == "file" and self._may_replace:
            text = _("There is a file called “{name}” already.", name=name)
            self.stack.open(Question(_("Replace it?"), text, partial(self._replace, file)))
        else:
            raise KibitzError(_("“{name}” exists already. Choose another name.", name=name))

    def _replace(self, file: Path) -> None:
        # The question goes first, so that an error shows where another name can be typed.
        self.stack[-1].close()
        self.finish(file)

    def _name_after_a_folder(self) -> str:
        return self._offered


def _row(entry: Entry) -> list[str]:
    size = "" if entry.is_folder else wording.size(entry.size)
    return [shown(entry.path.name), size, wording.changed(entry.changed)]


def _tail(ui: Surface, text: str, width: float) -> str:
    """As much of the end of a path as fits."""
    tail = text[-120:]
    while len(tail) > 1 and (needed := ui.width(f"…{tail}", bold=True)) > width:
        tail = tail[max(1, int(len(tail) * (1 - width / needed))) :]
    return text if tail == text else f"…{tail}"
