"""The end of a game: a celebration that can be skipped, and then the result."""

import math

from kibitz.core.cards import PACK
from kibitz.core.play.state import Play
from kibitz.core.scene import CARD_HEIGHT
from kibitz.frontends.desktop.media.assets import Assets
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Surface

_SECONDS, _ALOFT = 4.5, 2.0


class Ending:
    """Of one game. It is made when the game ends, and dropped once it `is_over`."""

    def __init__(self, play: Play, assets: Assets) -> None:
        self._won, self._assets = play.ended == "won", assets
        self._started: float | None = None

    def skip(self, now: float) -> bool:
        celebrating = self._started is not None and now < self._started + _SECONDS
        if celebrating:
            self._started = -math.inf
        return celebrating

    def is_over(self, now: float, *, settled: bool) -> bool:
        """It begins once all has `settled`: the last card has landed, and the last word is said."""
        if self._started is None and settled:
            self._started = now if self._won and self._assets.look["animation"] else -math.inf
            if self._won:
                self._assets.play("win")
        return self._started is not None and now >= self._started + _SECONDS

    def draw(self, ui: Surface, box: Rect, card_width: float) -> None:
        """The pack goes up in a fountain."""
        if self._started is None:
            ui.again(0.05)
            return
        ui.again()
        for n, card in enumerate(PACK):
            thrown = self._started + n * (_SECONDS - _ALOFT) / len(PACK)
            flown = (ui.now - thrown) / _ALOFT
            if 0 < flown < 1:
                sway = math.sin(n * 0.48)
                x = box.centre[0] + sway * box.w * 0.6 * flown
                height = 4 * flown * (1 - flown) * box.h * (1 - 0.25 * abs(sway))
                place = Rect(x, box.bottom + card_width - height, 0, 0)
                place = place.middle(card_width, card_width * CARD_HEIGHT)
                self._assets.cards.draw(ui, card, place, angle=sway * flown * 4)
