"""The letters and words that are printed on our cards."""

from typing import NamedTuple

from kibitz.core.text import pgettext
from kibitz.frontends.desktop.ui.lettering import ENGLISH_LETTERS, Letters


class Legend(NamedTuple):
    letters: Letters
    joker: str


def legend(letters: Letters) -> Legend:
    # Translators: printed down the side of the card, in capitals.
    return Legend(letters, pgettext("on the card", "JOKER"))


def court_letters() -> Letters:
    """This language's letters for ace, jack, queen and king."""
    # Translators: the letters in the corners of the ace, jack, queen and king, with spaces
    # between them. They must all differ, and each has one or two letters.
    letters = tuple(pgettext("court letters", "A J Q K").split())
    are_four = len(letters) == len(set(letters)) == len(ENGLISH_LETTERS)
    are_short = all(len(each) <= 2 and each.isalpha() for each in letters)
    return letters if are_four and are_short else ENGLISH_LETTERS
