"""Each player has a language. The window speaks another by closing and opening again."""

from collections.abc import Callable
from functools import cache

from kibitz.core.errors import KibitzError
from kibitz.core.language import choice, formats
from kibitz.core.text import _
from kibitz.frontends import wording
from kibitz.frontends.desktop.dialogs.dialog import Dialogs, Message, Question


@cache
def choices() -> dict[str, str]:
    """Each in its own words, so that anyone finds theirs."""
    return {"": _("The system’s")} | {code: formats.own_name(code) for code in choice.available()}


class Follower:
    def __init__(self, dialogs: Dialogs, leave: Callable[[], object]) -> None:
        self._dialogs, self._leave = dialogs, leave
        self._preferred: str | None = None
        self.wants_restart = False

    def follow(self, preferred: str) -> None:
        if faults := wording.faulty_catalogues():
            self._dialogs.open(Message(_("A translation has a problem"), " ".join(faults)))
        if preferred == self._preferred:
            return
        self._preferred = preferred
        try:
            is_news = choice.remember(preferred)
        except OSError as error:
            problem = _("Your language cannot be kept for the next start ({cause}).", cause=error)
            raise KibitzError(problem) from error
        if is_news and (wanted := choice.wanted()) != choice.current():
            self._ask(wanted)

    def _ask(self, language: str) -> None:
        """In the new language, since whoever chose it may read no other."""
        with choice.speaking(language):
            # Translators: put the name of your language for English.
            text = _("Kibitz will speak English once it has opened again. Your game is kept.")
            question = Question(formats.own_name(language), text, self._restart)
            question.yes, question.no, question.first = _("Open Again Now"), _("Later"), "yes"
        self._dialogs.open(question)

    def _restart(self) -> None:
        self.wants_restart = True
        self._leave()
