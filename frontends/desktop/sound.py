"""Plays sounds. Without a sound device, play goes on in silence."""

import os
import wave
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from kibitz.core import diagnostics
from kibitz.core.imports import without

FOLDER = Path(__file__).with_name("sounds")


def length(file: Path) -> float:
    with suppress(OSError, EOFError, wave.Error), wave.open(str(file)) as sound:
        return float(sound.getnframes() / sound.getframerate())
    return 0


def play(file: Path) -> None:
    try:
        if media := _media():
            media.load(str(file), streaming=False).play()
    except Exception:
        diagnostics.logger().warning("sound failed", file=file.name, exc_info=True)


@cache
def _media() -> Any:
    # All our sounds are WAV, so the big decoding libraries stay unloaded.
    with without("pyglet.media.codecs.ffmpeg_lib", "gi"), _hushed():
        from pyglet import media

        driver = media.get_audio_driver()  # type: ignore[no-untyped-call]
    return None if driver is None or "Silent" in type(driver).__name__ else media


@contextmanager
def _hushed() -> Iterator[None]:
    """Audio libraries complain on standard error when they find no device."""
    saved, null = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(null, 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
        os.close(null)
