"""Plays sounds in another process, where a stalled driver stalls nothing else."""

import time
import wave
from contextlib import suppress
from pathlib import Path
from typing import Any

from kibitz.core.errors import KibitzError
from kibitz.core.system import diagnostics
from kibitz.core.system.child import Child, Gone
from kibitz.frontends.desktop.media import speaker

FOLDER = Path(__file__).with_name("sounds")
_RETRY = 30
"""Seconds from one start of the process to the next, which a silent machine would keep asking."""


def length(file: Path) -> float:
    with suppress(OSError, EOFError, wave.Error), wave.open(str(file)) as sound:
        return float(sound.getnframes() / sound.getframerate())
    return 0


class Sound:
    """Without a sound device, play goes on in silence."""

    def __init__(self) -> None:
        self._child: Child | None = None
        self._next_try = 0.0

    def start(self) -> None:
        if self._child is None and time.monotonic() >= self._next_try:
            self._next_try = time.monotonic() + _RETRY
            # Audio libraries complain on standard error when they find no device.
            with suppress(KibitzError):
                self._child = Child(speaker.serve, self._hear, quiet=True)

    def play(self, file: Path) -> None:
        self.start()
        if child := self._child:
            child.send((str(file), time.time()))

    def close(self) -> None:
        if child := self._child:
            child.close()

    def _hear(self, child: Child, message: Any) -> None:
        if isinstance(message, Gone):
            self._child = None
            child.close()
        else:
            diagnostics.logger().warning("sound failed", cause=message)
