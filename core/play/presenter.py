"""A game's layout, asked about positions. What goes wrong in it names its plugin."""

from collections.abc import Mapping, Sequence

from kibitz.core.cards import Card
from kibitz.core.game import PERSON, Bot, Move, Seating
from kibitz.core.log.names import GUEST
from kibitz.core.play.state import Play, Step
from kibitz.core.plugins.blame import blame
from kibitz.core.scene import Action, Cue, Gesture, Scene, Spots


class Presenter:
    def __init__(self, play: Play, player: str, bots: Mapping[int, Bot]) -> None:
        self.rules, self._plugin = play.rules, play.game.name
        seating = Seating(play.options, "" if player == GUEST else player, bots)
        with blame(self._plugin):
            self._layout = play.game.layout(play.rules, seating)

    def scene(self, step: Step, *, reveal: bool = False) -> Scene:
        """As the person sees it or, with `reveal`, with all hands open."""
        with blame(self._plugin):
            return self._layout.scene(self.rules.reveal(step.state) if reveal else self._view(step))

    def piles(self, step: Step, *, reveal: bool = False) -> dict[str, list[Card]]:
        piles = self.scene(step, reveal=reveal).piles
        return {name: list(pile.cards) for name, pile in piles.items()}

    def interpret(self, step: Step, gesture: Gesture) -> Action | None:
        with blame(self._plugin):
            return self._layout.interpret(self._view(step), gesture)

    def spots(self, step: Step, move: Move) -> Spots:
        """A move from this position, in words and places."""
        with blame(self._plugin):
            return self._layout.spots(self._view(step), move)

    def cues(self, step: Step) -> Sequence[Cue]:
        """How the seats react to the move that led here."""
        if step.before is None:
            return ()
        with blame(self._plugin):
            return self._layout.cues(self._view(step.before), step.move, self._view(step))

    def _view(self, step: Step) -> object:
        return self.rules.view(step.state, PERSON)
