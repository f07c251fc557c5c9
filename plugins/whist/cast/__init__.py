"""The characters who sit in the computer's seats, with their faces and what they say."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kibitz.core.scene import Face
from kibitz.plugins.whist.cast import faces
from kibitz.plugins.whist.cast.lines import LINES, OCCASIONS

__all__ = ["CAST", "CREDITS", "OCCASIONS", "VOICES", "Character", "Line"]

VOICES = Path(__file__).with_name("voices")

CREDITS = (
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
        return tuple(
            Line(text, VOICES / self.name / _file_name(text)) for text in LINES[self.name][occasion]
        )


def _file_name(text: str) -> str:
    # Named after its words, so a reworded line cannot play its old recording.
    return "-".join(re.findall("[a-z]+", text.lower().replace("’", ""))) + ".wav"


CAST: tuple[Character, ...] = (
    Character("pip", "Pip", "Learned the rules on Tuesday. Most of them.", faces.PIP),
    Character("mabel", "Aunt Mabel", "Saves her best cards, like her best china.", faces.MABEL),
    Character("otto", "Colonel Otto", "Charges at every trick and never retreats.", faces.OTTO),
    Character("juno", "Juno", "Thinks fast, plays faster and loves a risk.", faces.JUNO),
    Character("felix", "Prof. Felix", "Counts every card, then checks his sums.", faces.FELIX),
    Character("vera", "Vera", "The champion. Nobody has ever seen her hurry.", faces.VERA),
)
"""From the beginner to the strongest."""
