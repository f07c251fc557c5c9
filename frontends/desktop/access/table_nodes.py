"""The piles and cards of a scene, as nodes."""

from functools import partial

from kibitz.core.scene import Pile
from kibitz.frontends.desktop.access import words
from kibitz.frontends.desktop.access.nodes import Node
from kibitz.frontends.desktop.access.sight import Sight
from kibitz.frontends.desktop.screens.play import PlayScreen
from kibitz.frontends.desktop.table.geometry import Geometry, Spot

ID = "table"


def table(title: str, geometry: Geometry, sight: Sight, screen: PlayScreen | None) -> Node:
    """Without a `screen` to play on, the cards can only be read."""
    piles = [
        _pile(pile, geometry, sight, screen)
        for pile in sight.piles.values()
        if pile.cards or pile.mark is not None or pile.zone
    ]
    prompt = [Node("prompt", "text", sight.scene.prompt, geometry.area)]
    return Node(ID, "group", title, geometry.area, prompt + piles if sight.scene.prompt else piles)


def captions(geometry: Geometry, sight: Sight) -> list[Node]:
    """They go beside the table. Within it, Orca would read them all at each return."""
    texts = enumerate(sight.captions)
    return [Node(f"caption {n}", "text", text, geometry.area) for n, text in texts]


def node_id(sight: Sight, spot: Spot) -> str:
    """Cards out of sight share a node, which keeps its id as they are dealt."""
    own = [indices[0] for indices in words.stretches(sight, spot.pile) if spot.card in indices]
    return f"card {own[0] if own else -1} of {spot.pile}"


def _pile(pile: Pile, geometry: Geometry, sight: Sight, screen: PlayScreen | None) -> Node:
    name, top = pile.name, len(pile.cards) - 1
    node = Node(f"pile {name}", "pile", words.title(pile), geometry.zone(name))
    cards = {run[-1]: words.stretch(sight, name, run) for run in words.stretches(sight, name)}
    for index, text in (cards or {-1: words.emptiness(pile)}).items():
        spot, badges = Spot(name, index), sight.badges[name] if index == top else []
        box = geometry.cards[name][index] if cards else geometry.places[name]
        # Screen readers do not say which pile the focus has entered, so each card does.
        is_plain = pile.use == "each" or pile.symbolic
        told = ", ".join([text, *badges]) if is_plain else words.headed(pile, [text, *badges])
        card = Node(node_id(sight, spot), "card", told, box)
        card.enabled = index not in pile.dimmed
        if screen:
            card.actions["click"] = partial(screen.activate, spot)
            if screen.keyboard.can_stop_at(spot):
                card.actions["focus"] = partial(screen.keyboard.go_to, spot)
        node.children.append(card)
    if screen:
        # Which card of a hand is meant cannot be guessed.
        spot = Spot(name, -1 if pile.use == "each" else top)
        node.actions["click"] = partial(screen.activate, spot)
    return node
