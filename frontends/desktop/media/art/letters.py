"""The letters that stand for the ace and the court cards."""

from kibitz.core.text import pgettext

ENGLISH = ("A", "J", "Q", "K")


def court_letters() -> tuple[str, ...]:
    """This language's letters for ace, jack, queen and king."""
    # Translators: the letters in the corners of the ace, jack, queen and king, with spaces
    # between them. They must all differ, and each has one or two letters.
    letters = tuple(pgettext("court letters", "A J Q K").split())
    is_sound = len(letters) == len(set(letters)) == len(ENGLISH)
    return letters if is_sound and all(len(s) <= 2 and s.isalpha() for s in letters) else ENGLISH
