"""The seats' moods and lines. Lines queue, and nothing that happens on the table cuts one short."""

from collections import deque
from collections.abc import Iterable

from kibitz.core.scene import Cue, Portrait
from kibitz.frontends.desktop.media import sound
from kibitz.frontends.desktop.media.assets import Assets
from kibitz.frontends.desktop.table.geometry import Geometry
from kibitz.frontends.desktop.ui.colours import BLACK, INK, WHITE
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Surface

_MOOD, _BLINK, _SYLLABLE = 2.2, 0.13, 0.12
_FADED = (0.6, 0.6, 0.6, 1)


class Speech:
    def __init__(self, assets: Assets) -> None:
        self._assets = assets
        self.waiting: deque[Cue] = deque()
        self.line: Cue | None = None
        self._spoken = self._shown = 0.0
        self._moods: dict[int, tuple[str, float]] = {}

    def hear(self, cues: Iterable[Cue], now: float) -> None:
        for cue in cues:
            self._moods[cue.seat] = cue.mood, now + _MOOD
            if cue.text or cue.sound:
                self.waiting.append(cue)

    def update(self, now: float) -> None:
        if self.line and now >= self._shown:
            self.line = None
        if self.waiting and not self.line:
            self.line = cue = self.waiting.popleft()
            reading = 0.5 + 0.045 * len(cue.text)
            self._spoken = now + (sound.length(cue.sound) if cue.sound else reading)
            self._shown = max(self._spoken, now + reading) + 0.5
            self._moods[cue.seat] = cue.mood, self._shown
            if cue.sound:
                self._assets.play(cue.sound)

    def face(self, ui: Surface, portrait: Portrait, box: Rect, turn: int | None) -> None:
        seat, now = portrait.seat, ui.now
        mood, until = self._moods.get(seat, ("calm", 0))
        if now < until:
            ui.again(until - now)
        else:
            mood = "thinking" if turn == seat else "calm"
        # Periods that never fall into step keep the faces from blinking together.
        period = 4.3 + 0.9 * seat
        phase = (now + seat) % period
        blinking = phase < _BLINK
        ui.again(_BLINK - phase if blinking else period - phase)
        talking = bool(self.line and self.line.seat == seat and now < self._spoken)
        if self.line:
            ui.again(_SYLLABLE / 2)
        mouth_open = talking and int(now / _SYLLABLE) % 2 == 0
        tint = _FADED if portrait.faded and not talking else WHITE
        self._assets.pictures.face(ui, portrait.face, box, (mood, blinking, mouth_open), tint)

    def bubble(self, ui: Surface, geometry: Geometry, portrait: Portrait) -> None:
        if not (self.line and self.line.seat == portrait.seat and self.line.text):
            return
        # It grows with the text size, but not so far as to hide the trick.
        wanted = max(13, geometry.unit * 0.19 * self._assets.look["text_size"] / 100)
        size = min(wanted, geometry.unit * 0.28)
        lines = ui.wrap(self.line.text, size * 12.7, size)
        width = max(ui.width(line, size) for line in lines) + 1.4 * size
        height = (1.2 * len(lines) + 0.8) * size
        box = Rect(*geometry.point(portrait.bubble), 0, 0).middle(width, height)
        room = geometry.area.inset(2)
        box = box.moved(min(0, room.right - box.right), min(0, room.bottom - box.bottom))
        box = box.moved(max(0, room.x - box.x), max(0, room.y - box.y))
        face_x, face_y = geometry.rect(portrait.box).centre
        x = max(box.x + size, min(box.right - size, face_x))
        y = box.bottom - size * 0.2 if face_y > box.y else box.y + size * 0.2
        ui.shadow(box, 5)
        if self._assets.look["contrast"]:
            ui.fill(box.inset(-2), BLACK, size * 0.7 + 2)
        ui.diamond((x, y), size * 0.9, WHITE)
        ui.fill(box, WHITE, size * 0.7)
        for n, line in enumerate(lines):
            row = Rect(box.x, box.y + (0.4 + 1.2 * n) * size, box.w, 1.2 * size)
            ui.text(line, row, INK, size, "centre")
