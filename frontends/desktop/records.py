"""Copying, saving, pasting and opening the record of a game.

It is imported when first needed, so that start-up does not pay for it.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from kibitz.core.control.controller import Controller
from kibitz.core.errors import KibitzError
from kibitz.core.files import browsing, saving, sharing
from kibitz.core.files.decoding import read_text
from kibitz.core.files.sharing import Shared
from kibitz.core.text import _
from kibitz.frontends.desktop.dialogs.dialog import Dialogs, Message, Question
from kibitz.frontends.desktop.dialogs.files import OpenFile, SaveFile
from kibitz.frontends.desktop.dialogs.imported import Imported

Say = Callable[[str], object]


class Records:
    def __init__(
        self, controller: Controller, dialogs: Dialogs, watch: Callable[[str], object]
    ) -> None:
        self._controller, self._dialogs, self._watch = controller, dialogs, watch

    def copy(self, game_id: str, say: Say) -> None:
        def copy(shared: Shared) -> None:
            self._dialogs.ui.clipboard.set_clipboard_text(shared.text)
            say(_with_warning(_("The record is copied. Paste it into a message."), shared))

        self._share(game_id, _("Copy the record?"), copy)

    def save(self, game_id: str, say: Say) -> None:
        def write(shared: Shared, file: Path) -> None:
            saving.save(file, shared.text.encode())
            saved = _("The record is saved as “{name}”.", name=browsing.shown(file.name))
            say(_with_warning(saved, shared))

        def choose(shared: Shared) -> None:
            self._dialogs.open(SaveFile(_("Save Record"), shared.file_name, partial(write, shared)))

        self._share(game_id, _("Save the record?"), choose)

    def paste(self) -> None:
        try:
            text = self._dialogs.ui.clipboard.get_clipboard_text()
            if text.strip():
                self._import(text.replace("\r\n", "\n").replace("\r", "\n"))
            else:
                self._refuse(_("The clipboard has no text. Copy a record from a message first."))
        except KibitzError as why:
            self._refuse(_("The clipboard could not be imported. {why}", why=why))

    def open(self) -> None:
        self._dialogs.open(OpenFile(_("Open Record"), [sharing.SUFFIX], self._import_file))

    def _share(self, game_id: str, question: str, then: Callable[[Shared], object]) -> None:
        shared = sharing.share(self._controller.history, game_id)
        if shared.shows_hands:
            text = _("This game can still go on, and its record shows every player’s cards.")
            self._dialogs.open(Question(question, text, partial(then, shared)))
        else:
            then(shared)

    def _import_file(self, file: Path) -> None:
        text = read_text(file)
        try:
            self._import(text)
        except KibitzError as why:
            refused = _("“{name}” could not be imported. {why}")
            raise KibitzError(refused.format(name=browsing.shown(file.name), why=why)) from None

    def _import(self, text: str) -> None:
        controller = self._controller
        job = sharing.Import(controller.bus, controller.history, controller.registry, text)
        self._dialogs.open(Imported(job, self._watch))

    def _refuse(self, text: str) -> None:
        self._dialogs.open(Message(_("Nothing Was Imported"), text))


def _with_warning(done: str, shared: Shared) -> str:
    if not shared.shows_hidden_cards:
        return done
    return " ".join([done, _("It shows every card, even those that are still hidden.")])
