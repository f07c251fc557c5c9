"""Synthesises the table's sounds: `python scripts/make_sounds.py [FOLDER]`."""

from __future__ import annotations

import math
import random
import struct
import sys
import wave
from pathlib import Path

RATE = 22050
SOUNDS = Path(__file__).parent.parent / "frontends" / "desktop" / "media" / "sounds"

Samples = list[float]


def mix(seconds: float, parts: list[tuple[float, float, Samples]]) -> Samples:
    """Adds up (start, loudness, sound) parts."""
    track = [0.0] * round(seconds * RATE)
    for start, loudness, sound in parts:
        for index, sample in zip(range(round(start * RATE), len(track)), sound, strict=False):
            track[index] += loudness * sample
    return track


def struck(sound: Samples, attack: float, decay: float) -> Samples:
    """Swells for about `attack` seconds, and dies away by 1/e every `decay`."""
    return [
        sample * (1 - math.exp(-n / RATE / attack)) * math.exp(-n / RATE / decay)
        for n, sample in enumerate(sound)
    ]


def tone(pitch: float, attack: float, decay: float) -> Samples:
    sine = [math.sin(math.tau * pitch * n / RATE) for n in range(round(7 * decay * RATE))]
    return struck(sine, attack, decay)


def rustle(chance: random.Random, pitch: float, attack: float, decay: float) -> Samples:
    """Noise in a broad band round a pitch, which is how paper sounds."""
    tuning = 2 * math.sin(math.pi * pitch / RATE)
    low = band = soft = 0.0
    noise = []
    for _ in range(round(7 * decay * RATE)):
        low += tuning * band
        band += tuning * (2 * chance.random() - 1 - low - 0.8 * band)
        soft += 0.6 * (band - soft)
        noise.append(soft)
    return struck(noise, attack, decay)


def place() -> Samples:
    """A card laid on baize: a brush of paper over a dull pat."""
    chance = random.Random(1)
    brush, pat = rustle(chance, 1700, 0.002, 0.011), rustle(chance, 420, 0.001, 0.012)
    return mix(0.1, [(0, 0.7, brush), (0.004, 1.6, pat), (0.004, 0.25, tone(170, 0.001, 0.012))])


def shuffle() -> Samples:
    """Cards flick off two thumbs, faster as they go; then the pack is pushed square."""
    chance = random.Random(2)
    parts = []
    for card in range(40):
        way = card / 39
        start = 0.02 + 0.56 * way**0.78 + 0.005 * chance.random()
        loudness = (0.35 + 0.65 * math.sin(math.pi * way)) * (0.6 + 0.4 * chance.random())
        pitch = 1700 + 900 * way + 400 * (card % 2)
        parts.append((start, loudness, rustle(chance, pitch, 0.0003, 0.004)))
        parts.append((start, loudness * 0.6, rustle(chance, 520, 0.0005, 0.006)))
    slide = rustle(chance, 1500, 0.08, 0.05)
    return mix(0.92, [*parts, (0.6, 0.9, slide), (0.73, 0.8, place()), (0.81, 0.5, place())])


def chime(note: int, ring: float) -> Samples:
    """A soft music-box note, by its MIDI number. Its overtones die first."""
    pitch = 440 * 2 ** ((note - 69) / 12)
    partials = ((1, 1.0), (2, 0.28), (3, 0.07), (4, 0.06))
    return mix(7 * ring, [(0, loud, tone(pitch * n, 0.003, ring / n)) for n, loud in partials])


def win() -> Samples:
    """A skip upwards in F major, a turn, and a rolled chord to rest on."""
    beat = 0.135
    tune = [(0, 72), (1, 77), (2, 81), (3, 79), (4, 81), (5, 84), (6, 86), (8, 82), (9, 79)]
    tune += [(10, 84), (11, 88)]
    bass = [(0, 53), (3, 57), (6, 58), (6, 65), (9, 60), (9, 67)]
    chord = [53, 60, 69, 77, 81, 89]
    return mix(
        2.9,
        [(when * beat, 1.0, chime(note, 0.17)) for when, note in tune]
        + [(when * beat, 0.5, chime(note, 0.24)) for when, note in bass]
        + [
            (12 * beat + n * 0.018, 0.8 if n == 5 else 0.45, chime(note, 0.36))
            for n, note in enumerate(chord)
        ],
    )


def news() -> Samples:
    """Three falling notes, for a big moment that may be anybody's."""
    notes = [(0, 72, 0.12), (0.14, 68, 0.12), (0.28, 61, 0.2), (0.28, 49, 0.2)]
    return mix(1.3, [(when, 1.0, chime(note, ring)) for when, note, ring in notes])


def write(path: Path, sound: Samples, peak: float) -> None:
    """Scales to a peak, as a share of full scale, and fades the end so that it cannot click."""
    gain, fade = 32767 * peak / max(map(abs, sound)), len(sound) / 12
    frames = [round(x * gain * min(1, (len(sound) - 1 - n) / fade)) for n, x in enumerate(sound)]
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(struct.pack(f"={len(frames)}h", *frames))


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    write(folder / "place.wav", place(), 0.16)
    write(folder / "shuffle.wav", shuffle(), 0.36)
    write(folder / "news.wav", news(), 0.3)
    write(folder / "win.wav", win(), 0.42)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else SOUNDS)
