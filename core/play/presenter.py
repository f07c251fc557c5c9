"""A game's layout, asked about positions. What goes wrong in it names its plugin."""

from collections.abc import Mapping, Sequence
from typing import Any

from kibitz.core.cards import Card
from kibitz.core.game import Bot, Layout, Move, Seating
from kibitz.core.log.names import GUEST
from kibitz.core.play.state import Play, Step
from kibitz.core.plugins.blame import blame
from kibitz.core.scene import Action, Cue, Gesture, Scene, Spots


class Presenter:
    def __init__(self, player: str, bots: Mapping[int, Bot]) -> None:
        self._player, self.bots = "" if player == GUEST else player, bots
        self._rules: object = None
        self._preview: tuple[Step, Any] | None = None

    def preview(self, play: Play, view: Any) -> None:
        """This view stands in for the person's, in this position."""
        self._preview = play.step, view

    def scene(self, play: Play, *, reveal: bool = False) -> Scene:
        """As the person sees it or, with `reveal`, with all hands open."""
        with blame(play.game.name):
            view = play.rules.reveal(play.step.state) if reveal else self._view(play)
            return self._layout(play).scene(view)

    def piles(self, play: Play, *, reveal: bool = False) -> dict[str, list[Card]]:
        piles = self.scene(play, reveal=reveal).piles
        return {name: list(pile.cards) for name, pile in piles.items()}

    def interpret(self, play: Play, gesture: Gesture) -> Action | None:
        with blame(play.game.name):
            return self._layout(play).interpret(self._view(play), gesture)

    def spots(self, play: Play, move: Move) -> Spots:
        """A move from this position, in words and places."""
        with blame(play.game.name):
            return self._layout(play).spots(play.view, move)

    def cues(self, play: Play) -> Sequence[Cue]:
        """How the seats react to the move that led here."""
        before = play.at(play.step.before or play.step)
        with blame(play.game.name):
            return self._layout(play).cues(before.view, play.step.move, play.view)

    def _view(self, play: Play) -> Any:
        return self._preview[1] if self._preview and self._preview[0] is play.step else play.view

    def _layout(self, play: Play) -> Layout[Any]:
        """It is made again when options change the rules."""
        if play.rules is not self._rules:
            seating = Seating(play.options, self._player, self.bots)
            self._made = play.game.layout(play.rules, seating)
            self._rules = play.rules
        return self._made
