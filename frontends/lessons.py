"""What a review teaches, in the words that the window and the terminal share."""

from kibitz.core.ai.lesson import Sight
from kibitz.core.text import _, ngettext

PLAYED, BETTER = _("Your move:"), _("The strongest player’s:")
"""What the two moves of a slip are called."""


def no_slip(moves: int) -> str:
    """What is said if none of so many moves was a slip."""
    if not moves:
        return _("You made no move, so there is nothing to review.")
    return _("Well played. From what you could see, no move of yours was clearly a slip.")


def sight(found: Sight) -> str:
    """Whether the player could have known."""
    if not found.deals:
        unsure = _("There was no time to tell whether you could have known.")
        plain = _("It was a mistake that you could have seen: no card was unknown.")
        return plain if found.fault == "mistake" else unsure
    finding = {
        "mistake": _("It was a mistake, by what was in sight."),
        "luck": _("It was bad luck: by what was in sight, your move was about as good."),
        "unclear": _("Mistake or bad luck? It is too close to tell."),
    }[found.fault]
    evidence = ngettext(
        "With the unseen cards dealt anew {count} time, your move kept a win in {played},"
        " and the other way in {better}.",
        "With the unseen cards dealt anew {count} times, your move kept a win in {played},"
        " and the other way in {better}.",
        found.deals,
        played=found.played,
        better=found.better,
    )
    return " ".join([finding, evidence])
