"""Tells what has happened in any game, from the difference between two of its scenes."""

import re
from collections import Counter
from collections.abc import Iterator

from kibitz.core.cards import Card
from kibitz.core.game import PERSON, TABLE
from kibitz.core.play.state import Play
from kibitz.core.play.table import Table
from kibitz.core.scene import Cue
from kibitz.core.text import _, ngettext
from kibitz.frontends.desktop.access import words
from kibitz.frontends.desktop.access.sight import Sight

_SENTENCE_END = re.compile(r"(?<=[.!?]) ")


def opening(table: Table) -> list[str]:
    """For a game that has just come to the table."""
    play = table.play
    sight, title = Sight(table.presenter.scene(play)), play.game.title
    told = [title if play.step.count else _("{game}: a new deal.", game=title)]
    if not play.solo:
        told += [words.whole_pile(sight, name) for name in sight.piles if sight.cards[name]]
    return [*told, sight.scene.prompt]


def change(table: Table, before: Play) -> list[str]:
    play = table.play
    if play.step is before.step:
        return []
    old, new = Sight(table.presenter.scene(before)), Sight(table.presenter.scene(play))
    steps, told = play.step.line(after=before.seq), []
    if not steps:
        told.append(_("Undone") if play.step.count < before.step.count else _("Redone"))
    elif len(steps) > 1 and play.solo:
        told.append(ngettext("{count} move.", "{count} moves.", len(steps)))
    if play.solo:
        told += list(_transfers(old, new)) or [_("The cards have moved.")]
        ending = {"won": _("You have won!"), "lost": _("The game is lost.")}
        return [*told, new.scene.prompt or ending.get(play.ended or "", "")]
    seat = play.step.seat if steps else PERSON
    cards = list(newly_shown(old, new, moved_too=seat == PERSON))
    if not cards and seat not in (PERSON, TABLE):
        # A move without a card, such as a bid, shows on the seat's plate.
        told += [caption for caption in new.captions if caption not in old.captions]
    # Each opponent's card is named as it falls, so their turns need not be.
    skips_turn = bool(cards) and play.turn not in (PERSON, TABLE, None)
    return [*told, *cards, *_prompt(old, new, skips_turn=skips_turn)]


def speech(table: Table, cue: Cue) -> str:
    if bot := table.presenter.bots.get(cue.seat):
        return _("{name} says: {words}", name=bot.title or bot.name, words=cue.text)
    return cue.text


def newly_shown(old: Sight, new: Sight, *, moved_too: bool = False) -> Iterator[str]:
    """The cards that have come into sight, pile by pile."""
    seen = {card for cards in old.cards.values() for card in cards.values()}
    for name, pile in new.piles.items():
        cards = _gained(old, new, name)
        if not cards or (seen.issuperset(cards) and not moved_too):
            continue
        labels = [card.label for card in cards]
        # Cards that the prompt has just named, as after a pass, would be taken for a whole hand.
        if len(cards) == 1 or not all(label in new.scene.prompt for label in labels):
            yield words.headed(pile, labels)


def _prompt(old: Sight, new: Sight, *, skips_turn: bool) -> list[str]:
    """Its new sentences. The last says whose turn it is. A score sheet speaks for itself."""
    if new.scene.sheet:
        return []
    said, now = (_SENTENCE_END.split(sight.scene.prompt) for sight in (old, new))
    news = [sentence for sentence in now[:-1] if sentence not in said]
    return news if skips_turn else [*news, now[-1]]


def _gained(old: Sight, new: Sight, name: str) -> list[Card]:
    """The cards that show in a pile, and did not."""
    had, gained = Counter(old.cards.get(name, {}).values()), []
    for card in new.cards[name].values():
        had[card] -= 1
        if had[card] < 0:
            gained.append(card)
    return gained


def _transfers(old: Sight, new: Sight) -> Iterator[str]:
    """What went where in a solitaire, and then what that has brought into sight."""
    seen, shown = {card for cards in old.cards.values() for card in cards.values()}, {}
    for name, pile in new.piles.items():
        had = len(old.piles[name].cards) if name in old.piles else 0
        grown, place = len(pile.cards) - had, words.title(pile)
        arrived = [card for index, card in new.cards[name].items() if index >= had]
        if grown <= 0:
            if cards := _gained(old, new, name):
                # Of a fan that has closed up, only the card that can now be played is news.
                shown[name] = cards[-1:] if grown else cards
        elif not arrived:
            yield ngettext("{count} card to {pile}.", "{count} cards to {pile}.", grown, pile=place)
        elif grown == 1 or (len(arrived) == grown and not seen.issuperset(arrived)):
            listed = ", ".join(card.label for card in arrived)
            # Translators: a move that was made, as in "7♥ to column 3."
            yield _("{cards} to {pile}.", cards=listed, pile=place)
        else:
            yield ngettext(
                "{card} and {count} more to {pile}.",
                "{card} and {count} more to {pile}.",
                grown - 1,
                card=arrived[0].label,
                pile=place,
            )
    for name, cards in shown.items():
        labels = [card.label for card in cards]
        if len(shown) == 1:
            yield _("Now showing: {cards}.", cards=", ".join(labels))
        else:
            yield words.headed(new.piles[name], labels)
