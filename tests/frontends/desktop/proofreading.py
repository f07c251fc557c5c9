"""Finds what is wrong with the text of a frame: cut, overlapping, astray or untranslated."""

import calendar
import re
from itertools import combinations

from kibitz.core.system import places
from kibitz.frontends.desktop.dialogs.dialog import Dialog

_KEYS = "Ctrl Cmd Shift Alt"
_NAMES = "Kibitz Ada Bob Guest Brien English Deutsch Brasil locale"
_TYPED = "Before tea spi Letters Whist club Desktop Documents Downloads"
_DATES = [*calendar.month_name, *calendar.month_abbr, *calendar.day_name, *calendar.day_abbr]
_KEPT = {*_KEYS.split(), *_NAMES.split(), *_TYPED.split(), *_DATES}
_A_PATH_OR_ID = re.compile(r"\S*[/\\]\S*|.*\.(txt|db)\b|\w*\d\w*")


def kinds_of_dialog(base=Dialog):
    """All that can be opened: those with no kinds below them, and the public ones."""
    below = [kind for kind in base.__subclasses__() if kind.__module__.startswith("kibitz.")]
    own = set() if below and (base is Dialog or base.__name__.startswith("_")) else {base}
    return own.union(*map(kinds_of_dialog, below))


def on_top(ui):
    """The lines that nothing covers: those of a dialog, menu or sheet, or else all of them."""
    surface, dialogs = ui.app.ui, ui.app.parts.dialogs
    ui.frame()
    if dialogs:
        surface.written = []
        if len(dialogs) > 1:
            dialogs[-2].draw(surface)
            surface.written = []
        dialogs[-1].draw(surface)
        return surface.written, dialogs[-1].frame
    covers = [c.box for c, _ in surface.controls if c.id in ("open menu", "score sheet")]
    covers += [ui.app.parts.notice.box] if ui.app.parts.notice.text else []
    return _without_the_table(ui, covers), surface.box


def _without_the_table(ui, covers):
    """Its text has a check of its own, and may lie under ours."""
    written = ui.app.ui.written
    if ui.app.menubar.open:
        return [line for line in written if line.clip == written[-1].clip]
    sheet_title = ui.geometry.scene.sheet and ui.geometry.scene.sheet.title
    texts = [line.text for line in written]
    start = texts.index(sheet_title) if sheet_title in texts else 0
    notice = ui.app.parts.notice

    def is_ours(nth, line):
        if line.clip == ui.app.ui.box:
            return True
        is_covered = any(cover.holds(line.box.centre) for cover in covers)
        return is_covered and (nth >= start if sheet_title else line.text in notice.text)

    return [line for nth, line in enumerate(written) if is_ours(nth, line)]


def faults(lines, frame):
    seen = [line for line in lines if line.box.shared(line.clip)]
    for line in seen:
        room = frame.overlap(line.clip).inset(-1.5)
        if line.is_shortened and not _A_PATH_OR_ID.fullmatch(line.text):
            yield f"shortened: {line.text}"
        elif line.box.x < room.x or line.box.right > room.right:
            yield f"cut off: {line.text}"
        elif not frame.inset(-1).holds(line.box.overlap(line.clip).centre):
            yield f"astray: {line.text}"
    boxes = [(line.text, line.box.overlap(line.clip).inset(1)) for line in seen]
    for (one, box), (other, other_box) in combinations(boxes, 2):
        if box.shared(other_box):
            yield f"overlapping: {one} and {other}"


def unreachable(ui):
    """Controls that lie outside the window, and in nothing that scrolls."""
    surface = ui.app.ui
    scrolls = [control.box for control, _ in surface.controls if control.scroll]
    for control, seen in surface.controls:
        x = control.box.centre[0]
        can_scroll = any(area.x <= x <= area.right for area in scrolls)
        if (control.click or control.focusable) and not (seen.w * seen.h or can_scroll):
            yield f"out of reach: {control.id}"


def untranslated(lines, ids=()):
    """In the made-up language, which has no plain letter. A game's id may happen to be a word."""
    drives = {place.title for place in places.drives()}
    for line in lines:
        words = re.findall(r"\w+", _A_PATH_OR_ID.sub("", line.text))
        plain = {word for word in words if re.fullmatch("[A-Za-z]{3,}", word)}
        if plain.difference(_KEPT, ids) and line.text not in drives:
            yield f"untranslated: {line.text}"
