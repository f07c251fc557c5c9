"""The process that plays sounds. It ends if its driver fails or stalls, to be started afresh."""

import faulthandler
import io
import time
import wave
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

import pyglet

from kibitz.core.system.child import Parent

_LATE = 2
"""Seconds after which a sound no longer belongs to anything on the table."""
_STALLED = 10
_TAIL = 0.5
"""Seconds that a sound is left to get through the driver's buffers."""
_SILENCE = 2
"""Seconds added to each sound. PulseAudio never starts one that does not fill its buffer."""


def serve() -> None:
    requests: SimpleQueue[tuple[str, float]] = SimpleQueue()
    parent = Parent(requests.put)
    faulthandler.dump_traceback_later(_STALLED, exit=True)
    # Else pyglet opens a hidden window, which on Windows takes the keyboard from ours.
    pyglet.options.shadow_window = False
    media: Any = pyglet.media
    driver = media.get_audio_driver()
    if driver is None or "Silent" in type(driver).__name__:
        return
    # Players are closed before their end, so pyglet's event loop need not run to say so.
    ends: dict[Any, float] = {}
    while True:
        faulthandler.cancel_dump_traceback_later()
        file, asked = "", 0.0
        with suppress(Empty):
            wait = max(0, min(ends.values()) - time.monotonic()) if ends else None
            file, asked = requests.get(timeout=wait)
        faulthandler.dump_traceback_later(_STALLED, exit=True)
        for player in [player for player, end in ends.items() if end <= time.monotonic()]:
            del ends[player]
            player.delete()
        if file and time.time() - asked < _LATE:
            try:
                source, seconds = _padded(file)
            except Exception as error:
                parent.send(f"{file}: {error}")
                continue
            player = media.Player()
            player.queue(source)
            player.play()
            ends[player] = time.monotonic() + seconds + _TAIL


def _padded(file: str) -> tuple[Any, float]:
    """A sound with silence after it, and its length without."""
    source: Any = pyglet.media.load(file)
    form, samples, padded = source.audio_format, b"", io.BytesIO()
    while chunk := source.get_audio_data(2**20):
        samples += bytes(chunk.data)
    silence = b"\x80" if form.sample_size == 8 else b"\0"
    with wave.open(padded, "wb") as writer:
        writer.setnchannels(form.channels)
        writer.setsampwidth(form.sample_size // 8)
        writer.setframerate(form.sample_rate)
        writer.writeframes(samples + silence * _SILENCE * form.bytes_per_second)
    padded.seek(0)
    seconds = len(samples) / form.bytes_per_second
    return pyglet.media.load("padded.wav", padded, streaming=False), seconds
