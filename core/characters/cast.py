"""The six built-in characters."""

import re
from pathlib import Path

from kibitz.core.characters import Character, Line
from kibitz.core.characters.faces import FELIX, JUNO, MABEL, OTTO, PIP, VERA
from kibitz.core.characters.lines import script
from kibitz.core.scene import Face
from kibitz.core.text import _

VOICES = Path(__file__).with_name("voices")
_SHOWN, _RECORDED = script(_), script(str)


def _character(level: int, name: str, title: str, face: Face, blurb: str) -> Character:
    lines = {}
    for occasion, shown in _SHOWN[name].items():
        sounds = [VOICES / name / _file_name(english) for english in _RECORDED[name][occasion]]
        lines[occasion] = tuple(map(Line, shown, sounds))
    return Character(name, title, face, level=level, blurb=blurb, lines=lines)


def _file_name(text: str) -> str:
    # Named after its English words, so a reworded line cannot play its old recording.
    return "-".join(re.findall("[a-z]+", text.lower().replace("’", ""))) + ".wav"


CAST = (
    _character(1, "pip", _("Pip"), PIP, _("Learned the rules on Tuesday. Most of them.")),
    _character(2, "mabel", _("Aunt Mabel"), MABEL, _("Saves her best cards, like her best china.")),
    _character(3, "otto", _("Colonel Otto"), OTTO, _("Charges at every trick and never retreats.")),
    _character(4, "juno", _("Juno"), JUNO, _("Thinks fast, plays faster and loves a risk.")),
    _character(5, "felix", _("Prof. Felix"), FELIX, _("Counts every card, then checks his sums.")),
    _character(6, "vera", _("Vera"), VERA, _("The champion. Nobody has ever seen her hurry.")),
)
