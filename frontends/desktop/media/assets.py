"""The pictures and sounds that all screens and dialogs share, as the player's `look` has them."""

from collections.abc import Callable
from pathlib import Path

from kibitz.core.options import Options
from kibitz.frontends.desktop.media import art, sound
from kibitz.frontends.desktop.media.art.letters import court_letters
from kibitz.frontends.desktop.media.textures import CardTextures, Textures
from kibitz.frontends.desktop.ui import lettering


class Assets:
    def __init__(self, complain: Callable[[str], object]) -> None:
        self._look: Options = {}
        self.cards, self.pictures, self.speaker = CardTextures(complain), Textures(), sound.Sound()
        self.sounds: list[Path] = []
        """Those that are yet to be played."""

    @property
    def look(self) -> Options:
        """The values of `settings.OPTIONS`, but for those that high contrast overrules."""
        return self._look

    @look.setter
    def look(self, look: Options) -> None:
        if look["contrast"]:
            cards = {"pack": art.contrasting(look["pack"]), "back": art.PLAIN_BACK}
            look = {**look, **cards, "colour": "#000000", "background": "#000000"}
        is_local = look["court_letters"] and art.has_our_letters(look["pack"])
        lettering.use_court_letters(court_letters() if is_local else lettering.ENGLISH_LETTERS)
        self._look = look

    def play(self, file: Path | str) -> None:
        """The file of a voice, or the name of one of our sounds. Each kind has a preference."""
        kind = "voice" if isinstance(file, Path) else file
        if self.look["sound"] and self.look[f"{kind}_sound"]:
            self.sounds.append(file if isinstance(file, Path) else sound.FOLDER / f"{file}.wav")
