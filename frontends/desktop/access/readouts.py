"""The answers of the keys that read out the table."""

from kibitz.core.language import formats
from kibitz.core.scene import Drop, Pile
from kibitz.core.text import _
from kibitz.frontends import wording
from kibitz.frontends.desktop.access import words
from kibitz.frontends.desktop.access.sight import Sight
from kibitz.frontends.desktop.parts import Parts
from kibitz.frontends.desktop.table.geometry import Spot

_NO_PILE = _("Go to a pile with the arrow keys first.")


def this_pile(parts: Parts) -> str:
    """In a replay the arrows step through the moves, so it is every pile that shows a card."""
    if parts.replay:
        sight = _sight(parts)
        return " ".join(words.whole_pile(sight, name) for name in sight.piles if sight.cards[name])
    spot = _focus(parts)
    return words.whole_pile(_sight(parts), spot.pile) if spot else _NO_PILE


def top_cards(parts: Parts) -> str:
    """Against opponents: all that lies face up but the hand, with single cards first."""
    sight, play = _sight(parts), (parts.replay or parts.controller.on_table).play
    if play.solo:
        names = [name for name, pile in sight.piles.items() if _is_in_play(pile)]
        return " ".join(words.top_of_pile(sight, name) for name in names)
    names = [name for name, pile in sight.piles.items() if sight.cards[name] and pile.use != "each"]
    names.sort(key=lambda name: len(sight.cards[name]))
    return " ".join(_laid_out(sight, name) for name in names) or _("No card has been played.")


def ways_to_go(parts: Parts) -> str:
    sight, spot = _sight(parts), parts.play.pointer.lifted or _focus(parts)
    if not spot:
        return _NO_PILE
    pile, card = sight.piles[spot.pile], sight.cards[spot.pile].get(spot.card)
    if pile.use == "each":
        cards = [card.label for n, card in sight.cards[spot.pile].items() if n in pile.lifts]
        choice = _("You can choose from: {cards}.", cards=", ".join(cards))
        return choice if cards else sight.scene.prompt or pile.tip
    if not card:
        return f"{words.top_of_pile(sight, spot.pile)} {pile.tip}".strip()
    landings = {parts.play.gestures.landing(Drop(*spot, name)) for name in sight.piles}
    return words.destinations(sight, card, [name for name in sight.piles if name in landings])


def scores(parts: Parts) -> str:
    """With whatever else is written on the table."""
    sight, play = _sight(parts), parts.controller.on_table.play
    method, figures = parts.controller.scoring, []
    if play.solo and (score := play.score(method)) is not None:
        amount = wording.amount(score, money=method in play.game.money)
        figures.append(_("Score: {score}.", score=amount))
    if play.solo:
        figures.append(_("Moves: {count}.", count=formats.number(play.step.count)))
    return words.sentences([*figures, *sight.captions, sight.scene.prompt])


def _laid_out(sight: Sight, name: str) -> str:
    """After a stop, the cards of a whole trick are not taken for those of the seat in its title."""
    if len(cards := sight.cards[name]) == 1:
        return words.whole_pile(sight, name)
    labels = ", ".join(card.label for card in cards.values())
    return words.sentences([words.title(sight.piles[name]), labels])


def _is_in_play(pile: Pile) -> bool:
    """Not if other piles lie over it."""
    return pile.use != "none" and len(pile.cards) - 1 not in pile.blocked


def _sight(parts: Parts) -> Sight:
    return Sight((parts.replay or parts.play).drawing.scene)


def _focus(parts: Parts) -> Spot | None:
    """It is shown, so that the eye can tell what the answer is about."""
    keyboard = parts.play.keyboard
    keyboard.visible = True
    return keyboard.stop if isinstance(keyboard.stop, Spot) else None
