"""What a player who could see the table would see. All that is said of cards goes through this."""

from kibitz.core.cards import SIGNS, Card
from kibitz.core.scene import Frame, Label, Scene
from kibitz.frontends.desktop.screens.finder import showing
from kibitz.frontends.desktop.table.geometry import Geometry
from kibitz.frontends.desktop.ui.shapes import Rect

_ANY_AREA = Rect(0, 0, 1000, 700)


class Sight:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.piles = scene, scene.piles
        geometry = Geometry(scene, _ANY_AREA, 1)
        self.cards: dict[str, dict[int, Card]] = {
            name: {} if pile.symbolic else {n: pile.cards[n] for n in showing(geometry, name)}
            for name, pile in self.piles.items()
        }
        """For each pile, the cards whose faces show, by their indices."""
        self.badges: dict[str, list[str]] = {name: [] for name in self.piles}
        """The labels that lie on each pile's cards."""
        self.captions = self._read_labels(geometry)
        """The other labels. Those on one plate, or in one stack of lines, make one caption."""

    def top(self, pile: str) -> Card | None:
        return self.cards[pile].get(len(self.piles[pile].cards) - 1)

    def _read_labels(self, geometry: Geometry) -> list[str]:
        plates = [geometry.rect(item.box) for item in self.scene.items if isinstance(item, Frame)]
        places = {name: geometry.top(name) for name in self.piles if self.cards[name]}
        # A title is said with its pile, a banner is in the prompt, and a suit's sign has its name.
        said = {*(pile.title for pile in self.piles.values()), *SIGNS.values()}
        groups: dict[object, list[str]] = {}
        for label in self.scene.items:
            if not isinstance(label, Label) or label.text in said or not label.text:
                continue
            if label.badge and label.width and label.text in self.scene.prompt:
                continue
            at = geometry.point(label.at)
            if beneath := [name for name, box in places.items() if box.inset(-1).holds(at)]:
                self.badges[beneath[-1]].append(label.text)
            else:
                stack = label.at[0] if label.align == "left" else label.at
                group = next((plate for plate in plates if plate.inset(-1).holds(at)), stack)
                groups.setdefault(group, []).append(label.text)
        return [", ".join(texts) for texts in groups.values()]
