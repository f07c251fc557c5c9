"""Small pictures of the games' deals. Only a few are made in a frame, to keep it short."""

from kibitz.core.control.controller import Controller
from kibitz.core.game import Game
from kibitz.core.scene import Scene
from kibitz.frontends.desktop.media import miniature
from kibitz.frontends.desktop.media.assets import Assets
from kibitz.frontends.desktop.ui.colours import colour, ink_on
from kibitz.frontends.desktop.ui.shapes import Picture, Rect
from kibitz.frontends.desktop.ui.surface import Surface

_AT_ONCE = 8


class Previews:
    def __init__(self, controller: Controller, assets: Assets) -> None:
        self._controller, self._assets = controller, assets
        self._scenes: dict[str, Scene | None] = {}
        self._pictures: dict[str, tuple[object, Picture | None]] = {}
        """Each with what it was drawn for."""
        self._allowance, self._begun = 0, False

    def begin(self, ui: Surface) -> None:
        """Once for each frame. The first makes no picture, so that the dialog shows at once."""
        cards, look = self._assets.cards, self._assets.look
        # Any size of card will do, so the table's pack is kept.
        width = cards.wanted.width / ui.scale if cards.wanted else 96
        cards.want(ui, look["pack"], look["back"], width)
        self._allowance, self._begun = _AT_ONCE if self._begun else 0, True

    def draw(self, ui: Surface, game: Game, box: Rect) -> None:
        """Raises `PluginHung`, but only once for a game."""
        felt, cards = colour(self._assets.look["colour"]), self._assets.cards
        ui.fill(box, felt, 6)
        box = box.inset(3)
        size = max(1, round(box.w * ui.scale)), max(1, round(box.h * ui.scale))
        drawn_for, picture = self._pictures.get(game.name, (None, None))
        if drawn_for != (size, cards.ready) and not self._allowance:
            ui.again()
        elif drawn_for != (size, cards.ready):
            self._allowance -= 1
            if scene := self._scene(game):
                picture = Picture(miniature.draw(scene, size, cards, ink_on(felt)))
            self._pictures[game.name] = (size, cards.ready), picture
        if picture:
            ui.picture(picture, box)

    def _scene(self, game: Game) -> Scene | None:
        if game.name not in self._scenes:
            self._scenes[game.name] = None
            self._scenes[game.name] = self._controller.preview(game)
        return self._scenes[game.name]
