"""Record the characters' lines.

    uv run --with piper-tts --with scipy --with torch --with transformers scripts/make_voices.py

Those packages are needed only here. The models, about 750 MB, are fetched on first use.

Lines that have no recording get one, and recordings that have no line are removed. Piper never
reads a line the same way twice and often slurs a short one, so a speech recogniser picks the
clearest of several takes. For another try, delete the file and run this again.
"""

import re
import wave
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from piper import PiperVoice, SynthesisConfig
from scipy import signal
from transformers import Wav2Vec2ForCTC, Wav2Vec2Processor

from kibitz.core.characters import OCCASIONS
from kibitz.core.characters.cast import CAST, VOICES

Samples = NDArray[np.float64]

RATE = 16_000
LOUDNESS = 0.1
"""The root mean square of the spoken parts, as a share of full scale."""
CEILING = 0.95
TAKES = 8
CLEAR = 0.05
"""A take with no more doubt than this is kept at once."""


class Voice(NamedTuple):
    model: str
    pitch: float
    """Scales pitch and formants together, as a smaller or larger speaker would."""
    pace: float


VOICE_OF = {
    "pip": Voice("en_US-ljspeech-medium", pitch=1.3, pace=0.9),
    "mabel": Voice("en_US-ljspeech-medium", pitch=1.0, pace=0.86),
    "otto": Voice("en_US-john-medium", pitch=0.92, pace=0.9),
    "juno": Voice("en_US-kristin-medium", pitch=1.06, pace=1.06),
    "felix": Voice("en_US-norman-medium", pitch=1.16, pace=0.85),
    "vera": Voice("en_GB-cori-high", pitch=0.92, pace=0.9),
}


@cache
def load(model: str) -> PiperVoice:
    stem = f"en/{model.replace('-', '/')}/{model}"
    weights, config = (
        hf_hub_download("rhasspy/piper-voices", stem + suffix) for suffix in (".onnx", ".onnx.json")
    )
    return PiperVoice.load(weights, config)


@cache
def recogniser() -> tuple[Wav2Vec2Processor, Wav2Vec2ForCTC]:
    name = "facebook/wav2vec2-base-960h"
    return Wav2Vec2Processor.from_pretrained(name), Wav2Vec2ForCTC.from_pretrained(name)


def doubt(samples: Samples, text: str) -> float:
    """How unlikely the recogniser finds it that these words were said, in nats per letter."""
    processor, model = recogniser()
    words = "".join(f"{word}|" for word in re.findall("[A-Z']+", text.upper()))
    letters = processor.tokenizer(words, return_tensors="pt").input_ids
    sound = processor(np.pad(samples, RATE // 10), sampling_rate=RATE, return_tensors="pt")
    with torch.inference_mode():
        return float(model(sound.input_values, labels=letters).loss) / len(words)


def record(text: str, voice: Voice) -> Samples:
    text = text.replace("’", "'")
    takes: dict[float, Samples] = {}
    for _ in range(TAKES):
        take = speak(text, voice)
        takes[doubt(take, text)] = take
        if min(takes) <= CLEAR:
            break
    return takes[min(takes)]


def speak(text: str, voice: Voice) -> Samples:
    piper = load(voice.model)
    # All in one breath: read by itself, a sentence of one word comes out garbled.
    phonemes = [sound for sentence in piper.phonemize(text) for sound in (*sentence, " ")][:-1]
    # Playing a take faster raises it without artefacts, so it is read more slowly to match.
    config = SynthesisConfig(
        length_scale=voice.pitch / voice.pace, noise_scale=0.5, noise_w_scale=0.6
    )
    take = piper.phoneme_ids_to_audio(piper.phonemes_to_ids(phonemes), config)
    played_at = int(round(piper.config.sample_rate * voice.pitch, -1))
    return level(trim(signal.resample_poly(take, RATE, played_at)))


def envelope(samples: Samples) -> Samples:
    window = RATE // 50
    return np.sqrt(np.convolve(samples**2, np.ones(window) / window, "same"))


def trim(samples: Samples) -> Samples:
    """Cuts the silence from both ends, leaving room for a soft consonant, and fades the cuts."""
    loudness = envelope(samples)
    heard = np.flatnonzero(loudness > loudness.max() / 60)
    margin = RATE // 40
    kept = samples[max(heard[0] - margin, 0) : heard[-1] + margin]
    return np.asarray(kept * signal.windows.tukey(len(kept), margin / len(kept)))


def level(samples: Samples) -> Samples:
    loudness = envelope(samples)
    spoken = samples[loudness > loudness.max() / 10]
    gain = min(LOUDNESS / np.sqrt(np.mean(spoken**2)), CEILING / np.abs(samples).max())
    return samples * float(gain)


def save(samples: Samples, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(np.round(samples * 32767).astype(np.int16).tobytes())


def main() -> None:
    wanted = {
        line.sound: (line.text, character.name)
        for character in CAST
        for occasion in OCCASIONS
        for line in character.lines[occasion]
    }
    for stale in set(VOICES.rglob("*.wav")) - wanted.keys():
        stale.unlink()
    for path, (text, name) in wanted.items():
        if not path.exists():
            print(f"{name}: {text}")
            save(record(text, VOICE_OF[name]), path)
    print(f"{len(wanted)} lines, {sum(path.stat().st_size for path in wanted) / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
