"""Cards and piles in words. They are written as on the screen, and `spoken` spells them out."""

import re
from collections.abc import Iterable
from itertools import groupby

from kibitz.core.cards import Card, plain, suit_title
from kibitz.core.scene import Pile
from kibitz.core.text import _, ngettext, pgettext
from kibitz.frontends.desktop.access.sight import Sight

_CARD = re.compile(r"(?<!\w)(?:10|[2-9AJQK])[♣♦♥♠]")
_SIGNS = re.compile("[♣♦♥♠]+")


def spoken(text: str) -> str:
    """A synthesiser may skip a suit's sign, or call it "black heart suit"."""
    text = _CARD.sub(lambda found: Card(found[0]).full_name, text)
    return _SIGNS.sub(lambda run: " ".join(suit_title(plain(sign)) for sign in run[0]), text)


def sentences(texts: Iterable[str]) -> str:
    """Each ends in a stop, so that the voice pauses."""
    return " ".join(text if text[-1] in ".!?…:" else f"{text}." for text in texts if text)


def title(pile: Pile) -> str:
    return pile.title or pile.name


def headed(pile: Pile, contents: Iterable[str]) -> str:
    # A pile's title is made for the middle of a sentence.
    heading = title(pile)[:1].upper() + title(pile)[1:]
    # Translators: as in "Column 3: 2 cards face down, 7♥."
    return _("{pile}: {contents}.", pile=heading, contents=", ".join(contents))


def stretches(sight: Sight, name: str) -> list[range]:
    """The indices of a pile: each card in sight alone, and like cards out of sight together."""
    cards, shown = sight.piles[name].cards, sight.cards[name]
    groups = groupby(range(len(cards)), lambda n: (n if n in shown else -1, cards[n].face_up))
    runs = [list(indices) for _kind, indices in groups]
    return [range(run[0], run[-1] + 1) for run in runs]


def stretch(sight: Sight, name: str, indices: range) -> str:
    pile, count = sight.piles[name], len(indices)
    if pile.symbolic:
        return title(pile)
    if card := sight.cards[name].get(indices[0]):
        return _("{card}, picked", card=card.label) if indices[0] in pile.picked else card.label
    if pile.cards[indices[0]].face_up:
        return ngettext("{count} card covered", "{count} cards covered", count)
    return ngettext("{count} card face down", "{count} cards face down", count)


def emptiness(pile: Pile) -> str:
    empty = pgettext("a pile", "empty")
    return f"{empty}, {pile.mark}" if pile.ready and pile.mark else empty


def whole_pile(sight: Sight, name: str) -> str:
    """From the bottom card to the top one."""
    pile = sight.piles[name]
    cards = [stretch(sight, name, indices) for indices in stretches(sight, name)]
    return headed(pile, [*cards, *sight.badges[name]] or [emptiness(pile)])


def top_of_pile(sight: Sight, name: str) -> str:
    pile = sight.piles[name]
    top = [stretch(sight, name, indices) for indices in stretches(sight, name)[-1:]]
    return headed(pile, top or [emptiness(pile)])


def destinations(sight: Sight, card: Card, targets: Iterable[str]) -> str:
    places = []
    for name in targets:
        place, top = title(sight.piles[name]), sight.top(name)
        places.append(f"{place} ({top.label})" if top else place)
    if not places:
        return _("The {card} has nowhere to go.", card=card.label)
    return _("The {card} can go to: {piles}.", card=card.label, piles=", ".join(places))
