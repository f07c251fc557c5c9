"""What a review teaches, in the words that the window and the terminal share."""

from kibitz.core.ai.lesson import Sight
from kibitz.core.text import _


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
    evidence = _(
        "With the unseen cards dealt anew {deals} times, your move kept a win in {played},"
        " and the other way in {better}.",
        deals=found.deals,
        played=found.played,
        better=found.better,
    )
    return " ".join([finding, evidence])
