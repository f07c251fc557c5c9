"""The characters who sit in the computer's seats, with their faces and what they say."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kibitz.core.scene import Face
from kibitz.core.text import _
from kibitz.plugins.whist.cast.faces import FELIX, JUNO, MABEL, OTTO, PIP, VERA
from kibitz.plugins.whist.cast.lines import OCCASIONS, script

__all__ = ["CAST", "CREDITS", "OCCASIONS", "VOICES", "Character", "Line"]

VOICES = Path(__file__).with_name("voices")
_SHOWN, _RECORDED = script(_), script(str)

CREDITS = _(
    "The Whist characters' speech was made with [Piper](https://github.com/OHF-Voice/piper1-gpl) "
    "and the voices `cori`, `john`, `kristin`, `ljspeech` and `norman` of "
    "[rhasspy/piper-voices](https://huggingface.co/rhasspy/piper-voices), changed in pitch and "
    "pace. Bryce Beattie trained them on public-domain recordings by LibriVox volunteers, among "
    "them the LJ Speech Dataset of Keith Ito and Linda Johnson."
)


@dataclass(frozen=True)
class Line:
    text: str
    sound: Path


@dataclass(frozen=True)
class Character:
    name: str
    title: str
    blurb: str
    face: Face

    def lines(self, occasion: str) -> Sequence[Line]:
        """What the character may say on one of the `OCCASIONS`."""
        shown, recorded = _SHOWN[self.name][occasion], _RECORDED[self.name][occasion]
        sounds = [VOICES / self.name / _file_name(english) for english in recorded]
        return tuple(map(Line, shown, sounds))


def _file_name(text: str) -> str:
    # Named after its English words, so a reworded line cannot play its old recording.
    return "-".join(re.findall("[a-z]+", text.lower().replace("’", ""))) + ".wav"


CAST: tuple[Character, ...] = (
    Character("pip", _("Pip"), _("Learned the rules on Tuesday. Most of them."), PIP),
    Character("mabel", _("Aunt Mabel"), _("Saves her best cards, like her best china."), MABEL),
    Character("otto", _("Colonel Otto"), _("Charges at every trick and never retreats."), OTTO),
    Character("juno", _("Juno"), _("Thinks fast, plays faster and loves a risk."), JUNO),
    Character("felix", _("Prof. Felix"), _("Counts every card, then checks his sums."), FELIX),
    Character("vera", _("Vera"), _("The champion. Nobody has ever seen her hurry."), VERA),
)
"""From the beginner to the strongest."""
